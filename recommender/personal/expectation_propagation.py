"""Expectation propagation (EP): a Gaussian approximation to the posterior over a person's leans.

The leans f at the n answered scenarios have the prior N(m, K). An answer y_i, 1 or -1, has the probit likelihood
Phi(y_i f_i / sqrt(noise)). EP replaces each likelihood by a *site*: a Gaussian pseudo-observation of f_i with
precision tau_i and mean nu_i / tau_i. Given the sites, everything is Gaussian process regression. A *sweep* improves
each site, so that the posterior of f_i has the mean and variance that it would have with the true likelihood in
that site's place.

The sites' updates are those of `infEP.m` in the GPML toolbox (Rasmussen and Nickisch), and the damped parallel update
is that of GPy's `expectation_propagation.py`. Both take their notation from Rasmussen and Williams, "Gaussian Processes
for Machine Learning" (2006), and so does this module.

In the shapes, "..." stands for leading axes that broadcast, so that one call serves many components and people.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.special import log_ndtr

from recommender.base.arrays import Flags, Floats

# All sites are updated at once, which overshoots unless each moves only this part of the way.
DAMPING = 0.6
# A site this weak says next to nothing, and can still be divided by.
MIN_SITE_PRECISION = 1e-6
MAX_SWEEPS = 25
# EP has converged when a sweep changes no nu_i by this much.
TOLERANCE = 0.01


@dataclass(frozen=True)
class Sites:
    """The natural parameters of the Gaussians that stand in for the answers."""

    precision: Floats  # tau: (..., n)
    precision_mean: Floats  # nu, the precision times the mean: (..., n)

    @classmethod
    def uninformative(cls, shape: tuple[int, ...]) -> "Sites":
        """Return sites that leave the prior as it is, for EP to start from."""
        return cls(precision=np.full(shape, MIN_SITE_PRECISION), precision_mean=np.zeros(shape))

    def move_towards(self, target: "Sites", share: float) -> "Sites":
        """Return the sites that lie this share of the way from these to the target."""
        return Sites(
            precision=self.precision + share * (target.precision - self.precision),
            precision_mean=self.precision_mean + share * (target.precision_mean - self.precision_mean),
        )


class ProbitNormaliser(NamedTuple):
    """log Z_i, the log probability of an answer under its cavity, with its derivatives by the cavity's mean."""

    log_z: Floats
    first_derivative: Floats
    second_derivative: Floats


@dataclass(frozen=True)
class GaussianPosterior:
    """The posterior that some sites give, in the form that predicting and learning need.

    The sites' means have the covariance K + diag(1 / tau). Its inverse is R = W' W, where W is the inverse of its
    lower Cholesky factor. Any lean whose prior covariance with the answered leans is the vector k has

        posterior mean     = prior mean + k . alpha
        posterior variance = prior variance - k R k = prior variance - |W k|^2

    With the sites held, alpha is also the gradient of the log evidence with respect to m, and -R is its Hessian.
    """

    alpha: Floats  # R (nu / tau - m): (..., n)
    whitening: Floats  # W: (..., n, n)
    whitened_residual: Floats  # W (nu / tau - m): (..., n)
    precision_diagonal: Floats  # R_ii: (..., n)
    log_z: Floats  # (..., n)
    is_answer: Flags  # This is false for padding: (..., n)

    @property
    def marginal_precision(self) -> Floats:
        """R: (..., n, n)."""
        return self.whitening.swapaxes(-1, -2) @ self.whitening

    @property
    def log_evidence(self) -> Floats:
        """EP's estimate of log p(y), the log marginal likelihood: (...).

        It is log N(nu / tau | m, R^-1) + sum_i (log Z_i - log N(nu_i / tau_i | cavity_mean_i, 1 / R_ii)), in which
        every log 2 pi cancels.
        """
        whitening_diagonal = np.diagonal(self.whitening, axis1=-2, axis2=-1)
        log_scale = np.log(whitening_diagonal**2 / self.precision_diagonal)
        cavity_misfit = self.alpha**2 / self.precision_diagonal
        answer_terms = self.log_z + (log_scale + cavity_misfit - self.whitened_residual**2) / 2
        return np.asarray(np.where(self.is_answer, answer_terms, 0).sum(axis=-1))


def run_until_converged(
    prior_mean: Floats, prior_covariance: Floats, labels: Floats, noise_variance: Floats
) -> GaussianPosterior:
    """Sweep until the sites settle, or `MAX_SWEEPS` times. The arguments are as for `sweep`, with one K: (n, n)."""
    sites = sweep_from_prior(prior_mean, np.diagonal(prior_covariance), labels, noise_variance)
    for _ in range(MAX_SWEEPS):
        posterior, new_sites = sweep(prior_mean, prior_covariance, labels, noise_variance, sites)
        largest_change = np.abs(new_sites.precision_mean - sites.precision_mean).max(initial=0)
        if largest_change < TOLERANCE:
            break
        sites = new_sites
    return posterior


def sweep_from_prior(
    prior_mean: Floats, prior_variance: Floats, labels: Floats, noise_variance: Floats, damping: float = DAMPING
) -> Sites:
    """Return what `sweep` makes of uninformative sites. Each cavity is then the prior, so this inverts no matrix.

    prior_variance is the diagonal of K: (..., n).
    """
    normaliser = _compute_probit_normaliser(prior_mean, prior_variance, labels, noise_variance)
    matched = _match_moments(prior_mean, prior_variance, normaliser)
    return Sites.uninformative(prior_mean.shape).move_towards(matched, damping)


