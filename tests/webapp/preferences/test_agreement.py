"""Switches, summary and API agree, with each other and with a model that enumerates every switch."""

import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import HOUSEHOLD, any_allows, scenarios_of
from tests.webapp.people import Visitor, text

pytestmark = pytest.mark.usefixtures("site")

SECTIONS = HOUSEHOLD.layout("per-storage").sections
SCENARIOS = scenarios_of(HOUSEHOLD)
# Few levels, so that edits often meet.
NEAR = [one for one in SCENARIOS if one["what"] in ("camera", "tv") and one["who"] in ("tv", "hvac")]
EDITS = st.tuples(st.sampled_from(SECTIONS), st.sampled_from(NEAR), st.integers(1, 4), st.booleans())


def shown_on(visitor, section, scenario):
    """Read a scenario's switch off the page that has it."""
    *outer, last = section.factors
    if section.key == "devices":
        page = visitor.page("settings/devices/", at=[scenario["storage"], scenario["what"]])
    else:
        page = visitor.page(f"settings/{section.key}/", at=[scenario[key] for key in outer])
    levels = ", ".join(f'"{key}": ["{scenario[key]}"]' for key in [*outer, last])
    buttons = map(unescape, re.findall(r'<button[^>]*role="switch"[^>]*>', page.content.decode()))
    (button,) = [button for button in buttons if f"{{{levels}}}" in button]
    return 'aria-checked="true"' in button


def read_line(line):
    """The rule that a line of the summary states, read back from its words."""
    rule = {}
    for factor in HOUSEHOLD.factors:
        phrase = "|".join(re.escape(level.words) for level in factor.levels)
        for template, negated in ((factor.when, False), (factor.unless, True)):
            pattern = re.escape(template).replace(r"\{\}", f"((?:{phrase})(?:(?:, | or )(?:{phrase}))*)")
            if template and (said := re.search(pattern, line)):
                rule[factor.key] = [level.key for level in factor.levels if (level.words in said[1]) != negated]
    return rule


def read_summary(page):
    allowed, _, excepted = page.split("<h3>Allowed</h3>")[1].split("<h3>Blocked</h3>")[0].partition("<h3>Except</h3>")
    allowing, blocking = (
        [read_line(line) for line in re.findall("<span>(.*?)</span>", part)] for part in (allowed, excepted)
    )
    return [any_allows(allowing, scenario) and not any_allows(blocking, scenario) for scenario in SCENARIOS]


@settings(max_examples=15)
@given(st.lists(EDITS | st.just("undo"), max_size=8), st.lists(st.sampled_from(NEAR), min_size=3, max_size=3))
def test_after_any_sequence_of_edits(edits, probes):
    visitor = Visitor.choosing("household", "allow-all")
    history = [{section.key: [True] * len(SCENARIOS) for section in SECTIONS}]
    for edit in edits:
        if edit == "undo":
            visitor.change("undo", confirm=True)
            history = history[:-1] or history
            continue
        section, scenario, depth, on = edit
        levels = {key: [scenario[key]] for key in section.factors[:depth]}
        revision = visitor.settings()["revision"]
        visitor.change("switch", section=section.key, levels=levels, on=on, confirm=True)
        states = zip(SCENARIOS, history[-1][section.key], strict=True)
        after = history[-1] | {section.key: [on if any_allows([levels], one) else was for one, was in states]}
        if visitor.settings()["revision"] > revision:
            history.append(after)
        assert history[-1] == after

    allowed = [all(states) for states in zip(*history[-1].values(), strict=True)]
    rules = visitor.settings()["rules"]
    assert [any_allows(rules, scenario) for scenario in SCENARIOS] == allowed
    if any(allowed) and not all(allowed):
        assert read_summary(text(visitor.page("summary/"))) == allowed
    for probe in probes:
        at = SCENARIOS.index(probe)
        assert [shown_on(visitor, section, probe) for section in SECTIONS] == [on[at] for on in history[-1].values()]
        assert visitor.decision(probe) == ("allow" if allowed[at] else "deny")
