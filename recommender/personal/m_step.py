"""The M step: better parameters from the sufficient statistics.

It moves each group of parameters towards a higher likelihood, and does not maximise: the steps are damped, bounded
and shrunk. The mixture's updates are those of EM for a Gaussian mixture with one tied covariance, with each person's
unseen weights replaced by their posterior. Under component k,

    E[w_p]   = mu_k + Sigma Z_p' alpha_pk
    Cov[w_p] = Sigma - Sigma Z_p' R_pk Z_p Sigma

Sources, all as implemented in scikit-learn: `GaussianMixture` for the mixture; `FactorAnalysis` for the low-rank
covariance, after Barber's "Bayesian Reasoning and Machine Learning", algorithm 21.1; and `BayesianRidge` for the
variance of the shared effects, after MacKay's "Bayesian Interpolation" (1992). The damping, the shrinkage and the
ratio for the own variances are this model's own.
"""

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.personal.e_step import SufficientStatistics
from recommender.personal.estimate import ParameterEstimate
from recommender.personal.expectation_propagation import matvec
from recommender.personal.training_data import TrainingData

# Shared effects and component means explain the same residuals, so each takes only this part of its step.
STEP_SIZE = 0.6
# No effect or mean takes a longer step than this.
MAX_STEP = 1
# No own variance grows or shrinks by more than this factor in a round.
MAX_VARIANCE_RATIO = 2
# People who never contradict themselves would drive every variance up without end.
MAX_VARIANCE = 10.0
MIN_UNIQUE_VARIANCE = 1e-3
MIN_EXPECTED_PRODUCTS = 1e-9
MAX_DIRECTIONS = 8
# Directions, and the differences between components, shrink as if so many more people had shown none.
PRIOR_PEOPLE = 20
PRIOR_PEOPLE_PER_COMPONENT = 3
# A weak prior on the variance of a term's shared effects, which keeps it defined for a term without any.
PRIOR_SUM_OF_SQUARES = 1e-3
PRIOR_CELLS = 0.1


def run_m_step(
    training: TrainingData, estimate: ParameterEstimate, statistics: SufficientStatistics
) -> ParameterEstimate:
    """Return the next estimate. Every update starts from the given one, and no argument is changed."""
    # Step 1. The effects that everyone shares, beta, and their variances s.
    shared_effects, shared_variances = update_shared_effects(training, estimate, statistics)

    # Step 2. The variances v of people's own effects.
    own_variances = update_own_variances(estimate, statistics)

    # Step 3. The mixture: pi, with add-one smoothing so that no component dies out, and mu.
    smoothed_counts = statistics.component_counts + 1
    mixing_proportions = smoothed_counts / smoothed_counts.sum()
    component_means = shrink_component_means(
        update_component_means(estimate, statistics),
        mixing_proportions,
        statistics.component_counts,
        training.is_level_weight,
    )

    # Step 4. The covariance of the weights: first in full, then as D and psi.
    full_covariance = _cap_variances(compute_expected_covariance(estimate, statistics))
    loadings = fit_loadings(full_covariance, estimate.unique_variances, len(training.decisions.participants))
    unique_variances = fit_unique_variances(full_covariance, loadings, training.weight_groups)

    return ParameterEstimate(
        mixing_proportions=mixing_proportions,
        component_means=component_means,
        noise_variances=estimate.noise_variances,
        loadings=loadings,
        unique_variances=unique_variances,
        shared_effects=shared_effects,
        shared_variances=shared_variances,
        own_variances=own_variances,
    )


def update_shared_effects(
    training: TrainingData, estimate: ParameterEstimate, statistics: SufficientStatistics
) -> tuple[list[Floats], Floats]:
    """Return each term's new effects, and their variances. The terms take turns, as in coordinate ascent.

    With g_c the gradient and h_c the curvature's diagonal, each summed over the answers in cell c, a Newton step on
    the log posterior is (g_c - beta_c / s) / (h_c + 1 / s).
    """
    lean_gradients = statistics.lean_gradients
    curvature_diagonals = [np.diagonal(curvature, axis1=1, axis2=2) for curvature in statistics.lean_curvatures]
    curvature_of_answer = _flatten(curvature_diagonals)
    scenario_of_answer = _flatten([batch.scenarios for batch in training.batches])
    new_effects = []
    new_variances = []
    for term, effects, variance in zip(training.terms, estimate.shared_effects, estimate.shared_variances, strict=True):
        cell_of_answer = term.cell_of_scenario.take(scenario_of_answer)
        gradient = _sum_by_cell(_flatten(lean_gradients), cell_of_answer, term.is_publishable)
        curvature = _sum_by_cell(curvature_of_answer, cell_of_answer, term.is_publishable)

        prior_precision = 1 / variance
        step = STEP_SIZE * (gradient - prior_precision * effects) / (curvature + prior_precision)
        step = np.clip(step, -MAX_STEP, MAX_STEP)
        moved_effects = effects + step
        new_effects.append(moved_effects)
        new_variances.append(_estimate_shared_variance(moved_effects, curvature, prior_precision))

        # Terms overlap, so the next one may explain only what this step has left.
        step_of_scenario = step.take(term.cell_of_scenario)
        lean_steps = [step_of_scenario.take(batch.scenarios) for batch in training.batches]
        lean_gradients = _predict_gradients(lean_gradients, statistics.lean_curvatures, lean_steps)
    return new_effects, np.array(new_variances)


