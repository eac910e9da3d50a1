"""The mathematics of `personal`, written to be plainly right: loops, dense inverses and numerical integration.

Nothing here calls the code that it checks.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

# Points at which a standard normal density is integrated, and their weights.
GRID = np.linspace(-10, 10, 801)
GRID_WEIGHTS = np.exp(-(GRID**2) / 2) / np.exp(-(GRID**2) / 2).sum()


def log_normal_density(value, mean, covariance):
    difference = np.atleast_1d(value - mean)
    covariance = np.atleast_2d(covariance)
    distance = difference @ np.linalg.inv(covariance) @ difference
    return -(distance + np.log(np.linalg.det(2 * np.pi * covariance))) / 2


class Moments(NamedTuple):
    mass: float
    mean: float
    variance: float


def integrate_tilted(cavity_mean, cavity_variance, label, noise):
    """Return the moments of a cavity times the true likelihood of an answer."""
    leans = cavity_mean + np.sqrt(cavity_variance) * GRID
    density = GRID_WEIGHTS * ndtr(label * leans / np.sqrt(noise))
    mass = density.sum()
    mean = density @ leans / mass
    return Moments(mass, mean, density @ (leans - mean) ** 2 / mass)


@dataclass
class Propagation:
    """Expectation propagation for one person under one component. Each site is a noisy observation of a lean."""

    prior_mean: np.ndarray
    prior_covariance: np.ndarray
    labels: np.ndarray
    noise: float
    site_means: np.ndarray
    site_variances: np.ndarray

    @classmethod
    def converge(cls, prior_mean, prior_covariance, labels, noise):
        """Update one site at a time, with no damping."""
        size = len(labels)
        propagation = cls(prior_mean, prior_covariance, labels, noise, np.zeros(size), np.full(size, 1e9))
        for _sweep, answer in product(range(12), range(size)):
            propagation.site_means[answer], propagation.site_variances[answer] = propagation.match_site(answer)
        return propagation

    @property
    def marginal_covariance(self):
        return self.prior_covariance + np.diag(self.site_variances)

    @property
    def marginal_precision(self):
        return np.linalg.inv(self.marginal_covariance)

    @property
    def alpha(self):
        return self.marginal_precision @ (self.site_means - self.prior_mean)

    def find_cavity(self, answer):
        """Return the mean and variance of one lean, by regression on all the other sites."""
        others = np.arange(len(self.labels)) != answer
        with_others = self.prior_covariance[answer, others]
        coefficients = np.linalg.solve(self.marginal_covariance[np.ix_(others, others)], with_others)
        mean = self.prior_mean[answer] + coefficients @ (self.site_means - self.prior_mean)[others]
        return mean, self.prior_covariance[answer, answer] - coefficients @ with_others

    def match_site(self, answer):
        """Return the mean and variance of the tilted Gaussian divided by the cavity."""
        cavity_mean, cavity_variance = self.find_cavity(answer)
        tilted = integrate_tilted(cavity_mean, cavity_variance, self.labels[answer], self.noise)
        variance = 1 / (1 / tilted.variance - 1 / cavity_variance)
        return variance * (tilted.mean / tilted.variance - cavity_mean / cavity_variance), variance

    @property
    def log_evidence(self):
        """Each site is scaled so that, with its cavity, it has the mass that the true likelihood has."""
        total = log_normal_density(self.site_means, self.prior_mean, self.marginal_covariance)
        for answer, label in enumerate(self.labels):
            cavity_mean, cavity_variance = self.find_cavity(answer)
            total += np.log(integrate_tilted(cavity_mean, cavity_variance, label, self.noise).mass)
            variance = cavity_variance + self.site_variances[answer]
            total -= log_normal_density(self.site_means[answer], cavity_mean, variance)
        return total


def compute_responsibilities(shares, propagations):
    joint = np.array(shares) * np.exp([propagation.log_evidence for propagation in propagations])
    return joint / joint.sum()


def build_design(scenarios, weight_positions, n_weights):
    design = np.zeros((len(scenarios), n_weights))
    for row, scenario in enumerate(scenarios):
        design[row, 0] = 1
        for factor, level in enumerate(scenario):
            if level >= 0:
                design[row, weight_positions[factor][level]] = 1
    return design


def find_shared_cells(scenarios, factors):
    """Return a matrix with a 1 for each pair of scenarios that have the same levels of these factors."""
    shared = np.zeros((len(scenarios), len(scenarios)))
    for row, column in product(range(len(scenarios)), repeat=2):
        shared[row, column] = all(scenarios[row][factor] == scenarios[column][factor] for factor in factors)
    return shared


# The E step.


@dataclass
class Person:
    """What is inferred about one person while learning."""

    design: np.ndarray
    cells: list[list[int]]  # For each term, the cell of each answer.
    shared_cells: list[np.ndarray]  # For each term.
    own_covariance: np.ndarray
    propagations: list[Propagation]  # For each component.
    responsibilities: np.ndarray

    @property
    def components(self):
        return zip(self.responsibilities, self.propagations, strict=True)

    @property
    def lean_gradient(self):
        return sum(responsibility * propagation.alpha for responsibility, propagation in self.components)

    @property
    def lean_curvature(self):
        return sum(responsibility * propagation.marginal_precision for responsibility, propagation in self.components)

    @property
    def alpha_products(self):
        total = 0
        for responsibility, propagation in self.components:
            total += responsibility * np.outer(propagation.alpha, propagation.alpha)
        return total

    def infer_weights(self, component, weight_covariance):
        """Return the posterior mean of w - mu_k and the covariance of w, by Bayesian linear regression on the sites."""
        propagation = self.propagations[component]
        error_precision = np.linalg.inv(self.own_covariance + np.diag(propagation.site_variances))
        covariance = np.linalg.inv(np.linalg.inv(weight_covariance) + self.design.T @ error_precision @ self.design)
        residuals = propagation.site_means - propagation.prior_mean
        return covariance @ self.design.T @ error_precision @ residuals, covariance


def infer_people(training, estimate, sites):
    """Take everyone out of the batches, in their order, and infer each without their padding."""
    distinct_scenarios = training.decisions.distinct[0]
    people = []
    for batch, batch_sites in zip(training.batches, sites, strict=True):
        for position, labels in enumerate(batch.labels):
            is_answer = labels != 0
            scenarios = distinct_scenarios[batch.scenarios[position, is_answer]]
            site_variances = 1 / batch_sites.precision[:, position, is_answer]
            site_means = batch_sites.precision_mean[:, position, is_answer] * site_variances
            people.append(_infer_person(training, estimate, scenarios, labels[is_answer], site_means, site_variances))
    return people


def _infer_person(training, estimate, scenarios, labels, site_means, site_variances):
    design = build_design(scenarios, training.weight_positions, len(estimate.unique_variances))
    cells = []
    shared_cells = []
    shared_lean = 0
    own_covariance = 0
    for term, effects, variance in zip(training.terms, estimate.shared_effects, estimate.own_variances, strict=True):
        cells.append([term.levels.tolist().index(levels) for levels in scenarios[:, term.factors].tolist()])
        shared_cells.append(find_shared_cells(scenarios, term.factors))
        shared_lean += effects[cells[-1]]
        own_covariance += variance * shared_cells[-1]
    covariance = design @ build_weight_covariance(estimate) @ design.T + own_covariance

    propagations = []
    for component, noise in enumerate(estimate.noise_variances):
        mean = design @ estimate.component_means[component] + shared_lean
        sites = (site_means[component], site_variances[component])
        propagations.append(Propagation(mean, covariance, labels, noise, *sites))
    responsibilities = compute_responsibilities(estimate.mixing_proportions, propagations)
    return Person(design, cells, shared_cells, own_covariance, propagations, responsibilities)


def build_weight_covariance(estimate):
    covariance = np.diag(estimate.unique_variances)
    for direction in estimate.loadings:
        covariance = covariance + np.outer(direction, direction)
    return covariance


def sum_products(people, term):
    """Return the observed and the expected products of a term."""
    observed = 0
    expected = 0
    for person in people:
        products = person.alpha_products
        curvature = person.lean_curvature
        for row, column in zip(*np.nonzero(person.shared_cells[term]), strict=True):
            expected += curvature[row, column]
            observed += curvature[row, column] if row == column else products[row, column]
    return observed, expected


# The M step. It works with posteriors over the weights, where the real one works with gradients.


def update_shared_effects(training, estimate, people):
    """Return each term's new effects and their variance."""
    curvatures = [person.lean_curvature for person in people]
    gradients = [person.lean_gradient for person in people]
    new_effects = []
    new_variances = []
    for term, effects in enumerate(estimate.shared_effects):
        # Row i of an indicator matrix has a 1 for the cell of answer i.
        indicators = [np.eye(len(effects))[person.cells[term]] for person in people]
        gradient = np.zeros(len(effects))
        curvature = np.zeros(len(effects))
        for person, indicator in enumerate(indicators):
            gradient += indicator.T @ gradients[person]
            curvature += indicator.T @ np.diag(curvatures[person])

        variance = estimate.shared_variances[term]
        step = np.zeros(len(effects))
        effective_cells = 0
        for cell in np.flatnonzero(training.terms[term].is_publishable):
            posterior_variance = 1 / (curvature[cell] + 1 / variance)
            step[cell] = np.clip(0.6 * posterior_variance * (gradient[cell] - effects[cell] / variance), -1, 1)
            effective_cells += 1 - posterior_variance / variance
        new_effects.append(effects + step)
        new_variances.append((np.sum(new_effects[-1] ** 2) + 0.001) / (effective_cells + 0.1))

        for person, indicator in enumerate(indicators):
            gradients[person] = gradients[person] - curvatures[person] @ indicator @ step
    return new_effects, new_variances


