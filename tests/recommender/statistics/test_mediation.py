import numpy as np
import pytest

from recommender.data.importing.reading import read_tidy_table
from tests.recommender.samples import SIZES, simulated_decisions
from tests.recommender.statistics import analysing

TABLE = simulated_decisions(2, planted=1, people=40).to_frame().astype(str).astype(object)


def analyse(table, more_factors=(), more_ratings=()):
    data = read_tidy_table(table, [*SIZES, *more_factors], ["comfort", *more_ratings])
    return analysing.analyse(data).mediation


@pytest.mark.parametrize("group", [TABLE["why"], np.where(TABLE["what"] < "2", "a", "b")], ids=["copied", "nested"])
def test_a_factor_that_follows_from_another_leaves_the_odds_ratio_as_it_is(group):
    [plain] = analyse(TABLE).attitudes
    [with_group] = analyse(TABLE.assign(group=group), more_factors=["group"]).attitudes
    assert with_group.value == pytest.approx(plain.value)
    assert with_group.interval == pytest.approx(plain.interval)


def test_a_level_that_nobody_rated_is_as_good_as_absent():
    is_rated = TABLE["what"] != "3"
    [absent] = analyse(TABLE[is_rated]).attitudes
    [unrated] = analyse(TABLE.assign(comfort=TABLE["comfort"].where(is_rated, ""))).attitudes
    assert unrated.interval == pytest.approx(absent.interval)


def test_ratings_that_repeat_each_other_are_explained():
    mediation = analyse(TABLE.assign(ease=TABLE["comfort"]), more_ratings=["ease"])
    assert mediation.attitudes == []
    assert "The ratings repeat each other" in mediation.note


def test_a_constant_rating_is_left_out():
    mediation = analyse(TABLE.assign(ease="3"), more_ratings=["ease"])
    assert [estimate.terms for estimate in mediation.attitudes] == [("comfort",)]
    assert mediation.note == "“ease” is left out: everyone gave the same value."
