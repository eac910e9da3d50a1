"""Find what opens the house when a device comes back from `unavailable`, as it does after a restart or an outage.

Home Assistant takes that for a change of state, so a trigger without `from` fires though nothing has happened.
"""

from collections.abc import Iterator, Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Trigger
from smarthome.checks import trigger_signs
from smarthome.checks.breaches import Breach, blame_act
from smarthome.home.policies import Policy
from smarthome.simulation.footprints import sends_signal
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import NO_STATE, World
from smarthome.work_budget import spend_per_item

# A sensor of these kinds that comes back as on has something to report.
MOMENTARY_KINDS = ("motion", "door", "some_door", "inner_door", "window", "doorbell", "smoke", "co", "leak", "glass")


def find_reconnections(policy: Policy, acts: Sequence[Act]) -> Iterator[Breach]:
    """Yield the breaches among acts that have one trigger, and one step that opens a door or disarms the alarm."""
    works_in_empty_home = any(act.world.presence == "away" for act in acts)
    for act in acts:
        world = act.world
        trigger = world.origin
        if trigger is None or not _fires_on_return(world, trigger):
            continue
        if not all(_passes_on_each_time(link) for link in world.chain):
            continue
        # An event entity comes back with its last event, so whoever asked then seems to ask again.
        repeats_event = domain_of(trigger.entity) == "event"
        if trigger_signs.has_waited_for_sign(world) or (world.asked and not repeats_event):
            continue
        is_arrival = trigger_signs.shows_arrival(world, trigger)
        has_tracker = trigger_signs.find_second_tracker(act, trigger)
        if is_arrival and (has_tracker or trigger_signs.has_second_sign(act, trigger)):
            continue
        if world.inventory.kind(act.entity).key == "alarm":
            if is_arrival and domain_of(trigger.entity) in trigger_signs.TRACKER_DOMAINS:
                yield blame_act(policy, act, "medium", trigger)
        elif repeats_event or is_arrival or _fires_at_rest(world, trigger):
            yield blame_act(policy, act, policy.severity, trigger)
        elif _may_stay_on(world, trigger) and not works_in_empty_home:
            yield blame_act(policy, act, "medium", trigger)


def _fires_on_return(world: World, trigger: Trigger) -> bool:
    # Unless the trigger asks for it, coming from `unknown` is left aside: an event entity's first event does so.
    came_from = world.chain[0].world.came_from if world.chain else world.came_from
    is_return = "unavailable" in came_from or (_asks_for_outage(trigger) and NO_STATE & came_from)
    if trigger.access == "zone" or not is_return:
        return False
    # Whatever unlocks as people leave is wrong each time, and not only after a glitch.
    if trigger.entity in world.inventory.presence_signs:
        return trigger_signs.shows_arrival(world, trigger) or _asks_for_outage(trigger)
    return True


def _passes_on_each_time(link: Act) -> bool:
    """Say whether a step sets the next automation off anew. A helper that mirrors a device is in that state already."""
    step = link.step
    if sends_signal(step) or step.kind == "toggle" or domain_of(step.entity) in ("timer", "counter"):
        return True
    if step.is_write and not step.value:
        return True
    for automation in spend_per_item(link.world.inventory.home.automations):
        if automation is link.automation and _is_set_back(link, _list_steps_beside(link)):
            return True
        is_listening = any(_listens_for(trigger, link) for trigger in automation.triggers)
        if is_listening and _is_set_back(link, automation.all_steps):
            return True
    return False


def _listens_for(trigger: Trigger, link: Act) -> bool:
    return trigger.entity == link.entity and trigger.after.passes(link.state or link.step.value)


def _list_steps_beside(link: Act) -> Sequence[ActionStep]:
    """List the steps of the sequence that an act is in. Those of another branch answer another change."""
    for block in spend_per_item(link.automation.all_steps):
        for sequence in (block.then, block.otherwise):
            if any(step is link.step for step in sequence):
                return sequence
    return link.automation.steps


def _is_set_back(link: Act, steps: Sequence[ActionStep]) -> bool:
    for step in spend_per_item(steps):
        is_change = step.entity == link.entity and (step.changes_state or step.is_write)
        if is_change and (step.state, step.value) != (link.step.state, link.step.value):
            return True
    return False


def _asks_for_outage(trigger: Trigger) -> bool:
    return bool(NO_STATE.intersection(trigger.before.states))


def _fires_at_rest(world: World, trigger: Trigger) -> bool:
    """Say whether the trigger fires for the state that its entity has most of the time."""
    if _asks_for_outage(trigger):
        return True
    if trigger.after.above is not None or trigger.after.below is not None:
        return False
    if not trigger.after.states:
        return True
    real_states = set(trigger.after.states) - NO_STATE
    return any(not world.inventory.is_on(trigger.entity, state) for state in real_states)


def _may_stay_on(world: World, trigger: Trigger) -> bool:
    is_momentary = trigger.source == "button" or trigger_signs.get_trigger_kind(world, trigger) in MOMENTARY_KINDS
    return domain_of(trigger.entity) in ("binary_sensor", "sensor", "switch") and not is_momentary
