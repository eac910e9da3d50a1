"""Find steps whose action the sender of a webhook or a chat message picks, which may well open the house."""

from collections.abc import Iterable, Iterator

from recommender.base.language import gettext as _
from smarthome.automations.structure import Trigger
from smarthome.checks.causes import ACCESS_RISKS
from smarthome.checks.home_report import STEPS_FOR_A_FINDING, Finding, make_short_key
from smarthome.checks.sentences import describe_access, quote_title
from smarthome.checks.spots import describe_spot
from smarthome.checks.ways import describe_way, identify_automation, list_chain
from smarthome.home.policies import CausePolicy, Policy, Severity, lower_severity
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act, Simulator
from smarthome.work_budget import Budget, spend, spend_per_item

STEPS_FOR_FOLLOWING = 50_000


def find_dictated_steps(inventory: Inventory, policies: Iterable[Policy]) -> Iterator[Finding]:
    """Yield one finding for each automation and each way in which others can tell it what to do."""
    policies_by_cause = {policy.cause: policy for policy in policies if isinstance(policy, CausePolicy)}
    told = set()
    for act in spend_per_item(sorted(_list_dictated_acts(inventory), key=lambda act: act.world.unsure)):
        origin = act.world.origin
        if act.world.asked or origin is None or origin.access not in ACCESS_RISKS:
            continue
        cause, severity = ACCESS_RISKS[origin.access]
        if cause in policies_by_cause and (act.automation.alias, origin.access) not in told:
            told.add((act.automation.alias, origin.access))
            yield _build_finding(policies_by_cause[cause], act, origin, severity)


def _list_dictated_acts(inventory: Inventory) -> list[Act]:
    """Follow the automations that have such a step once more, since a home's acts hold no unknown steps."""
    automations = []
    for automation in inventory.home.automations:
        may_have_one = automation.obstacles and not automation.is_switched_off
        if may_have_one and any(step.is_dictated for step in automation.all_steps):
            automations.append(automation)
    acts: list[Act] = []
    if automations:
        # One that is cut short is still listed as unchecked.
        with Budget(STEPS_FOR_FOLLOWING):
            simulator = Simulator(inventory)
            for automation in automations:
                taken = simulator.run(simulator.find_starts(automation), chains_to=frozenset())
                acts.extend(act for act in taken if act.step.is_dictated)
    return acts


def _build_finding(policy: Policy, act: Act, origin: Trigger, severity: Severity) -> Finding:
    spend(STEPS_FOR_A_FINDING)
    words = {"automation": quote_title(act.automation.alias), "where": describe_spot(act, len(act.calls))}
    sentences = [_("Whoever sets off %(automation)s also picks the action that it takes, which can open the house.")]
    if act.world.unsure:
        sentences.append(_("It has a condition that Privet cannot judge, which may already prevent this."))
    way = describe_way(act)
    return Finding(
        key=make_short_key(policy.key, "dictated", identify_automation(act.automation), origin.access),
        policy=policy.key,
        title=_(policy.text),
        severity=lower_severity(severity) if act.world.unsure else severity,
        automations=list_chain(act),
        explanation=" ".join(sentences) % words,
        fix=_("Replace the step %(where)s with a “choose” among the few actions that you need.") % words,
        timeline=[describe_access(origin), _("%(automation)s takes whichever action they name.") % words],
        file=way[-1].file,
        line=way[-1].line,
        way=way,
    )
