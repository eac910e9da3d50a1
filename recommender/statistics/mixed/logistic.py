"""The cumulative-logit mixed model by Laplace's approximation. With two categories it is the logistic one.

An answer y is one of the categories 0 to k, and with the logistic function F,

    P(y > j) = F(c_j + x' beta + person's intercept + vignette's intercept),        c_0 > c_1 > ... > c_(k-1).

That is the model of `glmer` in lme4, and of `clmm` in ordinal, whose thresholds are -c. An inner category has

    P(y = j) = F(a) - F(b) = F(a) (1 - F(b)) (1 - exp(c_j - c_(j-1))),

where a and b are the linear predictors at the cuts j - 1 and j. So an answer counts as a success at the cut below it
and a failure at the cut above it, and the last term depends on nothing but the *gap* between those cuts. The fit is
therefore a logistic one of these stacked rows, with one more term for the gaps.

In the notation of random_intercepts.py, Laplace's approximation to minus the log likelihood is

    f = -log p(y | b) + |b|^2 / 2 + log det(H) / 2,

at the *mode* b, which minimises the first two terms. See Bates et al., "Fitting linear mixed-effects models using
lme4" (2015), for the scaling of b, and Kristensen et al., "TMB" (2016), for differentiating through the mode.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from recommender.base.arrays import Floats, Ints
from recommender.statistics.mixed.design import build_indicators, join_columns
from recommender.statistics.mixed.quasi_newton import invert_hessian, minimise
from recommender.statistics.mixed.random_intercepts import Groups, Intercepts, Precision
from recommender.statistics.mixed.working_model import Fit, WorkingModel

LOGISTIC_VARIANCE = math.pi**2 / 3
# The precision of a normal prior on each coefficient. It keeps that of a level which is always allowed finite, and is
# too weak to move any other.
RIDGE = 1e-4
START_PERSON_SD = 1.0
START_VIGNETTE_SD = 0.5
# The curvature in a standard deviation is guessed as if that were at least this far from zero.
MIN_GUESSED_SD = 0.1
MAX_MODE_STEPS = 200
MODE_TOLERANCE = 1e-7
# A model whose residuals are all below this separates the answers perfectly.
SEPARATION_RESIDUAL = 0.01


class Mode(NamedTuple):
    """The stacked rows at the most likely random intercepts."""

    predictors: Floats  # (n_rows,)
    chances: Floats  # Of a success: (n_rows,)
    weights: Floats  # (n_rows,)
    cell_weights: Floats  # (G, m)
    cell_residuals: Floats  # (G, m)
    precision: Precision


class LaplaceObjective:
    """The function f. Its parameters are the cuts c, then beta, then s_p and, if there are vignettes, s_v.

    It remembers its last evaluation, from whose mode the next one begins.
    """

    def __init__(self, categories: Ints, columns: sparse.csr_array, groups: Groups) -> None:
        self.n_cuts = int(categories.max())
        successes = np.flatnonzero(categories > 0)
        failures = np.flatnonzero(categories < self.n_cuts)
        self.table_rows = np.concatenate([successes, failures]).astype(np.int32)
        self.is_success = np.concatenate([np.ones(len(successes)), np.zeros(len(failures))])
        cuts = np.concatenate([categories[successes] - 1, categories[failures]])
        self.design = join_columns([build_indicators(cuts, self.n_cuts), columns[self.table_rows]])
        self.transposed_design = self.design.T
        self.n_columns: int = self.design.shape[1]
        self.groups = Groups(groups.person[self.table_rows], groups.vignette[self.table_rows])

        # The gaps are this matrix times the cuts: (k - 1, k).
        self.gap_matrix = -np.diff(np.eye(self.n_cuts), axis=0)
        # How often each person chose each inner category: (G, k - 1).
        self.inner_counts = Groups(groups.person, categories).sum_by_cell(np.ones(len(categories)))[:, 1:-1]
        self.inner_totals = self.inner_counts.sum(axis=0)

        self.intercepts = Intercepts(np.zeros(groups.n_people), np.zeros(groups.n_vignettes))
        self.mode: Mode
        self.residuals: Floats
        self.leverages: Floats

    def read_sds(self, parameters: Floats) -> tuple[float, float]:
        """Return s_p and s_v. They may be negative, since f is the same either way."""
        vignette_sd = parameters[-1] if self.groups.has_vignettes else 0
        return float(parameters[self.n_columns]), float(vignette_sd)

    def evaluate(self, parameters: Floats) -> tuple[float, Floats]:
        coefficients = parameters[: self.n_columns]
        gaps = self.gap_matrix @ coefficients[: self.n_cuts]
        if (gaps <= 0).any():
            return math.inf, np.zeros(len(parameters))
        person_sd, vignette_sd = self.read_sds(parameters)
        self.mode = self._find_mode(self.design @ coefficients, person_sd, vignette_sd)

        predictors = self.mode.predictors
        log_normalisers = np.maximum(predictors, 0) + np.log1p(np.exp(-np.abs(predictors)))
        value = log_normalisers.sum() - self.is_success @ predictors
        value -= self.inner_totals @ np.log(-np.expm1(-gaps))
        value += sum(intercepts @ intercepts for intercepts in self.intercepts) / 2
        value += self.mode.precision.compute_log_determinant() / 2
        value += RIDGE * (coefficients @ coefficients) / 2

        self.residuals, self.leverages, sd_gradient = self._differentiate(person_sd, vignette_sd)
        gradient = RIDGE * coefficients - self.transposed_design @ self.residuals
        gradient[: self.n_cuts] -= (self.inner_totals / np.expm1(gaps)) @ self.gap_matrix
        return float(value), np.concatenate([gradient, sd_gradient])[: len(parameters)]

    def _find_mode(self, fixed_part: Floats, person_sd: float, vignette_sd: float) -> Mode:
        """Move `self.intercepts` to the mode, by Newton's method."""
        for _step in range(MAX_MODE_STEPS):
            of_people, of_vignettes = self.intercepts
            random_part = person_sd * of_people[:, None] + vignette_sd * of_vignettes
            predictors = fixed_part + self.groups.spread_over_rows(random_part)
            chances = expit(predictors)
            weights = chances * (1 - chances)
            cell_weights = self.groups.sum_by_cell(weights)
            cell_residuals = self.groups.sum_by_cell(self.is_success - chances)
            precision = Precision(cell_weights, person_sd, vignette_sd)

            person_slopes = person_sd * cell_residuals.sum(axis=1) - of_people
            vignette_slopes = vignette_sd * cell_residuals.sum(axis=0) - of_vignettes
            step = precision.solve(Intercepts(person_slopes, vignette_slopes))
            reach = np.abs(person_sd * step.of_people).max() + np.abs(vignette_sd * step.of_vignettes).max()
            # A logistic likelihood's curvature changes by at most exp(reach), so a step of this length always gains.
            length = 1 if reach < 1 else math.log1p(reach) / reach
            self.intercepts = Intercepts(of_people + length * step.of_people, of_vignettes + length * step.of_vignettes)
            if reach < MODE_TOLERANCE:
                break
        return Mode(predictors, chances, weights, cell_weights, cell_residuals, precision)

    def _differentiate(self, person_sd: float, vignette_sd: float) -> tuple[Floats, Floats, Floats]:
        """Return minus f's slope in each row's fixed part, the variance of its random part, and f's slopes in s."""
        mode = self.mode
        # Step 1. The covariance of each row's random part a' b with its person's u and its vignette's w: (G, m).
        variances, covariances = mode.precision.invert()
        with_person = person_sd * variances.of_people[:, None] + vignette_sd * covariances
        with_vignette = vignette_sd * variances.of_vignettes + person_sd * covariances

        # Step 2. The slope of log det(H) / 2 in a row's predictor is t = a' H^-1 a W' / 2, where W' = W (1 - 2 F).
        leverages = self.groups.spread_over_rows(person_sd * with_person + vignette_sd * with_vignette)
        slopes = leverages * mode.weights * (0.5 - mode.chances)

        # Step 3. The mode moves too, by -H^-1 A' W for a unit of the fixed part. That needs q = H^-1 A' t.
        cell_slopes = self.groups.sum_by_cell(slopes)
        pulls = Intercepts(person_sd * cell_slopes.sum(axis=1), vignette_sd * cell_slopes.sum(axis=0))
        adjoint = mode.precision.solve(pulls)
        cell_adjoint = person_sd * adjoint.of_people[:, None] + vignette_sd * adjoint.of_vignettes
        residuals = self.is_success - mode.chances - slopes + mode.weights * self.groups.spread_over_rows(cell_adjoint)

        # Step 4. A standard deviation acts on H directly, on the mode's equation, and on the predictors.
        cell_totals = mode.cell_residuals - cell_slopes + mode.cell_weights * cell_adjoint
        person_slope = (mode.cell_weights * with_person).sum()
        person_slope += adjoint.of_people @ mode.cell_residuals.sum(axis=1)
        person_slope -= self.intercepts.of_people @ cell_totals.sum(axis=1)
        vignette_slope = (mode.cell_weights * with_vignette).sum()
        vignette_slope += adjoint.of_vignettes @ mode.cell_residuals.sum(axis=0)
        vignette_slope -= self.intercepts.of_vignettes @ cell_totals.sum(axis=0)
        return residuals, leverages, np.array([person_slope, vignette_slope])

    def guess_hessian(self, parameters: Floats) -> Floats:
        """Return the information of the working model, in which coefficients and standard deviations are unrelated."""
        person_sd, vignette_sd = self.read_sds(parameters)
        information, _scores = self.build_working_model(parameters).summarise()
        size = self.n_columns
        of_coefficients = information[:size, :size] + RIDGE * np.eye(size)
        if self.groups.has_vignettes:
            crossed = vignette_sd * information[:size, size:]
            of_vignettes = np.eye(self.groups.n_vignettes) + vignette_sd**2 * information[size:, size:]
            of_coefficients -= crossed @ np.linalg.solve(of_vignettes, crossed.T)

        hessian = np.zeros((len(parameters), len(parameters)))
        hessian[:size, :size] = of_coefficients
        hessian[size, size] = _guess_curvature(person_sd, self.mode.cell_weights.sum(axis=1))
        if self.groups.has_vignettes:
            hessian[-1, -1] = _guess_curvature(vignette_sd, self.mode.cell_weights.sum(axis=0))
        return hessian

    def build_working_model(self, parameters: Floats) -> WorkingModel:
        """Describe the model at the parameters that were evaluated last."""
        person_sd, vignette_sd = self.read_sds(parameters)
        # The first and second derivatives of log(1 - exp(-gap)), the latter negated.
        gap_slopes = 1 / np.expm1(self.gap_matrix @ parameters[: self.n_cuts])
        gap_curvatures = gap_slopes * (1 + gap_slopes)
        return WorkingModel(
            table_rows=self.table_rows,
            design=self.design,
            groups=self.groups,
            weights=_average_weights(self.mode.predictors, self.leverages),
            residuals=self.residuals,
            person_sd=abs(person_sd),
            # These are the means b - q that go with the residuals. The mode b lies nearer to zero.
            vignette_effects=vignette_sd**2 * self.groups.sum_by_cell(self.residuals).sum(axis=0),
            intercept_information=(self.gap_matrix.T * self.inner_totals * gap_curvatures) @ self.gap_matrix,
            intercept_scores=(self.inner_counts * gap_slopes) @ self.gap_matrix,
        )


