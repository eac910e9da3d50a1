"""Find the acts that put a device into a state that a policy forbids."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Trigger
from smarthome.checks import trigger_signs
from smarthome.checks.effects import ActIndex, find_new_state, is_kind_in_doubt
from smarthome.checks.night_watch import is_night_watch, is_watching_empty_home
from smarthome.checks.ways import list_chain
from smarthome.home.policies import Check, Policy, Severity, lower_severity
from smarthome.simulation.circumstances import narrow_to_circumstance
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend, spend_per_item

STEPS_FOR_AN_ACT = 3  # To judge it by one policy.
STEPS_FOR_A_BREACH = 15  # To rate it, and later to group it.
ENTRANCE_KINDS = ("lock", "garage", "alarm")


@dataclass(frozen=True)
class Breach:
    """One way in which one entity breaks a policy."""

    policy: Policy
    check: Check
    entity: str
    world: World
    automations: tuple[str, ...]  # The chain that acts, or those that react without mending it.
    severity: Severity
    act: Act | None = None  # The one that causes it.
    trigger: Trigger | None = None  # The one to blame, if the policy is about a cause.
    late_act: Act | None = None  # A safeguard that comes too late.
    disabling_act: Act | None = None  # It switches off the automation that is the safeguard.
    is_unattempted: bool = False  # Its automations run at the right moment, but were written for something else.
    is_reopening: bool = False  # It opens a valve that a leak may have shut.
    may_be_guarded: bool = False  # It passed a condition that cannot be understood, and that may be the safeguard.
    doubtful_entity: str = ""  # It rests on the kind of this entity, which is a weak guess.


def find_caused(policy: Policy, index: ActIndex) -> Iterator[Breach]:
    """Yield the breaches that automations cause."""
    if "acts" in policy.checks:
        for route in index.find_routes(policy.kind):
            yield from _check_route(policy, route, index)


def blame_act(policy: Policy, act: Act, severity: Severity, trigger: Trigger | None = None) -> Breach:
    """Make the breach that an act causes. It is one step less serious if it may be guarded after all."""
    spend(STEPS_FOR_A_BREACH)
    world = act.world
    return Breach(
        policy=policy,
        check="acts",
        entity=act.entity,
        world=world,
        automations=tuple(list_chain(act)),
        severity=lower_severity(severity) if world.unsure else severity,
        act=act,
        trigger=trigger,
        may_be_guarded=world.unsure,
        doubtful_entity=act.entity if is_kind_in_doubt(world.inventory, act.entity) else _find_stale_helper(world),
    )


def _check_route(policy: Policy, route: Sequence[Act], index: ActIndex) -> Iterator[Breach]:
    """Yield the breaches among acts that have one trigger and one step."""
    unsafe_acts = [act for act in spend_per_item(route, STEPS_FOR_AN_ACT) if find_new_state(act) == policy.forbids_on]
    is_only_then = all(act.world.presence in policy.circumstance.presence for act in unsafe_acts)
    for act in unsafe_acts:
        if _is_excused(policy, act):
            continue
        worlds = narrow_to_circumstance(policy.circumstance, act.world)
        if not worlds:
            continue
        example = worlds[0]  # One way to the breach is enough to report it.
        severity = _rate(policy, act, is_only_then)
        breach = blame_act(policy, act, severity)
        if not act.world.unsure and not is_only_then and index.depends_on_helper(act):
            breach = replace(breach, severity=lower_severity(severity), may_be_guarded=True)
        doubtful_entity = breach.doubtful_entity or _find_doubtful_detector(policy, example)
        yield replace(breach, world=example, doubtful_entity=doubtful_entity)


def _is_excused(policy: Policy, act: Act) -> bool:
    if policy.unless_asked and act.world.asked:
        return True
    if is_watching_empty_home(policy, act):
        return True
    if policy.only_if_sure and not is_detected(policy.circumstance.kind, act.world):
        return True
    # Only in an empty home may a false alarm that opens a door do more harm than the way out does good.
    opens_empty_home = policy.kind in ENTRANCE_KINDS and policy.during == "away"
    if policy.unless_asked and not opens_empty_home and trigger_signs.is_emergency(act.world):
        return True
    if policy.during == "away" and trigger_signs.has_checked_presence(act.world):
        return True
    return policy.during in ("away", "asleep") and trigger_signs.is_arriving(act.world)


def _rate(policy: Policy, act: Act, is_only_then: bool) -> Severity:
    """Rate a breach. What takes a coincidence is less serious than what the automation is bound to do."""
    world = act.world
    circumstance = policy.circumstance
    if policy.key in {own.key for own in world.inventory.home.own_policies}:
        return policy.severity
    if circumstance.kind and not circumstance.none:
        if not is_detected(circumstance.kind, world):
            return "low"
        return lower_severity(policy.severity) if is_valve_switch(policy, act.entity) else policy.severity
    if is_night_watch(policy, act):
        return "low"
    if policy.kind in ENTRANCE_KINDS and trigger_signs.is_emergency(world):
        return "low"
    if policy.kind in ENTRANCE_KINDS and trigger_signs.is_entering_zone(world):
        return lower_severity(policy.severity)
    if _changes_presence_sign(world):
        return lower_severity(policy.severity)
    if policy.during in ("asleep", "home"):
        is_bound_to = is_only_then or trigger_signs.is_by_clock(world)
        return policy.severity if is_bound_to else lower_severity(policy.severity)
    return policy.severity


def is_detected(kind: str, world: World) -> bool:
    return any(trigger_signs.is_known_to_be_on(world, detector) for detector in world.inventory.entities_of_kind(kind))


def is_valve_switch(policy: Policy, entity: str) -> bool:
    """Say whether a leak's valve is worked by a switch, of which it is not known whether on means open or shut."""
    return policy.during == "leak" and domain_of(entity) == "switch"


def _changes_presence_sign(world: World) -> bool:
    """Say whether an automation on the way declared people to be up or back, which its writer may know better."""
    inventory = world.inventory
    for moment in world.timeline[:-1]:
        sets_sign = moment.role == "act" and moment.entity in inventory.presence_signs and moment.state
        if sets_sign and not inventory.fits(moment.entity, moment.state, world.presence):
            return True
    return False


def _find_stale_helper(world: World) -> str:
    """Name a helper that must be wrong about who is home for this to happen, unless it is sure to be wrong."""
    for moment in world.timeline if world.presence == "away" else ():
        if moment.role in ("given", "event"):
            device = world.inventory.devices[moment.entity]
            if device.is_doubtful and device.may_be_stale and moment.state in device.presences:
                return moment.entity
    return ""


def _find_doubtful_detector(policy: Policy, world: World) -> str:
    """Name a detector that the circumstance rests on, if the kinds of all that could show it are weak guesses."""
    inventory = world.inventory
    detectors = inventory.entities_of_kind(policy.circumstance.kind)
    if detectors and all(inventory.devices[detector].is_doubtful for detector in detectors):
        return detectors[0]
    return ""
