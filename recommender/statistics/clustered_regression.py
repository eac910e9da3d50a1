"""Regression whose tests allow for repeated answers by one person.

The test is the robust score test of generalised estimating equations (GEE), with independence as the working
correlation and a person as the cluster. statsmodels has it as `GEE.compare_score_test`, citing Guo and Pan, "Small
sample performance of the score test in GEE" (2002). Here the statistic is referred to F and not to chi-squared, and
the added columns may repeat each other or the model's.
"""

import warnings
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from scipy.linalg import orth
from statsmodels.stats.multitest import multipletests

from recommender.base.arrays import Floats, Ints
from recommender.statistics.estimates import SignificanceTest

MAX_COLUMNS = 300
# A test needs at least this many people beyond its degrees of freedom.
SPARE_PEOPLE = 10
# A model whose residuals are all below this separates the answers perfectly.
SEPARATION_RESIDUAL = 1e-4
# A combination of added columns with no more Fisher information than this is already in the model.
MIN_INFORMATION = 1e-3
SCORE_RANK_TOLERANCE = 1e-6
# These keep a logarithm and a quotient finite.
MIN_LIKELIHOOD = 1e-12
MIN_UNEXPLAINED = 1e-9


@dataclass(frozen=True)
class ClusteredRegression:
    """A logistic regression of yes-or-no outcomes, or a linear one of others. It is fitted when first needed."""

    outcome: Floats  # (n_rows,)
    design: Floats  # An intercept is added to it: (n_rows, n_columns)
    person: Ints  # (n_rows,)
    is_logistic: bool = field(default=True, kw_only=True)

    @cached_property
    def fitted_values(self) -> Floats:
        family = sm.families.Binomial() if self.is_logistic else sm.families.Gaussian()
        with warnings.catch_warnings(action="ignore"):  # Separation is looked for in `run_score_test`.
            fit = sm.GLM(self.outcome, self._basis, family).fit(maxiter=25, tol=1e-6)
            return np.asarray(fit.fittedvalues)

    @property
    def deviance(self) -> float:
        """Minus twice the log likelihood of a logistic regression."""
        likelihoods = 1 - np.abs(self.outcome - self.fitted_values)
        return float(-2 * np.log(np.maximum(likelihoods, MIN_LIKELIHOOD)).sum())

    def run_score_test(self, terms: tuple[str, ...], added: Floats) -> SignificanceTest:
        """Test whether adding columns (n_rows, n_added) would improve the model. `terms` names them in the result.

        The larger model is never fitted, so empty cells do no harm.
        """
        if added.shape[1] > MAX_COLUMNS:
            return _skip_test(terms, f"it has more than {MAX_COLUMNS} combinations of levels")
        if np.abs(self.outcome - self.fitted_values).max() < SEPARATION_RESIDUAL:
            return _skip_test(terms, "the rest of the model already separates the answers perfectly")

        scores = self._compute_scores(added)
        n_people, n_directions = scores.shape
        df = int(np.linalg.matrix_rank(scores, tol=SCORE_RANK_TOLERANCE)) if scores.size else 0
        if df == 0:
            return _skip_test(terms, "in this data it does not vary apart from the other terms")
        if n_people < df + SPARE_PEOPLE:
            return _skip_test(terms, f"that takes at least {n_directions + SPARE_PEOPLE} people")

        statistic = _compute_hotelling_f(scores, df)
        residual_df = n_people - df
        p = stats.f.sf(statistic, df, residual_df)
        return SignificanceTest(terms=terms, statistic=statistic, df=(df, residual_df), p=p)

    def _compute_scores(self, added: Floats) -> Floats:
        """Return each person's efficient score for the added columns A: (n_people, n_directions)."""
        # Step 1. The weights W are the variances of the outcomes under the model.
        weights = self._compute_outcome_variances()

        # Step 2. Keep what the model's columns X do not explain: A - X (X' W X)^-1 X' W A.
        weighted_basis = self._basis * weights[:, None]
        coefficients = np.linalg.lstsq(weighted_basis.T @ self._basis, weighted_basis.T @ added, rcond=1e-12)[0]
        unexplained = added - self._basis @ coefficients

        # Step 3. Find the combinations of those columns about which the data says anything.
        information = unexplained.T @ (unexplained * weights[:, None])
        eigenvalues, eigenvectors = np.linalg.eigh(information)
        directions = eigenvectors[:, eigenvalues > MIN_INFORMATION]

        # Step 4. A row's score is its columns times its residual. A person's is the sum over their rows.
        residuals = self.outcome - self.fitted_values
        row_scores = pd.DataFrame(unexplained * residuals[:, None])
        return np.asarray(row_scores.groupby(self.person).sum().to_numpy() @ directions)

    def _compute_outcome_variances(self) -> Floats:
        if self.is_logistic:
            return self.fitted_values * (1 - self.fitted_values)
        # A linear model's variance is the same in every row, and the test does not depend on its size.
        return np.ones(len(self.outcome))

    @cached_property
    def _basis(self) -> Floats:
        """Linearly independent columns that span the intercept and the design: (n_rows, rank)."""
        columns = np.column_stack([np.ones(len(self.outcome)), self.design])
        return np.asarray(columns @ orth(columns.T @ columns, rcond=1e-10))


def _compute_hotelling_f(scores: Floats, df: int) -> float:
    """Return the F statistic of Hotelling's test that the n rows of U, the scores, have a mean of zero.

    The score statistic Q = 1' U (U' U)^-1 U' 1 is the sum of the fitted values when ones are regressed on U. Then
    F = Q / (n - Q) * (n - df) / df, on df and n - df degrees of freedom.
    """
    n_people = len(scores)
    coefficients = np.linalg.lstsq(scores, np.ones(n_people), rcond=1e-8)[0]
    score_statistic = float((scores @ coefficients).sum())
    unexplained = max(n_people - score_statistic, MIN_UNEXPLAINED)
    return score_statistic / unexplained * (n_people - df) / df


def _skip_test(terms: tuple[str, ...], reason: str) -> SignificanceTest:
    return SignificanceTest(terms=terms, note=f"Not tested: {reason}.")


def build_dummies(codes: np.ndarray) -> Floats:
    """Return a 0/1 column for each value but the lowest. Of very many, only enough to show that they are too many."""
    values, positions = np.unique(codes, return_inverse=True)
    n_columns = min(len(values) - 1, MAX_COLUMNS + 1)
    return np.asarray(positions[:, None] == np.arange(1, n_columns + 1), dtype=float)


def adjust_by_holm(tests: list[SignificanceTest]) -> list[SignificanceTest]:
    """Add Holm's adjusted p to each test that was carried out. The others do not count towards the correction."""
    positions = [position for position, test in enumerate(tests) if test.p is not None]
    adjusted_tests = list(tests)
    if positions:
        p_values = [tests[position].p for position in positions]
        adjusted_p_values = multipletests(p_values, method="holm")[1]
        for position, adjusted in zip(positions, adjusted_p_values, strict=True):
            adjusted_tests[position] = tests[position].with_changes(adjusted=adjusted)
    return adjusted_tests
