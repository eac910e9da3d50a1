"""What can happen to a home from outside: time passes, people come and go, and devices change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Trigger
from smarthome.home.policies import Presence
from smarthome.jinja.identities import tells_of_refusal
from smarthome.simulation import clock
from smarthome.simulation.firing import fire_by_change, list_outages, narrow_to_trigger
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory
from smarthome.simulation.worlds import NO_STATE, Moment, World
from smarthome.work_budget import spend

# How presence can change in one step.
MOVES: tuple[tuple[Presence, Presence], ...] = (
    ("home", "away"),
    ("away", "home"),
    ("home", "asleep"),
    ("asleep", "home"),
)
# The states that a device which is worked by hand can reach with nobody at it.
UNATTENDED = {"unavailable", "unknown", "jammed", "triggered", "pending", "armed_away", "armed_vacation", "armed_night"}
# Only an automation or somebody who is signed in changes these.
HELPER_DOMAINS = ("input_boolean", "input_button", "input_datetime", "input_number", "input_select", "input_text")
NEEDS_SOMEBODY_THERE = ("voice", "button")  # Sources of triggers.
OPEN_TO_STRANGERS = ("open_webhook", "local_webhook", "any_tag")  # Kinds of access.
# What a keypad also reports, whoever is at it.
NEEDS_NO_CODE = re.compile(r"[._](motion|occupancy|presence|proximity|(door)?bell|ring|battery|connect\w*)(_\d+)?$")
STEPS_FOR_A_START = 5
LONG_WAIT = 30  # Minutes, in which people may leave, come home or go to sleep.


@dataclass(frozen=True)
class Happenings:
    """Finds the ways in which the outside makes triggers fire, under some assumptions about people."""

    people_move: bool = True  # They may come and go while an automation waits.
    # The unusual happens too: the owner works a device from afar or from bed, and people move within a short wait.
    allows_unusual: bool = False
    emergency_signs: frozenset[str] = frozenset()  # Such as smoke detectors. After a long wait they are not known.
    night: int = clock.NIGHT  # The minutes at which people can be asleep.

    def start(self, trigger: Trigger, world: World) -> list[World]:
        """Return the worlds in which something from outside has just made a trigger set its automation off."""
        spend(STEPS_FOR_A_START)
        return self.let_last(trigger, list(self._happen(trigger, world, can_move=True, is_awaited=False)))

    def end_wait(self, trigger: Trigger, world: World) -> list[World]:
        """Return the worlds in which a trigger that a run waits for has just fired."""
        # A device takes time to get where it was sent, so even the state that the run has set may be yet to come.
        world = world.without_states([trigger.entity])
        if trigger.access in OPEN_TO_STRANGERS and not (world.origin and world.origin.access):
            # Whoever started the run, what comes next is up to whoever sends this.
            world = world.with_changes(origin=trigger, asked=False)
        ended = list(self._happen(trigger, world, self.people_move, is_awaited=True))
        if not ended and self.people_move:
            for moved in self.move_people(world):
                ended += self._happen(trigger, moved, can_move=True, is_awaited=True)
        ended = [after.with_changes(came_from=world.came_from, has_met_wait=True) for after in ended]
        return self.let_last(trigger, ended)

    def let_last(self, trigger: Trigger, worlds: list[World]) -> list[World]:
        """Let the change that a trigger is about last for its `for`, and apply the trigger's other terms."""
        if not trigger.minutes or not trigger.entity:
            return narrow_to_trigger(worlds, trigger)
        lasted = []
        for world in worlds:
            held_states = world.get_states(trigger.entity)
            for later in self.pass_time(world, trigger.minutes, trigger.entity):
                states = held_states
                if later.presence != world.presence:
                    states &= world.inventory.fitting_states(trigger.entity, later.presence)
                if states:
                    lasted.append(later.with_states(trigger.entity, states))
        return narrow_to_trigger([world for world in lasted if world.is_possible], trigger)

    def pass_time(self, world: World, minutes: int, held_entity: str = "") -> list[World]:
        """Return the ways that a world can be so many minutes later."""
        later = world.with_time_passed(minutes, minutes)
        if minutes:
            later = later.with_moment(Moment("wait", held_entity, str(minutes)))
        is_long = minutes >= LONG_WAIT
        if is_long:
            later = later.without_states(self.emergency_signs)
        if not self.people_move or not (is_long or (self.allows_unusual and minutes)):
            return [later]
        return later.narrow_to_minutes(clock.find_possible_minutes(later.presence, self.night)) + self.move_people(
            later
        )

    def run_timer(self, step: ActionStep, world: World) -> list[World]:
        """Return the worlds in which the timer that a step has started is about to run out."""
        if step.state != "active":
            return []
        if step.minutes:
            return self.pass_time(world, step.minutes)
        if world.origin is not None and world.origin.source == "time":
            return []  # All that the clock would tell is the hour, and that is lost.
        return [world.with_time_passed(0, clock.DAY).without_states(self.emergency_signs)]

    def move_people(self, world: World) -> list[World]:
        """Return the worlds just after people have come, left, woken or gone to sleep. A request lapses with that."""
        moved = []
        for presence in _list_next_presences(world):
            after = world.with_presence(presence).with_changes(asked=False)
            moved += after.narrow_to_minutes(clock.find_possible_minutes(presence, self.night))
        return moved

    def _happen(self, trigger: Trigger, world: World, can_move: bool, is_awaited: bool) -> Iterator[World]:
        spend(2)
        if trigger.source in NEEDS_SOMEBODY_THERE and world.presence != "home":
            if world.presence == "away" or not self.allows_unusual:
                return
            world = world.with_changes(asked=True)  # From bed.
        if is_request(trigger, world.inventory):
            world = world.with_changes(asked=True)
        if not trigger.entity:
            yield world.with_moment(Moment("trigger", state=trigger.source))
            return

        is_sign = world.inventory.kind(trigger.entity).key in PRESENCE_KINDS
        # A presence sign can change because people move, and does not otherwise while they sleep.
        if not is_sign or world.presence != "asleep":
            yield from self._change_in_place(trigger, world, is_awaited)
        if is_sign and can_move:
            for presence in _list_next_presences(world):
                if world.inventory.can_change_by_move(trigger.entity, world.presence, presence):
                    yield from _change_entity(trigger, world, world.with_presence(presence).with_changes(asked=False))

    def _change_in_place(self, trigger: Trigger, world: World, is_awaited: bool) -> list[World]:
        """Change a trigger's entity while people stay where they are."""
        inventory = world.inventory
        kind = inventory.kind(trigger.entity)
        by_the_owner = world.with_changes(asked=True)
        if is_owners_helper(trigger.entity, inventory):
            can_change = world.presence == "home" or self.allows_unusual or is_awaited
            return _change_entity(trigger, world, by_the_owner) if can_change else []
        if not kind.by_hand or world.presence == "home" or is_awaited:
            return _change_entity(trigger, world, world)

        unattended = inventory.fitting_states(trigger.entity, world.presence) & UNATTENDED
        changed = _change_entity(trigger, world, world.with_states(trigger.entity, unattended)) if unattended else []
        if outages := NO_STATE.intersection(trigger.before.states):
            changed += _change_entity(trigger, world.with_states(trigger.entity, outages), world)
        if self.allows_unusual:
            # It takes a key, a code or a sign-in to work a lock or an alarm. A lamp can have a timer of its own.
            changed += _change_entity(trigger, world, by_the_owner if kind.category == "security" else world)
        return changed


