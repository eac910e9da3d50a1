"""What few vignettes do to a test: their variance by REML, and Satterthwaite's degrees of freedom.

Maximum likelihood underestimates the variance tau of a dozen vignettes, and a z test takes that estimate as certain.
Together these make a test too eager. The remedies are those of lmerTest (Kuznetsova et al., 2017), applied to the
working model.

Once the fixed effects are eliminated, the vignettes have an information matrix with the eigenvalues l_j, and scores t_j
along its eigenvectors. These are independent, with the variances l_j (1 + tau l_j). So

    -2 log restricted likelihood = sum_j log(1 + tau l_j) - tau t_j^2 / (1 + tau l_j),
    Var(tau) = 2 / sum_j (l_j / (1 + tau l_j))^2.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import optimize
from scipy.linalg import eigh

from recommender.base.arrays import Floats

# An eigenvalue below this share of the vignettes' mean information is a direction that the fixed effects explain.
EXPLAINED_SHARE = 1e-5
GRID_POINTS = 60
GRID_SPAN = 1e-8


class VignetteVariance(NamedTuple):
    estimate: float
    sampling_variance: float


def estimate_vignette_variance(information: Floats, scores: Floats, n_fixed: int) -> VignetteVariance | None:
    """Estimate tau, or return None if the fixed effects leave no difference between vignettes to estimate it from.

    The information (n, n) and the scores (n,) are for the fixed effects and then the vignettes, at effects of zero.
    """
    of_vignettes = information[n_fixed:, n_fixed:]
    crossed = information[:n_fixed, n_fixed:]
    regression = np.linalg.solve(information[:n_fixed, :n_fixed], crossed)
    eigenvalues, eigenvectors = np.linalg.eigh(of_vignettes - crossed.T @ regression)
    is_left = eigenvalues > EXPLAINED_SHARE * of_vignettes.diagonal().mean()
    if not is_left.any():
        return None
    eigenvalues = eigenvalues[is_left]
    squared_scores = ((scores[n_fixed:] - scores[:n_fixed] @ regression) @ eigenvectors[:, is_left]) ** 2

    def compute_criterion(tau: float) -> float:
        return float((np.log1p(tau * eigenvalues) - tau * squared_scores / (1 + tau * eigenvalues)).sum())

    # No term of the sum falls beyond `largest`. The sum can have several minima, so a grid comes first.
    largest = max((squared_scores / eigenvalues**2).max(), GRID_SPAN)
    grid = np.concatenate([[0], np.geomspace(GRID_SPAN * largest, largest, GRID_POINTS)])
    best = int(np.argmin([compute_criterion(tau) for tau in grid]))
    if best == 0:
        return VignetteVariance(0, 0)
    bounds = (grid[best - 1], grid[min(best + 1, GRID_POINTS)])
    tau = optimize.minimize_scalar(compute_criterion, bounds=bounds, options={"xatol": 1e-5 * grid[best]}).x
    precisions = eigenvalues / (1 + tau * eigenvalues)
    return VignetteVariance(float(tau), float(2 / (precisions @ precisions)))


def compute_satterthwaite_df(covariance: Floats, from_vignettes: Floats, variance: VignetteVariance) -> float:
    """Return the denominator's degrees of freedom for q estimates. Both matrices are (q, q).

    `from_vignettes` is the part of the covariance that is due to vignettes, which is tau times its slope in tau.
    One estimate of which that is the share s has df = 2 tau^2 / (s^2 Var(tau)). Several are combined by matching the
    mean of F, as Fai and Cornelius (1996) do.
    """
    if variance.estimate == 0:
        return math.inf
    shares = eigh(from_vignettes, covariance, eigvals_only=True)
    inverse_dfs = shares**2 * variance.sampling_variance / (2 * variance.estimate**2)
    if inverse_dfs.max() >= 1 / 2:
        # F has no mean here.
        return float(1 / inverse_dfs.max())
    mean_f = float(np.mean(1 / (1 - 2 * inverse_dfs)))
    return 2 * mean_f / (mean_f - 1) if mean_f > 1 else math.inf
