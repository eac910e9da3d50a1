"""A home's report as the lines that `privet home check` prints."""

import re
from collections.abc import Sequence
from textwrap import fill, indent

from recommender.base.language import join_words
from smarthome.checks.home_report import Finding, HomeReport, Question, Unchecked
from smarthome.flows.outflows import Outflow
from smarthome.home.devices import load_catalogue
from smarthome.home.document import Home
from smarthome.simulation.inventory import PRESENCE_KINDS

LINE_WIDTH = 100
MAX_NAMED = 3  # In one sentence, unless the report is printed in full.
MAX_ENTITIES_NAMED = 12
VERDICTS = {"denied": "[against your settings] ", "allowed": "[allowed] ", "unknown": "[not known] ", "no_settings": ""}
# A terminal would act on these, and a file's name can hold them.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def format_report(report: HomeReport, home: Home, in_full: bool = False) -> list[str]:
    most_named = report.automations + len(home.entities) if in_full else MAX_NAMED
    lines = [_format_counts(report)]
    lines += _format_section("What leaves your home", [_format_outflow(flow, most_named) for flow in report.leaving])

    minor_findings = []
    for finding in report.findings:
        if finding.severity == "low" and not in_full:
            minor_findings.append(f"{finding.explanation} {_format_place(finding.file, finding.line)} ({finding.key})")
        else:
            lines += _format_finding(finding, most_named)
    lines += _format_section("Minor findings, which --all explains", minor_findings)

    questions = [_format_question(question) for question in report.questions]
    lines += _format_section("Questions, to answer in a file for --corrections", questions)
    lines += _format_section("Worth adding", [f"{finding.fix} ({finding.key})" for finding in report.suggestions])
    lines += _format_section("Could not check", [_format_unchecked(entry) for entry in report.unchecked])
    lines += _format_section("Could not read", [f"{entry.file}: {entry.reason}" for entry in report.unread_files])
    lines += _format_section("Policies that cannot be checked here", _format_unchecked_policies(report))
    lines += _format_section("Switched off", report.switched_off)
    lines += _format_section("Taken to be, unless you correct it with --corrections", _format_guesses(home))
    return [remove_control_characters(line) for line in lines]


def remove_control_characters(text: str) -> str:
    return CONTROL_CHARACTERS.sub(" ", text)


def _format_counts(report: HomeReport) -> str:
    counts = [
        f"Automations: {report.automations}.",
        f"Findings: {len(report.findings)}.",
        f"Could not check: {len(report.unchecked)}.",
    ]
    if report.questions:
        counts.append(f"Questions: {len(report.questions)}.")
    if report.dismissed:
        counts.append(f"Dismissed: {len(report.dismissed)}.")
    return " ".join(counts)


def _format_section(title: str, items: Sequence[str]) -> list[str]:
    if not items:
        return []
    return ["", title, *(_wrap(f"- {item}") for item in items)]


def _format_outflow(flow: Outflow, most_named: int) -> str:
    label_says_more = flow.destination != "unknown" and flow.destination_label != flow.recipient
    recipient = f"{flow.destination_label}: {flow.recipient}" if label_says_more else flow.recipient
    text = f"{VERDICTS[flow.verdict]}{flow.data_label} -> {recipient}."
    if flow.sources:
        text += f" From {join_words(flow.sources, 'and', most_named)}."
    carriers = [f"“{alias}”" for alias in flow.automations]
    if flow.integration:
        carriers.insert(0, f"the integration {flow.integration}")
    if carriers:
        text += f" By {join_words(carriers, 'and', most_named)}."
    return text


def _format_finding(finding: Finding, most_named: int) -> list[str]:
    paragraphs = []
    for number, event in enumerate(finding.timeline, start=1):
        paragraphs.append(f"{number}. {event}")
    paragraphs.append(finding.likelihood)
    if finding.automations:
        automations = [f"“{alias}”" for alias in finding.automations]
        paragraphs.append(f"Automations: {join_words(automations, 'and', most_named)}")
    if len(finding.way) > 1:
        paragraphs.append(f"Way: {' > '.join(waypoint.label for waypoint in finding.way)}")
    if finding.file:
        paragraphs.append(f"Where: {_format_place(finding.file, finding.line)}")
    paragraphs.append(f"Policy: {finding.policy}. Key, for “dismissed” in --corrections: {finding.key}")
    paragraphs.append(f"Fix: {finding.fix}")

    lines = ["", _wrap(f"[{finding.severity}] {finding.explanation}").lstrip()]
    lines += [_wrap(paragraph) for paragraph in paragraphs if paragraph]
    if finding.yaml:
        lines.append(indent(finding.yaml.rstrip(), " " * 6))
    return lines


def _format_question(question: Question) -> str:
    subject = f"devices: {question.entity}" if question.entity else f"integrations: {question.integration}"
    answers = [f"{answer.value} ({answer.label})" for answer in question.answers]
    return f"{question.text} {question.reason} Under {subject}, write {join_words(answers, 'or')}."


def _format_unchecked(entry: Unchecked) -> str:
    place = _format_place(entry.file, entry.line)
    sentences = [f"{entry.automation} ({place}):" if place else f"{entry.automation}:", *entry.reasons]
    if entry.could_touch:
        sentences.append(f"It could touch: {', '.join(entry.could_touch)}.")
    sentences += [f"It may go against: {policy}" for policy in entry.might_break]
    return " ".join(sentences)


def _format_unchecked_policies(report: HomeReport) -> list[str]:
    keys_by_reason: dict[str, list[str]] = {}
    for policy in report.unchecked_policies:
        keys_by_reason.setdefault(policy.reason, []).append(policy.policy)
    return [f"{', '.join(keys)}: {reason}" for reason, keys in keys_by_reason.items()]


def _format_guesses(home: Home) -> list[str]:
    """List the kinds that entities were taken for, where a wrong guess would change the report."""
    relevant_kinds = [policy.kind for policy in home.policies]
    relevant_kinds += PRESENCE_KINDS
    items = []
    for kind in dict.fromkeys(relevant_kinds):
        entities = [entity for entity, device in home.devices.items() if device.kind == kind]
        if entities:
            label = load_catalogue().kinds_by_key[kind].label
            items.append(f"{label} ({kind}): {join_words(entities, 'and', MAX_ENTITIES_NAMED)}")
    return items


def _format_place(file: str, line: int) -> str:
    """Write a place as editors and CI logs link it."""
    return f"{file}:{line}" if line else file


def _wrap(text: str) -> str:
    return fill(
        text, LINE_WIDTH, initial_indent="  ", subsequent_indent="     ", break_long_words=False, break_on_hyphens=False
    )
