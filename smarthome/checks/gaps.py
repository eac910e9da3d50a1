"""Find missing safeguards: an unsafe state that nothing ends, or that nobody is told of.

A gap names automations only where closing it is their evident job. Otherwise it is a suggestion.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import Hours, StateTest
from smarthome.checks.breaches import Breach
from smarthome.checks.effects import ActIndex, find_new_state, is_kind_in_doubt
from smarthome.checks.ways import list_chain
from smarthome.home.policies import Policy, Severity
from smarthome.simulation import clock
from smarthome.simulation.circumstances import find_beginnings, find_reactions, narrow_to_circumstance
from smarthome.simulation.simulator import Act, Simulator
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import Budget, spend_per_item

STEPS_FOR_A_GAP = 60_000
LONGEST_DELAY = 60  # Minutes. A safeguard that comes later is none.
UNHEARD_WHEN_AWAY = ("home_message", "speech")
UNREAD_CHANNELS = ("ai_message", "maker_message", "home_service")


def find_gaps(policy: Policy, index: ActIndex, simulator: Simulator) -> Iterator[Breach]:
    """Yield the unsafe states that no automation ends, or that none tells of."""
    inventory = index.inventory
    for entity in spend_per_item(index.entities_by_kind[policy.kind]):
        unsafe = inventory.states_that_are(entity, policy.forbids_on)
        if not unsafe or UNNAMED in entity or inventory.is_opener(entity):
            continue
        if is_kind_in_doubt(inventory, entity) and not inventory.is_switched(entity):
            continue  # Nobody wants to be asked about a device that no automation uses.
        moment = Moment("given", entity, inventory.pick_usual(entity, unsafe))
        if "stays" in policy.checks and inventory.is_switched(entity):
            yield from _find_lasting_states(policy, moment, index, simulator)
        if "unnoticed" in policy.checks and (policy.during != "away" or inventory.can_tell_away):
            yield from _find_unnoticed_changes(policy, replace(moment, role="event"), index, simulator)


def _find_lasting_states(policy: Policy, given: Moment, index: ActIndex, simulator: Simulator) -> Iterator[Breach]:
    inventory = index.inventory
    entity = given.entity
    mending = [act for act in spend_per_item(index.by_entity[entity]) if _mends(policy, entity, act)]
    in_time = [act for act in mending if act.world.waited <= LONGEST_DELAY]
    if any(_keeps_watch(policy, entity, act) for act in in_time):
        return
    may_be_seen_to = any(_may_follow_unseen(act) for act in in_time)
    late_act = next((act for act in mending if act.world.waited > LONGEST_DELAY), None)

    unsafe = inventory.states_that_are(entity, policy.forbids_on)
    for before, after, signs in find_beginnings(policy.circumstance, inventory):
        world = replace(after.with_states(entity, unsafe), timeline=(given, *after.timeline))
        acts = _follow_reactions(simulator, before, world, signs)
        if acts is None:
            continue
        handled = [act for act in acts if _sees_to(policy, entity, act) and act.world.waited <= LONGEST_DELAY]
        responsible = [] if may_be_seen_to else [act for act in acts if _is_job_to_mend(policy, entity, act)]
        if entity in index.watched_entities:
            responsible = [act for act in responsible if _works_same_kind(entity, act)]
        # One that works the same kind of device is the first to have missed this one.
        responsible.sort(key=lambda act: not _works_same_kind(entity, act))
        is_oversight = bool(responsible) and _works_same_kind(entity, responsible[0])
        severity = policy.severity if is_oversight else _limit_to_medium(policy.severity)
        gap = Breach(policy, "stays", entity, world, (), severity, late_act=late_act)
        yield from _keep_if_open(gap, handled, responsible)


def _find_unnoticed_changes(policy: Policy, event: Moment, index: ActIndex, simulator: Simulator) -> Iterator[Breach]:
    inventory = index.inventory
    entity = event.entity
    safe = inventory.states_that_are(entity, not policy.forbids_on)
    unsafe = inventory.states_that_are(entity, policy.forbids_on)
    for presence in reversed(inventory.presences):
        while_safe = World(inventory, presence).with_states(entity, safe)
        for before in narrow_to_circumstance(policy.circumstance, while_safe)[:1]:
            world = before.with_states(entity, unsafe).with_moment(event)
            acts = _follow_reactions(simulator, before, world, [entity])
            if acts is None:
                continue
            handled = [act for act in acts if act.step.kind == "unknown" or _alerts_owner(act)]
            # An automation that switches a light as a door opens was never meant to tell anybody.
            responsible = [act for act in acts if act.entity and (policy.during == "always" or _alerts_owner(act))]
            gap = Breach(policy, "unnoticed", entity, world, (), _limit_to_medium(policy.severity))
            yield from _keep_if_open(gap, handled, responsible)


def _follow_reactions(simulator: Simulator, before: World, after: World, signs: list[str]) -> list[Act] | None:
    """List all that automations do about a change. None means that the budget ran out, which the report tells of."""
    acts: list[Act] = []
    with Budget(STEPS_FOR_A_GAP) as budget:
        acts.extend(simulator.run(find_reactions(simulator, before, after, signs)))
    return acts if budget.is_complete else None


def _keep_if_open(gap: Breach, handled: Sequence[Act], responsible: Sequence[Act]) -> Iterator[Breach]:
    """Yield a gap if there are times at which none of the handling acts takes place."""
    # These are sets of the week's minutes, held as bits, so `& ~` takes one set from the other.
    possible_minutes = clock.find_possible_minutes(gap.world.presence)
    open_minutes = possible_minutes & ~clock.union(act.world.minutes for act in handled)
    if not open_minutes:
        return
    starters = [list_chain(act)[0] for act in spend_per_item(responsible)]
    yield replace(
        gap,
        world=replace(gap.world, minutes=open_minutes),
        automations=tuple(dict.fromkeys(starters)),
        act=responsible[0] if responsible else None,
        doubtful_entity=gap.entity if is_kind_in_doubt(gap.world.inventory, gap.entity) else "",
    )


def _limit_to_medium(severity: Severity) -> Severity:
    return "medium" if severity == "high" else severity


def _sees_to(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act mends the state, may do so unseen, or tells the owner of it."""
    if act.step.kind == "unknown":
        return not act.step.reach or domain_of(entity) in act.step.reach
    if _alerts_owner(act):
        return entity in act.automation.entities and not any(step.entity == entity for step in act.automation.all_steps)
    return _mends(policy, entity, act)


