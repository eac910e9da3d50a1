import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from recommender.base.arrays import UNSEEN
from recommender.domain.profiles import Profile
from recommender.models.checklist_model import ChecklistModel
from recommender.models.interface import Answers

ITEMS = pd.DataFrame({"item": ["pulse", "map", "mic"]})
MODEL = ChecklistModel(
    {"item": ["pulse", "map", "mic"]},
    [
        Profile(key="body-off", name="Off", group="body", rules=[]),
        Profile(key="body-on", name="On", group="body", rules=[{"item": ["pulse"]}]),
        Profile(key="phone-off", name="Off", group="phone", rules=[]),
        Profile(key="phone-on", name="On", group="phone", rules=[{"item": ["map", "mic"]}]),
    ],
    item="item",
    group_of=["body", "phone", "phone"],
    item_rates={
        "body-off": np.array([0.1, 0.2, 0.2]),
        "body-on": np.array([0.9, 0.8, 0.8]),
        "phone-off": np.array([0.2, 0.1, 0.3]),
        "phone-on": np.array([0.8, 0.9, 0.7]),
    },
    default=Profile(key="default", name="Default", rules=[]),
    direct=[],
    indirect=[],
)


def test_an_answer_in_another_group_counts_a_fifth():
    pulse_allowed = Answers(codes=np.array([[0]]), allowed=np.array([True]))
    assert_allclose(np.exp(MODEL.compute_log_joint(pulse_allowed)), [0.1, 0.9, 0.2**0.2, 0.8**0.2])


def test_other_groups_decide_only_until_a_group_has_answers_of_its_own():
    answers = pd.DataFrame({"item": ["pulse", "mic"], "decision": ["allow", "deny"]})
    assert MODEL.predict(ITEMS, answers[:1]).tolist() == [True, True, True]
    assert MODEL.predict(ITEMS, answers).tolist() == [True, False, False]


def test_the_best_question_is_the_most_telling_item_of_the_largest_group():
    assert MODEL.next_question(ITEMS) == 1


def test_an_unseen_item_tells_nothing():
    unseen = Answers(codes=np.array([[UNSEEN]]), allowed=np.array([True]))
    assert np.ptp(MODEL.compute_log_joint(unseen)) == 0
    assert_allclose(MODEL.score_questions(unseen.codes, unseen), 0, atol=1e-12)


def test_an_items_probability_comes_from_the_subprofiles_of_its_own_group():
    pulse_allowed = Answers(codes=np.array([[0]]), allowed=np.array([True]))
    phone_on = 0.8**0.2 / (0.2**0.2 + 0.8**0.2)
    expected = [0.1 * 0.1 + 0.9 * 0.9, (1 - phone_on) * 0.1 + phone_on * 0.9, 0.5]
    assert_allclose(MODEL.compute_probabilities(np.array([[0], [1], [UNSEEN]]), pulse_allowed), expected)


def test_a_checklist_asks_about_an_item_until_its_group_is_clear():
    answers = pd.DataFrame({"item": ["pulse", "mic"], "decision": ["deny", "deny"]})
    assert MODEL.advise(ITEMS, answers[:1]).tolist() == ["deny", "ask", "ask"]
    assert MODEL.advise(ITEMS, answers).tolist() == ["deny", "deny", "deny"]
