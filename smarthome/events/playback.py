"""Play events on a home that is in one known state.

A report searches all states at once. A scenario or a history instead follows a single course of events, against a
clock: delays, `for`, timeouts and `mode` play out between the events.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from smarthome.events.history import Event
from smarthome.events.played_automations import PlayedAutomation
from smarthome.events.scheduler import Change, Scheduler
from smarthome.home.policies import Policy, Presence
from smarthome.simulation import clock
from smarthome.simulation.circumstances import narrow_to_circumstance
from smarthome.simulation.footprints import name_target, sends_signal
from smarthome.simulation.happenings import is_owners_helper
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory, States
from smarthome.simulation.worlds import MAX_MOMENTS, Act, World
from smarthome.work_budget import Budget, spend, spend_per_item

# These take an entity's place in events that are no entity's.
PRESENCE = "@presence"  # People come, leave, wake or go to sleep. The state is the new presence.
TIME = "@time"  # A time of day comes. The state is that time, as in "07:00".
START = "@start"  # An automation is set off in another way, such as by voice. The state is its alias.

STEPS_FOR_AN_EVENT = 50_000
STEPS_TO_BEGIN_AN_EVENT = 5
STEPS_FOR_AN_ACT = 8


@dataclass(frozen=True)
class PlayedAct(Act):
    minute: int = 0  # When it was done, as an event's minute.


class Playback:
    """A home whose state changes with each event and as time passes.

    It begins at `minute` with somebody home and each device safe or at rest, but for those in `first_states`.
    Events that are drawn or simulated leave gaps, which it fills: when people move, every presence sign follows, and a
    sensor may report a state again. With `is_literal` it adds nothing, as Home Assistant would not, and its own clock
    fires the triggers for a time of day.
    """

    def __init__(
        self,
        inventory: Inventory,
        first_states: Mapping[str, str] | None = None,
        minute: int = 0,
        is_literal: bool = False,
    ) -> None:
        self.inventory = inventory
        self.scheduler = Scheduler(minute)
        self._is_literal = is_literal
        self._guarded_entities = _pair_policies_with_entities(inventory)
        self._watched_kinds = _find_watched_kinds(inventory)
        self._acts: list[PlayedAct] = []

        # Each set holds exactly one state. They are sets because a `World` takes sets.
        self.states = self._choose_first_states()
        self.presence: Presence = "away"
        self._change_presence("home")
        for entity, state in (first_states or {}).items():
            self.observe(Event(minute, entity, state))

        self._by_alias: dict[str, PlayedAutomation] = {}
        self._by_entity: dict[str, PlayedAutomation] = {}
        self._by_time: dict[str, dict[PlayedAutomation, None]] = defaultdict(dict)
        self._add_automations()

    @property
    def minute(self) -> int:
        return self.scheduler.minute

    @property
    def world(self) -> World:
        """The home as it is now. Its states go on changing with the playback's."""
        return World(self.inventory, self.presence, self.states)

    def get_state(self, entity: str) -> str:
        (state,) = self.states[entity]
        return state

    def is_already(self, entity: str, state: str) -> bool:
        """Say whether an event would change nothing. That is never sure of a sensor, which may have changed unseen."""
        if entity not in self.states:
            return entity == PRESENCE and state == self.presence
        is_state_certain = self.inventory.kind(entity).by_hand or entity in self.inventory.presence_signs
        return is_state_certain and self.get_state(entity) == state

    def allows(self, event: Event) -> bool:
        """Say whether an event can happen now."""
        if event.entity == PRESENCE:
            return event.state != self.presence
        needs_somebody_awake = event.entity in self.states and self.inventory.kind(event.entity).by_hand
        return self.presence == "home" or not needs_somebody_awake

    def watches(self, entity: str) -> bool:
        """Say whether the entity's state can decide if a policy is broken."""
        return self.inventory.kind(entity).key in self._watched_kinds

    def find_unsafe(self) -> list[tuple[Policy, str]]:
        """Find each policy whose circumstance holds now, with each entity that is in the state that it forbids."""
        spend(1 + len(self._guarded_entities) // 4)
        unsafe = []
        circumstance_holds: dict[str, bool] = {}
        for policy, entity in self._guarded_entities:
            is_on = self.inventory.is_on(entity, self.get_state(entity))
            if is_on != policy.forbids_on:
                continue
            if policy.during not in circumstance_holds:
                circumstance_holds[policy.during] = bool(narrow_to_circumstance(policy.circumstance, self.world))
            if circumstance_holds[policy.during]:
                unsafe.append((policy, entity))
        return unsafe

    def observe(self, event: Event) -> dict[str, str]:
        """Apply an event without running automations. Return the old state of each entity that it sets."""
        if event.entity == PRESENCE:
            return self._change_presence(cast(Presence, event.state))
        if event.entity not in self.states:
            return {}
        old_states = {event.entity: self.get_state(event.entity)}
        self.states[event.entity] = frozenset({event.state})
        if event.entity in self.inventory.presence_signs:
            presence = self._infer_presence(event)
            if self._is_literal:
                self.presence = presence
            else:
                old_states |= self._change_presence(presence, shown_by=event.entity)
        return old_states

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
        elif act.step.changes_state:
            old_state = self.get_state(act.entity)
            self.states[act.entity] = frozenset({act.state})
            self._switch_automation(act.entity, act.state)
            if old_state != act.state:
                self.scheduler.announce(Change(act.entity, story, old_state, act.state))

    def _take_acts(self) -> list[PlayedAct]:
        acts = self._acts
        self._acts = []
        return acts

    def _add_automations(self) -> None:
        for automation in spend_per_item(self.inventory.home.automations):
            played = PlayedAutomation(self, automation, keeps_time=self._is_literal)
            self._by_alias[automation.alias] = played
            self._by_entity[automation.id] = played
            for trigger in automation.triggers:
                if trigger.is_at_one_minute:
                    self._by_time[clock.format_time(trigger.hours.start)][played] = None
            if not automation.is_switched_off and self.states.get(automation.id) != {"off"}:
                played.switch_on(self.world)

    def _switch_automation(self, entity: str, state: str) -> None:
        if played := self._by_entity.get(entity):
            if state == "off":
                played.switch_off()
            else:
                played.switch_on(self.world)

    def _choose_first_states(self) -> dict[str, States]:
        inventory = self.inventory
        states = {}
        for entity in inventory.home.entities:
            states[entity] = frozenset({inventory.pick_usual(entity, inventory.states(entity))})
        for policy, entity in self._guarded_entities:
            safe_states = inventory.states_that_are(entity, not policy.forbids_on)
            if safe_states:
                states[entity] = frozenset({inventory.pick_usual(entity, safe_states)})
        for automation in inventory.home.automations:
            if automation.id in states:
                states[automation.id] = frozenset({"off" if automation.is_switched_off else "on"})
        return states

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
            for played in self._by_time.get(event.state, ()):
                for watch in spend_per_item(played.watches):
                    if watch.trigger.is_at_one_minute and watch.trigger.hours.start == self.minute % clock.DAY:
                        watch.fire(self.world)

    def _infer_presence(self, event: Event) -> Presence:
        """Find the presence that agrees with a presence sign's new state. The current one is kept if it does."""
        is_person = self.inventory.kind(event.entity).key == "person"
        candidates: tuple[Presence, ...] = (self.presence, "away", "home", "asleep")
        for presence in candidates:
            if not self.inventory.fits(event.entity, event.state, presence):
                continue
            if self.world.with_changes(presence=presence).is_possible or not is_person:
                return presence
        return self.presence

    def _change_presence(self, presence: Presence, shown_by: str = "") -> dict[str, str]:
        """Change who is home, and bring the signs into line, but the one that showed it. Return their old states."""
        old_states: dict[str, str] = {}
        if presence == self.presence:
            return old_states
        inventory = self.inventory
        self.presence = presence
        # If one person arrives, the others are still where they were.
        is_everyone_moving = shown_by not in inventory.entities_of_kind("person")
        for entity in spend_per_item(sorted(inventory.presence_signs)):
            fitting = inventory.fitting_states(entity, presence)
            is_person = inventory.kind(entity).key == "person"
            if is_person and is_everyone_moving and presence != "away":
                fitting = inventory.states_that_are(entity, on=True)
            if entity == shown_by or not fitting:
                continue
            if self.get_state(entity) not in fitting:
                old_states[entity] = self.get_state(entity)
                self.states[entity] = frozenset({inventory.pick_usual(entity, fitting)})
        return old_states


def _pair_policies_with_entities(inventory: Inventory) -> list[tuple[Policy, str]]:
    pairs = []
    for policy in inventory.home.policies:
        for entity in spend_per_item(inventory.entities_of_kind(policy.kind)):
            pairs.append((policy, entity))
    return pairs


def _find_watched_kinds(inventory: Inventory) -> set[str]:
    kinds = set(PRESENCE_KINDS)
    for policy in inventory.home.policies:
        if inventory.entities_of_kind(policy.kind):
            kinds.add(policy.kind)
            kinds.add(policy.circumstance.kind)
    return kinds
