import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from recommender.personal.expectation_propagation import DAMPING, Sites, run_until_converged, sweep, sweep_from_prior
from tests.recommender.personal.reference import Propagation, integrate_tilted

MEAN = np.array([0.3, -0.5, 1.0])
COVARIANCE = 0.8 + np.diag([0.2, 0.5, 0.1])
LABELS = np.array([1.0, -1, -1])
NOISE = np.array(0.5)


def converge(mean, covariance, labels, noise):
    """Go on well past the tolerance at which `run_until_converged` stops."""
    sites = Sites.uninformative(mean.shape)
    for _ in range(40):
        posterior, sites = sweep(mean, covariance, labels, noise, sites)
    return posterior


def test_the_evidence_is_near_the_exact_probability_of_the_answers():
    signed_covariance = np.outer(LABELS, LABELS) * COVARIANCE + NOISE * np.eye(3)
    exact = multivariate_normal(-LABELS * MEAN, signed_covariance).cdf([0, 0, 0])
    assert np.exp(converge(MEAN, COVARIANCE, LABELS, NOISE).log_evidence) == pytest.approx(exact, rel=0.02)


@pytest.mark.parametrize("label", [1.0, -1.0])
def test_one_answer_gives_the_exact_moments(label):
    exact = integrate_tilted(0.7, 2.0, label, NOISE)
    posterior = converge(np.array([0.7]), np.array([[2.0]]), np.array([label]), NOISE)
    assert np.exp(posterior.log_evidence) == pytest.approx(exact.mass)
    assert 0.7 + 2 * posterior.alpha[0] == pytest.approx(exact.mean)
    assert 2 - 2 * posterior.marginal_precision[0, 0] * 2 == pytest.approx(exact.variance)


def test_a_sweep_from_any_sites_agrees_with_the_reference():
    sites = Sites(precision=np.array([0.4, 1.5, 0.1]), precision_mean=np.array([0.9, -0.2, 0.3]))
    expected = Propagation(MEAN, COVARIANCE, LABELS, NOISE, sites.precision_mean / sites.precision, 1 / sites.precision)
    matched_means, matched_variances = np.array([expected.match_site(answer) for answer in range(3)]).T

    posterior, new_sites = sweep(MEAN, COVARIANCE, LABELS, NOISE, sites)

    assert_allclose(posterior.alpha, expected.alpha)
    assert_allclose(posterior.marginal_precision, expected.marginal_precision)
    assert_allclose(posterior.log_evidence, expected.log_evidence)
    assert_allclose(new_sites.precision, (1 - DAMPING) * sites.precision + DAMPING / matched_variances)
    matched_precision_mean = matched_means / matched_variances
    assert_allclose(new_sites.precision_mean, (1 - DAMPING) * sites.precision_mean + DAMPING * matched_precision_mean)


@pytest.mark.parametrize("rank", [2, 6], ids=["singular", "regular"])
@pytest.mark.parametrize("noise", [0.2, 3.0])
def test_parallel_sweeps_reach_the_fixed_point_of_sequential_ones(rank, noise):
    random = np.random.default_rng(rank)
    root = random.normal(0, 0.6, (6, rank))
    problem = (random.normal(0, 0.5, 6), root @ root.T, random.choice([-1.0, 1.0], 6), np.array(noise))
    expected = Propagation.converge(*problem)

    posterior = converge(*problem)

    assert_allclose(posterior.alpha, expected.alpha, atol=1e-6)
    assert_allclose(posterior.marginal_precision, expected.marginal_precision, atol=1e-6)
    assert_allclose(posterior.log_evidence, expected.log_evidence, atol=1e-6)
    assert_allclose(run_until_converged(*problem).alpha, expected.alpha, atol=0.02)


def test_padding_changes_nothing():
    plain = converge(MEAN[:2], COVARIANCE[:2, :2], LABELS[:2], NOISE)
    padded = converge(MEAN, COVARIANCE, np.array([1.0, -1, 0]), NOISE)
    assert_allclose(padded.alpha, [*plain.alpha, 0], atol=1e-5)
    assert_allclose(padded.log_evidence, plain.log_evidence, atol=1e-5)


def test_leading_axes_are_separate_problems():
    together = converge(np.array([MEAN, -MEAN]), COVARIANCE, LABELS, np.array([[0.5], [2.0]]))
    assert_allclose(together.alpha[0], converge(MEAN, COVARIANCE, LABELS, NOISE).alpha)
    assert_allclose(together.alpha[1], converge(-MEAN, COVARIANCE, LABELS, np.array(2.0)).alpha)


def test_an_answer_whose_probability_underflows_still_moves_the_lean():
    posterior = converge(np.array([-80.0]), np.array([[1.0]]), np.array([1.0]), np.array(1.0))
    # Lean plus noise is all but certain to be just above 0, and the two have equal variances to get there with.
    assert posterior.alpha[0] == pytest.approx(40, abs=0.1)
    assert posterior.log_evidence == pytest.approx(-(80**2) / 4, rel=0.01)


def test_the_first_sweep_needs_no_matrix():
    _posterior, expected = sweep(MEAN, COVARIANCE, LABELS, NOISE, Sites.uninformative(MEAN.shape))
    sites = sweep_from_prior(MEAN, np.diag(COVARIANCE), LABELS, NOISE)
    assert_allclose(sites.precision, expected.precision, atol=1e-5)
    assert_allclose(sites.precision_mean, expected.precision_mean, atol=1e-5)


@pytest.mark.parametrize("n_answers", [1, 7, 120])
def test_the_marginal_precision_is_the_plain_inverse_for_weak_and_strong_sites(n_answers):
    random = np.random.default_rng(n_answers)
    root = random.normal(size=(3, n_answers, 5))
    covariance = root @ root.swapaxes(1, 2)
    shape = (2, 3, n_answers)
    sites = Sites(precision=10 ** random.uniform(-6, 1, shape), precision_mean=np.zeros(shape))

    posterior, _new_sites = sweep(np.zeros(shape), covariance, np.ones(shape), NOISE, sites)

    expected = np.linalg.inv(covariance + np.eye(n_answers) / sites.precision[..., None])
    assert_allclose(posterior.marginal_precision, expected, atol=1e-9)
