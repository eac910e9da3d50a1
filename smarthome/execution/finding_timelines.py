"""Turn the world in which a finding comes about, which stands for many states, into one timeline that can be played."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from smarthome.automations.daylight import SUN
from smarthome.automations.structure import Hours, Trigger
from smarthome.events.playback import PRESENCE, Playback
from smarthome.execution.timelines import (
    FIRST_MINUTE,
    SUN_MINUTES,
    SUNRISE,
    SUNSET,
    Start,
    Step,
    Timeline,
    list_changes,
)
from smarthome.simulation import clock
from smarthome.simulation.firing import fires
from smarthome.simulation.worlds import NO_STATE, Act, Moment, World

DAYTIME = clock.from_hours(Hours(start=SUNRISE + 1, end=SUNSET))
# A timeline begins in the first of these hours that it can, since they are the least likely to surprise.
USUAL_HOURS = (Hours(start=12 * clock.HOUR + 7), Hours(start=2 * clock.HOUR + 7), Hours())


@dataclass
class Turn:
    """A step that is being put together."""

    minute: int
    changes: dict[str, str] = field(default_factory=dict)
    start: Start | None = None
    is_caused: bool = False  # It has its event or its trigger.


class TimelineBuilder:
    """Goes through a world's moments. `act` is what they lead to, if they end in one."""

    def __init__(self, world: World, act: Act | None, first_states: Mapping[str, str]) -> None:
        self._world = world
        self._inventory = world.inventory
        self._chain = (*act.world.chain, act) if act else ()
        self._people = Playback(world.inventory)
        moves = [moment for moment in world.timeline if moment.role == "presence"]
        first_presence = moves[0].entity if moves else world.presence
        self._first_states = dict(list_changes(self._people, (PRESENCE, first_presence))) | dict(first_states)
        self._turns = [Turn(_choose_minute(world))]
        self._set_by_automations: set[str] = set()
        for moment in world.timeline:
            self._add(moment)

    def build(self, minutes_after: int) -> Timeline:
        steps = [Step(turn.minute, tuple(turn.changes.items()), turn.start) for turn in self._turns]
        last_minute = max(steps[-1].minute, steps[0].minute + self._world.waited)
        return Timeline([*steps, Step(last_minute + minutes_after)], self._first_states)

    def build_outage(self, entity: str) -> Timeline:
        """Have the entity be as the event would leave it from the start, and be unreachable for a minute."""
        timeline = self.build(minutes_after=1)
        first_step, *later_steps = timeline.steps
        first_states = {**timeline.first_states, **dict(first_step.changes)}
        outage = Step(first_step.minute - 1, ((entity, "unavailable"),))
        comeback = Step(first_step.minute, ((entity, first_states[entity]),))
        return Timeline([outage, comeback, *later_steps], first_states)

    def _add(self, moment: Moment) -> None:
        match moment.role:
            case "given":
                self._assume(moment.entity, moment.state)
            case "presence":
                self._begin_turn().changes.update(list_changes(self._people, (PRESENCE, moment.state)))
            case "event":
                self._add_event(moment.entity, moment.state)
            case "trigger":
                self._add_start()
            case "wait":
                self._turns.append(Turn(self._turns[-1].minute + int(moment.state)))
            case "act":
                self._set_by_automations.add(moment.entity)

    def _begin_turn(self) -> Turn:
        if self._turns[-1].is_caused:
            self._turns.append(Turn(self._turns[-1].minute + 1))
        return self._turns[-1]

    def _assume(self, entity: str, state: str) -> None:
        """Have a state hold from the start or, if the entity changes on the way, from its latest change."""
        if entity == SUN:
            return
        for turn in reversed(self._turns):
            if entity in turn.changes:
                turn.changes[entity] = state
                return
        if entity not in self._set_by_automations:
            self._first_states[entity] = state

    def _add_event(self, entity: str, state: str) -> None:
        turn = self._begin_turn()
        turn.is_caused = True
        if entity == SUN:
            return
        turn.changes.pop(entity, None)  # It comes after the signs that go with it.
        if not any(entity in earlier.changes for earlier in self._turns) and entity not in self._set_by_automations:
            self._first_states[entity] = self._choose_old_state(entity, state)
        turn.changes[entity] = state

    def _choose_old_state(self, entity: str, new_state: str) -> str:
        inventory = self._inventory
        triggers = [trigger for trigger in self._list_triggers() if trigger.entity == entity]
        others = inventory.states(entity) - {new_state}
        firing = frozenset(old for old in others if triggers and fires(triggers[0], old, new_state))
        for states in (firing & self._world.came_from - NO_STATE, firing - NO_STATE, firing, others):
            if states:
                return inventory.pick_usual(entity, states)
        return "unknown"

    def _add_start(self) -> None:
        is_first = not any(turn.is_caused for turn in self._turns)
        turn = self._begin_turn()
        turn.is_caused = True
        # The origin may be a webhook that the run waits for later.
        origin = self._chain[0].world.trigger if self._chain else None
        if is_first and origin and not origin.is_at_one_minute:
            first_act = self._chain[0]
            own_step = (*first_act.calls, first_act.step)[0]
            turn.start = Start(first_act.automation, origin, own_step.place)

    def _list_triggers(self) -> list[Trigger]:
        triggers = [self._world.origin] if self._world.origin else []
        for act in self._chain:
            triggers.extend(act.automation.all_triggers)
        return triggers


def _choose_minute(world: World) -> int:
    """Choose when the first thing happens: at a time that the world allows, with the sun where it has to be."""
    minutes = world.minutes
    for moment in world.timeline:
        if moment.entity != SUN or moment.state not in SUN_MINUTES:
            continue
        fitting = DAYTIME if moment.state == "above_horizon" else clock.ALWAYS ^ DAYTIME
        if moment.role == "event":
            fitting = clock.from_hours(Hours(start=SUN_MINUTES[moment.state], end=SUN_MINUTES[moment.state] + 1))
        minutes = minutes & fitting or minutes
    for hours in USUAL_HOURS:
        if usual := minutes & clock.from_hours(hours):
            return FIRST_MINUTE + clock.find_first(usual)
    return FIRST_MINUTE
