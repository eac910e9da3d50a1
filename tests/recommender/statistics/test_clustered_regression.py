import numpy as np
import pytest
import statsmodels.api as sm

from recommender.statistics.clustered_regression import MAX_COLUMNS, ClusteredRegression, adjust_by_holm, build_dummies
from recommender.statistics.estimates import SignificanceTest

N_PEOPLE = 40
RANDOM = np.random.default_rng(0)
PERSON = np.repeat(np.arange(N_PEOPLE), 6)
KEPT = RANDOM.normal(size=(len(PERSON), 2))
ADDED = RANDOM.normal(size=(len(PERSON), 2)) + KEPT / 2
LEAN = KEPT[:, 0] + 0.4 * ADDED[:, 0] + RANDOM.normal(size=N_PEOPLE)[PERSON] + RANDOM.logistic(size=len(PERSON))
ALLOWED = (LEAN > 0).astype(float)
MODEL = ClusteredRegression(ALLOWED, KEPT, PERSON)


@pytest.mark.parametrize(
    ("outcome", "family", "is_logistic"),
    [(ALLOWED, sm.families.Binomial(), True), (LEAN, sm.families.Gaussian(), False)],
    ids=["logistic", "linear"],
)
def test_the_score_test_agrees_with_that_of_statsmodels_gee(outcome, family, is_logistic):
    smaller = sm.GEE(outcome, sm.add_constant(KEPT), PERSON, family=family).fit()
    larger = sm.GEE(outcome, sm.add_constant(np.hstack([KEPT, ADDED])), PERSON, family=family)
    chi2 = larger.compare_score_test(smaller)["statistic"]

    test = ClusteredRegression(outcome, KEPT, PERSON, is_logistic=is_logistic).run_score_test(("added",), ADDED)

    assert test.df == (2, 38)
    assert test.statistic == pytest.approx(chi2 / (N_PEOPLE - chi2) * 38 / 2, rel=1e-4)


def test_the_deviance_agrees_with_statsmodels():
    assert MODEL.deviance == pytest.approx(-2 * sm.Logit(ALLOWED, sm.add_constant(KEPT)).fit(disp=False).llf)


def test_columns_that_repeat_others_change_nothing():
    plain = MODEL.run_score_test(("added",), ADDED)
    repetitive_model = ClusteredRegression(ALLOWED, np.hstack([KEPT, KEPT]), PERSON)
    repetitive = repetitive_model.run_score_test(("added",), np.hstack([ADDED, KEPT, ADDED]))
    assert repetitive.df == plain.df
    assert repetitive.p == pytest.approx(plain.p)


@pytest.mark.parametrize(
    ("added", "reason"),
    [
        (KEPT, "does not vary apart from the other terms"),
        (np.zeros((len(PERSON), MAX_COLUMNS + 1)), "more than 300 combinations"),
        (RANDOM.normal(size=(len(PERSON), 31)), "at least 41 people"),
    ],
)
def test_what_cannot_be_tested_is_explained(added, reason):
    test = MODEL.run_score_test(("added",), added)
    assert test.p is None
    assert reason in test.note


def test_dummies_leave_out_the_lowest_value_and_stop_just_past_the_limit():
    assert build_dummies(np.array([7, 2, 5, 7])).tolist() == [[0, 1], [0, 0], [1, 0], [0, 1]]
    assert build_dummies(np.arange(1000)).shape == (1000, MAX_COLUMNS + 1)


def test_holms_correction_counts_only_the_tests_that_were_carried_out():
    tests = adjust_by_holm([SignificanceTest(terms=(), p=p) for p in (0.04, None, 0.01, 0.03)])
    assert [test.adjusted for test in tests] == pytest.approx([0.06, None, 0.03, 0.06])
    assert [test.is_significant for test in tests] == [False, False, True, False]
