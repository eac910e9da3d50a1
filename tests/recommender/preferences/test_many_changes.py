"""Settings that have been changed many times, whose parts are worked out lazily and handed on from change to change."""

import random

import pytest

from recommender.domain.domains import path_to_rule
from recommender.domain.regions import Region
from recommender.preferences import choices
from recommender.preferences import preferences as preferences_module
from recommender.preferences.imports import import_preferences
from recommender.preferences.preferences import FEW_EDITS, FIELDS_BY_PROPERTY, Preferences
from recommender.preferences.saved import Saved, Start
from recommender.preferences.verdicts import decide
from tests.recommender.domain.small_domains import list_members
from tests.samples import any_allows, grid_domain, scenarios_of

DOMAIN = grid_domain([3, 4, 3, 2], sections=[["f0", "f1", "f2"], ["f0", "f3"]])
SCENARIOS = scenarios_of(DOMAIN)
WIDE = grid_domain([10, 10, 10])
REGIONS = ("switched_on", "chosen", "allowed", "asking", "refused", "never", "at_the_start")


def change_at_random(preferences, chance):
    scenario = chance.choice(SCENARIOS)
    keys = chance.sample(DOMAIN.keys, chance.randint(1, 4))
    levels = {key: [scenario[key]] for key in keys}
    kind = chance.choice(["switch", "switch", "cell", "cell", "exception", "answer", "never"])
    if kind == "switch":
        section = chance.choice(preferences.layout.sections)
        shown = {key: chosen for key, chosen in levels.items() if key in section.factors}
        return choices.flip_switch(preferences, section.key, shown, on=chance.random() < 0.6)
    if kind == "cell":
        return choices.choose(preferences, levels, chance.choice(["allow", "allow", "ask", "block"]))
    if kind == "exception":
        return preferences.with_exception(scenario, chance.choice(["allow", "deny", None]))
    if kind == "answer":
        return choices.apply_answer(preferences, scenario, chance.choice(["allow", "deny"]))
    return choices.set_never(preferences, path_to_rule(scenario), on=True)


def read_again(preferences):
    return Preferences(preferences.domain, Saved.model_validate_json(preferences.saved.model_dump_json()))


def decide_plainly(saved, scenario):
    """Go through what is saved in the order of `saved.py`, and return "allow", "deny" or "ask"."""
    if any_allows(saved.never, scenario):
        return "deny"
    for exception in saved.exceptions:
        if exception.scenario == scenario:
            return exception.decision
    is_on = {key: any_allows(rules, scenario) for key, rules in saved.switches.items()}
    for edit in saved.edits:
        if any_allows([edit.levels], scenario):
            is_on[edit.section] = edit.on
    covering = [block for block in saved.blocks if any_allows([block.levels], scenario)]
    denying = [block for block in covering if not any_allows(block.lifted, scenario)]
    if not denying and (all(is_on.values()) or any_allows(saved.allowances, scenario)):
        return "allow"
    if any_allows(saved.asks, scenario) and all(block.ask for block in denying):
        return "ask"
    return "deny"


def tap_many_switches(count):
    chance = random.Random(0)
    preferences = Preferences.begin(WIDE, Start(rules=[{"f0": ["l0", "l1", "l2"]}]))
    for scenario in chance.sample(scenarios_of(WIDE), count):
        preferences = choices.flip_switch(preferences, "s0", path_to_rule(scenario), on=chance.random() < 0.5)
    return preferences


@pytest.mark.parametrize("seed", range(4))
def test_changed_preferences_are_what_their_saved_form_says(seed):
    chance = random.Random(seed)
    preferences = Preferences.begin(DOMAIN, Start(rules=[{"f0": ["l0", "l1"]}]))
    for _ in range(30):
        preferences = change_at_random(preferences, chance)
        unread = read_again(preferences)
        assert unread.saved == preferences.saved
        for name in REGIONS:
            assert getattr(preferences, name).boxes == getattr(unread, name).boxes

        box = DOMAIN.cell({"f1": chance.choice(DOMAIN.factor("f1").keys)})
        assert preferences.find_chosen(box) == preferences.chosen.within(box)
        for scenario in SCENARIOS:
            expected = decide_plainly(preferences.saved, scenario)
            verdict = decide(preferences, scenario)
            assert ("ask" if verdict.ask else verdict.decision) == expected
            assert (tuple(scenario.values()) in preferences.allowed) == (expected == "allow")
            assert (tuple(scenario.values()) in preferences.asking) == (expected == "ask")


def test_what_is_handed_on_names_real_properties_and_fields():
    for name, fields in FIELDS_BY_PROPERTY.items():
        assert hasattr(Preferences, name)
        assert fields <= set(Saved.model_fields)


def test_a_decision_builds_no_region_of_all_the_settings(monkeypatch):
    preferences = read_again(choices.choose(tap_many_switches(30), {"f1": ["l3"]}, "ask"))
    monkeypatch.delattr(Region, "merged")
    monkeypatch.delattr(Region, "union_of")
    verdicts = [decide(preferences, scenario) for scenario in scenarios_of(WIDE)]
    assert {(verdict.decision, verdict.ask) for verdict in verdicts} == {
        ("allow", False),
        ("deny", False),
        ("deny", True),
    }


def test_edits_become_rules_unless_those_would_be_too_long(monkeypatch):
    folded = tap_many_switches(70)
    assert len(folded.saved.edits) <= FEW_EDITS
    assert import_preferences(WIDE, folded.saved).allowed == folded.allowed

    for limit in ("MAX_RULE_CHARACTERS", "MAX_RULES"):
        with monkeypatch.context() as patch:
            patch.setattr(preferences_module, limit, 3)
            unfolded = tap_many_switches(70)
        assert len(unfolded.saved.edits) == 70
        assert list_members(WIDE, unfolded.allowed) == list_members(WIDE, folded.allowed)
