"""The E step: what everyone's answers say about the parameters, given the present estimate.

For each person p and component k, expectation propagation gives alpha_pk, R_pk and the evidence p(y_p | k). As in any
mixture model, the *responsibility* of the component for the person is

    r_pk = pi_k p(y_p | k) / sum_j pi_j p(y_p | j)

The gradients of log p(y_p | k) are alpha_pk for the prior mean m, and (alpha_pk alpha_pk' - R_pk) / 2 for the prior
covariance K (`infEP.m` in the GPML toolbox). The statistics are these gradients, weighted by the responsibilities,
carried over to each parameter by the chain rule, and summed. Below, Z_p is the person's design matrix.
"""

from dataclasses import dataclass

import numpy as np

from recommender.base.arrays import Floats
from recommender.models.probability import softmax
from recommender.personal.batches import Batch
from recommender.personal.estimate import ParameterEstimate
from recommender.personal.expectation_propagation import GaussianPosterior, Sites, sweep, sweep_from_prior
from recommender.personal.training_data import TrainingData

# Sites get one sweep a round, so they move further than when predicting, to keep up with the parameters.
DAMPING = 0.8


@dataclass(frozen=True)
class SufficientStatistics:
    """All that the M step learns from the answers."""

    # N_k = sum_p r_pk: (n_components,)
    component_counts: Floats
    # g_k = sum_p r_pk Z_p' alpha_pk, the gradient for mu_k: (n_components, n_weights)
    mean_gradients: Floats
    # G = sum_pk r_pk Z_p' (alpha_pk alpha_pk' - R_pk) Z_p, twice the gradient for Sigma: (n_weights, n_weights)
    covariance_gradient: Floats
    # Sums of r_pk alpha_pki alpha_pkj, and of r_pk R_pkij, over pairs of answers in one cell of a term: (n_terms,)
    # The second is what the model expects the first to be.
    observed_products: Floats
    expected_products: Floats
    # These two are not summed over people, since the M step has to follow how one term's change affects the next.
    # sum_k r_pk alpha_pk, the gradient for the prior mean of each answer: for each batch, (n_people, n_answers)
    lean_gradients: list[Floats]
    # sum_k r_pk R_pk, which stands for minus its Hessian: for each batch, (n_people, n_answers, n_answers)
    lean_curvatures: list[Floats]


def build_first_sites(training: TrainingData, estimate: ParameterEstimate) -> list[Sites]:
    """Return the sites that each batch starts from: (n_components, n_people, n_answers)."""
    prior_means = _compute_prior_means(training, estimate)
    from_weights = np.vecdot(training.design @ estimate.weight_covariance, training.design)
    prior_variances = from_weights + estimate.own_variances.sum()
    noise_variances = estimate.noise_variances[:, None, None]
    sites = []
    for batch in training.batches:
        prior_mean = prior_means[:, batch.scenarios]
        prior_variance = prior_variances[batch.scenarios]
        sites.append(sweep_from_prior(prior_mean, prior_variance, batch.labels, noise_variances, DAMPING))
    return sites


def run_e_step(
    training: TrainingData, estimate: ParameterEstimate, sites: list[Sites]
) -> tuple[SufficientStatistics, list[Sites]]:
    """Return the statistics, and each batch's sites after one more sweep of expectation propagation.

    One sweep is enough, since the estimate changes little in a round and the next round goes on from these sites.
    """
    prior_means = _compute_prior_means(training, estimate)
    design_times_covariance = training.design @ estimate.weight_covariance
    noise_variances = estimate.noise_variances[:, None, None]

    statistics_by_batch = []
    new_sites = []
    for batch, batch_sites in zip(training.batches, sites, strict=True):
        # Step 1. The prior of each person's leans. Only its mean depends on the component.
        design = training.design[batch.scenarios]
        from_weights = design_times_covariance[batch.scenarios] @ design.swapaxes(1, 2)
        from_own_effects = (batch.patterns @ estimate.own_variances).take(batch.pattern_of_pair)
        prior_covariance = from_weights + from_own_effects
        prior_mean = prior_means[:, batch.scenarios]

        # Step 2. The posterior, for every component and person.
        posterior, swept_sites = sweep(
            prior_mean, prior_covariance, batch.labels, noise_variances, batch_sites, DAMPING
        )
        new_sites.append(swept_sites)

        # Step 3. The responsibilities, by Bayes' rule: (n_components, n_people).
        log_joint = np.log(estimate.mixing_proportions) + posterior.log_evidence.T
        responsibilities = softmax(log_joint).T

        # Step 4. The sums.
        statistics_by_batch.append(_summarise_batch(batch, design, posterior, responsibilities))
    return _combine(statistics_by_batch), new_sites


