"""A fitted mixed model, as the weighted linear model that agrees with it near its estimates.

This is the *working model* of Breslow and Clayton, "Approximate inference in generalized linear mixed models" (1993).
Tests and cautious intervals are worked out in it, so they are the same for every family.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommender.base.arrays import Floats, Ints
from recommender.statistics.mixed.design import build_indicators, join_columns
from recommender.statistics.mixed.random_intercepts import Groups, compute_information


@dataclass(frozen=True)
class WorkingModel:
    """Its rows are those of the table, except that the cumulative-logit model has up to two for each."""

    table_rows: Ints  # The row of the table that each comes from: (n_rows,)
    design: sparse.csr_array  # The k intercepts come first: (n_rows, n_columns)
    groups: Groups
    weights: Floats  # The curvature of the log likelihood in each row's linear predictor: (n_rows,)
    residuals: Floats  # Its slope there, with the people's intercepts integrated out: (n_rows,)
    person_sd: float
    vignette_effects: Floats  # (m,)
    # What the rows do not say about the intercepts. It is zero except in the cumulative-logit model.
    intercept_information: Floats  # (k, k)
    intercept_scores: Floats  # (G, k)

    def summarise(self, added: sparse.csr_array | None = None) -> tuple[Floats, Floats]:
        """Return the information matrix and each person's score, for the design, the added columns and the vignettes.

        With n of those columns in all, the shapes are (n, n) and (G, n). `added` has the rows of the table.
        """
        parts = [self.design]
        if added is not None:
            parts.append(added[self.table_rows])
        if self.groups.has_vignettes:
            parts.append(build_indicators(self.groups.vignette, self.groups.n_vignettes))
        columns = join_columns(parts)

        information = compute_information(columns, self.weights, self.groups, self.person_sd)
        scores = self.groups.sum_by_person(columns, self.residuals)
        n_intercepts = len(self.intercept_information)
        information[:n_intercepts, :n_intercepts] += self.intercept_information
        scores[:, :n_intercepts] += self.intercept_scores
        return information, scores


@dataclass(frozen=True)
class Fit:
    """What fitting any family yields."""

    coefficients: Floats  # The intercepts, and then one for each column: (n_columns,)
    vignette_sd: float
    residual_variance: float
    deviance: float | None  # Minus twice the log likelihood. REML has none that could be compared between models.
    has_converged: bool
    is_exact: bool  # Whether the model leaves nothing unexplained.
    working: WorkingModel
    # Only intervals need the coefficients' covariance, and it takes longer than the fit.
    compute_covariance: Callable[[], Floats]

    @property
    def n_intercepts(self) -> int:
        return len(self.working.intercept_information)

    @property
    def variances(self) -> Floats:
        """Those of people, of vignettes and of the rest."""
        return np.array([self.working.person_sd**2, self.vignette_sd**2, self.residual_variance])
