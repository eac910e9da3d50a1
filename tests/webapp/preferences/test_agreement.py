"""Switches, summary and API agree, with each other and with a model that enumerates every switch."""

import re
from html import unescape
from typing import NamedTuple

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.domain.layouts import Section
from tests.recommender.preferences.summary_reader import Reader
from tests.samples import HOUSEHOLD, any_allows, scenarios_of
from tests.webapp.people import Visitor

pytestmark = pytest.mark.usefixtures("site")


class Edit(NamedTuple):
    """Set the switch that a scenario reaches after the first `depth` factors of a section."""

    section: Section
    scenario: dict[str, str]
    depth: int
    on: bool


SECTIONS = HOUSEHOLD.layout("per-storage").sections
SCENARIOS = scenarios_of(HOUSEHOLD)
PLACES = HOUSEHOLD.factor("storage").keys
# Few levels, so that edits often meet.
NEARBY_RULE = {"what": ["camera", "tv"], "who": ["tv", "hvac"]}
NEARBY_SCENARIOS = st.sampled_from([scenario for scenario in SCENARIOS if any_allows([NEARBY_RULE], scenario)])
EDITS = st.builds(Edit, st.sampled_from(SECTIONS), NEARBY_SCENARIOS, st.integers(1, 4), st.booleans())


def is_shown_on(visitor, section, scenario):
    """Read a scenario's switch off the page that has it."""
    # In the section for devices, the last two factors share a screen.
    screen_factors = ["storage", "what"] if section.key == "devices" else section.factors[:-1]
    page = visitor.page(f"settings/{section.key}/", at=[scenario[key] for key in screen_factors])
    levels = ", ".join(f'"{key}": ["{scenario[key]}"]' for key in section.factors)
    buttons = map(unescape, re.findall(r'<button[^>]*role="switch"[^>]*>', page.content.decode()))
    (button,) = [button for button in buttons if f"{{{levels}}}" in button]
    return 'aria-checked="true"' in button


def read_summary(visitor):
    """Return the scenarios that the summary page's exact rules allow, read back from their words."""
    page = lxml.html.fromstring(visitor.page("summary/").content)
    lines = page.xpath("//h2[text()='Allowed']/following-sibling::*[1]//li")
    reader = Reader(HOUSEHOLD)
    return set().union(*(reader.read_name(line.text_content().strip()) for line in lines))


def select(levels):
    return frozenset(tuple(scenario.values()) for scenario in SCENARIOS if any_allows([levels], scenario))


class Model(NamedTuple):
    """What is switched on in each section, and for each block all that it named and what it still denies."""

    switches: dict[str, frozenset]
    blocks: dict[frozenset, frozenset]

    @property
    def allowed(self):
        return frozenset.intersection(*self.switches.values()).difference(*self.blocks.values())

    def switch_on(self, section_key, levels):
        tapped = select(levels)
        blocks = {named: denied - tapped if tapped <= named else denied for named, denied in self.blocks.items()}
        return Model(self.switches | {section_key: self.switches[section_key] | tapped}, blocks)

    def switch_off(self, section_key, levels):
        (place,) = levels["storage"]
        named = select(levels | {"storage": PLACES[PLACES.index(place) :]})
        closed = select(levels) if place == PLACES[0] else named
        blocks = self.blocks | {named: named - (self.allowed - closed)}
        return Model(self.switches | {section_key: self.switches[section_key] - closed}, blocks)


def make_edits(visitor, edits):
    """Make the edits on the pages and in the model. Return what the model allows."""
    history = [Model({section.key: select({}) for section in SECTIONS}, blocks={})]
    for edit in edits:
        if edit == "undo":
            visitor.change("undo", confirm=True)
            if len(history) > 1:
                history.pop()
            continue
        levels = {key: [edit.scenario[key]] for key in edit.section.factors[: edit.depth]}
        revision_before = visitor.settings()["revision"]
        visitor.change("switch", section=edit.section.key, levels=levels, on=edit.on, confirm=True)

        tap = history[-1].switch_on if edit.on else history[-1].switch_off
        model_after = tap(edit.section.key, levels)
        if visitor.settings()["revision"] > revision_before:
            history.append(model_after)
        # An edit may leave no step to undo only if it changes nothing.
        assert history[-1].allowed == model_after.allowed
    return history[-1].allowed


@settings(max_examples=15)
@given(st.lists(EDITS | st.just("undo"), max_size=8), st.lists(NEARBY_SCENARIOS, min_size=3, max_size=3))
def test_after_any_sequence_of_edits(edits, probes):
    visitor = Visitor.choosing("household", "allow-all")
    allowed = make_edits(visitor, edits)

    assert frozenset().union(*map(select, visitor.settings()["rules"])) == allowed
    assert read_summary(visitor) == allowed
    for probe in probes:
        is_allowed = tuple(probe.values()) in allowed
        assert all(is_shown_on(visitor, section, probe) for section in SECTIONS) == is_allowed
        assert visitor.decision(probe) == ("allow" if is_allowed else "deny")
