"""A home in which each entity has one known state, and what that says about people and policies."""

from collections.abc import Mapping
from typing import cast

from smarthome.events.history import Event
from smarthome.home.policies import Policy, Presence
from smarthome.simulation.circumstances import narrow_to_circumstance
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory, States
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend, spend_per_item

# These take an entity's place in events that are no entity's.
PRESENCE = "@presence"  # People come, leave, wake or go to sleep. The state is the new presence.
TIME = "@time"  # A time of day comes. The state is that time, as in "07:00".
START = "@start"  # An automation is set off in another way, such as by voice. The state is its alias.


class KnownStates:
    """It begins with somebody home and each device safe or at rest, but for those in `first_states`.

    When people move, every presence sign follows. With `is_literal`, only the one that an event names changes.
    """

    def __init__(self, inventory: Inventory, first_states: Mapping[str, str] | None, is_literal: bool) -> None:
        self.inventory = inventory
        self._is_literal = is_literal
        self._guarded_entities = _pair_policies_with_entities(inventory)
        self._watched_kinds = _find_watched_kinds(inventory)

        # Each set holds exactly one state. They are sets because a `World` takes sets.
        self.states = self._choose_first_states()
        self.presence: Presence = "away"
        self._change_presence("home")
        for entity, state in (first_states or {}).items():
            self.observe(Event(0, entity, state))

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
