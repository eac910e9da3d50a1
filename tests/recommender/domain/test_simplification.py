import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.domain import simplification
from recommender.domain.regions import Region
from recommender.domain.simplification import find_covering_boxes, simplify
from tests.recommender.domain.small_domains import SHARING, build_rules, list_members
from tests.samples import any_allows, grid_domain, rules_in, scenarios_of

DOMAIN = grid_domain([3, 4, 2, 3])
SCENARIOS = sorted(list_members(DOMAIN, DOMAIN.existing))
RULES = st.lists(rules_in(DOMAIN), max_size=5)
# If the set is empty, every scenario exists.
LISTED = st.sets(st.sampled_from(SCENARIOS), max_size=30)
DOCTOR_OR_PHOTOS = [{"who": ["doctor"]}, {"what": ["photos"]}]


def meets_all(scenario, conditions):
    for condition in conditions:
        is_named = scenario[condition.factor.key] in [level.key for level in condition.levels]
        if is_named == condition.negated:
            return False
    return True


def simplify_rules(domain, rules):
    return [domain.rule(box) for box in find_covering_boxes(domain, domain.region(rules))]


@given(RULES, LISTED)
def test_simplified_conditions_mean_the_same_for_every_scenario_that_exists(rules, listed):
    domain = DOMAIN.with_changes(scenarios=sorted(listed))
    alternatives = simplify(domain, domain.region(rules))
    for scenario in scenarios_of(domain):
        meets_any = any(meets_all(scenario, conditions) for conditions in alternatives)
        assert meets_any == any_allows(rules, scenario)


@pytest.mark.parametrize("seed", range(10))
def test_every_box_has_a_scenario_that_no_other_covers(seed):
    rules = build_rules(DOMAIN, random.Random(seed).sample(SCENARIOS, 50))
    cover = [list_members(DOMAIN, Region((box,))) for box in find_covering_boxes(DOMAIN, DOMAIN.region(rules))]
    for number, scenarios in enumerate(cover):
        assert scenarios.difference(*cover[:number], *cover[number + 1 :])


def test_rules_may_overlap_to_lose_a_condition():
    assert simplify_rules(SHARING, DOCTOR_OR_PHOTOS) == DOCTOR_OR_PHOTOS


def test_a_condition_that_rules_out_nothing_that_exists_is_dropped():
    domain = SHARING.with_changes(scenarios=[("doctor", "health"), ("shop", "photos")])
    (conditions,) = simplify(domain, domain.region([{"who": ["doctor"], "what": ["health"]}]))
    assert len(conditions) == 1


@pytest.mark.parametrize("limit", ["MAX_COMPARISONS", "MAX_BOXES_TO_EXPAND"])
def test_past_the_limit_the_boxes_stay_as_they_are(monkeypatch, limit):
    monkeypatch.setattr(simplification, limit, 0)
    assert simplify_rules(SHARING, DOCTOR_OR_PHOTOS) == [{"who": ["doctor"]}, {"who": ["shop"], "what": ["photos"]}]


@pytest.mark.parametrize(
    ("allowed_count", "wording", "last_is_absent", "negated"),
    [
        pytest.param(4, {}, False, True, id="halves the list"),
        pytest.param(3, {}, False, False, id="no shorter"),
        pytest.param(4, {"when": "is {}"}, False, False, id="no words for it"),
        pytest.param(4, {"when": "is {}", "unless": "is not {}"}, False, True, id="own words"),
        pytest.param(4, {}, True, False, id="double negative"),
    ],
)
def test_a_condition_is_negated_only_where_that_reads_better(allowed_count, wording, last_is_absent, negated):
    domain = grid_domain([6])
    (factor,) = domain.factors
    levels = [*factor.levels[:-1], factor.levels[-1].with_changes(absent=last_is_absent)]
    domain = domain.with_changes(factors=[factor.with_changes(levels=levels, **wording)])
    [[condition]] = simplify(domain, domain.region([{"f0": factor.keys[:allowed_count]}]))
    assert condition.negated == negated


@given(RULES, LISTED)
def test_no_region_is_said_to_need_more_rules_than_it_was_made_of(rules, listed):
    among = grid_domain([3, 4, 2, 3], scenarios=sorted(listed)).existing
    assert not simplification.needs_more_rules(DOMAIN.region(rules) & among, among, len(rules))


def test_scenarios_on_a_diagonal_need_a_rule_each():
    diagonal = DOMAIN.region({"f0": [level], "f1": [level]} for level in ("l0", "l1", "l2"))
    assert simplification.needs_more_rules(diagonal, DOMAIN.existing, 2)
