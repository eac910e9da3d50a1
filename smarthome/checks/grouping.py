"""Gather breaches into groups, so that one cause gives one finding."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from smarthome.checks.breaches import Breach
from smarthome.checks.home_report import make_short_key
from smarthome.checks.trigger_signs import involves_sleep, shows_arrival
from smarthome.checks.ways import find_automation, identify_automation
from smarthome.home.policies import ACCESS_CAUSES, CausePolicy, Policy, load_built_in_policies, rank_severity
from smarthome.work_budget import spend_per_item


@dataclass
class BreachGroup:
    """The breaches of one policy that have one cause."""

    breaches: list[Breach]
    also_broken: list[Policy] = field(default_factory=list)  # By the same steps, and so not reported again.

    @cached_property
    def example(self) -> Breach:
        """The most serious breach and, among those, the plainest."""
        return min(self.breaches, key=_rank_as_example)

    @property
    def entities(self) -> list[str]:
        return sorted({breach.entity for breach in self.breaches})

    @property
    def other_starters(self) -> list[str]:
        """The automations beside the example's that start an equally serious way to the same step."""
        starters = [breach.automations[0] for breach in self.breaches if breach.severity == self.example.severity]
        return [alias for alias in dict.fromkeys(starters) if alias not in self.example.automations]

    @property
    def key(self) -> str:
        """It holds no line or file, so that a dismissal outlasts edits elsewhere."""
        breach = self.breaches[0]
        culprits = _list_culprits(breach)
        if culprits:
            culprits[0] = identify_automation(find_automation(breach.world.inventory, culprits[0]))
        return make_short_key(breach.policy.key, breach.check, self.entities, culprits)


def _group_by_culprit(breaches: Iterable[Breach]) -> list[BreachGroup]:
    """Group breaches by their policy and culprit, the most serious first."""
    alike = defaultdict(list)
    for breach in spend_per_item(breaches):
        # Missing safeguards have no culprit, and differ only in whether an automation should have seen to them.
        culprits = tuple(_list_culprits(breach))
        alike[breach.policy.key, breach.check, culprits, bool(breach.automations)].append(breach)
    groups = [BreachGroup(members) for members in alike.values()]
    return sorted(groups, key=lambda group: rank_severity(group.example.severity))


def group_by_cause(breaches: Sequence[Breach]) -> list[BreachGroup]:
    """Group breaches, and report each step and trigger only under the policy that describes it best."""
    by_cause: dict[Hashable, list[Breach]] = defaultdict(list)
    for breach in spend_per_item(breaches):
        by_cause[_identify_cause(breach)].append(breach)

    blamed = _list_blames(breaches)
    kept = []
    others_by_breach: dict[int, list[Policy]] = {}
    for rivals in by_cause.values():
        best = min(rivals, key=_rank_as_description)
        others = {rival.policy.key: rival.policy for rival in rivals if rival.policy.key != best.policy.key}
        for breach in rivals:
            if breach.policy.key == best.policy.key and not _is_blamed_already(breach, blamed):
                kept.append(breach)
                others_by_breach[id(breach)] = list(others.values())

    groups = _group_by_culprit(_drop_detours(kept))
    for group in groups:
        group.also_broken = others_by_breach[id(group.example)]
    return groups


def _drop_detours(breaches: Sequence[Breach]) -> list[Breach]:
    """Leave out a breach by a chain that only follows from a reported step, or a minor one that leads to one."""
    reported = set()
    for breach in breaches:
        if breach.act and not breach.world.chain:
            reported.add(id(breach.act.step))
    kept = []
    for breach in breaches:
        chain = breach.world.chain
        follows = any(id(link.step) in reported and link.entity == breach.entity for link in chain)
        is_minor = breach.severity != "high" and not _is_about_access(breach)
        leads = bool(chain) and breach.act is not None and id(breach.act.step) in reported
        if not follows and not (leads and is_minor):
            kept.append(breach)
    return kept


def _list_culprits(breach: Breach) -> list[str]:
    """List what tells a caused breach from others of its policy: the automation to change, and who can set it off."""
    if breach.disabling_act:
        return [breach.disabling_act.automation.alias]
    if breach.check != "acts":
        return []
    if _is_about_access(breach) and breach.trigger:
        return [breach.automations[0], breach.trigger.access]
    return [breach.automations[-1]]


def _is_about_access(breach: Breach) -> bool:
    return isinstance(breach.policy, CausePolicy) and breach.policy.cause in ACCESS_CAUSES


def _identify_cause(breach: Breach) -> Hashable:
    is_own = breach.policy.key not in _number_policies()
    if breach.check != "acts" or is_own:
        return breach.policy.key, breach.check  # What the person asked to have checked is always reported.
    # A phone and a helper that both stand for coming home are one cause.
    is_on_arrival = isinstance(breach.policy, CausePolicy) and breach.policy.cause in ("reconnect", "presence")
    is_on_arrival = is_on_arrival and breach.trigger is not None and shows_arrival(breach.world, breach.trigger)
    origin = None if is_on_arrival else breach.world.origin
    return breach.automations[-1], breach.entity, breach.act and breach.act.state, id(origin)


def _rank_as_description(breach: Breach) -> tuple[int, int, int]:
    """Rank a policy about who can set it off first, then the more serious, and then the one about a cause."""
    position = _number_policies().get(breach.policy.key, 0)
    return not _is_about_access(breach), rank_severity(breach.severity), position


@cache
def _number_policies() -> dict[str, int]:
    """Number the built-in policies by their keys. Those about a cause come first, since they say more."""
    policies = sorted(load_built_in_policies().policies, key=lambda policy: not isinstance(policy, CausePolicy))
    return {policy.key: position for position, policy in enumerate(policies)}


def _rank_as_example(breach: Breach) -> tuple[int, bool, bool, bool, int]:
    world = breach.world
    severity = rank_severity(breach.severity)
    return severity, breach.may_be_guarded, bool(world.chain), involves_sleep(world), len(world.timeline)


def _list_blames(breaches: Sequence[Breach]) -> set[tuple[str, str, str]]:
    """Collect each caused breach's entity and presence with each of its automations."""
    blames: set[tuple[str, str, str]] = set()
    for breach in spend_per_item(breaches):
        if breach.check == "acts":
            blames.update((breach.entity, breach.world.presence, alias) for alias in breach.automations)
    return blames


def _is_blamed_already(breach: Breach, blames: set[tuple[str, str, str]]) -> bool:
    """Say whether a state lasts because an automation causes it, which is a finding of its own."""
    if breach.check != "stays":
        return False
    return any((breach.entity, breach.world.presence, alias) in blames for alias in breach.automations)
