"""What is sure to happen when people move, where the rest of the simulator finds what may."""

from smarthome.automations.structure import Automation, Trigger
from smarthome.home.policies import Presence
from smarthome.simulation import clock
from smarthome.simulation.firing import fires
from smarthome.simulation.happenings import LONG_WAIT
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.worlds import NO_STATE, World
from smarthome.work_budget import spend, spend_per_item


def is_restarted(automation: Automation, before: World, after: World) -> bool:
    """Say whether people's move during a wait starts the automation anew, which cancels the run that waits."""
    if automation.mode != "restart" or before.presence == after.presence:
        return False
    return bool(surely_starts(automation, before.inventory, before.presence, after.presence))


def surely_starts(automation: Automation, inventory: Inventory, since: Presence, to: Presence) -> list[World]:
    """Return the worlds in which a move sets an automation off and its conditions pass, or none if it may not."""
    by_a_sign = []
    by_person = {}
    for trigger in spend_per_item(automation.triggers, steps=2):
        if not trigger.entity or inventory.kind(trigger.entity).key not in PRESENCE_KINDS:
            continue
        world = World(inventory, to, trigger=trigger, origin=trigger)
        if not _surely_fires(trigger, world, since) or _may_fail_conditions(automation, world):
            continue
        if inventory.kind(trigger.entity).key == "person":
            by_person[trigger.entity] = world
        else:
            by_a_sign.append(world)
    if by_a_sign:
        return by_a_sign
    # Any of them may be the last to leave, or the first to return. A person's trackers need not be named too.
    people = inventory.entities_of_kind("person")
    named_people = [entity for entity in people if entity.startswith("person.")] or people
    return list(by_person.values()) if by_person.keys() >= set(named_people) else []


def _surely_fires(trigger: Trigger, after: World, since: Presence) -> bool:
    inventory = after.inventory
    entity = trigger.entity
    if trigger.is_unknown or trigger.minutes >= LONG_WAIT or clock.from_hours(trigger.hours) != clock.ALWAYS:
        return False
    if narrow_by_condition([after], trigger.condition, holds=False):
        return False
    old_states = inventory.fitting_states(entity, since)
    new_states = inventory.fitting_states(entity, after.presence)
    if inventory.kind(entity).key == "person":
        old_states, new_states = inventory.find_move_states(entity, since, after.presence)
    if not old_states or not new_states or not old_states.isdisjoint(new_states - NO_STATE):
        return False
    # The sign is sure to change. Its usual states stand for the others, as "not_home" comes between zones.
    spend(2)
    return fires(trigger, inventory.pick_usual(entity, old_states), inventory.pick_usual(entity, new_states))


def _may_fail_conditions(automation: Automation, world: World) -> bool:
    if not automation.steps or automation.steps[0].kind != "check":
        return False
    return bool(narrow_by_condition([world], automation.steps[0].condition, holds=False))
