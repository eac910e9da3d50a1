from itertools import product

import numpy as np
import pytest

from recommender.domain.profiles import Profile
from recommender.domain.sampling import sample_scenarios
from recommender.models.interface import Answers
from recommender.models.opinions.model import OpinionModel
from recommender.models.opinions.outlooks import Outlooks
from recommender.models.opinions.posterior import Evidence, People, draw_people
from recommender.models.opinions.topics import Topic
from tests.samples import HOUSEHOLD, grid_domain

NO_ANSWERS = Answers(np.empty((0, 5), dtype=np.int32), np.empty(0, dtype=bool))


def test_the_drawn_people_match_the_exact_posterior():
    grid = grid_domain([2, 2, 2])
    domain = grid.with_changes(factors=[grid.factors[0].with_changes(ordered=True), *grid.factors[1:]])
    profile = Profile(key="some", name="Some", rules=[{"f1": ["l0"]}], allow_rates=(0.1, 0.8))
    outlooks = Outlooks(domain, [profile])
    topics = [Topic({1: (0,)}, 0.3), Topic({2: (0,)}, 0.4), Topic({2: (1,)}, 0.2)]
    situations = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 1]], dtype=np.int32)
    evidence = Evidence(situations[:2], at_least=np.array([0, 1]), at_most=np.array([0, 2]))

    # Every possible person. The opinions are: none, a cap at 0 or 1, and a lift to 1 or 2.
    total_weight = 0
    weighted_reaches = np.zeros(4)
    for outlook, *opinions in product(range(len(outlooks.chances)), range(5), range(5), range(5)):
        weight = outlooks.chances[outlook]
        floors = outlooks.compute_reaches(situations)[:, outlook]
        ceilings = np.full(4, 2)
        for topic, opinion in zip(topics, opinions, strict=True):
            weight *= topic.compute_chances(2)[opinion]
            floors = np.where(topic.match(situations), np.maximum(floors, [0, 0, 0, 1, 2][opinion]), floors)
            ceilings = np.where(topic.match(situations), np.minimum(ceilings, [2, 0, 1, 2, 2][opinion]), ceilings)
        reaches = np.minimum(floors, ceilings)
        answer_chances = outlooks.answer_chances[outlook]
        weight *= answer_chances[reaches[0], 0] * answer_chances[reaches[1], 1:].sum()
        total_weight += weight
        weighted_reaches += weight * reaches

    drawn_reaches = draw_people(outlooks, topics, evidence).compute_reaches(situations)
    assert drawn_reaches.mean(axis=1) == pytest.approx(weighted_reaches / total_weight, abs=0.05)


def test_going_further_is_never_likelier_and_sensitive_data_is_less_likely_to_go():
    model = OpinionModel.from_profiles(HOUSEHOLD, [Profile(key="all", name="All", rules=[{}])])
    codes = np.unique(sample_scenarios(HOUSEHOLD, HOUSEHOLD.existing.size, np.random.default_rng(0)), axis=0)
    # (storage, what, the other factors)
    probabilities = model.compute_probabilities(codes, NO_ANSWERS).reshape(3, 12, -1)
    assert (np.diff(probabilities, axis=0) < 0).all()
    assert probabilities[1, :2].mean() < 0.75 * probabilities[1, 4:].mean()
    assert (model.compute_probabilities(codes, NO_ANSWERS) == probabilities.ravel()).all()


def test_a_question_that_has_been_answered_is_worth_little():
    model = OpinionModel.from_profiles(HOUSEHOLD, [Profile(key="all", name="All", rules=[{}])])
    steps = np.array([[step, 0, 0, 0, 0] for step in range(3)], dtype=np.int32)
    before = model.score_situations(steps[:1], NO_ANSWERS)
    after = model.score_situations(steps[:1], Answers(steps, np.array([True, True, False])))
    assert after.how_far < 0.1 * before.how_far


def test_a_reach_is_the_outlook_with_every_lift_and_then_every_cap():
    random = np.random.default_rng(0)
    outlooks = Outlooks(HOUSEHOLD, [Profile(key="some", name="Some", rules=[{"purpose": ["alerts"]}])])
    topics = [Topic({1: (0, 1, 2)}, 0.1), Topic({2: (0, 3)}, 0.1), Topic({3: (3,), 4: (0, 1)}, 0.1)]
    steps = outlooks.step_count
    opinions = random.integers(2 * steps + 1, size=(len(topics), 40), dtype=np.int8)
    people = People(outlooks, topics, random.integers(len(outlooks.chances), size=40), opinions)
    situations = sample_scenarios(HOUSEHOLD, 60, random)

    expected = outlooks.compute_reaches(situations)[:, people.outlook_of_person]
    matches = np.array([topic.match(situations) for topic in topics])
    for row, person in np.ndindex(expected.shape):
        held = opinions[matches[:, row], person]
        lifts = [opinion - steps for opinion in held if opinion > steps]
        caps = [opinion - 1 for opinion in held if 0 < opinion <= steps]
        expected[row, person] = min([max([expected[row, person], *lifts]), *caps])
    assert (people.compute_reaches(situations) == expected).all()
