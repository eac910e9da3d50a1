"""Speed EM up with Nesterov's momentum.

EM creeps in the directions that people's answers say little about, with much the same short step in every round. So
the next round starts further along the last step. With theta_r the result of the M step in round r, it starts from

    theta_r + MOMENTUM (theta_r - theta_r-1)

Steps that keep their direction grow up to 1 / (1 - MOMENTUM) times as long, and a fixed point stays one.

Only the mixture and the covariance of the weights creep. The shared effects take Newton steps, and the own variances
would swing, so neither gets momentum.
"""

from dataclasses import replace

import numpy as np
from scipy.linalg import orthogonal_procrustes

from recommender.base.arrays import Floats
from recommender.personal.estimate import ParameterEstimate
from recommender.personal.m_step import MAX_VARIANCE

MOMENTUM = 0.7


def extrapolate(previous: ParameterEstimate, latest: ParameterEstimate) -> ParameterEstimate:
    """Go on from the latest result of the M step, in the direction in which it lies from the one before."""
    # D' D is the same for any rotation of D's rows, so the earlier ones are first turned to match the latest.
    rotation, _scale = orthogonal_procrustes(previous.loadings.T, latest.loadings.T)
    previous_loadings = rotation.T @ previous.loadings

    proportions = _extrapolate_positive(previous.mixing_proportions, latest.mixing_proportions)
    unique_variances = _extrapolate_positive(previous.unique_variances, latest.unique_variances)
    return replace(
        latest,
        mixing_proportions=proportions / proportions.sum(),
        component_means=_extrapolate_linearly(previous.component_means, latest.component_means),
        loadings=_extrapolate_linearly(previous_loadings, latest.loadings),
        unique_variances=np.minimum(unique_variances, MAX_VARIANCE),
    )


def _extrapolate_linearly(previous: Floats, latest: Floats) -> Floats:
    return latest + MOMENTUM * (latest - previous)


def _extrapolate_positive(previous: Floats, latest: Floats) -> Floats:
    """Extrapolate the logarithms, so that the result is positive too."""
    return np.exp(_extrapolate_linearly(np.log(previous), np.log(latest)))
