from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.judges import automations
from smarthome.violations import lattice
from smarthome.violations.forests import everything
from smarthome.violations.learning import learn
from smarthome.violations.reduction import Reducer, combined, without_subsets
from smarthome.violations.views import Judgement, Views

SITUATIONS = [situation for one in automations(Random(7), every_place=False) for situation in one]
BOXES = st.lists(
    st.tuples(*(st.just(every) | st.frozensets(st.sampled_from(sorted(every)), min_size=1) for every in everything())),
    min_size=1,
    max_size=12,
)


def minds(situation):
    return situation.action_place in ("outside_service", "public_online") and situation.presence == "away"


def taught(count):
    views = Views()
    for _question in range(count):
        situation = views.next_question(SITUATIONS)
        views = views.judging(Judgement(situation=situation, secrecy=minds(situation), integrity=False))
        views = views.but(learned=learn(views, SITUATIONS))
    return views


@given(BOXES)
def test_dropping_and_combining_rules_changes_no_prediction(rules):
    covered = Reducer(SITUATIONS, np.zeros(len(SITUATIONS), dtype=bool)).covered
    assert (covered(rules).any(axis=0) == covered(combined(without_subsets(rules))).any(axis=0)).all()


def test_a_planted_view_is_learned_from_chosen_judgements_and_the_person_has_the_last_word():
    views = taught(30)
    assert np.mean([views.objects("secrecy", one) == minds(one) for one in SITUATIONS]) > 0.98
    assert all(
        views.objects("integrity", one) == lattice.objects("integrity", one)
        for one in SITUATIONS
        if one not in views.judged
    )
    assert "you are away" in views.learned_rules[0].sentence

    odd = next(one for one in SITUATIONS if minds(one) and one not in views.judged)
    assert not views.judging(Judgement(situation=odd, secrecy=False, integrity=False)).objects("secrecy", odd)
    for rule in views.learned_rules:
        views = views.without(rule)
    views = views.but(learned=learn(views, SITUATIONS, seed=1))
    assert not views.objects("secrecy", odd)
    assert all(views.objects("secrecy", one) == minds(one) for one in views.judged)