def update_mixture(estimate, people):
    """Return the new mixing proportions and component means."""
    counts = sum(person.responsibilities for person in people)
    proportions = (counts + 1) / (len(people) + len(counts))
    means = estimate.component_means.copy()
    for component, count in enumerate(counts):
        total_deviation = 0
        for person in people:
            deviation, _covariance = person.infer_weights(component, build_weight_covariance(estimate))
            total_deviation += person.responsibilities[component] * deviation
        means[component] += np.clip(0.6 * total_deviation / (count + 1), -1, 1)

    overall_mean = np.average(means, axis=0, weights=proportions)
    for component, count in enumerate(counts):
        means[component, 1:] = (count * means[component, 1:] + 3 * overall_mean[1:]) / (count + 3)
    return proportions, means


def compute_expected_covariance(estimate, people):
    total = 0
    for person in people:
        for component, responsibility in enumerate(person.responsibilities):
            deviation, covariance = person.infer_weights(component, build_weight_covariance(estimate))
            total += responsibility * (covariance + np.outer(deviation, deviation))
    return total / len(people)


# Prediction.


def look_up_shared_lean(population, scenario):
    total = 0
    for term in population.terms:
        cell = [scenario[factor] for factor in term.factors]
        if cell in term.cells:
            total += term.effects[term.cells.index(cell)]
    return total


