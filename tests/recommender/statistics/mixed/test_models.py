from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, sparse

from benchmarks.false_positives import CASES
from benchmarks.vignette_studies import VignetteStudy
from recommender.base.errors import InputError
from recommender.statistics.mixed.logistic import LaplaceObjective
from recommender.statistics.mixed.models import Formula, choose_family, fit_mixed_model, run_term_test
from recommender.statistics.mixed.random_intercepts import Groups

STUDY = VignetteStudy(people=40, effect=1.5)
TABLE = STUDY.simulate(seed=0)


def test_the_gradient_is_that_of_the_objective():
    table = VignetteStudy("ordinal", people=10, is_fixed_list=True, vignette_sd=1).simulate(seed=0)
    groups = Groups(table["participant"].to_numpy(np.int32), table["vignette"].to_numpy(np.int32))
    columns = sparse.csr_array(table[["kind", "place"]].to_numpy(float))
    objective = LaplaceObjective(table["answer"].to_numpy(np.int32) - 1, columns, groups)
    parameters = np.array([1.5, 0.5, -0.2, -1.8, 0.4, -0.3, 1.3, 0.7])
    by_differences = optimize.approx_fprime(parameters, lambda moved: objective.evaluate(moved)[0], 1e-6)
    assert objective.evaluate(parameters)[1] == pytest.approx(by_differences, abs=1e-3)


@pytest.mark.parametrize(
    "case", ["12 shared vignettes", "A factor between people", "People differ in their slopes", "Ordinal, slopes"]
)
def test_without_an_effect_about_one_study_in_twenty_finds_one(case):
    study, term = CASES[case]
    study = replace(study, people=30)
    p_values = np.array([run_term_test(study.simulate(seed), study.formula, *term).p for seed in range(120)])
    # A share that is truly 5% falls outside these bounds less than once in a hundred.
    assert 0 < np.mean(p_values < 0.05) < 0.11
    assert 0.35 < np.mean(p_values < 0.5) < 0.62


@pytest.mark.parametrize("family", ["logistic", "ordinal", "linear"])
def test_a_planted_effect_is_found(family):
    study = replace(STUDY, family=family)
    assert run_term_test(study.simulate(seed=0), study.formula, "kind").p < 0.001


@pytest.mark.parametrize(
    "study", [VignetteStudy(each=30, slope_sd=1.5), VignetteStudy(each=6, is_fixed_list=True, vignette_sd=1)]
)
def test_slopes_and_few_vignettes_widen_the_cautious_interval(study):
    contrast = fit_mixed_model(study.simulate(seed=0), study.formula).compare_levels("kind", "1", "0")
    assert np.ptp(contrast.compute_interval()) == pytest.approx(2 * 1.96 * contrast.standard_error, rel=1e-4)
    assert np.ptp(contrast.compute_interval(is_cautious=True)) > 1.4 * np.ptp(contrast.compute_interval())
    assert contrast.compute_p(is_cautious=True) > contrast.compute_p()


def test_a_level_that_is_always_denied_is_tested_and_leaves_the_others_as_they_are():
    is_denied = TABLE["place"] == 2
    table = TABLE.assign(answer=TABLE["answer"].mask(is_denied, 0))
    model = fit_mixed_model(table, STUDY.formula)
    without_level = fit_mixed_model(table[~is_denied], STUDY.formula)
    assert model.fit.has_converged
    assert model.compare_levels("place", "1", "0")[:2] == pytest.approx(
        without_level.compare_levels("place", "1", "0")[:2], abs=0.005
    )
    assert run_term_test(table, STUDY.formula, "place").p < 1e-6


def test_levels_that_only_change_together_with_another_factor_are_not_compared():
    # The first place and the third kind are a baseline, and occur only together.
    table = TABLE.assign(kind=TABLE["kind"].mask(TABLE["place"] == 0, 2))
    model = fit_mixed_model(table, STUDY.formula)
    assert model.compare_levels("place", "1", "0") is None
    assert model.compare_levels("place", "2", "1") is not None
    assert run_term_test(table, STUDY.formula, "place").df[0] == 1


@pytest.mark.parametrize("family", ["logistic", "ordinal", "linear"])
def test_one_answer_from_each_person_leaves_people_no_variance(family):
    study = VignetteStudy(family, people=300, each=1, effect=1.5)
    table = study.simulate(seed=0)
    assert fit_mixed_model(table, study.formula).fit.variances[0] == 0
    assert run_term_test(table, study.formula, "kind").p < 0.001


@pytest.mark.parametrize(
    ("table", "formula", "reason"),
    [
        (TABLE.assign(answer=1.0), STUDY.formula, "every answer is the same"),
        (TABLE.assign(answer=TABLE["place"] == 0), STUDY.formula, "separates the answers perfectly"),
        (TABLE.assign(answer=TABLE["place"] * 1.0), replace(STUDY.formula, family="linear"), "separates the answers"),
        (TABLE.assign(kind=TABLE["place"] == 0), STUDY.formula, "does not vary apart from the other terms"),
        (TABLE.head(120), STUDY.formula, "at least 11 people"),
        (TABLE.assign(kind=range(len(TABLE))), STUDY.formula, "more than 300 combinations"),
        (TABLE, Formula("answer", ("kind",), "logistic", vignette="kind"), "too few vignettes"),
    ],
)
def test_what_cannot_be_tested_is_explained(table, formula, reason):
    test = run_term_test(table, formula, "kind")
    assert test.p is None
    assert reason in test.note


def test_rows_without_an_answer_are_left_out():
    has_answer = TABLE.index % 5 > 0
    with_gaps = TABLE.assign(answer=TABLE["answer"].where(has_answer))
    assert run_term_test(with_gaps, STUDY.formula, "kind") == run_term_test(TABLE[has_answer], STUDY.formula, "kind")


def test_an_outcome_that_never_varies_is_refused():
    with pytest.raises(InputError, match="Every answer to “answer” is the same"):
        fit_mixed_model(TABLE.assign(answer=3.0), STUDY.formula)


@pytest.mark.parametrize(("points", "family"), [(2, "logistic"), (3, "ordinal"), (11, "ordinal"), (12, "linear")])
def test_the_family_follows_the_number_of_points(points, family):
    assert choose_family(TABLE["participant"] % points) == family
