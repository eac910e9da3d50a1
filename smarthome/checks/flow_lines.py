"""Sum up what leaves a home in a few lines: one for each kind of data and recipient."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import get_args

from smarthome.checks.flow_verdicts import Verdicts
from smarthome.checks.flow_wording import Facts, name_recipient, name_source
from smarthome.flows.outflows import DataKind, Destination, Outflow, Verdict, label_data, label_destination
from smarthome.flows.recipients import may_be_local
from smarthome.flows.transfers import Transfer
from smarthome.work_budget import spend_per_item

VERDICT_ORDER: tuple[Verdict, ...] = ("denied", "unknown", "no_settings", "allowed")


def build_outflows(
    transfers: Sequence[Transfer], verdicts: Verdicts, keys: Mapping[int, str], facts: Facts
) -> list[Outflow]:
    """Return the lines, the worst first. `keys` has the key of the finding about a transfer, by its `id`."""
    groups: dict[tuple[DataKind, str, str], list[Transfer]] = defaultdict(list)
    for transfer in spend_per_item(transfers):
        recipient = transfer.recipient
        # All the phones are one line, however many services lead to them.
        name = "" if recipient.destination == "phone" else name_recipient(transfer)
        groups[transfer.data.kind, recipient.destination, name].append(transfer)
    # Text that is about nothing in particular needs no line beside the one about devices.
    for data, destination, name in list(groups):
        if data == "messages" and ("devices", destination, name) in groups:
            groups["devices", destination, name] += groups.pop((data, destination, name))

    outflows = [_build_outflow(alike, verdicts, keys, facts) for alike in groups.values()]
    return sorted(outflows, key=_rank)


def _build_outflow(alike: list[Transfer], verdicts: Verdicts, keys: Mapping[int, str], facts: Facts) -> Outflow:
    first = alike[0]
    destination = first.recipient.destination
    assert destination != "home"
    sources: list[str] = []
    automations = []
    findings = []
    integration = ""
    for transfer in alike:
        sources.extend(transfer.sources)
        if transfer.link:
            integration = integration or transfer.recipient.integration
        else:
            automations.append(transfer.acts[0].automation.alias)
        if id(transfer) in keys:
            findings.append(keys[id(transfer)])
    return Outflow(
        data=first.data.kind,
        data_label=label_data(first.data.kind),
        destination=destination,
        destination_label=label_destination(destination),
        recipient=label_destination("phone") if destination == "phone" else name_recipient(first),
        verdict=min(map(verdicts.judge, alike), key=VERDICT_ORDER.index),
        sources=list(dict.fromkeys(name_source(source, facts) for source in dict.fromkeys(sources))),
        automations=list(dict.fromkeys(automations)),
        integration=integration,
        may_be_local=may_be_local(integration),
        findings=list(dict.fromkeys(findings)),
    )


def _rank(outflow: Outflow) -> tuple[object, ...]:
    return (
        not outflow.findings,
        VERDICT_ORDER.index(outflow.verdict),
        get_args(DataKind).index(outflow.data),
        get_args(Destination).index(outflow.destination),
        outflow.recipient,
    )
