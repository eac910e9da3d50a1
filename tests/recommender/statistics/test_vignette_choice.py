"""When vignettes get a random intercept."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from recommender import InputError, report
from recommender.statistics.mixed.shared_vignettes import is_fixed_list
from tests.recommender.statistics.analysing import simulate_table

# Without a random intercept, the quirks of these vignettes pass for an effect of `kind`.
FIXED = simulate_table(seed=3, people=60, is_fixed_list=True, vignette_sd=1.2)
FIXED = FIXED[["participant", "vignette", "kind", "place", "decision"]]


def model_of(result):
    return result.findings.effects.model


@pytest.mark.parametrize(
    ("name", "stated"),
    [
        ("vignette", {}),
        ("vignette", {"factors": ["kind", "place"]}),
        ("vignette", {"factors": ["vignette", "kind", "place"]}),
        ("Story", {}),
        ("Story", {"items": "story"}),
    ],
)
def test_a_column_of_vignettes_is_recognised_and_is_no_factor(name, stated):
    result = report(FIXED.rename(columns={"vignette": name}), **stated)
    assert model_of(result).vignettes == 12
    assert model_of(result).vignette_columns == [name]
    assert set(result.tests) == {"kind", "place"}
    assert result.tests["kind"] > 0.05
    assert "for each of the 12 vignettes" in result.methods


def test_without_their_intercept_the_same_vignettes_show_an_effect_that_is_not_there():
    result = report(FIXED, items="none")
    assert result.tests["kind"] < 0.05
    assert "each of the 12" not in result.methods


def test_a_fixed_list_without_ids_is_recognised():
    reasons = {f"v{number}": reason for number, reason in enumerate("xyzxwwyzvwzv")}
    table = FIXED.assign(reason=FIXED["vignette"].map(reasons)).drop(columns="vignette")
    model = model_of(report(table))
    assert (model.vignette_source, model.vignettes) == ("combinations", 12)


def test_a_slot_whose_levels_are_drawn_at_random_is_no_vignette():
    table = simulate_table().drop(columns="framing")
    result = report(table)
    assert model_of(result).vignettes == 0
    assert set(result.tests) == {"kind", "place", "topic"}
    assert "“vignette” has no random intercept" in result.summary()["notes"][-1]


@pytest.mark.parametrize(
    ("sizes", "listed", "each", "expected"),
    [
        ((2, 2, 2), 8, 8, False),
        ((6, 8), 48, 48, False),
        ((2, 2, 3), 12, 12, True),
        ((4, 4, 4), 64, 12, False),
        ((4, 4, 4), 24, 8, True),
        ((5, 5), 10, 10, True),
        ((9, 9, 9, 9), 6561, 12, False),
    ],
)
def test_a_list_is_fixed_unless_it_is_a_random_sample_or_a_classic_experiment(sizes, listed, each, expected):
    random = np.random.default_rng(0)
    vignettes = random.permutation(list(product(*map(range, sizes))))[:listed]
    met = np.concatenate([random.permutation(listed)[:each] for _person in range(50)])
    table = pd.DataFrame(vignettes[met]).add_prefix("factor")
    factors = list(table.columns)
    assert is_fixed_list(table.assign(participant=np.repeat(range(50), each)), factors) is expected


def test_one_mistyped_level_is_pointed_out_and_does_not_hide_the_vignettes():
    table = FIXED.copy()
    table.loc[0, "kind"] = "adds"
    result = report(table, ["kind"])
    assert model_of(result).vignettes == 12
    assert "Levels that hardly occur, and may be mistyped: “adds” in “kind”." in result.summary()["notes"]


def test_vignettes_that_the_factors_tell_apart_get_a_sentence():
    result = report(FIXED[FIXED["vignette"].isin(["v0", "v1"])], factors=["kind"])
    assert model_of(result).vignettes == 0
    assert "The results hold for these vignettes, and not for others." in result.summary()["notes"][0]


def test_vignettes_are_shared_even_if_each_person_judges_one():
    table = FIXED.assign(participant=range(len(FIXED)))
    result = report(table)
    assert model_of(result).vignettes == 12
    assert result.icc is None
    assert "participants had no random intercept" in result.methods


def test_mediation_and_interactions_have_the_vignettes_degrees_of_freedom():
    comfort = simulate_table(seed=4, people=60, is_fixed_list=True, vignette_sd=1.2, family="linear")["rating"]
    effects = report(FIXED.assign(comfort=comfort), ratings=["comfort"]).findings.effects
    mediation = effects.mediation
    tests = [*effects.interactions, *mediation.to_attitudes, *mediation.interactions, *mediation.direct]
    assert len(tests) == 6
    assert all(test.df[1] < 12 for test in tests)


def test_an_unknown_column_of_vignettes_is_refused():
    with pytest.raises(InputError, match="“story” is not a column that could name vignettes"):
        report(FIXED, items="story")
