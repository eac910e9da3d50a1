"""Direct, indirect and total effects in a path model, with standard errors by the delta method.

With B[i, j] the path from variable j to variable i, and Psi the covariances of what the paths leave unexplained:

    total effects       T = (I - B)^-1 - I      the sum over all routes of the product of their paths
    indirect effects    T - B
    covariances         C = (I - B)^-1 Psi (I - B)^-T
    standardised        E[i, j] sqrt(C[j, j] / C[i, i])     for E any of B, T and T - B

Each is a function f of the model's parameters. With their covariance V and the gradient g of f, its variance is
g' V g. The tests hold the results to lavaan's `standardizedSolution`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import stats

from recommender.base.arrays import Floats
from recommender.statistics.path_routes import Kind
from recommender.statistics.tested_estimates import EstimateWithTest

KINDS: tuple[Kind, ...] = ("direct", "indirect", "total")
# The step of the central differences. The parameters are of the order of 1, since the data is standardised.
STEP = 1e-5
NORMAL_QUANTILE = stats.norm.ppf(0.975)


@dataclass(frozen=True)
class PathEffects:
    """The standardised effects of a model's variables on each other, from which any contrast can be estimated."""

    variables: list[str]
    values: Floats  # (kinds, outcomes, causes)
    gradients: Floats  # (kinds, outcomes, causes, parameters)
    parameter_covariance: Floats  # (parameters, parameters)

    def estimate(
        self, terms: tuple[str, ...], kind: Kind, outcome: str, weight_of_cause: Mapping[str, float]
    ) -> EstimateWithTest:
        """Estimate a weighted sum of the causes' effects on the outcome, and test it by Wald's z."""
        weights = np.array([weight_of_cause.get(variable, 0) for variable in self.variables])
        row = (KINDS.index(kind), self.variables.index(outcome))
        value = weights @ self.values[row]
        gradient = weights @ self.gradients[row]
        standard_error = np.sqrt(gradient @ self.parameter_covariance @ gradient)
        margin = NORMAL_QUANTILE * standard_error
        return EstimateWithTest(
            terms=terms,
            value=value,
            standard_error=standard_error,
            interval=(value - margin, value + margin),
            p=2 * stats.norm.sf(abs(value) / standard_error),
        )


def differentiate_effects(
    variables: list[str],
    build_matrices: Callable[[Floats], tuple[Floats, Floats]],
    parameters: Floats,
    parameter_covariance: Floats,
) -> PathEffects:
    """Work out the effects and their gradients. `build_matrices` gives B and Psi for any values of the parameters."""
    gradients = []
    for step in STEP * np.eye(len(parameters)):
        above = _compute_effects(*build_matrices(parameters + step))
        below = _compute_effects(*build_matrices(parameters - step))
        gradients.append((above - below) / (2 * STEP))
    values = _compute_effects(*build_matrices(parameters))
    return PathEffects(variables, values, np.stack(gradients, axis=-1), parameter_covariance)


def _compute_effects(paths: Floats, residual_covariance: Floats) -> Floats:
    """Return the standardised effects, of shape (kinds, outcomes, causes)."""
    identity = np.eye(len(paths))
    inverse = np.linalg.inv(identity - paths)
    total = inverse - identity
    deviations = np.sqrt(np.diag(inverse @ residual_covariance @ inverse.T))
    effects = np.stack([paths, total - paths, total])
    return np.asarray(effects * deviations / deviations[:, np.newaxis], dtype=float)
