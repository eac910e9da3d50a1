"""The layout of “What leaves your home”, and the folding of findings."""

import re
from itertools import product
from random import Random
from typing import get_args

import pytest

from smarthome.checks.home_report import Finding
from smarthome.flows.outflows import DataKind, Destination, Outflow, Verdict
from webapp.homes.finding_cards import build_cards, fold_cards
from webapp.homes.flow_picture import ICONS, MAX_LINES, MAX_ROWS, WORST_FIRST, draw_flows
from webapp.templatetags.icons import SVG_PATHS


def flow(data, destination, verdict):
    labels = {"data_label": data, "destination_label": destination, "recipient": destination}
    return Outflow(data=data, destination=destination, verdict=verdict, **labels)


def test_every_kind_of_data_and_every_destination_has_an_icon():
    assert {*get_args(DataKind), *get_args(Destination)} == set(ICONS)
    assert set(ICONS.values()) <= set(SVG_PATHS)


@pytest.mark.parametrize("seed", range(20))
def test_each_line_joins_its_own_two_names_and_shows_their_worst_verdict(seed):
    possible = list(product(get_args(DataKind), get_args(Destination), get_args(Verdict)))
    flows = [flow(*fields) for fields in Random(seed).sample(possible, 1 + 3 * seed)]
    picture = draw_flows(flows)
    height = float(picture.view_box.split()[-1])
    drawn = {}
    for line in picture.lines:
        numbers = [float(number) for number in re.findall(r"[\d.]+", line.path)]
        kind = picture.kinds[int(numbers[1] / height * len(picture.kinds))]
        destination = picture.destinations[int(numbers[-1] / height * len(picture.destinations))]
        drawn[kind.key, destination.key] = line.style
    best_first = sorted(flows, key=lambda flow: -WORST_FIRST.index(flow.verdict))
    worst = {(flow.data, flow.destination): flow.verdict for flow in best_first}
    assert drawn.items() <= worst.items()
    assert min(MAX_ROWS, len(worst)) <= len(drawn) <= MAX_LINES
    assert picture.is_partial == (drawn != worst)
    for pair in worst.keys() - drawn.keys():
        assert WORST_FIRST.index(worst[pair]) >= max(map(WORST_FIRST.index, drawn.values()))
    assert sum(len(kind.flows) for kind in picture.all_kinds) == len(flows)


def find(key, policy, severity="high", title="Title"):
    return Finding(key=key, policy=policy, title=title, severity=severity, automations=[key], explanation="", fix="")


def test_without_settings_a_line_with_a_finding_stands_out_and_lies_on_top():
    flows = [flow("pictures", "phone", "no_settings"), flow("pictures", "public", "no_settings")]
    flows[1] = flows[1].with_changes(findings=["www"])
    picture = draw_flows(flows, [find("www", "public-pictures")])
    assert [line.style for line in picture.lines] == ["no_settings", "flagged"]


def test_one_problem_is_one_card_and_what_opens_the_house_comes_first():
    leaks = [find(f"leak {number}", "preferences", title=f"Camera {number}") for number in range(11)]
    chat = flow("pictures", "chat", "denied").with_changes(findings=[leak.key for leak in leaks], recipient="Signal")
    others = [find(f"other {number}", f"policy {number}", "medium") for number in range(9)]
    findings = [*leaks, find("hook", "open-by-webhook"), *others, find("tag", "open-by-tag", "medium")]
    hook, pictures, tag, *_others = fold_cards(build_cards(findings, [chat])).shown
    assert (hook.keys, tag.keys) == (["hook"], ["tag"])
    assert (pictures.heading, pictures.keys) == ("Pictures go to Signal", chat.findings)


def test_of_sixty_findings_the_serious_are_shown_and_none_is_lost():
    findings = []
    for number, severity in enumerate(["high"] * 4 + ["medium"] * 26 + ["low"] * 30):
        words = {"policy": f"policy {number % 3}", "title": f"title {number % 3}", "explanation": "", "fix": ""}
        findings.append(Finding(key=str(number), severity=severity, automations=[], **words))
    shown, folds = fold_cards(build_cards(findings, []))
    assert [card.severity for card in shown] == ["high"] * 4 + ["medium"] * 2
    assert len(folds) == 2
    assert sum(map(len, folds)) == 54


def test_a_heading_is_the_title_of_a_flow_or_else_the_first_sentence():
    fields = {"policy": "any", "title": "Title", "severity": "high", "automations": [], "fix": ""}
    explanation = "“Mr. Fox” can unlock “door”. It does so at night."
    findings = [Finding(key=key, explanation=explanation, **fields) for key in ("leak", "danger")]
    leak, danger = build_cards(findings, [flow("pictures", "chat", "denied").with_changes(findings=["leak"])])
    assert (leak.heading, leak.cases[0].detail) == ("Title", explanation)
    assert (danger.heading, danger.cases[0].detail) == ("“Mr. Fox” can unlock “door”.", "It does so at night.")


def test_many_serious_findings_of_one_policy_do_not_bury_another():
    fields = {"key": "", "title": "", "severity": "high", "automations": [], "explanation": "", "fix": ""}
    findings = [Finding(policy=policy, **fields) for policy in ["pictures"] * 30 + ["webhook"]]
    shown, [fold] = fold_cards(build_cards(findings, []))
    assert [card.policy for card in shown] == ["pictures"] * 3 + ["webhook"]
    assert len(fold) == 27