def _change_entity(trigger: Trigger, before: World, after: World) -> list[World]:
    """Return the part of the later world in which the entity has changed so as to fire the trigger."""
    inventory = before.inventory
    entity = trigger.entity
    old_states = before.get_states(entity)
    if inventory.kind(entity).key == "person":
        old_states, new_states = inventory.find_move_states(entity, before.presence, after.presence)
        if not new_states:
            return []
        after = after.with_states(entity, new_states)
    changed = []
    for fired in fire_by_change(trigger, old_states, after):
        if inventory.can_be_unavailable(entity):
            fired = fired.with_changes(came_from=fired.came_from | list_outages(trigger))
        changed += fired.assume(entity, fired.get_states(entity), "event")
    return changed


def is_request(trigger: Trigger, inventory: Inventory) -> bool:
    """Say whether only the owner, or somebody whom they trust, can make a trigger fire."""
    if trigger.access:
        return trigger.access in ("identified", "named_tag")
    is_keypad = bool(trigger.entity) and inventory.kind(trigger.entity).key == "keypad"
    if is_keypad:
        return not (trigger.is_refusal or tells_of_refusal(trigger.entity) or NEEDS_NO_CODE.search(trigger.entity))
    return trigger.source == "person" and not trigger.is_any_tap


def is_owners_helper(entity: str, inventory: Inventory) -> bool:
    """Say whether a change of an entity that no automation made is the owner's request."""
    return domain_of(entity) in HELPER_DOMAINS and inventory.kind(entity).key not in ("person", "proximity")


def _list_next_presences(world: World) -> list[Presence]:
    return [to for since, to in MOVES if since == world.presence and to in world.inventory.presences]
