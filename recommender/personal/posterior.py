"""What one person's answers say about their leans at other scenarios.

Under each component k, expectation propagation gives a Gaussian over the lean at x. With its mean a_k(x), and with
its variance plus the noise called b_k(x),

    P(allow x) = sum_k r_k Phi(a_k(x) / sqrt(b_k(x)))

where the responsibility r_k is the posterior probability that the person belongs to the component.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from recommender.base.arrays import Floats
from recommender.models.interface import Answers
from recommender.models.probability import softmax
from recommender.personal.expectation_propagation import GaussianPosterior, run_until_converged
from recommender.personal.prior import EncodedScenarios, Prior

# The posterior costs the cube of the answers. From this many on, evenly spaced ones are used.
MAX_ANSWERS = 300


@dataclass(frozen=True)
class PredictedLeans:
    """A Gaussian over the lean plus noise at some scenarios, under each component."""

    means: Floats  # a_k(x): (n_components, n_scenarios)
    variances: Floats  # b_k(x): (n_components, n_scenarios)
    whitened_covariance: Floats  # W K(answered scenarios, x): (n_components, n_answers, n_scenarios)

    @cached_property
    def probabilities(self) -> Floats:
        """P(allow x | k): (n_components, n_scenarios)."""
        return np.asarray(ndtr(self.means / np.sqrt(self.variances)))

    @property
    def slopes(self) -> Floats:
        """The derivative of each probability by the mean, which is the Gaussian's density at 0."""
        return np.asarray(np.exp(-(self.means**2) / (2 * self.variances)) / np.sqrt(2 * np.pi * self.variances))


class AnswerMoments(NamedTuple):
    """Moments of answers that have not been given yet, each counted as 1 for allow and 0 for deny."""

    candidate_probabilities: Floats  # (n_candidates,)
    covariance_with_targets: Floats  # (n_candidates, n_targets)


@dataclass(frozen=True)
class PersonPosterior:
    """A mixture of Gaussian processes over one person's leans, given their answers."""

    prior: Prior
    answered: EncodedScenarios
    by_component: GaussianPosterior  # Its arrays have the leading axis (n_components,).
    responsibilities: Floats  # (n_components,)

    def predict_leans(self, scenarios: EncodedScenarios) -> PredictedLeans:
        with_answers = self.prior.compute_covariance(self.answered, scenarios)
        means = scenarios.prior_means + self.by_component.alpha @ with_answers
        whitened = self.by_component.whitening @ with_answers
        explained_variances = np.einsum("kas,kas->ks", whitened, whitened)
        variances = scenarios.prior_variances - explained_variances + self.prior.noise_variances
        return PredictedLeans(means, variances, whitened)

    def predict_probabilities(self, scenarios: EncodedScenarios) -> Floats:
        """Return P(allow x): (n_scenarios,)."""
        return np.asarray(self.responsibilities @ self.predict_leans(scenarios).probabilities)

    def predict_answer_moments(self, candidates: EncodedScenarios, targets: EncodedScenarios) -> AnswerMoments:
        """Return how the answer to each candidate question would vary with the answer about each target.

        By the law of total covariance, that is the mean covariance within a component plus the covariance of the
        components' probabilities. The first part is approximated, to first order in the covariance of the leans.
        """
        candidate_leans = self.predict_leans(candidates)
        target_leans = self.predict_leans(targets)
        responsibilities = self.responsibilities[:, None]

        # Step 1. Within a component, the answers' covariance is about that of the leans times both slopes.
        # That of the leans is the prior's, which all components share, less what the answers explain.
        candidate_slopes = responsibilities * candidate_leans.slopes
        target_slopes = target_leans.slopes
        from_prior = self.prior.compute_covariance(candidates, targets) * (candidate_slopes.T @ target_slopes)
        explained = np.tensordot(
            candidate_leans.whitened_covariance * candidate_slopes[:, None, :],
            target_leans.whitened_covariance * target_slopes[:, None, :],
            axes=([0, 1], [0, 1]),
        )
        within = from_prior - explained

        # Step 2. Between the components.
        probabilities = self.responsibilities @ candidate_leans.probabilities
        deviations = candidate_leans.probabilities - probabilities
        between = (responsibilities * deviations).T @ target_leans.probabilities

        return AnswerMoments(probabilities, within + between)


def infer_posterior(prior: Prior, answers: Answers) -> PersonPosterior:
    """Run expectation propagation under each component, and weigh the components by Bayes' rule."""
    stride = len(answers.allowed) // MAX_ANSWERS + 1
    answered = prior.encode(answers.codes[::stride])
    labels = np.where(answers.allowed[::stride], 1.0, -1.0)
    prior_covariance = prior.compute_covariance(answered, answered)
    by_component = run_until_converged(answered.prior_means, prior_covariance, labels, prior.noise_variances)
    responsibilities = softmax(np.log(prior.mixing_proportions) + by_component.log_evidence)
    return PersonPosterior(prior, answered, by_component, responsibilities)
