"""When a change fires a trigger, and what holds once it has."""

from smarthome.automations.event_data import may_hear, passes_on_code
from smarthome.automations.structure import ANY_STATE, ActionStep, Trigger
from smarthome.simulation import clock
from smarthome.simulation.footprints import has_condition
from smarthome.simulation.inventory import Inventory, States
from smarthome.simulation.narrowing import narrow_by_condition, narrow_by_time
from smarthome.simulation.worlds import NO_STATE, World
from smarthome.work_budget import spend


def fires(trigger: Trigger, old_state: str, new_state: str) -> bool:
    """Say whether one change of its entity fires a trigger."""
    return old_state != new_state and _can_fire_from(trigger, old_state) and trigger.after.passes(new_state)


def keeps_waiting(trigger: Trigger, old_state: str, new_state: str, state_now: str) -> bool:
    """Say whether the change that fired a trigger with `for` still stands."""
    if _is_numeric(trigger):
        return trigger.after.passes(state_now)
    names_only_the_old_state = bool(trigger.before.states) and not trigger.after.states
    return state_now != old_state if names_only_the_old_state else state_now == new_state


def fire_by_change(trigger: Trigger, old_states: States, world: World) -> list[World]:
    """Return the part of a world in which a trigger fires, as its entity changes from one of the old states."""
    spend(2)
    inventory = world.inventory
    old_states = _find_firing_old_states(inventory, trigger, old_states)
    new_states = world.get_states(trigger.entity) & inventory.passing_states(trigger.entity, trigger.after)
    if len(old_states) == 1:
        new_states -= old_states  # A change must come from some other state.
    if not old_states or not new_states:
        return []
    if len(new_states) == 1:
        old_states -= new_states
    return [world.with_states(trigger.entity, new_states).with_changes(came_from=old_states)]


def fire_by_signal(trigger: Trigger, step: ActionStep, world: World) -> list[World]:
    """Return the world in which a step's event or press fires a trigger, if it does."""
    if not may_hear(trigger, step):
        return []
    is_right_code = trigger.access == "identified" and passes_on_code(trigger, step)
    return [world.with_changes(asked=True) if is_right_code else world]


def fire_by_write(trigger: Trigger, step: ActionStep, old_states: States, world: World) -> list[World]:
    """Return the part of a world in which a trigger fires, as a step gives its entity a text or a number."""
    inventory = world.inventory
    new_states = inventory.fitting_states(step.entity, world.presence)
    if step.value and (equivalent := inventory.find_equivalent(step.entity, step.value)):
        new_states = frozenset({equivalent})
    if trigger.access == "identified":
        world = world.with_changes(asked=True)  # Only the right code fires it.
    if trigger.after == ANY_STATE and trigger.before == ANY_STATE:
        # Two values that no automation tells apart are a change all the same.
        fired = [world.with_states(step.entity, new_states).with_changes(came_from=old_states)]
    else:
        fired = fire_by_change(trigger, old_states, world.with_states(step.entity, new_states))
    return narrow_by_condition(fired, step.condition) if new_states else []


def fire_by_timer(trigger: Trigger, step: ActionStep, world: World) -> list[World]:
    """Return the part of a world in which a trigger fires, as the timer that a step works runs out."""
    if trigger.entity:
        return fire_by_change(trigger, frozenset({"active"}), world.with_states(step.entity, frozenset({"idle"})))
    return [world.without_states([step.entity])]


def list_outages(trigger: Trigger) -> States:
    """List the states of an unreachable entity from which a trigger fires when the entity returns."""
    return frozenset(state for state in NO_STATE if _can_fire_from(trigger, state))


def narrow_to_trigger(worlds: list[World], trigger: Trigger) -> list[World]:
    """Return the parts of these worlds that have the trigger's hours, and in which its condition holds."""
    worlds = narrow_by_time(worlds, clock.from_hours(trigger.hours))
    if has_condition(trigger):
        worlds = narrow_by_condition(worlds, trigger.condition)
    if trigger.is_unknown:
        worlds = [world.with_changes(unsure=True) for world in worlds]
    return worlds


def _find_firing_old_states(inventory: Inventory, trigger: Trigger, old_states: States) -> States:
    old_states &= inventory.passing_states(trigger.entity, trigger.before)
    if _is_numeric(trigger):
        old_states -= inventory.passing_states(trigger.entity, trigger.after)
    return old_states


def _can_fire_from(trigger: Trigger, old_state: str) -> bool:
    is_already_past_the_limit = _is_numeric(trigger) and trigger.after.passes(old_state)
    return trigger.before.passes(old_state) and not is_already_past_the_limit


def _is_numeric(trigger: Trigger) -> bool:
    """Say whether it is about a number, which must cross a limit."""
    return trigger.after.above is not None or trigger.after.below is not None