def sweep(
    prior_mean: Floats,
    prior_covariance: Floats,
    labels: Floats,
    noise_variance: Floats,
    sites: Sites,
    damping: float = DAMPING,
) -> tuple[GaussianPosterior, Sites]:
    """Return the posterior that the given sites imply, and better sites.

    prior_mean:        m, (..., n)
    prior_covariance:  K, (..., n, n)
    labels:            y, (..., n): 1 for allow, -1 for deny, and 0 for padding, which is ignored
    noise_variance:    (..., 1)
    damping:           the share of the way that each site moves
    """
    site_variance = 1 / sites.precision
    site_mean = sites.precision_mean * site_variance

    # Step 1. Regress on the sites.
    whitening = _invert_cholesky_factors(prior_covariance, site_variance)
    whitened_residual = matvec(whitening, site_mean - prior_mean)
    alpha = matvec(whitening.swapaxes(-1, -2), whitened_residual)
    precision_diagonal = np.einsum("...ij,...ij->...j", whitening, whitening)

    # Step 2. The cavity is the posterior of f_i without its own site. The other sites predict that site's mean with
    # the variance 1 / R_ii and the error alpha_i / R_ii, as in leave-one-out cross-validation.
    cavity_variance = np.maximum(1 / precision_diagonal - site_variance, 0)
    cavity_mean = site_mean - alpha / precision_diagonal

    # Step 3. Find the sites that match the moments of the cavity times the true likelihood.
    normaliser = _compute_probit_normaliser(cavity_mean, cavity_variance, labels, noise_variance)
    matched = _match_moments(cavity_mean, cavity_variance, normaliser)

    # Step 4. Move part of the way to them.
    new_sites = sites.move_towards(matched, damping)

    is_answer = labels != 0
    posterior = GaussianPosterior(alpha, whitening, whitened_residual, precision_diagonal, normaliser.log_z, is_answer)
    return posterior, new_sites


def _invert_cholesky_factors(prior_covariance: Floats, site_variance: Floats) -> Floats:
    """Return W, the inverse of the lower Cholesky factor of K + diag(1 / tau): (..., n, n).

    The sites' variances make that sum positive definite even where K is singular.
    """
    n_answers = site_variance.shape[-1]
    matrices = np.empty((*site_variance.shape, n_answers))
    if n_answers == 0:
        return matrices
    matrices[...] = prior_covariance
    diagonals = np.einsum("...ii->...i", matrices)  # This is a view.
    diagonals += site_variance

    # NumPy has no triangular inverse, and its general one takes three times as long as these two calls.
    # LAPACK stores by columns, so it works in place on the transpose, whose upper triangle is the lower one here.
    for transposed in matrices.reshape(-1, n_answers, n_answers).swapaxes(1, 2):
        lapack.dpotrf(transposed, overwrite_a=True)
        lapack.dtrtri(transposed, overwrite_c=True)
    return matrices


def _compute_probit_normaliser(
    cavity_mean: Floats, cavity_variance: Floats, labels: Floats, noise_variance: Floats
) -> ProbitNormaliser:
    """Integrate each answer's likelihood over its cavity. All arrays are (..., n).

    With s^2 = noise + cavity variance, z = y cavity_mean / s and r = phi(z) / Phi(z):

        Z = Phi(z),    (log Z)' = y r / s,    (log Z)'' = -r (z + r) / s^2
    """
    total_variance = noise_variance + cavity_variance
    total_deviation = np.sqrt(total_variance)
    z = labels * cavity_mean / total_deviation
    log_z = log_ndtr(z)
    # Dividing by way of logarithms keeps r finite for a very surprising answer, where Phi(z) underflows.
    inverse_mills_ratio = np.exp(-z * z / 2 - log_z) / np.sqrt(2 * np.pi)
    inverse_mills_ratio = np.where(labels != 0, inverse_mills_ratio, 0)
    return ProbitNormaliser(
        log_z=log_z,
        first_derivative=labels * inverse_mills_ratio / total_deviation,
        second_derivative=-inverse_mills_ratio * (z + inverse_mills_ratio) / total_variance,
    )


def _match_moments(cavity_mean: Floats, cavity_variance: Floats, normaliser: ProbitNormaliser) -> Sites:
    """Return the sites whose product with the cavity has the mean and variance of cavity times likelihood.

    tau = -(log Z)'' / (1 + (log Z)'' cavity_variance)
    nu  = tau cavity_mean + (log Z)' (1 + tau cavity_variance)
    """
    site_precision = -normaliser.second_derivative / (1 + normaliser.second_derivative * cavity_variance)
    site_precision = np.maximum(site_precision, MIN_SITE_PRECISION)
    precision_ratio = 1 + site_precision * cavity_variance
    site_precision_mean = site_precision * cavity_mean + normaliser.first_derivative * precision_ratio
    return Sites(site_precision, site_precision_mean)


def matvec(matrices: Floats, vectors: Floats) -> Floats:
    """Multiply each matrix (..., m, n) by its vector (..., n), which gives (..., m)."""
    return np.asarray((matrices @ vectors[..., None])[..., 0])