def _average_weights(predictors: Floats, variances: Floats) -> Floats:
    """Average each row's weight over what its random part could be, by Gauss-Hermite quadrature with three points.

    The weight at the mode alone overstates what a row says (Louis, "Finding the observed information matrix", 1982).
    """
    reach = np.sqrt(3 * np.maximum(variances, 0))
    average = np.zeros(len(predictors))
    for share, offset in ((1 / 6, -reach), (2 / 3, 0), (1 / 6, reach)):
        chances = expit(predictors + offset)
        average += share * chances * (1 - chances)
    return average


def _guess_curvature(sd: float, group_weights: Floats) -> float:
    """Return the information about s, if each group gave one normal value with the variance s^2 + 1 / weight."""
    variance = max(abs(sd), MIN_GUESSED_SD) ** 2
    precisions = group_weights / (1 + variance * group_weights)
    return float(2 * variance * (precisions @ precisions)) + RIDGE


def fit_logistic(categories: Ints, columns: sparse.csr_array, groups: Groups) -> Fit:
    """Fit the model. Every category from 0 to the highest must occur, and no column may repeat the others."""
    objective = LaplaceObjective(categories, columns, groups)
    shares_above = 1 - np.cumsum(np.bincount(categories))[:-1] / len(categories)
    # A standard deviation that begins at zero stays there, since f has no slope in it.
    sds = [START_PERSON_SD if groups.has_repeats else 0]
    if groups.has_vignettes:
        sds.append(START_VIGNETTE_SD)
    start = np.concatenate([logit(shares_above), np.zeros(columns.shape[1]), sds])
    parameters, has_converged = minimise(objective, start)

    value, _gradient = objective.evaluate(parameters)
    size = objective.n_columns
    return Fit(
        coefficients=parameters[:size],
        vignette_sd=abs(objective.read_sds(parameters)[1]),
        residual_variance=LOGISTIC_VARIANCE,
        deviance=2 * value - RIDGE * float(parameters[:size] @ parameters[:size]),
        has_converged=has_converged,
        is_exact=bool(np.abs(objective.is_success - objective.mode.chances).max() < SEPARATION_RESIDUAL),
        working=objective.build_working_model(parameters),
        compute_covariance=lambda: invert_hessian(objective, parameters)[:size, :size],
    )
