from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from recommender.base.arrays import UNSEEN
from recommender.models.interface import Answers
from recommender.personal import expectation_propagation, posterior
from recommender.personal.parameters import MixtureComponent, Population, Term
from recommender.personal.prediction import PersonalModel
from tests.recommender.personal import reference

SCENARIOS = [list(scenario) for scenario in product(range(3), range(2))]
TIMES_ASKED = np.array([5, 1, 2, 2, 1, 9])
POPULATION = Population(
    factors=[("who", ["doctor", "family", "shop"]), ("time", ["day", "night"])],
    features=[[1, 2, 0], [3, 4]],  # The shop has no weight.
    terms=[
        Term(factors=[0], cells=[[2], [0]], effects=[-0.6, 0.5], variance=0),
        Term(factors=[1], cells=[], effects=[], variance=0),
        Term(factors=[0, 1], cells=[[1, 1], [0, 1]], effects=[-0.4, 0.2], variance=0.3),
    ],
    kinds=[
        MixtureComponent(share=0.3, mean=[-0.8, 0.4, 0, 0.1, -0.3], noise=0.5),
        MixtureComponent(share=0.7, mean=[0.6, 0, 0.2, -0.1, 0], noise=2.0),
    ],
    directions=[[0.3, -0.5, 0.4, 0, 0.2]],
    variances=[0.4, 0.2, 0.2, 0.1, 0.1],
    typical=SCENARIOS,
    weights=TIMES_ASKED.tolist(),
)
MODEL = PersonalModel.from_population(POPULATION)
CODES = np.array(SCENARIOS, dtype=np.int32)
# One scenario is answered twice, in opposite ways.
ANSWERS = Answers(codes=CODES[[0, 3, 3, 5]], allowed=np.array([True, False, True, False]))
NOTHING_SAID = Answers(codes=CODES[:0], allowed=np.empty(0, dtype=bool))
LABELS = np.array([1, -1, 1, -1])


@pytest.fixture(scope="module")
def simulated():
    """Of 200,000 simulated people, those who gave ANSWERS: their answers to every scenario, asked twice more."""
    allowed = reference.simulate_people(POPULATION, [*ANSWERS.codes.tolist(), *SCENARIOS, *SCENARIOS], 200_000)
    given, first, second = np.split(allowed, [4, 10], axis=1)
    gave_the_answers = (given == ANSWERS.allowed).all(axis=1)
    return first[gave_the_answers], second[gave_the_answers]


def test_the_prior_agrees_with_the_reference_even_for_unseen_levels():
    scenarios = [*SCENARIOS, [UNSEEN, 1], [0, UNSEEN]]
    means, covariance = reference.build_prior(POPULATION, scenarios)
    encoded = MODEL.prior.encode(np.array(scenarios, dtype=np.int32))
    assert_allclose(encoded.prior_means, means)
    assert_allclose(encoded.prior_variances, np.diag(covariance))
    assert_allclose(MODEL.prior.compute_covariance(encoded, encoded), covariance)


def test_without_answers_the_probabilities_are_those_of_the_whole_population():
    table = pd.DataFrame(product(["doctor", "family", "shop"], ["day", "night"]), columns=["who", "time"])
    allowed = reference.simulate_people(POPULATION, SCENARIOS, 100_000)
    assert_allclose(MODEL.probabilities(table), allowed.mean(axis=0), atol=0.005)


def test_probabilities_agree_with_the_reference(monkeypatch):
    expected = reference.predict(POPULATION, SCENARIOS, ANSWERS.codes.tolist(), LABELS)
    assert_allclose(MODEL.compute_probabilities(CODES, ANSWERS), expected, atol=0.005)
    monkeypatch.setattr(expectation_propagation, "TOLERANCE", 0)
    assert_allclose(MODEL.compute_probabilities(CODES, ANSWERS), expected, atol=1e-7)


def test_probabilities_are_those_of_simulated_people_who_gave_the_same_answers(simulated):
    first, _second = simulated
    assert_allclose(MODEL.compute_probabilities(CODES, ANSWERS), first.mean(axis=0), atol=0.015)


def test_people_of_different_spreads_are_predicted_as_simulated_ones_answer():
    population = POPULATION.model_copy(update={"spreads": [0.2, 5.0]})
    allowed = reference.simulate_people(population, [*ANSWERS.codes.tolist(), *SCENARIOS], 200_000)
    given, later = np.split(allowed, [4], axis=1)
    expected = later[(given == ANSWERS.allowed).all(axis=1)].mean(axis=0)
    model = PersonalModel.from_population(population)
    assert_allclose(model.compute_probabilities(CODES, ANSWERS), expected, atol=0.015)
    assert np.abs(MODEL.compute_probabilities(CODES, ANSWERS) - expected).max() > 0.02