def _flatten(values_by_batch: list[np.ndarray]) -> np.ndarray:
    """Put the batches' arrays (n_people, n_answers) one after another, as one row."""
    return np.concatenate(values_by_batch, axis=None)


def _sum_by_cell(values: Floats, cells: Ints, is_publishable: Flags) -> Floats:
    """Sum a value of each answer within each cell. A cell that may not be published gets 0, and so learns nothing."""
    sums = np.bincount(cells, weights=values, minlength=len(is_publishable))
    return np.where(is_publishable, sums, 0)


def _estimate_shared_variance(effects: Floats, curvature: Floats, prior_precision: float) -> float:
    """Apply MacKay's update: s = sum_c beta_c^2 / gamma, where gamma counts the effects that the data determine."""
    effective_cells = (curvature / (curvature + prior_precision)).sum()
    variance = (effects @ effects + PRIOR_SUM_OF_SQUARES) / (effective_cells + PRIOR_CELLS)
    return float(min(variance, MAX_VARIANCE))


def _predict_gradients(gradients: list[Floats], curvatures: list[Floats], lean_steps: list[Floats]) -> list[Floats]:
    """Return each batch's gradients after the prior means have moved by some steps, to first order."""
    batches = zip(gradients, curvatures, lean_steps, strict=True)
    return [gradient - matvec(curvature, step) for gradient, curvature, step in batches]


def update_own_variances(estimate: ParameterEstimate, statistics: SufficientStatistics) -> Floats:
    """Raise a term's variance if answers in one of its cells go together more than expected, and otherwise lower it."""
    ratios = statistics.observed_products / np.maximum(statistics.expected_products, MIN_EXPECTED_PRODUCTS)
    ratios = np.clip(ratios, 1 / MAX_VARIANCE_RATIO, MAX_VARIANCE_RATIO)
    return np.minimum(estimate.own_variances * ratios, MAX_VARIANCE)


def update_component_means(estimate: ParameterEstimate, statistics: SufficientStatistics) -> Floats:
    """Move each mean towards the average of its people's expected weights, which is mu_k + Sigma g_k / N_k."""
    smoothed_counts = statistics.component_counts[:, None] + 1
    step = STEP_SIZE * statistics.mean_gradients @ estimate.weight_covariance / smoothed_counts
    return np.asarray(estimate.component_means + np.clip(step, -MAX_STEP, MAX_STEP))


def shrink_component_means(means: Floats, mixing_proportions: Floats, counts: Floats, is_level_weight: Flags) -> Floats:
    """Pull each component's level weights towards everyone's mean, the more so the fewer people it has."""
    overall_mean = mixing_proportions @ means
    differences = np.where(is_level_weight, means - overall_mean, 0)
    shrinkage = differences * PRIOR_PEOPLE_PER_COMPONENT / (counts[:, None] + PRIOR_PEOPLE_PER_COMPONENT)
    return np.asarray(means - shrinkage)


def compute_expected_covariance(estimate: ParameterEstimate, statistics: SufficientStatistics) -> Floats:
    """Return the mean over the N people of E[(w - mu_k)(w - mu_k)'], which is Sigma + Sigma G Sigma / N."""
    covariance = estimate.weight_covariance
    n_people = statistics.component_counts.sum()
    return np.asarray(covariance + covariance @ statistics.covariance_gradient @ covariance / n_people)


def _cap_variances(covariance: Floats) -> Floats:
    """Scale down any weight whose variance is above the limit. The correlations stay as they are."""
    scales = np.sqrt(MAX_VARIANCE / np.maximum(np.diagonal(covariance), MAX_VARIANCE))
    return np.asarray(covariance * np.outer(scales, scales))


def fit_loadings(covariance: Floats, unique_variances: Floats, n_people: int) -> Floats:
    """Return D, by one iteration of factor analysis with psi held: (n_directions, n_weights).

    Whitened by psi, the covariance is the identity plus the directions. So each leading eigenvector u, with its
    eigenvalue l, gives the row sqrt(l - 1) sqrt(psi) u.
    """
    unique_deviations = np.sqrt(unique_variances)
    whitened = covariance / np.outer(unique_deviations, unique_deviations)
    eigenvalues, eigenvectors = np.linalg.eigh(whitened)  # In ascending order.
    excess_variances = np.maximum(eigenvalues[-MAX_DIRECTIONS:] - 1, 0)
    shrunk_variances = excess_variances * n_people / (n_people + PRIOR_PEOPLE)
    directions = unique_deviations[:, None] * eigenvectors[:, -MAX_DIRECTIONS:]
    return np.asarray((directions * np.sqrt(shrunk_variances)).T)


def fit_unique_variances(covariance: Floats, loadings: Floats, weight_groups: Ints) -> Floats:
    """Return psi: the variance that the loadings leave unexplained, averaged within each group of weights."""
    explained = (loadings**2).sum(axis=0)
    unexplained = np.maximum(np.diagonal(covariance) - explained, MIN_UNIQUE_VARIANCE)
    group_sums = np.bincount(weight_groups, weights=unexplained)
    group_sizes = np.bincount(weight_groups)
    return np.asarray(group_sums[weight_groups] / group_sizes[weight_groups])
