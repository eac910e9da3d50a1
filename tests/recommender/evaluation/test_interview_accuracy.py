import numpy as np
import pytest

from recommender.domain.profiles import Profile
from recommender.evaluation.cross_validation import CrossValidation
from recommender.evaluation.interview_accuracy import compute_calibration, compute_curves, interview_fold
from recommender.models.profile_model import ProfileModel
from tests.samples import as_data, planted_rows


def test_calibration_weighs_each_bands_gap_by_its_decisions():
    calibration = compute_calibration(np.array([0.25, 0.25, 0.9, 1.0]), np.array([True, False, True, True]))
    assert [(band.predicted, band.observed) for band in calibration.bands] == [(0.25, 0.5), (0.95, 1)]
    assert calibration.error == pytest.approx((0.25 + 0.05) / 2)
    assert calibration.brier == pytest.approx((0.75**2 + 0.25**2 + 0.1**2) / 4)


def test_a_curve_starts_without_answers_and_stays_level_once_they_run_out():
    rows = planted_rows(people=8, each=4)
    for row in rows:
        row["decision"] = "allow" if row["participant"] < "p002" else "deny"
    data = as_data(rows)
    profiles = [
        Profile(key="none", name="None", rules=[], allow_rates=(0.1, 0.9)),
        Profile(key="all", name="All", rules=[{}], allow_rates=(0.1, 0.9)),
    ]
    validation = CrossValidation.of(data, seed=0)
    model = ProfileModel(data.factors, profiles)

    hits = [interview_fold(validation, fold, model, lambda done: None) for fold in range(len(validation.folds))]
    curves = compute_curves(validation, hits)

    # With no answer the private profile wins, which suits six of the eight. One answer places everyone.
    assert curves.chosen == [0.75] + [1] * 10
    assert curves.random == curves.chosen
