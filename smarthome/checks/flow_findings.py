"""Findings about data that leaves a home."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from recommender.base.language import gettext as _
from recommender.base.language import join_words
from smarthome.checks.flow_fixes import FixWriter
from smarthome.checks.flow_verdicts import Verdicts, explain_denial
from smarthome.checks.flow_wording import (
    Facts,
    describe_data,
    describe_destination,
    list_automations,
    name_recipient,
    write_title,
)
from smarthome.checks.home_report import STEPS_FOR_A_FINDING, Finding, make_short_key
from smarthome.checks.sentences import describe_timeline
from smarthome.checks.ways import describe_way, find_step_place, identify_automation, list_chain
from smarthome.configuration.written_values import Place
from smarthome.flows.transfers import Transfer
from smarthome.home.document import Home
from smarthome.home.policies import Severity, rank_severity
from smarthome.work_budget import spend, spend_per_item

MAX_LINES_NAMED = 12
MOST_PRIVATE = ("pictures", "sound", "whereabouts")
PRIVATE = (*MOST_PRIVATE, "security", "sleep", "calendar")

SavedFile = tuple[str, tuple[str, ...]]  # The alias of an automation, and the stand-ins for a path that it saves.


def find_policy(transfer: Transfer, verdicts: Verdicts) -> str:
    """Return the key of the policy that a transfer goes against, or "" if there is none."""
    verdict = verdicts.judge(transfer)
    is_public = transfer.recipient.destination == "public"
    if transfer.is_into_www:
        return "public-pictures"
    if verdict == "denied":
        return "preferences"
    if is_public and transfer.data.kind in PRIVATE:  # No setting allows this: they speak only of companies.
        return "public-posts"
    if verdict == "no_settings" and transfer.data.kind == "pictures" and transfer.storage == "third_party":
        return "pictures-outside"
    return ""


def rate_severity(transfer: Transfer, policy: str) -> Severity:
    """Rate as high only what is both serious and certain."""
    kind = transfer.data.kind
    recipient = transfer.recipient
    if kind not in PRIVATE:
        return "low"
    if recipient.destination == "public":
        is_plain = kind == "whereabouts" or transfer.is_certain
        return "high" if kind in MOST_PRIVATE and is_plain else "medium"
    if transfer.storage != "third_party":
        return "medium" if kind in ("pictures", "sound") else "low"
    if kind not in MOST_PRIVATE:
        return "medium" if transfer.is_held else "low"
    is_certain = transfer.is_held and transfer.is_certain and not recipient.may_be_own and not transfer.is_only_exposed
    return "high" if is_certain and policy == "preferences" else "medium"


def build_flow_findings(
    home: Home, transfers: Sequence[Transfer], verdicts: Verdicts
) -> Iterator[tuple[Finding, list[Transfer]]]:
    """Yield each finding with the transfers that it is about, the most serious first."""
    groups = defaultdict(list)
    saving_scripts = _find_saving_scripts(transfers)
    for transfer in spend_per_item(transfers):
        if policy := find_policy(transfer, verdicts):
            severity = rate_severity(transfer, policy)
            groups[policy, _identify_cause(transfer, severity, saving_scripts)].append((severity, transfer))

    ranked = []
    for (policy, _cause), rated in groups.items():
        rated.sort(key=lambda pair: rank_severity(pair[0]))
        ranked.append((rated[0][0], policy, [transfer for _severity, transfer in rated]))
    ranked.sort(key=lambda group: rank_severity(group[0]))

    fixes = FixWriter(home, verdicts)
    key_counts = Counter[str]()
    for severity, policy, alike in ranked:
        spend(STEPS_FOR_A_FINDING)
        finding = _build_finding(alike, policy, severity, verdicts, fixes, home.facts)
        # Lines move as a file is edited, so two scripts that do the same are told apart by their order.
        key_counts[finding.key] += 1
        if key_counts[finding.key] > 1:
            finding = finding.with_changes(key=make_short_key(finding.key, key_counts[finding.key]))
        yield finding, alike


def _find_saving_scripts(transfers: Sequence[Transfer]) -> dict[SavedFile, str]:
    """Find the script by which an automation saves each file in `www`, if there is one."""
    scripts: dict[SavedFile, str] = {}
    for transfer in transfers:
        if transfer.is_into_www and transfer.acts and transfer.acts[0].calls:
            act = transfer.acts[0]
            scripts.setdefault((act.automation.alias, act.step.files), act.calls[-1].entity)
    return scripts


def _identify_cause(
    transfer: Transfer, severity: Severity, saving_scripts: Mapping[SavedFile, str]
) -> tuple[object, ...]:
    """Say what transfers must share to be one finding: their automation or script too, unless they are minor."""
    shared = (transfer.data.kind, name_recipient(transfer), transfer.link is None)
    if transfer.link or severity == "low":
        return shared
    act = transfer.acts[0]
    if transfer.is_into_www and (script := saving_scripts.get((act.automation.alias, act.step.files))):
        return (*shared, script)
    return (*shared, act.calls[-1].entity if act.calls else act.automation.alias)


def _build_finding(
    alike: list[Transfer], policy: str, severity: Severity, verdicts: Verdicts, fixes: FixWriter, facts: Facts
) -> Finding:
    worst = alike[0]
    sources = _list_sources(alike)
    senders = _list_senders(alike)
    recipient = worst.recipient.integration or worst.recipient.name or worst.channel
    fix = fixes.write(replace(worst, sources=tuple(_list_sources(_list_same_step(alike)))))
    identities = {identify_automation(transfer.acts[0].automation) for transfer in alike if transfer.acts}
    # What is put aside for one camera or person must come back for another, and when it grows more serious.
    whose = sorted(sources) if worst.data.kind in MOST_PRIVATE or (severity != "low" and not worst.link) else []
    finding = Finding(
        key=make_short_key(policy, worst.data.kind, recipient, sorted(identities), severity, whose),
        policy=policy,
        title=write_title(worst, sources, facts),
        severity=severity,
        automations=senders,
        entities=sorted(sources),
        explanation=" ".join(_explain(alike, policy, verdicts, facts)),
        fix=fix.text,
        yaml=fix.yaml,
    )
    if worst.link:
        return finding.with_changes(file=worst.link.file, line=worst.link.line)

    shortest = min(worst.acts, key=lambda act: (len(list_chain(act)), len(act.world.timeline)))
    automations = list_chain(shortest) + senders
    if severity != "low":
        for transfer in alike:
            for act in spend_per_item(transfer.acts):
                automations.extend(list_chain(act))
    place = find_step_place(shortest)
    return finding.with_changes(
        fix=" ".join([fix.text, *_point_to_other_lines(alike, place)]),
        automations=list(dict.fromkeys(automations)),
        timeline=describe_timeline(shortest.world),
        file=place.file,
        line=place.line,
        way=describe_way(shortest),
    )


def _point_to_other_lines(alike: list[Transfer], shown: Place) -> Iterator[str]:
    places = {find_step_place(transfer.acts[0]) for transfer in alike}
    lines = sorted(place.line for place in places if place.file == shown.file and place != shown)
    if lines:
        numbers = join_words([str(line) for line in lines], _("and"), MAX_LINES_NAMED)
        yield _("The same file does this again. See line %(numbers)s.") % {"numbers": numbers}
    if alike[0].is_into_www:
        for place in sorted(places, key=lambda place: (place.file, place.line))[:MAX_LINES_NAMED]:
            if place.file != shown.file:
                yield _("Do the same at line %(line)d of %(file)s.") % place.plain()


def _list_same_step(alike: list[Transfer]) -> list[Transfer]:
    """List the transfers of the first one's step, which a script may take for several callers."""
    if alike[0].link:
        return alike[:1]
    place = find_step_place(alike[0].acts[0])
    return [transfer for transfer in alike if find_step_place(transfer.acts[0]) == place]


