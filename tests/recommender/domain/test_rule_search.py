from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.domain import rule_search
from recommender.domain.rule_search import RuleSearch
from tests.samples import any_allows

FACTORS = {"who": ["a", "b", "c"], "what": ["x", "y", "z"]}
SCENARIOS = [{"who": who, "what": what} for who, what in product(*FACTORS.values())]
COLUMNS = np.array(list(product(range(3), range(3)))).T
GAINS = st.lists(st.sampled_from([-3.0, -1.0, 1.0, 2.0]), min_size=9, max_size=9).map(np.array)


def flag_allowed(rules):
    return np.array([any_allows(rules, scenario) for scenario in SCENARIOS])


def find_rules(gains, most, **options):
    search = RuleSearch(FACTORS, COLUMNS, **options)
    masks = search.find_rules(gains, most)
    rules = search.to_rules(masks)
    assert search.allows(masks).tolist() == flag_allowed(rules).tolist()
    assert len(rules) <= most
    return rules


def list_subsets(levels):
    subsets = []
    for size in range(1, len(levels) + 1):
        subsets += combinations(levels, size)
    return subsets


@settings(max_examples=30)
@given(GAINS)
def test_no_other_levels_of_one_factor_would_improve_a_rule(gains):
    rules = find_rules(gains, most=1)
    found = gains[flag_allowed(rules)].sum()
    assert found >= max(gains.max(), gains.sum(), 0)
    for rule, (key, levels) in product(rules, FACTORS.items()):
        for subset in list_subsets(levels):
            assert gains[flag_allowed([rule | {key: subset}])].sum() <= found


@pytest.mark.parametrize("seed", range(5))
def test_given_enough_sweeps_no_single_level_would_improve_a_rule(monkeypatch, seed):
    monkeypatch.setattr(rule_search, "MAX_SWEEPS", 100)
    gains = np.random.default_rng(seed).normal(-0.2, 1, size=(5, 5, 5, 5))
    columns = np.array(list(np.ndindex(gains.shape))).T
    search = RuleSearch(dict.fromkeys("wxyz", "abcde"), columns)
    (masks,) = search.find_rules(gains.ravel(), 1)
    found = gains[np.ix_(*masks)].sum()
    for position, level in product(range(4), range(5)):
        changed = [mask.copy() for mask in masks]
        changed[position][level] = not changed[position][level]
        assert gains[np.ix_(*changed)].sum() <= found


@settings(max_examples=15)
@given(GAINS)
def test_with_enough_rules_a_strict_search_allows_every_gain_and_no_loss(gains):
    rules = find_rules(gains, most=9, strict=True)
    assert flag_allowed(rules).tolist() == (gains > 0).tolist()


@pytest.mark.parametrize(
    ("price", "expected"),
    [
        pytest.param(1, [{"who": ["a", "b"]}], id="the condition saves 3"),
        pytest.param(4, [{}], id="the condition costs more than it saves"),
        pytest.param(12, [], id="the rule costs all that it gains"),
    ],
)
def test_a_rule_and_each_condition_must_be_worth_the_price(price, expected):
    gains = np.where(flag_allowed([{"who": ["c"]}]), -1.0, 2.0)
    assert find_rules(gains, most=3, price=price) == expected


def test_a_starting_rule_that_gains_nothing_is_dropped():
    search = RuleSearch(FACTORS, COLUMNS)
    allow_everything = [np.ones(3, dtype=bool), np.ones(3, dtype=bool)]
    assert search.find_rules(np.full(9, -1.0), 1, [allow_everything]) == []


def test_a_strict_search_takes_in_a_loss_only_within_its_slack():
    gains = np.array([-0.05] + [1.0] * 8)
    assert find_rules(gains, 3, strict=True, slack=0.1, price=0.2) == [{}]
    assert not flag_allowed(find_rules(gains, 3, strict=True, slack=0.01, price=0.2))[0]
