import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender import builtin
from recommender.base.errors import InputError
from recommender.domain.domains import path_to_rule
from recommender.preferences import preferences as preferences_module
from recommender.preferences.choices import apply_answer
from recommender.preferences.layers import build_layer
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from recommender.preferences.verdicts import decide
from tests.recommender.domain.small_domains import PERMISSIONS, SHARING, list_members
from tests.samples import HOUSEHOLD, grid_domain, rules_in, scenarios_of

FITNESS = builtin.load_bundle("fitness").domain
SCENARIO = {"storage": "remote", "what": "camera", "who": "tv", "purpose": "alerts", "action": "none"}
SHOP_PHOTOS = {"who": "shop", "what": "photos"}
ALLOW_ALL = [{}]


def begin(domain, rules, layout=""):
    return Preferences.begin(domain, Start(rules=rules), layout)


@given(st.lists(rules_in(HOUSEHOLD), max_size=4), st.sampled_from(["per-storage", "simple"]))
def test_a_layout_never_allows_more_than_the_profile(rules, layout):
    assert begin(HOUSEHOLD, rules, layout).allowed <= HOUSEHOLD.region(rules)


@given(st.lists(rules_in(HOUSEHOLD), max_size=3))
def test_moving_between_layouts_allows_nothing_new(rules):
    detailed = begin(HOUSEHOLD, rules, "per-storage")
    simple = detailed.with_layout("simple")
    assert simple.allowed <= detailed.allowed
    assert simple.with_layout("per-storage").allowed == simple.allowed


def test_under_a_closed_switch_the_inner_ones_start_as_the_profile_has_them_elsewhere():
    preferences = begin(HOUSEHOLD, [{"storage": ["local"], "action": ["none"]}])
    opened = preferences.with_switch("storage", {"storage": ["remote"]}, on=True)
    assert opened.allowed == HOUSEHOLD.region([{"storage": ["local", "remote"], "action": ["none"]}])


def test_from_nothing_one_switch_allows_all_that_is_beneath_it():
    opened = begin(HOUSEHOLD, []).with_switch("storage", {"storage": ["local"]}, on=True)
    assert opened.allowed == HOUSEHOLD.region([{"storage": ["local"]}])


def test_what_the_layout_lost_is_no_change_of_the_persons():
    preferences = begin(SHARING, [{"who": ["doctor"]}, {"what": ["photos"]}], "lists")
    changed = preferences.with_switch("what", {"what": ["voice"]}, on=False)
    assert list_members(SHARING, changed.since_profile.closed) == {("doctor", "voice")}


def test_only_opening_a_level_brings_its_warning():
    shop = {"who": ["shop"]}
    assert begin(SHARING, []).with_switch("all", shop, on=True).since_profile.warnings == ["Shops resell."]
    assert begin(SHARING, ALLOW_ALL).with_switch("all", shop, on=False).since_profile.warnings == []


def test_a_level_that_is_added_to_the_domain_later_is_off():
    saved = begin(grid_domain([2, 2]), ALLOW_ALL).with_switch("s0", {"f0": ["l0"]}, on=True).saved
    assert Preferences(grid_domain([2, 3]), saved).allowed.levels(1) == {"l0", "l1"}


def test_an_exception_comes_first_and_outlives_a_change_of_profile_and_layout():
    preferences = begin(HOUSEHOLD, []).with_exception(SCENARIO, "deny")
    preferences = preferences.with_profile(Start(rules=ALLOW_ALL)).with_layout("simple")
    assert decide(preferences, SCENARIO).decision == "deny"
    assert decide(preferences, SCENARIO | {"who": "hvac"}).decision == "allow"


def test_an_answer_that_agrees_with_the_switches_removes_the_exception():
    excepted = apply_answer(begin(SHARING, []), SHOP_PHOTOS, "allow")
    assert list_members(SHARING, excepted.allowed) == {("shop", "photos")}
    assert apply_answer(excepted, SHOP_PHOTOS, "deny").saved.exceptions == []


def test_at_the_limit_an_exception_can_be_changed_but_none_added(monkeypatch):
    monkeypatch.setattr(preferences_module, "MAX_EXCEPTIONS", 1)
    full = begin(SHARING, []).with_exception(SHOP_PHOTOS, "allow")
    assert full.with_exception(SHOP_PHOTOS, "deny").saved.exceptions[0].decision == "deny"
    with pytest.raises(InputError, match="at most 1 exceptions"):
        full.with_exception({"who": "shop", "what": "voice"}, "allow")