def _list_sources(transfers: list[Transfer]) -> list[str]:
    sources: list[str] = []
    for transfer in transfers:
        sources.extend(transfer.sources)
    return list(dict.fromkeys(sources))


def _list_senders(transfers: list[Transfer]) -> list[str]:
    return list(dict.fromkeys(transfer.acts[0].automation.alias for transfer in transfers if transfer.acts))


def _explain(alike: list[Transfer], policy: str, verdicts: Verdicts, facts: Facts) -> Iterator[str]:
    # What is said of the worst is not also said of those that merely follow a trigger.
    told = [transfer for transfer in alike if transfer.is_held] or alike
    worst = told[0]
    words = {
        "automations": list_automations(_list_senders(told)) or _("An integration"),
        "data": describe_data(worst.data.kind, _list_sources(told), worst.is_certain, facts),
        "where": describe_destination(worst),
    }
    if policy == "public-pictures":
        yield _("%(automations)s can save %(data)s in the folder www.") % words
        yield _("Home Assistant serves that folder without a sign-in, to anyone who can reach it and knows the name.")
        return

    if worst.link:
        yield _("With no automation, %(where)s can get %(data)s.") % words
    elif worst.is_held:
        yield _("%(automations)s can send %(data)s to %(where)s.") % words
    else:
        yield _("%(automations)s can send text to %(where)s at a moment that gives away %(data)s.") % words
    if worst.recipient.may_be_own and not worst.link:
        yield _("That is no concern if it runs on a server of your own.")
    if policy == "preferences" and verdicts.preferences:
        yield explain_denial(verdicts.preferences, worst.storage)
    elif policy == "public-posts":
        yield _("Anyone can read it there.")
    else:
        yield _("What it has received cannot be taken back.")
