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


class PlainSearch:
    """The same search on a grid of gains, with every sum worked out afresh."""

    def __init__(self, gains, price, strict, slack):
        self.gains = gains
        self.price = price
        self.strict = strict
        self.slack = slack
        self.random = np.random.default_rng(0)

    def find_rules(self, most):
        rules = []
        while len(rules) < most and (rule := self.find_rule(rules, [])):
            rules.append(rule)
        for number in reversed(range(len(rules))):
            current = rules.pop(number)
            if improved := self.find_rule(rules, [current]):
                rules.insert(number, improved)
        return rules

    def find_rule(self, others, current):
        gains = self.gains.copy()
        for rule in others:
            gains[np.ix_(*rule)] = 0
        positive = np.maximum(gains, 0).ravel()
        if positive.sum() <= self.price:
            return None
        starts = current + [[np.ones(size, dtype=bool) for size in gains.shape]] * 2
        for scenario in self.random.choice(gains.size, 3, p=positive / positive.sum()):
            codes = np.unravel_index(scenario, gains.shape)
            starts.append([np.arange(size) == code for size, code in zip(gains.shape, codes, strict=True)])

        candidates = list(current)
        for rule in starts:
            order = self.random.permutation(gains.ndim)
            for weight in rule_search.STRICT_LOSS_WEIGHTS if self.strict else [1]:
                rule = self.ascend(np.where(gains < -self.slack, weight * gains, gains), list(rule), order)
            candidates.append(rule)
        best = max(candidates, key=lambda rule: self.evaluate(gains, rule))
        return best if self.evaluate(gains, best) > 0 else None

    def ascend(self, gains, rule, order):
        for position in np.tile(order, rule_search.MAX_SWEEPS):
            rule[position] = np.ones(gains.shape[position], dtype=bool)
            other_axes = tuple(axis for axis in range(gains.ndim) if axis != position)
            level_gains = gains[np.ix_(*rule)].sum(axis=other_axes)
            if -np.minimum(level_gains, 0).sum() > self.price:
                rule[position] = level_gains > 0
            if not rule[position].any():
                rule[position][np.where(level_gains < 0, level_gains, -np.inf).argmax()] = True
        return rule

    def evaluate(self, gains, rule):
        allowed = gains[np.ix_(*rule)]
        if self.strict and (allowed < -self.slack).any():
            return 0
        return allowed.sum() - self.price * (1 + sum(not mask.all() for mask in rule))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("price", "strict", "slack"), [(0, False, 0), (3, False, 0), (1, True, 0), (1, True, 2)])
def test_the_rules_are_those_of_a_search_that_keeps_nothing(monkeypatch, seed, price, strict, slack):
    monkeypatch.setattr(rule_search, "MAX_KEPT_MASKS", 4)
    # Whole numbers add up to the same in any order, so ties are ties in both searches.
    gains = np.random.default_rng(seed).integers(-6, 9, size=(4, 2, 5)).astype(float)
    columns = np.array(list(np.ndindex(gains.shape))).T
    search = RuleSearch({"x": "abcd", "y": "ab", "z": "abcde"}, columns, price, strict, slack)
    expected = PlainSearch(gains, price, strict, slack).find_rules(4)
    assert expected
    assert search.to_rules(search.find_rules(gains.ravel(), 4)) == search.to_rules(expected)
