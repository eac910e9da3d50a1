from random import Random

import numpy as np

from benchmarks.judges import automations
from smarthome.violations.committee import Committee
from smarthome.violations.questions import most_telling

SITUATIONS = [situation for one in automations(Random(7), every_place=False) for situation in one]


def test_a_question_that_settles_many_comes_first_and_its_twins_are_passed_over():
    one, other = np.arange(40) % 2 == 0, np.arange(40) < 20
    opinions = np.array([np.zeros(40, dtype=bool), other, one, one, one]).T
    assert most_telling([opinions], [], 2) == [2, 1]
    assert sorted(most_telling([opinions], [2, 3], 9)) == [0, 1, 4]


def test_a_set_of_levels_that_is_no_known_group_is_learned_despite_a_slip():
    minds = np.array(
        [one.action in ("lights", "printer", "outgoing", "camera") and one.time == "night" for one in SITUATIONS]
    )
    committee, judged = Committee(SITUATIONS, "secrecy"), {}
    for number in range(40):
        (at,) = most_telling([committee.opinions(judged, number)], list(judged), 1)
        judged[at] = minds[at] != (number == 12)
    assert ((committee.opinions(judged).mean(axis=0) > 0.5) == minds).mean() > 0.98
