"""Search every state that a home can be in for what breaks its policies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import Hours
from smarthome.home.policies import Check, Policy
from smarthome.simulation import clock
from smarthome.simulation.circumstances import find_beginnings, find_reactions, narrow_to_circumstance
from smarthome.simulation.inventory import AWAY_KINDS
from smarthome.simulation.simulator import Act, Simulator
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import Budget, spend, spend_per_item

UNHEARD_WHEN_AWAY = ("home_message", "speech")
STEPS_FOR_A_GAP = 60_000


@dataclass(frozen=True)
class Breach:
    """One way in which one entity breaks a policy."""

    policy: Policy
    check: Check
    entity: str
    world: World
    automations: tuple[str, ...]  # The chain that acts, or those that react without mending it.
    act: Act | None = None  # The one that causes it.


def find_caused(policy: Policy, acts: Sequence[Act]) -> Iterator[Breach]:
    """Yield the breaches that automations cause. `acts` are those on the policy's kind of device."""
    if "acts" not in policy.checks:
        return
    for act in spend_per_item(acts):
        is_unsafe = act.state and act.world.inventory.is_on(act.entity, act.state) == policy.forbids_on
        is_excused = policy.unless_asked and act.world.asked
        if not is_unsafe or is_excused:
            continue
        worlds = narrow_to_circumstance(policy.circumstance, act.world)
        if worlds:
            example = worlds[0]  # One way to the breach is enough to report it.
            chain = tuple(moment.automation for moment in example.timeline if moment.automation)
            yield Breach(policy, "acts", act.entity, example, chain, act)


def find_unhandled(policy: Policy, acts: Sequence[Act], simulator: Simulator) -> Iterator[Breach]:
    """Yield the unsafe states that no automation ends, or that none tells of."""
    inventory = simulator.inventory
    for entity in spend_per_item(inventory.entities_of_kind(policy.kind)):
        unsafe = inventory.states_that_are(entity, policy.forbids_on)
        safe = inventory.states_that_are(entity, not policy.forbids_on)
        if not unsafe or UNNAMED in entity:
            continue
        moment = Moment("given", entity, inventory.pick_usual(entity, unsafe))
        if "stays" in policy.checks and inventory.is_switched(entity) and not _mends_itself(policy, entity, acts):
            for before, after, signs in find_beginnings(policy.circumstance, inventory):
                world = replace(after.with_states(entity, unsafe), timeline=(moment, *after.timeline))
                yield from _find_gap(Breach(policy, "stays", entity, world, ()), simulator, before, signs)
        if "unnoticed" in policy.checks and (policy.during != "away" or inventory.entities_of_kind(*AWAY_KINDS)):
            for presence in reversed(inventory.presences):
                while_safe = World(inventory, presence).with_states(entity, safe)
                for before in narrow_to_circumstance(policy.circumstance, while_safe)[:1]:
                    world = before.with_states(entity, unsafe).with_moment(replace(moment, role="event"))
                    yield from _find_gap(Breach(policy, "unnoticed", entity, world, ()), simulator, before, [entity])


def _find_gap(breach: Breach, simulator: Simulator, before: World, signs: list[str]) -> Iterator[Breach]:
    """Yield a possible breach if there are times at which no way through the automations deals with it."""
    with Budget(STEPS_FOR_A_GAP) as budget:
        starts = find_reactions(simulator, before, breach.world, signs)
        dealt_with = [act.world.minutes for act in simulator.run(starts) if _deals_with(breach, act)]
    if not budget.is_complete:
        return  # The safeguard may lie in what was not followed. The policy is reported as not checked.
    # These are sets of the week's minutes, held as bits, so `& ~` takes one set from the other.
    possible_minutes = clock.find_possible_minutes(breach.world.presence)
    unhandled_minutes = possible_minutes & ~clock.union(dealt_with)
    if unhandled_minutes:
        reacting = tuple(dict.fromkeys(automation.alias for automation, _world in starts))
        yield replace(breach, world=replace(breach.world, minutes=unhandled_minutes), automations=reacting)


def _deals_with(breach: Breach, act: Act) -> bool:
    if act.step.kind == "unknown":
        return True  # What cannot be read is reported elsewhere.
    if breach.check == "stays":
        return _mends(breach.policy, breach.entity, act)
    return _alerts_owner(act)


def _mends(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act may put the entity into a safe state."""
    may_be_it = act.entity == entity or act.entity.startswith(f"{domain_of(entity)}.{UNNAMED}")
    return may_be_it and bool(act.state) and act.world.inventory.is_on(act.entity, act.state) != policy.forbids_on


def _mends_itself(policy: Policy, entity: str, acts: Sequence[Act]) -> bool:
    """Say whether the unsafe state never lasts, as with a door that locks some minutes after it is unlocked."""
    spend(len(acts) // 5)
    return any(_mends(policy, entity, act) and _keeps_watch(policy, entity, act) for act in acts)


def _keeps_watch(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act is set off by the entity itself, or by a timer that repeats during the circumstance."""
    trigger = act.world.trigger
    if trigger is None:
        return False
    if trigger.source == "time" and trigger.hours == Hours():
        return bool(narrow_to_circumstance(policy.circumstance, act.world))
    return trigger.entity == entity


def _alerts_owner(act: Act) -> bool:
    kind = act.world.inventory.kind(act.entity).key
    if act.step.kind == "send":
        return act.world.presence != "away" or kind not in UNHEARD_WHEN_AWAY
    return (kind, act.state) in (("alarm", "triggered"), ("siren", "on"))
