from functools import cache
from itertools import product
from math import inf, sqrt

import pytest
from scipy.stats import binom, norm

from recommender.c45.compiled.constants import PRUNING_MARGIN
from recommender.c45.compiled.error_estimates import estimate_errors, prepare_confidence, tabulate_floors


def estimate_rate(cases, errors, confidence_factor):
    return estimate_errors(float(cases), float(errors), *prepare_confidence(confidence_factor)) / cases


@pytest.mark.parametrize("cases", [1, 6, 200])
def test_without_errors_the_rate_makes_a_clean_leaf_as_likely_as_the_confidence_factor(cases):
    rate = estimate_rate(cases, 0, 0.25)
    assert binom.pmf(0, cases, rate) == pytest.approx(0.25)


@pytest.mark.parametrize(("cases", "errors", "confidence_factor"), [(16, 1, 0.25), (40, 15, 0.01)])
def test_with_errors_the_rate_is_z_standard_errors_above_the_observed_one(cases, errors, confidence_factor):
    rate = estimate_rate(cases, errors, confidence_factor)
    standard_error = sqrt(rate * (1 - rate) / cases)
    assert (rate - (errors + 0.5) / cases) / standard_error == pytest.approx(norm.isf(confidence_factor))


def test_a_leaf_never_makes_more_errors_than_it_has_cases():
    assert estimate_rate(1.25, 1, 0.25) == 1


@pytest.mark.parametrize("confidence_factor", [1e-7, 0.01, 0.25, 0.5])
@pytest.mark.parametrize("min_leaf", [1, 2, 3])
def test_no_way_of_sharing_cases_among_leaves_goes_below_the_floor(confidence_factor, min_leaf):
    confidence = prepare_confidence(confidence_factor)
    floors = tabulate_floors(confidence, min_leaf)

    def estimate_leaf(denials, allowances):
        return estimate_errors(denials + allowances, min(denials, allowances), *confidence)

    @cache
    def find_lowest(denials, allowances):
        return min(estimate_leaf(denials, allowances), find_lowest_in_two_parts(denials, allowances, 1))

    def find_lowest_in_two_parts(denials, allowances, least_cases):
        lowest = inf
        for first in product(range(denials + 1), range(allowances + 1)):
            second = (denials - first[0], allowances - first[1])
            if min(sum(first), sum(second)) >= least_cases:
                lowest = min(lowest, find_lowest(*first) + find_lowest(*second))
        return lowest

    for denials, allowances in product(range(1, 13), repeat=2):
        floor = floors[denials + allowances, min(denials, allowances)]
        as_leaf = estimate_leaf(denials, allowances)
        margin = PRUNING_MARGIN if floor == as_leaf else 0
        assert floor <= as_leaf
        assert floor <= find_lowest_in_two_parts(denials, allowances, min_leaf) + margin + 1e-9
