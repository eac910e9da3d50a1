"""Play events on a home that is in one known state.

A report searches all states at once. A scenario or a history instead follows a single course of events, against a
clock: delays, `for`, timeouts and `mode` play out between the events.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from smarthome.automations.structure import Trigger
from smarthome.events.derived_states import derive_state, index_derived
from smarthome.events.history import Event
from smarthome.events.known_states import PRESENCE, START, TIME, KnownStates
from smarthome.events.played_automations import PlayedAutomation
from smarthome.events.scheduler import Change, Scheduler
from smarthome.simulation import clock
from smarthome.simulation.footprints import name_target, sends_signal
from smarthome.simulation.happenings import is_owners_helper
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.worlds import MAX_MOMENTS, OFF, Act, World
from smarthome.work_budget import Budget, spend, spend_per_item

__all__ = ["PRESENCE", "START", "STEPS_FOR_AN_EVENT", "TIME", "Playback", "PlayedAct"]

STEPS_FOR_AN_EVENT = 50_000
STEPS_TO_BEGIN_AN_EVENT = 5
STEPS_FOR_AN_ACT = 8


@dataclass(frozen=True)
class PlayedAct(Act):
    minute: int = 0  # When it was done, as an event's minute.


class Playback(KnownStates):
    """A home whose state changes with each event and as time passes.

    Events that are drawn or simulated leave gaps, which it fills: a sensor may report a state again. With `is_literal`
    it adds only what Home Assistant would: its clock fires the triggers for a time of day, and groups follow members.
    """

    def __init__(
        self,
        inventory: Inventory,
        first_states: Mapping[str, str] | None = None,
        minute: int = 0,
        is_literal: bool = False,
    ) -> None:
        super().__init__(inventory, first_states, is_literal)
        self.scheduler = Scheduler(minute)
        self._acts: list[PlayedAct] = []
        self._by_alias: dict[str, PlayedAutomation] = {}
        self._by_entity: dict[str, PlayedAutomation] = {}
        self._by_time: dict[str, dict[PlayedAutomation, None]] = defaultdict(dict)
        if is_literal:
            self._keep_derived_states(given=first_states or {})
        self._add_automations()

    @property
    def minute(self) -> int:
        return self.scheduler.minute

    def advance(self, minute: int) -> list[PlayedAct]:
        """Let time pass until this minute, and return what automations did meanwhile.

        An earlier minute sets the clock back, and what is waiting still has as long to wait.
        """
        with Budget(STEPS_FOR_AN_EVENT):
            self.scheduler.advance(max(0, minute - self.minute))
        self.scheduler.minute = minute
        return self._take_acts()

    def play(self, event: Event) -> list[PlayedAct]:
        """Let time pass until an event, and apply it. Return what automations did, up to the end of that minute.

        What depends on something unreadable is not done. It stops early if its budget runs out.
        """
        spend(STEPS_TO_BEGIN_AN_EVENT)
        earlier_acts = self.advance(event.minute)
        with Budget(STEPS_FOR_AN_EVENT):
            if event.entity in (TIME, START):
                self._fire_without_entity(event)
            else:
                self._change_from_outside(event)
            self.scheduler.advance(0)
        return earlier_acts + self._take_acts()

    def fire(self, alias: str, trigger: Trigger) -> list[PlayedAct]:
        """Fire one of an automation's triggers now, as its webhook or its event would. Return what automations did."""
        with Budget(STEPS_FOR_AN_EVENT):
            for watch in spend_per_item(self._by_alias[alias].watches):
                if watch.trigger == trigger:
                    watch.fire(self.world)
            self.scheduler.advance(0)
        return self._take_acts()

    def bring_to_now(self, story: World) -> World:
        """Give a run's world the present states and time."""
        began = clock.from_minute(self.minute - story.waited)
        return story.with_changes(presence=self.presence, states=self.states, minutes=began)

    def carry_out(self, act: Act) -> None:
        """Record what a run does, apply it, and tell the automations that listen."""
        spend(STEPS_FOR_AN_ACT)
        if act.entity:
            self._acts.append(PlayedAct(act.automation, act.step, act.state, act.world, act.calls, self.minute))
        story = act.world.with_changes(chain=(*act.world.chain[:MAX_MOMENTS], act))
        if sends_signal(act.step):
            self.scheduler.announce(Change(name_target(act.step), story))
        elif act.step.changes_state or act.step.value:
            old_state = self.get_state(act.entity)
            new_state = act.step.value or act.state
            self.states[act.entity] = frozenset({new_state})
            self._switch_automation(act.entity, new_state)
            if old_state != new_state:
                self.scheduler.announce(Change(act.entity, story, old_state, new_state))

    def _take_acts(self) -> list[PlayedAct]:
        acts = self._acts
        self._acts = []
        return acts

    def _keep_derived_states(self, given: Mapping[str, str]) -> None:
        """Have groups, template sensors and the home zone follow their sources, from the start unless given."""
        for source, entities in index_derived(self.inventory).items():
            for entity in spend_per_item(entities):
                self.scheduler.listen(source, partial(self._derive, entity))
                if entity not in given:
                    self._derive(entity, Change(source, self.world))

    def _derive(self, entity: str, cause: Change) -> None:
        state = derive_state(entity, self.bring_to_now(self.world))
        old_state = self.get_state(entity)
        if state and state != old_state:
            self.observe(Event(self.minute, entity, state))
            self.scheduler.announce(Change(entity, cause.story, old_state, state))

    def _add_automations(self) -> None:
        for automation in spend_per_item(self.inventory.home.automations):
            played = PlayedAutomation(self, automation, keeps_time=self._is_literal)
            self._by_alias[automation.alias] = played
            self._by_entity[automation.id] = played
            for trigger in automation.triggers:
                if trigger.is_at_one_minute:
                    self._by_time[clock.format_time(trigger.hours.start)][played] = None
            if not automation.is_switched_off and self.states.get(automation.id) != OFF:
                played.switch_on(self.world)

    def _switch_automation(self, entity: str, state: str) -> None:
        if played := self._by_entity.get(entity):
            if state == "off":
                played.switch_off()
            else:
                played.switch_on(self.world)

    def _change_from_outside(self, event: Event) -> None:
        presence_before = self.presence
        old_states = self.observe(event)
        is_asked = self.presence == presence_before and is_owners_helper(event.entity, self.inventory)
        story = self.world.with_changes(asked=is_asked)
        self._switch_automation(event.entity, event.state)
        if not self._is_literal and old_states.get(event.entity) == event.state:
            # It has changed back unseen, as a door that was closed again.
            other_states = self.inventory.states(event.entity) - {event.state}
            if other_states:
                old_states[event.entity] = self.inventory.pick_usual(event.entity, other_states)
        new_states = {entity: self.get_state(entity) for entity in old_states}
        for entity, old_state in old_states.items():
            if old_state != new_states[entity]:
                self.scheduler.announce(Change(entity, story, old_state, new_states[entity]))

    def _fire_without_entity(self, event: Event) -> None:
        """Fire one trigger of an automation that is started by its alias, or all that are for a time of day."""
        if event.entity == START:
            watches = self._by_alias[event.state].watches if event.state in self._by_alias else []
            for watch in spend_per_item(watches):
                if not watch.trigger.entity and clock.includes(clock.from_hours(watch.trigger.hours), self.minute):
                    watch.fire(self.world)
                    return
        elif not self._is_literal:
            minute_of_day = self.minute % clock.DAY
            for played in self._by_time.get(event.state, ()):
                for watch in spend_per_item(played.watches):
                    if watch.trigger.hours.start == minute_of_day and watch.trigger.is_at_one_minute:
                        watch.fire(self.world)