def test_the_refusal_share_is_that_of_simulated_people():
    allowed = reference.simulate_people(POPULATION, SCENARIOS, 100_000)
    expected = 1 - np.average(allowed.mean(axis=0), weights=TIMES_ASKED)
    assert MODEL.refusal_share == pytest.approx(expected, abs=0.005)


def test_among_people_who_seldom_refuse_it_takes_more_certainty_to_allow():
    open_people = MixtureComponent(share=1, mean=[1.6, 0, 0, 0, 0], noise=1)
    model = PersonalModel.from_population(POPULATION.model_copy(update={"kinds": [open_people]}))
    probabilities = model.compute_probabilities(CODES, NOTHING_SAID)
    likely = probabilities > MODEL.choose_doubt("usual").high
    assert set(model.compute_advice(CODES, NOTHING_SAID)[likely]) == {"allow", "ask"}


def test_answers_covary_as_those_of_simulated_people_do(simulated):
    first, second = simulated
    expected = np.cov(first.T, second.T)[:6, 6:]
    encoded = MODEL.prior.encode(CODES)
    moments = posterior.infer_posterior(MODEL.prior, ANSWERS).predict_answer_moments(encoded, encoded)
    assert_allclose(moments.covariance_with_targets, expected, atol=0.008)


def test_usefulness_is_near_the_fall_in_squared_error_from_really_asking():
    now = MODEL.compute_probabilities(CODES, ANSWERS)
    falls = np.zeros(len(CODES))
    for candidate, allowed in product(range(len(CODES)), [True, False]):
        with_answer = Answers(np.vstack([ANSWERS.codes, CODES[candidate]]), np.append(ANSWERS.allowed, allowed))
        squared_changes = (MODEL.compute_probabilities(CODES, with_answer) - now) ** 2
        probability = now[candidate] if allowed else 1 - now[candidate]
        falls[candidate] += probability * np.average(squared_changes, weights=TIMES_ASKED)
    # Usefulness is a first-order approximation.
    assert_allclose(MODEL.score_questions(CODES, ANSWERS), falls, rtol=0.15)


def test_a_gain_is_the_accuracy_of_allowing_less_that_of_denying():
    probabilities = MODEL.compute_probabilities(CODES, ANSWERS)
    shares = TIMES_ASKED / TIMES_ASKED.sum()
    assert_allclose(MODEL.compute_typical_gains(ANSWERS), shares * probabilities - shares * (1 - probabilities))


def test_of_very_many_answers_evenly_spaced_ones_are_used(monkeypatch):
    every_other = MODEL.compute_probabilities(CODES, Answers(ANSWERS.codes[::2], ANSWERS.allowed[::2]))
    monkeypatch.setattr(posterior, "MAX_ANSWERS", 3)
    assert_allclose(MODEL.compute_probabilities(CODES, ANSWERS), every_other)


def test_the_prior_agrees_with_the_reference_for_many_terms():
    random = np.random.default_rng(0)
    scenarios = random.integers(UNSEEN, 2, size=(30, 8)).tolist()
    terms = []
    for factors in [*combinations(range(8), 2), range(8)]:
        # Different terms store cells with the same level codes.
        cells = [[0] * len(factors), [1] * len(factors)]
        variance = random.choice([0, 0.1, 0.2, 0.7])
        terms.append(
            Term(factors=list(factors), cells=cells, effects=random.normal(size=2).tolist(), variance=variance)
        )
    scenarios += [[0] * 8, [1] * 8]
    population = POPULATION.with_changes(
        factors=[(key, ["a", "b"]) for key in "stuvwxyz"], features=[[1, 2], [3, 4], *[[0, 0]] * 6], terms=terms
    )
    means, covariance = reference.build_prior(population, scenarios)

    prior = PersonalModel.from_population(population).prior
    encoded = prior.encode(np.array(scenarios, dtype=np.int32))
    first_few = prior.encode(np.array(scenarios[:3], dtype=np.int32))

    assert_allclose(encoded.prior_means, means)
    assert_allclose(encoded.prior_variances, np.diag(covariance))
    assert_allclose(prior.compute_covariance(first_few, encoded), covariance[:3])
