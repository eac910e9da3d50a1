"""Tests and intervals that stay right where a model with random intercepts is not.

Such a model is too sure of itself in two common cases: when there are few vignettes, and when people differ in how much
a level matters to them. So everything is worked out twice, and the more cautious result counts:

1. By the model, with the corrections of small_samples.py.
2. With the sandwich estimate of the people's part of the variance, clustered by person. Without vignettes, that test
   is Hotelling's, that the mean of the people's efficient scores is zero.

The tests are score tests. The model with the tested columns is never fitted, so empty cells and levels that are always
allowed do no harm.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse, special
from scipy.linalg import block_diag

from recommender.base.arrays import Floats
from recommender.statistics.estimates import SignificanceTest
from recommender.statistics.mixed.small_samples import (
    VignetteVariance,
    compute_satterthwaite_df,
    estimate_vignette_variance,
)
from recommender.statistics.mixed.working_model import Fit, WorkingModel

MAX_COLUMNS = 300
# A test needs at least this many people beyond its degrees of freedom.
SPARE_PEOPLE = 10
# A combination of added columns that says less than this share of an average row is already in the model.
MIN_INFORMATION = 0.05
# This share of an average row's information keeps the equations solvable where a level's rows have none.
JITTER = 1e-7


class StandardError(NamedTuple):
    value: float
    df: float


@dataclass(frozen=True)
class Uncertainty:
    """The estimates of n fixed effects in a working model, as steps from the fitted ones, and how they vary."""

    steps: Floats  # (n,)
    covariance: Floats  # By the model: (n, n)
    from_vignettes: Floats  # The part of it that is due to vignettes: (n, n)
    from_people: Floats  # The sandwich estimate of the other part: (n, n)
    vignette_variance: VignetteVariance
    n_people: int

    def list_standard_errors(self, contrast: Floats) -> list[StandardError]:
        """Return both standard errors of a combination of the fixed effects, which is (n,)."""
        variance = contrast @ self.covariance @ contrast
        from_vignettes = contrast @ self.from_vignettes @ contrast
        df = compute_satterthwaite_df(np.array([[variance]]), np.array([[from_vignettes]]), self.vignette_variance)
        df = min(df, self.n_people - 1)
        robust_variance = max(float(contrast @ self.from_people @ contrast + from_vignettes), 0)
        return [StandardError(math.sqrt(variance), df), StandardError(math.sqrt(robust_variance), df)]


def assess_uncertainty(working: WorkingModel, information: Floats, scores: Floats) -> Uncertainty | None:
    """Solve the working model, given its summary. Return None if nothing is left to tell how vignettes vary."""
    n_vignettes = working.groups.n_vignettes if working.groups.has_vignettes else 0
    n_fixed = len(information) - n_vignettes
    information = information + JITTER * working.weights.mean() * np.eye(len(information))
    total_scores = scores.sum(axis=0)

    # Step 1. Take the predicted vignette effects back out of the scores, and estimate their variance afresh.
    variance: VignetteVariance | None = VignetteVariance(0, 0)
    if n_vignettes:
        total_scores += information[:, n_fixed:] @ working.vignette_effects
        variance = estimate_vignette_variance(information, total_scores, n_fixed)
    if variance is None:
        return None

    # Step 2. Invert Henderson's mixed model equations, in which the vignette effects are standardised.
    scales = np.concatenate([np.ones(n_fixed), np.full(n_vignettes, math.sqrt(variance.estimate))])
    equations = information * np.outer(scales, scales)
    equations[n_fixed:, n_fixed:] += np.eye(n_vignettes)
    inverse = np.linalg.inv(equations)[:n_fixed]
    from_vignettes = inverse[:, n_fixed:] @ inverse[:, n_fixed:].T

    # Step 3. How far each person pulls the estimates: (G, n_fixed).
    pulls = (scores * scales) @ inverse.T
    pulls -= pulls.mean(axis=0)
    n_people = len(scores)
    return Uncertainty(
        steps=inverse @ (total_scores * scales),
        covariance=np.asarray(inverse[:, :n_fixed], dtype=float),
        from_vignettes=from_vignettes,
        from_people=pulls.T @ pulls * n_people / max(n_people - 1, 1),
        vignette_variance=variance,
        n_people=n_people,
    )


def run_score_test(fit: Fit, terms: tuple[str, ...], added: sparse.csr_array, spare_units: int) -> SignificanceTest:
    """Test whether adding columns (n_rows, n_added) would improve a model. `terms` names them in the result.

    `spare_units` counts the rows, or the people if the columns only vary between them, beyond the model's parameters.
    """
    if added.shape[1] > MAX_COLUMNS:
        return skip_test(terms, f"it has more than {MAX_COLUMNS} combinations of levels")
    if fit.is_exact:
        return skip_test(terms, "the rest of the model already separates the answers perfectly")
    if not fit.has_converged:
        return skip_test(terms, "the model without it did not converge")

    information, scores, df = _summarise_new_directions(fit.working, added)
    n_people = len(scores)
    if df == 0:
        return skip_test(terms, "in this data it does not vary apart from the other terms")
    if n_people < df + SPARE_PEOPLE:
        return skip_test(terms, f"that takes at least {df + SPARE_PEOPLE} people")
    uncertainty = assess_uncertainty(fit.working, information, scores)
    if uncertainty is None:
        return skip_test(terms, "there are too few vignettes to tell it from the differences between them")

    # The tested effects are the last of the fixed ones.
    steps = uncertainty.steps[-df:]
    covariance = uncertainty.covariance[-df:, -df:]
    from_vignettes = uncertainty.from_vignettes[-df:, -df:]
    vignette_df = compute_satterthwaite_df(covariance, from_vignettes, uncertainty.vignette_variance)
    model_f = float(steps @ np.linalg.solve(covariance, steps)) / df
    by_model = _refer_to_f(terms, model_f, df, min(vignette_df, spare_units - df))

    # Hotelling's factor allows for estimating a whole matrix from the people, so it applies only to their part.
    from_people = uncertainty.from_people[-df:, -df:] * (n_people - 1) / (n_people - df)
    robust_f = float(steps @ np.linalg.pinv(from_people + from_vignettes, hermitian=True) @ steps) / df
    robust = _refer_to_f(terms, robust_f, df, min(vignette_df, n_people - df))
    # Where both p are too small for a float, the smaller F is the more cautious.
    return max(by_model, robust, key=lambda test: (test.p, -(test.statistic or 0)))


def _summarise_new_directions(working: WorkingModel, added: sparse.csr_array) -> tuple[Floats, Floats, int]:
    """Summarise the working model with those combinations of the added columns that are new to it, and count them."""
    information, scores = working.summarise(added)
    start = working.design.shape[1]
    end = start + added.shape[1]
    average_row = working.weights.mean()
    of_design = information[:start, :start] + JITTER * average_row * np.eye(start)
    crossed = information[:start, start:end]
    unexplained = information[start:end, start:end] - crossed.T @ np.linalg.solve(of_design, crossed)
    eigenvalues, eigenvectors = np.linalg.eigh(unexplained)
    directions = eigenvectors[:, eigenvalues > MIN_INFORMATION * average_row]
    basis = block_diag(np.eye(start), directions, np.eye(len(information) - end))
    return basis.T @ information @ basis, scores @ basis, directions.shape[1]


def _refer_to_f(terms: tuple[str, ...], statistic: float, df: int, denominator_df: float) -> SignificanceTest:
    whole_df = max(round(denominator_df), 1)
    p = special.fdtrc(df, whole_df, max(statistic, 0))
    return SignificanceTest(terms=terms, statistic=statistic, df=(df, whole_df), p=float(p))


def skip_test(terms: tuple[str, ...], reason: str) -> SignificanceTest:
    return SignificanceTest(terms=terms, note=f"Not tested: {reason}.")
