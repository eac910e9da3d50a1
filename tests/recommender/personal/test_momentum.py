from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from recommender.base.progress import ignore_progress
from recommender.models.interface import Answers
from recommender.personal import expectation_maximisation, momentum
from recommender.personal.momentum import MOMENTUM, extrapolate
from recommender.personal.prediction import PersonalModel
from tests.samples import as_data, planted_rows


def test_a_fixed_point_stays_one_however_its_loadings_are_turned(estimate):
    swapped_and_flipped = np.array([[0, 1], [-1, 0]]) @ estimate.loadings
    ahead = extrapolate(replace(estimate, loadings=swapped_and_flipped), estimate)
    assert_allclose(ahead.weight_covariance, estimate.weight_covariance)
    assert_allclose(ahead.component_means, estimate.component_means)
    assert_allclose(ahead.mixing_proportions, estimate.mixing_proportions)


def test_a_step_goes_on_in_its_direction(estimate):
    latest = replace(estimate, component_means=estimate.component_means + 1, loadings=2 * estimate.loadings)
    ahead = extrapolate(estimate, latest)
    assert_allclose(ahead.component_means, latest.component_means + MOMENTUM)
    assert_allclose(ahead.loadings, (2 + MOMENTUM) * estimate.loadings)


@pytest.mark.parametrize("ratio", [1e-3, 1e3])
def test_variances_and_proportions_stay_valid_after_a_long_step(estimate, ratio):
    latest = replace(
        estimate,
        unique_variances=ratio * estimate.unique_variances,
        mixing_proportions=np.array([0.97, 0.01, 0.01, 0.01]),
    )
    ahead = extrapolate(estimate, latest)
    assert ((ahead.unique_variances > 0) & (ahead.unique_variances <= 10)).all()
    assert (ahead.mixing_proportions > 0).all()
    assert ahead.mixing_proportions.sum() == pytest.approx(1)


def measure_log_loss_of_new_people(monkeypatch, n_rounds):
    monkeypatch.setattr(expectation_maximisation, "MAX_ROUNDS", n_rounds)
    data = as_data(planted_rows(people=120, each=12, noise=0.1))
    population = expectation_maximisation.learn_population(data.select_rows(data.person < 80), 0, ignore_progress)
    model = PersonalModel.from_population(population)
    losses = []
    for rows in data.rows_by_person()[80:]:
        scored = rows[1::2]
        probabilities = model.compute_probabilities(data.codes[scored], Answers.from_rows(data, rows[::2]))
        losses.append(-np.log(np.where(data.allowed[scored], probabilities, 1 - probabilities)))
    return np.mean(losses)


def test_a_third_of_the_rounds_predicts_as_well_as_plain_em(monkeypatch):
    with_momentum = measure_log_loss_of_new_people(monkeypatch, n_rounds=12)
    monkeypatch.setattr(momentum, "MOMENTUM", 0)
    assert with_momentum < measure_log_loss_of_new_people(monkeypatch, n_rounds=12)
    assert with_momentum < measure_log_loss_of_new_people(monkeypatch, n_rounds=36) + 0.005
