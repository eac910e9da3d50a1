"""What is played: the states that a home begins in, and the steps that then come from outside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from smarthome.automations.daylight import SUN
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation, Trigger
from smarthome.configuration.written_values import Place
from smarthome.events.event_scenarios import Flavour, ScenarioGenerator
from smarthome.events.history import Event, EventHistory, Token
from smarthome.events.playback import PRESENCE, START, TIME, Playback
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory

# Minutes of the day, where the throwaway Home Assistant stands.
SUNRISE = 6 * clock.HOUR
SUNSET = 18 * clock.HOUR + 7
SUN_MINUTES = {"above_horizon": SUNRISE, "below_horizon": SUNSET}
FIRST_MINUTE = clock.WEEK  # A timeline lies in the second week, so that there is time before it.


class Start(NamedTuple):
    """A trigger that fires without a change of state, such as a webhook."""

    automation: Automation
    trigger: Trigger
    aim: Place = Place()  # The step that it is to lead to, if any. Its data is made to fit.


@dataclass(frozen=True)
class Step:
    """What happens in one minute. With neither changes nor a start, time only passes."""

    minute: int
    changes: tuple[Token, ...] = ()  # One after the other.
    start: Start | None = None


@dataclass(frozen=True)
class Timeline:
    steps: Sequence[Step]  # Each in a later minute than the one before.
    first_states: Mapping[str, str] = field(default_factory=dict)  # Of other entities, each is safe or at rest.

    @property
    def first_minute(self) -> int:
        return self.steps[0].minute - 1


def draw_timeline(inventory: Inventory, flavour: Flavour, seed: int) -> Timeline:
    """Draw the scenario that What if shows for a home without a history."""
    snapshots = ScenarioGenerator(inventory, EventHistory()).draw(flavour, seed=seed)
    return build_scenario_timeline([snapshot.event for snapshot in snapshots], inventory)


def build_scenario_timeline(events: Sequence[Event], inventory: Inventory) -> Timeline:
    """Play a scenario's events at their times of day. A clock cannot go back, so an earlier time is on the next day."""
    people = Playback(inventory)
    steps: list[Step] = []
    for event in events:
        minute = FIRST_MINUTE + event.minute % clock.WEEK
        if event.entity == SUN:
            minute += SUN_MINUTES.get(event.state, SUNRISE) - minute % clock.DAY
        if steps and minute <= steps[-1].minute:
            gap = (minute - steps[-1].minute) % clock.DAY
            minute = steps[-1].minute + (gap or 1)
        if event.entity == START:
            steps.append(Step(minute, start=_find_start(event.state, inventory)))
        elif event.entity in (TIME, SUN):
            steps.append(Step(minute))
        else:
            steps.append(Step(minute, list_changes(people, event.token)))
    last_minute = steps[-1].minute if steps else FIRST_MINUTE
    return Timeline([*steps, Step(last_minute + clock.HOUR)])


def list_changes(people: Playback, token: Token) -> tuple[Token, ...]:
    """List an event's own change, and those of the presence signs that follow it."""
    changed = people.observe(Event(0, *token))
    changes = [(entity, people.get_state(entity)) for entity in changed]
    if token[0] == PRESENCE:
        # People move before the groups and helpers that stand for them.
        changes.sort(key=lambda change: domain_of(change[0]) not in ("device_tracker", "person"))
    return tuple(changes)


def add_daylight(timeline: Timeline) -> Timeline:
    """Add each sunrise and sunset, which come by themselves in Home Assistant and have to be told to the simulator."""
    steps = {step.minute: step for step in timeline.steps}
    for minute in range(timeline.first_minute + 1, timeline.steps[-1].minute + 1):
        state = find_sun_state(minute)
        if state != find_sun_state(minute - 1):
            step = steps.get(minute, Step(minute))
            steps[minute] = replace(step, changes=((SUN, state), *step.changes))
    first_states = {**timeline.first_states, SUN: find_sun_state(timeline.first_minute)}
    return Timeline([steps[minute] for minute in sorted(steps)], first_states)


def find_sun_state(minute: int) -> str:
    return "above_horizon" if SUNRISE <= minute % clock.DAY < SUNSET else "below_horizon"


def _find_start(alias: str, inventory: Inventory) -> Start | None:
    for automation in inventory.home.automations:
        for trigger in automation.triggers:
            if automation.alias == alias and not trigger.entity and not trigger.is_at_one_minute:
                return Start(automation, trigger)
    return None