def _compute_prior_means(training: TrainingData, estimate: ParameterEstimate) -> Floats:
    """Return m_k(x) for every scenario in the data: (n_components, n_scenarios)."""
    shared_lean = np.zeros(len(training.design))
    for term, effects in zip(training.terms, estimate.shared_effects, strict=True):
        shared_lean += effects.take(term.cell_of_scenario)
    return np.asarray(shared_lean + estimate.component_means @ training.design.T)


def _summarise_batch(
    batch: Batch, design: Floats, posterior: GaussianPosterior, responsibilities: Floats
) -> SufficientStatistics:
    """Return the statistics of one batch, whose `design` is (n_people, n_answers, n_weights)."""
    weighted_alpha = responsibilities[..., None] * posterior.alpha
    alpha_products = _average_outer_products(posterior.alpha[:, :, None, :], responsibilities)
    curvature = _average_outer_products(posterior.whitening, responsibilities)

    # With everyone's answers stacked, a single matrix product also sums over people.
    stacked_design = design.reshape(-1, design.shape[-1])
    stacked_alpha = weighted_alpha.reshape(len(responsibilities), -1)
    stacked_excess = ((alpha_products - curvature) @ design).reshape(stacked_design.shape)

    # In a single answer an own effect cannot be told from noise. So an answer paired with itself counts as just
    # what was expected, and only pairs of different answers move a term's variance.
    is_same_answer = np.eye(batch.labels.shape[1], dtype=bool)
    observed_products = np.where(is_same_answer, curvature, alpha_products)

    return SufficientStatistics(
        component_counts=responsibilities.sum(axis=1),
        mean_gradients=stacked_alpha @ stacked_design,
        covariance_gradient=stacked_design.T @ stacked_excess,
        observed_products=_sum_within_cells(batch, observed_products),
        expected_products=_sum_within_cells(batch, curvature),
        lean_gradients=[weighted_alpha.sum(axis=0)],
        lean_curvatures=[curvature],
    )


def _average_outer_products(rows: Floats, responsibilities: Floats) -> Floats:
    """Return sum_k r_pk X_pk' X_pk for each person, where X is (n_components, n_people, n_rows, n_answers)."""
    root_responsibilities = np.sqrt(responsibilities.T)[:, :, None, None]
    scaled = np.multiply(rows.swapaxes(0, 1), root_responsibilities, order="C")
    # With the components' rows stacked, a single matrix product also sums over them.
    stacked = scaled.reshape(len(scaled), -1, rows.shape[-1])
    return np.asarray(stacked.swapaxes(1, 2) @ stacked)


def _sum_within_cells(batch: Batch, pair_values: Floats) -> Floats:
    """For each term, sum the values (n_people, n_answers, n_answers) of the pairs that share one of its cells."""
    by_pattern = np.bincount(batch.pattern_of_pair.ravel(), weights=pair_values.ravel(), minlength=len(batch.patterns))
    return np.asarray(by_pattern @ batch.patterns)


def _combine(parts: list[SufficientStatistics]) -> SufficientStatistics:
    lean_gradients = []
    lean_curvatures = []
    for part in parts:
        lean_gradients += part.lean_gradients
        lean_curvatures += part.lean_curvatures
    return SufficientStatistics(
        component_counts=np.sum([part.component_counts for part in parts], axis=0),
        mean_gradients=np.sum([part.mean_gradients for part in parts], axis=0),
        covariance_gradient=np.sum([part.covariance_gradient for part in parts], axis=0),
        observed_products=np.sum([part.observed_products for part in parts], axis=0),
        expected_products=np.sum([part.expected_products for part in parts], axis=0),
        lean_gradients=lean_gradients,
        lean_curvatures=lean_curvatures,
    )
