"""BFGS that begins with a good guess at the Hessian, and the Hessian itself by finite differences.

The method is Algorithm 6.1 of Nocedal and Wright, "Numerical Optimization", with a backtracking line search. SciPy's
version cannot renew its guess, which it needs where a level is always allowed and its coefficient drifts off.
"""

from typing import Protocol

import numpy as np

from recommender.base.arrays import Floats

MAX_ITERATIONS = 200
ITERATIONS_FOR_EACH_GUESS = 6
MAX_HALVINGS = 25
SUFFICIENT_DECREASE = 1e-4
MAX_STEP = 3.0
# The search ends when the squared distance to the minimum, in standard errors, is below this.
TOLERANCE = 1e-6
# In standard errors.
DIFFERENCE_STEP = 1e-3


class Objective(Protocol):
    def evaluate(self, parameters: Floats) -> tuple[float, Floats]:
        """Return the value and the gradient. The value is infinite where the parameters are impossible."""

    def guess_hessian(self, parameters: Floats) -> Floats:
        """Return a positive definite matrix near the Hessian, at the parameters that were evaluated last."""


def minimise(objective: Objective, start: Floats) -> tuple[Floats, bool]:
    """Return the best parameters that were found, and whether they are a minimum."""
    parameters = start
    value, gradient = objective.evaluate(parameters)
    for iteration in range(MAX_ITERATIONS):
        if iteration % ITERATIONS_FOR_EACH_GUESS == 0:
            inverse_hessian = np.asarray(np.linalg.inv(objective.guess_hessian(parameters)), dtype=float)
        step = -inverse_hessian @ gradient
        if -step @ gradient < TOLERANCE:
            return parameters, True

        step *= min(1, MAX_STEP / np.abs(step).max())
        for _halving in range(MAX_HALVINGS):
            new_value, new_gradient = objective.evaluate(parameters + step)
            if new_value <= value + SUFFICIENT_DECREASE * (step @ gradient):
                break
            step /= 2
        else:
            return parameters, False

        inverse_hessian = _update_inverse_hessian(inverse_hessian, step, new_gradient - gradient)
        parameters = parameters + step
        value = new_value
        gradient = new_gradient
    return parameters, False


def _update_inverse_hessian(inverse_hessian: Floats, step: Floats, gradient_change: Floats) -> Floats:
    """Apply equation 6.17, unless the step met no upward curvature."""
    curvature = step @ gradient_change
    if curvature <= 0:
        return inverse_hessian
    projection = np.eye(len(step)) - np.outer(step, gradient_change) / curvature
    return np.asarray(projection @ inverse_hessian @ projection.T + np.outer(step, step) / curvature)


def invert_hessian(objective: Objective, minimum: Floats) -> Floats:
    """Return the inverse of the Hessian at a minimum, or that of the guess if the Hessian is not positive definite."""
    _value, gradient = objective.evaluate(minimum)
    # Along each column of `directions` the curvature is about 1, so one step size suits them all.
    directions = np.linalg.inv(np.linalg.cholesky(objective.guess_hessian(minimum))).T
    changes = []
    for direction in directions.T:
        _value, moved_gradient = objective.evaluate(minimum + DIFFERENCE_STEP * direction)
        changes.append((moved_gradient - gradient) / DIFFERENCE_STEP)
    hessian = np.array(changes) @ directions
    hessian = (hessian + hessian.T) / 2
    if np.linalg.eigvalsh(hessian).min() <= 0:
        return np.asarray(directions @ directions.T)
    return np.asarray(directions @ np.linalg.inv(hessian) @ directions.T)
