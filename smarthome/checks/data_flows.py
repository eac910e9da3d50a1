"""Where a household's data goes, held against its preferences: “What leaves your home”, and the findings about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from recommender.preferences.preferences import Preferences
from smarthome.checks.flow_findings import build_flow_findings
from smarthome.checks.flow_lines import build_outflows
from smarthome.checks.flow_questions import ask_about_recipients
from smarthome.checks.flow_verdicts import Verdicts, describe_as_flow
from smarthome.checks.home_report import Finding, Question
from smarthome.checks.local_flows import find_denied_local_flows, group_by_flow, list_sources, make_flow_key
from smarthome.flows.outflows import Outflow
from smarthome.flows.transfers import Transfer, TransferFinder
from smarthome.homeassistant.package_conditions import evaluate_conditions
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import Budget

__all__ = ["FlowReport", "check_flows", "drop_stopped_acts", "find_denied_flows", "list_sources"]

STEPS_FOR_FINDINGS = 100_000


@dataclass
class FlowReport:
    outflows: list[Outflow] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def check_flows(inventory: Inventory, acts: Sequence[Act], preferences: Preferences | None) -> FlowReport:
    """Report all that leaves a home by these acts and by its integrations."""
    if preferences:
        acts = drop_stopped_acts(preferences, acts)
    finder = TransferFinder(inventory)
    transfers = _drop_those_at_home([*finder.follow_acts(acts), *finder.follow_links()])
    verdicts = Verdicts(preferences)
    report = FlowReport(questions=ask_about_recipients(transfers, inventory.home.facts))

    keys = {}
    # If there are too many findings to word them all, the most serious are kept, and every line is still shown.
    with Budget(STEPS_FOR_FINDINGS):
        cases_by_flow = group_by_flow([act for act in acts if not act.world.unsure]) if preferences else {}
        # A home may have put aside a whole flow, such as all that goes from its locks to a phone, under one key.
        flow_keys = {flow: make_flow_key(flow, cases) for flow, cases in cases_by_flow.items()}
        for finding, alike in build_flow_findings(inventory.home, transfers, verdicts):
            flow_key = flow_keys.get(describe_as_flow(alike[0]), "") if alike[0].channel else ""
            keys.update(dict.fromkeys(map(id, alike), finding.key))
            report.findings.append(finding.with_changes(wider_key=flow_key))
        if preferences:
            report.findings.extend(find_denied_local_flows(preferences, cases_by_flow))
    report.outflows = build_outflows(transfers, verdicts, keys, inventory.home.facts)
    return report


def find_denied_flows(preferences: Preferences, acts: Sequence[Act]) -> Iterator[Finding]:
    """Yield the findings about somebody's data that these acts take where the preferences deny it."""
    if not acts:
        return
    inventory = acts[0].world.inventory
    verdicts = Verdicts(preferences)
    denied = []
    for transfer in _drop_those_at_home(list(TransferFinder(inventory).follow_acts(acts))):
        if transfer.data.what and verdicts.judge(transfer) == "denied":
            denied.append(transfer)
    if denied:
        for finding, _alike in build_flow_findings(inventory.home, denied, verdicts):
            yield finding
    yield from find_denied_local_flows(preferences, group_by_flow(acts))


def drop_stopped_acts(preferences: Preferences, acts: Sequence[Act]) -> list[Act]:
    """Leave out each act that needs a condition of Privet's package to be on, which the preferences keep off."""
    conditions_off = {state.condition.entity_id for state in evaluate_conditions(preferences) if not state.is_on}
    possible = []
    for act in acts:
        tested = conditions_off.intersection(act.world.states)
        if not any(act.world.states[entity] == {"on"} for entity in tested):
            possible.append(act)
    return possible


def _drop_those_at_home(transfers: list[Transfer]) -> list[Transfer]:
    return [transfer for transfer in transfers if transfer.recipient.destination != "home"]
