"""The linear mixed model by restricted maximum likelihood (REML), as `lmer` in lme4 fits it.

See Bates et al., "Fitting linear mixed-effects models using lme4" (2015), section 3.4. The coefficients and the
residual variance are profiled out, which leaves the variances of people and vignettes as *ratios* to the residual one.
With n rows, p coefficients and the penalised residual sum of squares r^2, the criterion to minimise is

    log det(H) + log det(X' V^-1 X) + (n - p) log(r^2).

Only sums of the rows enter, so an evaluation does not depend on n.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse
from scipy.linalg import solve_triangular

from recommender.base.arrays import Floats
from recommender.statistics.mixed.design import build_indicators, join_columns
from recommender.statistics.mixed.random_intercepts import Groups
from recommender.statistics.mixed.working_model import Fit, WorkingModel

# Of a standardised outcome. It keeps the logarithm finite where the model explains everything.
MIN_RESIDUAL_VARIANCE = 1e-8
EXACT_RESIDUAL_VARIANCE = 1e-5
# The search is over the logarithms of the ratios, within these bounds.
LOG_RATIO_BOUNDS = (-16, 14)
START_LOG_RATIO = -1.0
# A search has converged if no slope is steeper than this, for each row.
MAX_FINAL_SLOPE = 1e-4


class Solution(NamedTuple):
    """The penalised least squares solution for some ratios. Its columns are the vignettes' and then the design's."""

    criterion: float
    slopes: Floats  # Of the criterion, in the logarithms of the two ratios.
    estimates: Floats  # The vignettes' are standardised: (m + p,)
    inverse: Floats  # Of the penalised normal equations: (m + p, m + p)
    sum_of_squares: float


class RestrictedLikelihood:
    """The criterion for a standardised outcome."""

    def __init__(self, outcome: Floats, design: sparse.csr_array, groups: Groups) -> None:
        self.n_vignettes = groups.n_vignettes
        self.residual_df: int = max(design.shape[0] - design.shape[1], 1)
        vignettes = build_indicators(groups.vignette, groups.n_vignettes)
        columns = join_columns([vignettes, design, sparse.csr_array(outcome[:, None])])
        self.gram = (columns.T @ columns).toarray()
        self.person_sums = groups.sum_by_person(columns, np.ones(len(outcome)))
        self.person_counts = np.bincount(groups.person)

    def solve(self, person_ratio: float, vignette_ratio: float) -> Solution:
        # Step 1. Eliminate the people, scale the vignettes' columns, and add their prior.
        m = self.n_vignettes
        diagonal = 1 + person_ratio * self.person_counts
        scales = np.ones(len(self.gram))
        scales[:m] = math.sqrt(vignette_ratio)
        sums = self.person_sums * scales
        gram = self.gram * np.outer(scales, scales) - sums.T @ (sums * (person_ratio / diagonal)[:, None])
        gram[:m, :m] += np.eye(m)

        # Step 2. Solve the normal equations. The outcome is the last column.
        factor = np.linalg.cholesky(gram[:-1, :-1])
        inverse_factor = solve_triangular(factor, np.eye(len(factor)), lower=True, check_finite=False)
        inverse = inverse_factor.T @ inverse_factor
        estimates = inverse @ gram[:-1, -1]
        sum_of_squares = max(gram[-1, -1] - estimates @ gram[:-1, -1], 0) + MIN_RESIDUAL_VARIANCE * self.residual_df
        log_determinants = np.log(diagonal).sum() + 2 * np.log(factor.diagonal()).sum()
        criterion = log_determinants + self.residual_df * math.log(sum_of_squares)

        # Step 3. The slope for a set of standardised intercepts b is their number - tr(Var b) - |b|^2 / variance.
        precision = self.residual_df / sum_of_squares
        shrunk_sums = sums / diagonal[:, None]
        person_residuals = shrunk_sums[:, -1] - shrunk_sums[:, :-1] @ estimates
        person_slope = (self.person_counts / diagonal).sum()
        person_slope -= ((shrunk_sums[:, :-1] @ inverse) * shrunk_sums[:, :-1]).sum()
        person_slope -= precision * (person_residuals @ person_residuals)
        vignette_slope = m - np.trace(inverse[:m, :m]) - precision * (estimates[:m] @ estimates[:m])
        slopes = np.array([person_ratio * person_slope, vignette_slope])
        return Solution(criterion, slopes, estimates, inverse, sum_of_squares)


def fit_linear(outcome: Floats, columns: sparse.csr_array, groups: Groups) -> Fit:
    """Fit the model with an intercept. The outcome must vary, and no column may repeat the others."""
    n_rows = len(outcome)
    design = join_columns([build_indicators(np.zeros(n_rows, dtype=np.int32), 1), columns])
    unit = float(outcome.std())
    likelihood = RestrictedLikelihood((outcome - outcome.mean()) / unit, design, groups)
    person_ratio, vignette_ratio, has_converged = _find_ratios(likelihood, groups)
    solution = likelihood.solve(person_ratio, vignette_ratio)

    m = groups.n_vignettes
    coefficients = unit * solution.estimates[m:]
    coefficients[0] += outcome.mean()
    vignette_effects = unit * math.sqrt(vignette_ratio) * solution.estimates[:m]
    variance = unit**2 * solution.sum_of_squares / likelihood.residual_df
    residuals = outcome - design @ coefficients - vignette_effects[groups.vignette]
    shrinkage = person_ratio / (1 + person_ratio * likelihood.person_counts)
    residuals -= (shrinkage * np.bincount(groups.person, weights=residuals))[groups.person]
    working = WorkingModel(
        table_rows=np.arange(n_rows, dtype=np.int32),
        design=design,
        groups=groups,
        weights=np.full(n_rows, 1 / variance),
        residuals=residuals / variance,
        person_sd=math.sqrt(person_ratio * variance),
        vignette_effects=vignette_effects,
        intercept_information=np.zeros((1, 1)),
        intercept_scores=np.zeros((groups.n_people, 1)),
    )
    return Fit(
        coefficients=coefficients,
        vignette_sd=math.sqrt(vignette_ratio * variance),
        residual_variance=variance,
        deviance=None,
        has_converged=has_converged,
        is_exact=variance < EXACT_RESIDUAL_VARIANCE * unit**2,
        working=working,
        compute_covariance=lambda: variance * solution.inverse[m:, m:],
    )


def _find_ratios(likelihood: RestrictedLikelihood, groups: Groups) -> tuple[float, float, bool]:
    """Return the best ratios for people and for vignettes, and whether the search converged."""
    n_ratios = 2 if groups.has_vignettes else 1

    def read_ratios(log_ratios: Floats) -> tuple[float, float]:
        person_ratio = math.exp(log_ratios[0]) if groups.has_repeats else 0
        vignette_ratio = math.exp(log_ratios[1]) if groups.has_vignettes else 0
        return person_ratio, vignette_ratio

    def evaluate(log_ratios: Floats) -> tuple[float, Floats]:
        solution = likelihood.solve(*read_ratios(log_ratios))
        # The optimiser's first step is as long as the slope. Scaled so, it cannot leap to the flat ground near zero.
        return solution.criterion / groups.n_people, solution.slopes[:n_ratios] / groups.n_people

    result = optimize.minimize(
        evaluate,
        np.full(n_ratios, START_LOG_RATIO),
        jac=True,
        method="L-BFGS-B",
        bounds=[LOG_RATIO_BOUNDS] * n_ratios,
        options={"ftol": 1e-13, "gtol": 1e-3 / groups.n_people},
    )
    is_flat = np.abs(result.jac).max() * groups.n_people < MAX_FINAL_SLOPE * len(groups.person)
    return *read_ratios(result.x), bool(result.success or is_flat)
