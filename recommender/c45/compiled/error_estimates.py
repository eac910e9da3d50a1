"""C4.5's pessimistic estimate of the errors that a leaf will make on new cases.

A leaf with N training cases, E of them wrong, is expected to make N * U errors, where U is the upper limit of a
confidence interval for its error rate. With the confidence factor CF, and z the normal quantile at 1 - CF:

    E = 0:  U = 1 - CF^(1 / N)
    E > 0:  U = (f + z^2 / 2N + z * sqrt(f / N - f^2 / N + z^2 / 4N^2)) / (1 + z^2 / N),  where f = (E + 0.5) / N

The first is the exact binomial limit, and the second is Wilson's, with a correction for continuity.
"""

from functools import lru_cache
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Floats
from recommender.c45.compiled.constants import MIN_LARGE_BRANCHES, PRUNING_MARGIN
from recommender.c45.compiled.jit import inlined

# The estimate for a leaf with fewer cases than this is looked up in a table.
TABULATED_CASES = 128


class Confidence(NamedTuple):
    factor: float  # CF
    z: float


def prepare_confidence(factor: float) -> Confidence:
    # J48 holds the factor as a 32-bit float, and the rounding can decide a close comparison.
    rounded = float(np.float32(factor))
    return Confidence(rounded, NormalDist().inv_cdf(1 - rounded))


@inlined
def estimate_errors(cases: float, errors: float, confidence_factor: float, z: float) -> float:
    """Return N * U for a leaf with so many training cases and errors."""
    if cases == 0:
        return 0.0
    if errors == 0:
        return float(cases * (1 - confidence_factor ** (1 / cases)))
    if errors + 0.5 >= cases:
        return cases
    rate = (errors + 0.5) / cases
    half_width = z * sqrt(rate / cases - rate * rate / cases + z * z / (4 * cases * cases))
    return cases * (rate + z * z / (2 * cases) + half_width) / (1 + z * z / cases)


@lru_cache(maxsize=32)
def tabulate_estimates(confidence: Confidence) -> Floats:
    """Return the estimates for small leaves, indexed by [cases, errors]. With two classes, at most half are errors."""
    table = np.zeros((TABULATED_CASES, TABULATED_CASES // 2))
    for cases in range(TABULATED_CASES):
        for errors in range(cases // 2 + 1):
            table[cases, errors] = estimate_errors(float(cases), float(errors), confidence.factor, confidence.z)
    return table


@lru_cache(maxsize=32)
def tabulate_floors(confidence: Confidence, min_leaf: int) -> Floats:
    """Return a lower bound on the estimate of any pruned tree for a few cases, indexed by [cases, errors as a leaf].

    Let P(n) be the estimate of a leaf with n cases and no errors, and r <= 1 the largest number for which every leaf
    in the table has an estimate of at least r * (P(its denials) + P(its allowances)). P is concave and P(0) = 0, so
    sharing a class's cases among more leaves never lowers the sum of P. A test has two branches of at least `min_leaf`
    cases, so each holds at least k = max(min_leaf - E, 0) cases of the majority. A tree with a test therefore has

        estimate >= r * (P(E) + P(k) + P(N - E - k))

    Where the leaf's own estimate is within the margin of that, pruning must leave the leaf, and the bound is exact.
    """
    as_leaf = tabulate_estimates(confidence)
    pure = as_leaf[:, 0]
    cases, errors = np.nonzero(as_leaf)
    leaf_estimates = as_leaf[cases, errors]
    ratio = (leaf_estimates / (pure[errors] + pure[cases - errors])).min()

    # The upper limit matters only where there are too few cases for a test.
    set_apart = np.clip(min_leaf - errors, 0, cases - errors)
    with_test = ratio * (pure[errors] + pure[set_apart] + pure[cases - errors - set_apart])
    is_untestable = (errors == 0) | (cases < MIN_LARGE_BRANCHES * min_leaf)
    stays_leaf = is_untestable | (leaf_estimates <= with_test + PRUNING_MARGIN)

    floors = np.zeros_like(as_leaf)
    floors[cases, errors] = np.where(stays_leaf, leaf_estimates, with_test)
    return floors
