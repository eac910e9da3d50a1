"""Maps and layers say what the decisions say, whatever a person has tapped."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import builtin
from recommender.domain.domains import path_to_rule
from recommender.preferences import choices
from recommender.preferences.layers import build_switch
from recommender.preferences.maps.cell_sheets import build_cell_sheet
from recommender.preferences.maps.closer_looks import build_closer_look, list_dividing_factors
from recommender.preferences.maps.folding import fold_rows
from recommender.preferences.maps.tables import Coverage, build_map
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from recommender.preferences.verdicts import decide
from tests.samples import HOUSEHOLD, any_allows, grid_domain, rules_in, scenarios_of


def make_small_domain():
    """Three steps of how far, and two more factors that no one section has together."""
    domain = grid_domain([3, 3, 2], sections=[["f0"], ["f0", "f1"], ["f2"]])
    how_far, *others = domain.factors
    axes = {"rows": {"factor": "f1", "bands": [{"label": "Two", "levels": ["l0", "l2"]}]}, "columns": {"factor": "f0"}}
    return domain.with_changes(factors=[how_far.with_changes(ordered=True), *others], map=axes)


SMALL = make_small_domain()
SCENARIOS = scenarios_of(SMALL)
RULE = rules_in(SMALL)
PROFILE = st.lists(RULE, max_size=3)
TAPS = st.lists(st.tuples(RULE, st.sampled_from(["allow", "ask", "block", "never"])), max_size=5)


def begin(domain, rules):
    return Preferences.begin(domain, Start(rules=rules))


def tap(preferences, taps):
    for levels, choice in taps:
        if choice == "never":
            preferences = choices.set_never(preferences, levels, on=True)
        else:
            preferences = choices.choose(preferences, levels, choice)
    return preferences


def sum_up_decisions(preferences, levels):
    scenarios = [scenario for scenario in SCENARIOS if any_allows([levels], scenario)]
    verdicts = [decide(preferences, scenario) for scenario in scenarios]
    decisions = {verdict.decision for verdict in verdicts}
    if "allow" in decisions:
        return "some" if "deny" in decisions else "allowed"
    if any(verdict.ask for verdict in verdicts):
        return "ask"
    if all(any_allows(preferences.saved.never, scenario) for scenario in scenarios):
        return "never"
    return "blocked"


@settings(max_examples=60, derandomize=True)
@given(PROFILE, TAPS, RULE)
def test_each_cell_sums_up_its_decisions(rules, taps, within):
    preferences = tap(begin(SMALL, rules), taps)
    coverage = Coverage.of(preferences)
    for shown in [build_map(SMALL, coverage), *build_closer_look(SMALL, coverage, within).maps]:
        for row in shown.rows:
            for cell in row.cells:
                assert cell.state == sum_up_decisions(preferences, cell.levels)


@settings(max_examples=150, derandomize=True)
@given(PROFILE, TAPS)
def test_the_switches_never_disagree_with_a_decision(rules, taps):
    preferences = tap(begin(SMALL, rules), taps)
    for scenario in SCENARIOS:
        switches = []
        for section in preferences.layout.sections:
            path = {key: scenario[key] for key in section.factors}
            switches.append(build_switch(preferences, section, path_to_rule(path)))
        verdict = decide(preferences, scenario)
        if verdict.decision == "allow":
            assert not any(switch.state == "off" or switch.is_never or switch.blocked_by for switch in switches)
        elif all(switch.state == "on" for switch in switches):
            assert all(switch.notes for switch in switches)
        if verdict.ask:
            assert all(any("Ask me" in note for note in switch.notes) for switch in switches)


@pytest.mark.parametrize("key", builtin.DOMAIN_KEYS)
def test_a_built_in_map_has_each_scenario_in_exactly_one_cell(key):
    domain = builtin.load_bundle(key).domain
    boxes = []
    for row in build_map(domain, Coverage(domain.existing)).rows:
        boxes += [domain.box(cell.levels) for cell in row.cells if cell.state == "allowed"]
    assert sum(domain.existing.within(box).size for box in boxes) == domain.existing.size
    assert domain.existing <= domain.region(map(domain.rule, boxes))


def test_the_columns_of_how_far_stay_in_order_when_only_some_are_joined():
    columns = {"factor": "f0", "bands": [{"label": "Away", "levels": ["l1", "l2"]}]}
    domain = SMALL.with_changes(map={"rows": {"factor": "f1"}, "columns": columns})
    assert [column.label for column in build_map(domain, Coverage(domain.existing)).columns] == ["f0l0", "Away"]


def test_folding_keeps_the_rows_that_differ_or_are_sensitive():
    domain = grid_domain([30])
    (factor,) = domain.factors
    levels = [level.with_changes(sensitive=level.key == "l25") for level in factor.levels]
    domain = domain.with_changes(factors=[factor.with_changes(levels=levels)])
    rows = fold_rows(build_map(domain, Coverage(domain.region([{"f0": ["l20"]}]))))
    assert [row.band.label for row in rows.shown[6:]] == ["f0l20", "f0l25"]
    assert len(rows.folded) == 22


def test_a_closer_look_at_a_large_domain_shows_one_long_map_and_names_the_others():
    domain = grid_domain([500] * 4)
    look = build_closer_look(domain, Coverage(domain.existing), {"f0": ["l1"]})
    assert [shown.row_factor.key for shown in look.maps] == ["f1"]
    assert [factor.key for factor in look.other_factors] == ["f2", "f3"]


def test_a_column_of_several_levels_can_be_divided():
    public = builtin.load_bundle("public").domain
    assert "who" not in [factor.key for factor in list_dividing_factors(public, {"what": ["voice"]})]
    by_who, *_others = build_closer_look(public, Coverage(public.existing), {"who": ["friend", "colleague"]}).maps
    assert [row.cells[0].levels for row in by_who.rows] == [{"who": ["friend"]}, {"who": ["colleague"]}]


def test_a_sheet_names_the_other_steps_that_a_choice_covers():
    sheet = build_cell_sheet(begin(HOUSEHOLD, []), {"what": ["camera"], "storage": ["remote"]})
    assert sheet.nearer == ["My home"]
    assert sheet.further == ["Others"]
    assert sheet.closer == {"what": ["camera"]}
