"""Find doors that open when a device comes back from `unavailable`, as it does after a restart or an outage.

Home Assistant takes that for a change of state, so a trigger without `from` fires though nothing has happened.
"""

from collections.abc import Iterator, Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation, AutomationCondition, Trigger
from smarthome.checks import trigger_signs
from smarthome.checks.breaches import Breach, blame_act
from smarthome.checks.ways import list_chain
from smarthome.home.policies import Policy
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend_per_item

# A sensor of these kinds that comes back as on has something to report.
MOMENTARY_KINDS = ("motion", "door", "some_door", "inner_door", "window", "doorbell", "smoke", "co", "leak", "glass")


def find_reconnections(policy: Policy, acts: Sequence[Act]) -> Iterator[Breach]:
    """Yield the breaches among acts that have one trigger, and one step that opens a door."""
    for act in acts:
        world = act.world
        trigger = world.origin
        if trigger is None or len(list_chain(act)) > 1 or not _fires_on_return(world, trigger):
            continue
        if _rules_out_return(act.automation, trigger.entity):
            continue
        # An event entity comes back with its last event, so whoever asked then seems to ask again.
        repeats_event = domain_of(trigger.entity) == "event"
        if trigger_signs.has_waited_for_sign(world) or (world.asked and not repeats_event):
            continue
        is_arrival = trigger_signs.shows_arrival(world, trigger)
        if is_arrival and trigger_signs.has_second_sign(act, trigger):
            continue
        if repeats_event or is_arrival or _fires_at_rest(world, trigger):
            yield blame_act(policy, act, policy.severity, trigger)
        elif _may_stay_on(world, trigger) and not any(other.world.presence == "away" for other in acts):
            yield blame_act(policy, act, "medium", trigger)


def _fires_on_return(world: World, trigger: Trigger) -> bool:
    if not trigger.entity or trigger.access == "zone":
        return False
    # A person is unknown while all their trackers are unavailable, which comes to the same.
    if not world.inventory.can_be_unavailable(trigger.entity) and domain_of(trigger.entity) != "person":
        return False
    # Whatever unlocks as people leave is wrong each time, and not only after a glitch.
    is_presence_sign = trigger.entity in world.inventory.presence_signs
    if (
        is_presence_sign
        and not trigger_signs.shows_arrival(world, trigger)
        and "unavailable" not in trigger.before.states
    ):
        return False
    return trigger.before.passes("unavailable")


def _rules_out_return(automation: Automation, entity: str) -> bool:
    """Say whether a condition on the trigger's old state ends the run, or leads it elsewhere, after an outage."""
    for step in spend_per_item(automation.all_steps):
        outcome = _test_on_return(step.condition, entity)
        stops = step.kind == "branch" and any(inner.kind == "stop" for inner in step.then)
        if outcome is not None and outcome == stops:
            return True
    return False


def _test_on_return(condition: AutomationCondition, entity: str) -> bool | None:
    """Evaluate a condition, knowing only that the entity was unavailable. None means that it can go both ways."""
    if condition.kind == "came_from" and condition.entity == entity:
        return condition.test.passes("unavailable")
    if not condition.parts:
        return None
    outcomes = {_test_on_return(part, entity) for part in condition.parts}
    decisive = condition.kind != "all"  # The outcome of which one part is enough.
    if decisive in outcomes:
        return condition.kind == "any"
    return None if None in outcomes else condition.kind != "any"


def _fires_at_rest(world: World, trigger: Trigger) -> bool:
    """Say whether the trigger fires for the state that its entity has most of the time."""
    if "unavailable" in trigger.before.states:
        return True
    if trigger.after.above is not None or trigger.after.below is not None:
        return False
    if not trigger.after.states:
        return True
    real_states = set(trigger.after.states) - {"unavailable", "unknown"}
    return any(not world.inventory.is_on(trigger.entity, state) for state in real_states)


def _may_stay_on(world: World, trigger: Trigger) -> bool:
    is_momentary = trigger.source == "button" or trigger_signs.get_trigger_kind(world, trigger) in MOMENTARY_KINDS
    return domain_of(trigger.entity) in ("binary_sensor", "sensor", "switch") and not is_momentary