def _mends(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act may put the entity into a safe state."""
    if not act.entity:
        return False
    inventory = act.world.inventory
    may_be_it = act.entity == entity or act.entity.startswith(f"{domain_of(entity)}.{UNNAMED}")
    works_it = inventory.is_opener(act.entity) and entity in inventory.position_sensors(act.entity)
    return (may_be_it or works_it) and find_new_state(act) == (not policy.forbids_on)


def _keeps_watch(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act is set off by the entity itself, or by a timer that repeats during the circumstance."""
    trigger = act.world.origin
    if trigger is None:
        return False
    if trigger.source == "time" and trigger.hours == Hours():
        return bool(narrow_to_circumstance(policy.circumstance, act.world))
    return trigger.entity == entity


def _may_follow_unseen(act: Act) -> bool:
    """Say whether an act's trigger may come with leaving or going to bed, as a door that shuts or a helper may."""
    trigger = act.world.origin
    if trigger is None or trigger.source in ("time", "voice", "button", "person"):
        return False
    return trigger.entity not in act.world.inventory.presence_signs


def _is_job_to_mend(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act shows that its automation is there for the moment at which the circumstance begins."""
    if not act.entity:
        return False
    if _works_same_kind(entity, act):
        return True
    trigger = act.world.origin or act.world.trigger
    runs_on_any_change = trigger is None or (trigger.after == StateTest() and trigger.before == StateTest())
    # Few people expect whatever welcomes them home to see to their cameras.
    return not runs_on_any_change and policy.during != "home"


def _works_same_kind(entity: str, act: Act) -> bool:
    inventory = act.world.inventory
    return act.step.changes_state and inventory.kind(act.entity) is inventory.kind(entity)


def _alerts_owner(act: Act) -> bool:
    if not act.entity:
        return False
    kind = act.world.inventory.kind(act.entity).key
    if act.step.kind == "send":
        is_unheard = act.world.presence == "away" and kind in UNHEARD_WHEN_AWAY
        return kind not in UNREAD_CHANNELS and not is_unheard
    return (kind, act.state) in (("alarm", "triggered"), ("siren", "on"))