def test_an_edit_replaces_those_that_it_covers():
    preferences = begin(SHARING, []).with_switch("all", path_to_rule(SHOP_PHOTOS), on=True)
    preferences = preferences.with_switch("all", {"who": ["shop"]}, on=False)
    assert [edit.on for edit in preferences.saved.edits] == [False]


def test_an_edit_leaves_those_of_other_sections_alone():
    preferences = begin(SHARING, ALLOW_ALL, "nested").with_switch("all", path_to_rule(SHOP_PHOTOS), on=False)
    preferences = preferences.with_switch("who", {"who": ["shop"]}, on=True)
    assert decide(preferences, SHOP_PHOTOS).decision == "deny"


def test_at_the_limit_edits_become_part_of_the_switches(monkeypatch):
    monkeypatch.setattr(preferences_module, "MAX_EDITS", 2)
    preferences = begin(SHARING, ALLOW_ALL)
    for what in ("health", "photos", "voice"):
        preferences = preferences.with_switch("all", {"who": ["shop"], "what": [what]}, on=False)
    assert len(preferences.saved.edits) == 1
    assert preferences.allowed == SHARING.region([{"who": ["doctor"]}])


def test_a_switch_for_a_factor_of_another_section_is_refused():
    with pytest.raises(InputError, match="“who” has no switches for “what”"):
        begin(SHARING, [], "lists").with_switch("who", {"what": ["voice"]}, on=True)


def test_a_scenario_that_does_not_exist_has_no_switch_and_no_exception():
    preferences = begin(PERMISSIONS, [])
    scenario = {"group": "body", "item": "camera"}
    with pytest.raises(InputError, match="no such switch"):
        preferences.with_switch("all", path_to_rule(scenario), on=True)
    with pytest.raises(InputError, match="do not cover that scenario"):
        preferences.with_exception(scenario, "allow")


def test_ten_factors_of_ten_levels_are_never_enumerated():
    domain = grid_domain([10] * 10)
    scenario = dict.fromkeys(domain.keys, "l1")
    preferences = begin(domain, [{"f0": ["l0", "l1"]}]).with_switch("s0", path_to_rule(scenario), on=False)
    assert preferences.allowed.size == 2 * 10**9 - 1
    top = build_layer(preferences, domain.layout().sections[0], {})
    assert [row.switch.state for row in top.rows[:3]] == ["on", "mixed", "off"]
    assert decide(preferences, scenario).decision == "deny"


@pytest.mark.parametrize("rules", [[], ALLOW_ALL])
def test_choosing_an_option_allows_up_to_it_and_no_further(rules):
    preferences = begin(PERMISSIONS, rules).with_switch("all", {"option": ["daily"]}, on=True)
    assert preferences.allowed.levels(2) - {""} == {"once", "daily"}


def test_switching_an_option_off_takes_the_later_ones_along():
    preferences = begin(PERMISSIONS, ALLOW_ALL).with_switch("all", {"option": ["daily"]}, on=False)
    assert preferences.allowed.levels(2) - {""} == {"once"}


@given(
    scenario=st.sampled_from(scenarios_of(FITNESS)),
    named=st.sets(st.sampled_from(["group", "item"])),
    rules=st.sampled_from([[], ALLOW_ALL]),
    on=st.booleans(),
)
def test_a_choice_among_options_touches_only_items_that_have_that_option(scenario, named, rules, on):
    before = begin(FITNESS, rules)
    levels = {key: [scenario[key]] for key in (*named, "option")}
    after = before.with_switch("permissions", levels, on)
    changed = (after.allowed - before.allowed) | (before.allowed - after.allowed)
    assert changed.levels(1) <= FITNESS.existing.within(FITNESS.box(levels)).levels(1)
    assert decide(after, scenario).decision == ("allow" if on else "deny")


def test_in_a_checklist_an_answer_moves_the_switch():
    after = apply_answer(begin(FITNESS, []), {"group": "phone", "item": "camera"}, "allow")
    assert after.switched_on.size == 1
    assert after.saved.exceptions == []