def build_prior(population, scenarios):
    """Return each component's mean, and the covariance, of the leans at these scenarios."""
    design = build_design(scenarios, population.features, len(population.variances))
    shared_lean = np.array([look_up_shared_lean(population, scenario) for scenario in scenarios])
    means = [design @ component.mean + shared_lean for component in population.kinds]
    covariance = design @ np.diag(population.variances) @ design.T
    for direction in population.directions:
        covariance += np.outer(design @ direction, design @ direction)
    for term in population.terms:
        covariance += term.variance * find_shared_cells(scenarios, term.factors)
    return means, covariance


def predict(population, scenarios, answered, labels):
    """Return the probability of allowing each scenario, by Gaussian process regression on converged sites."""
    means, covariance = build_prior(population, [*answered, *scenarios])
    known = slice(len(answered))
    propagations = []
    probabilities = np.zeros((len(population.kinds), len(scenarios)))
    for component, mean in enumerate(means):
        noise = population.kinds[component].noise
        propagation = Propagation.converge(mean[known], covariance[known, known], labels, noise)
        propagations.append(propagation)
        for position in range(len(scenarios)):
            row = len(answered) + position
            with_answers = covariance[row, known]
            lean_mean = mean[row] + with_answers @ propagation.alpha
            lean_variance = covariance[row, row] - with_answers @ propagation.marginal_precision @ with_answers
            probabilities[component, position] = integrate_tilted(lean_mean, lean_variance, 1, noise).mass
    shares = [component.share for component in population.kinds]
    return compute_responsibilities(shares, propagations) @ probabilities


def simulate_people(population, scenarios, n_people):
    """Follow the generative story. Return whether each person allows each scenario: (n_people, n_scenarios)."""
    random = np.random.default_rng(0)
    shares = [component.share for component in population.kinds]
    components = random.choice(len(shares), n_people, p=shares)
    weights = np.array([component.mean for component in population.kinds])[components]
    deviations = random.normal(size=(n_people, len(population.directions))) @ population.directions
    deviations += random.normal(size=weights.shape) * np.sqrt(population.variances)
    root_spreads = np.sqrt(random.choice(population.spreads, n_people))
    weights += root_spreads[:, None] * deviations
    noise_deviations = np.sqrt([component.noise for component in population.kinds])[components]

    design = build_design(scenarios, population.features, len(population.variances))
    own_effects = {}
    allowed = []
    for scenario, design_row in zip(scenarios, design, strict=True):
        lean = weights @ design_row + look_up_shared_lean(population, scenario)
        for term in population.terms:
            cell = tuple((factor, scenario[factor]) for factor in term.factors)
            if cell not in own_effects:
                own_effects[cell] = root_spreads * random.normal(0, np.sqrt(term.variance), n_people)
            lean += own_effects[cell]
        allowed.append(lean + random.normal(0, noise_deviations) > 0)
    return np.column_stack(allowed)
