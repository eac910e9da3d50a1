import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from recommender.base.errors import InputError
from recommender.statistics import power
from recommender.statistics.answers import Answers, Judgements
from recommender.statistics.effects import analyse_effects
from recommender.statistics.findings import Request
from recommender.statistics.power import PlannedStudy, simulate_power
from recommender.statistics.power_findings import Assumptions, PowerCurve, PowerPoint, SampleSize
from recommender.statistics.sample_sizes import estimate_sample_size, list_sizes


def plan_two_arms(people):
    """Each person makes one decision, and the arms alternate."""
    design = pd.DataFrame({"participant": np.arange(people), "arm": pd.Categorical(["a", "b"] * (people // 2))})
    return PlannedStudy(design, factors=[], conditions=["arm"], cells=2)


def plan_within(people, each=8, **options):
    """Everybody judges so many scenarios, half of them at each level."""
    rows = [(person, "ab"[scenario % 2], f"v{scenario}") for person in range(people) for scenario in range(each)]
    design = pd.DataFrame(rows, columns=["participant", "arm", "vignette"]).astype({"arm": "category"})
    return PlannedStudy(design, factors=["arm"], conditions=[], **options)


def assume(odds_ratio, **changes):
    return Assumptions(factor="arm", level="b", odds_ratio=odds_ratio, **changes)


def compute_textbook_power(first, second, per_arm):
    """The power of the two-sided z test of two proportions."""
    pooled = (first + second) / 2
    null_deviation = math.sqrt(2 * pooled * (1 - pooled))
    true_deviation = math.sqrt(first * (1 - first) + second * (1 - second))
    return stats.norm.cdf((abs(second - first) * math.sqrt(per_arm) - 1.96 * null_deviation) / true_deviation)


def test_two_arms_with_one_decision_each_agree_with_the_textbook():
    # Odds of 2/3 times 3 are 2, so the rates are 40% and 67%. The formula gives 80% power with 54 people in each arm.
    assumed = assume(3, base_rate=0.4, person_sd=0, slope_sd=0, runs=150)
    curve = simulate_power(plan_two_arms(160), assumed)
    for point in curve.points[-3:]:
        assert point.power == pytest.approx(compute_textbook_power(0.4, 2 / 3, point.people / 2), abs=0.1)
    assert compute_textbook_power(0.4, 2 / 3, 54) == pytest.approx(0.8, abs=0.005)
    assert curve.needed.low <= 108 <= curve.needed.high


@pytest.mark.parametrize(
    "study",
    [plan_within(30), plan_within(30, scale_points=5), plan_within(30, vignette="vignette")],
    ids=["decision", "rating", "shared vignettes"],
)
def test_an_odds_ratio_of_one_is_found_about_one_time_in_twenty(study):
    curve = simulate_power(study, assume(1, base_rate=0.7, slope_sd=1, vignette_sd=0.6, runs=300))
    [point] = curve.points
    assert 0.015 <= point.power <= 0.085
    assert curve.needed is None
    assert "by chance" in curve.headline


def test_a_run_counts_by_the_p_that_a_report_gives_for_the_same_answers(monkeypatch):
    p_values = []
    tables = []

    def record(model, assumed, reference):
        tables.append(model.table)
        p_values.append(run_test(model, assumed, reference))
        return p_values[-1]

    run_test = power._test_contrast
    monkeypatch.setattr(power, "_test_contrast", record)
    simulate_power(plan_within(30, scale_points=5, vignette="vignette"), assume(2, runs=20))
    table = tables[0][["participant", "arm", "vignette"]].assign(rating=tables[0][power.OUTCOME] + 1)
    judgements = Judgements(table, ["arm"], [], ["rating"], vignette="vignette", is_export=True)
    [effect] = analyse_effects(Answers(judgements, pd.DataFrame(), pd.DataFrame()), Request()).level_effects
    assert p_values[0] == pytest.approx(effect.cautious_p)
    assert effect.cautious_p != pytest.approx(effect.p)


def test_few_shared_vignettes_cap_the_power_and_the_result_says_so():
    assumed = assume(2.5, vignette_sd=1, runs=20)
    drawn = simulate_power(plan_within(120), assumed)
    shared = simulate_power(plan_within(120, vignette="vignette"), assumed)
    assert drawn.needed.people < 100
    assert "vignettes" not in drawn.preregistration
    assert shared.points[-1].power < 0.5
    assert "more vignettes may help" in shared.notes[0]
    assert "1 for the 8 shared vignettes" in shared.preregistration
    assert "Even 120 people" in shared.headline


@pytest.mark.parametrize(
    ("easier", "harder"),
    [({}, {"slope_sd": 3}), ({}, {"base_rate": 0.98})],
    ids=["people differ in the effect", "nearly everyone allows"],
)
def test_an_assumption_that_hides_the_effect_lowers_the_power(easier, harder):
    first, second = (simulate_power(plan_within(30), assume(3, runs=40, **changes)) for changes in (easier, harder))
    assert first.points[0].power > second.points[0].power + 0.25


def test_a_rating_has_more_power_than_a_decision_and_names_its_model():
    assumed = assume(1.8, base_rate=0.85, runs=60)
    decision = simulate_power(plan_within(30), assumed)
    rating = simulate_power(plan_within(30, scale_points=7), assumed)
    assert rating.points[0].power > decision.points[0].power
    assert "cumulative-logit" in rating.preregistration
    assert "logistic" in decision.preregistration


def test_it_stops_at_ample_power_reports_progress_and_repeats_with_its_seed():
    shares = []
    curve = simulate_power(plan_within(600), assume(8, runs=20), shares.append)
    assert curve.points[-1].people < 100
    assert shares == sorted(shares)
    assert 0 < shares[-1] <= 1
    assert simulate_power(plan_within(600), assume(8, runs=20)) == curve


def test_studies_without_an_estimate_are_counted_as_misses():
    [point] = simulate_power(plan_two_arms(20), assume(2, base_rate=0.98, person_sd=0, runs=20)).points
    assert point.untested > 5
    assert point.power == 0


def with_twin(study):
    design = study.design.assign(place=study.design["arm"].cat.rename_categories(["home", "work"]))
    return PlannedStudy(design, factors=["place", "arm"], conditions=[])


@pytest.mark.parametrize(
    ("study", "changes", "message"),
    [
        (plan_within(30), {"factor": "luck"}, "“luck” is no factor or condition"),
        (plan_within(30), {"level": "a"}, "“a” is the reference level"),
        (plan_within(30), {"level": "c"}, "nobody is shown “c”"),
        (with_twin(plan_within(30)), {}, "it follows from “place”"),
        (plan_within(30, cells=40), {}, "at least 40 people"),
    ],
)
def test_an_effect_that_cannot_be_tested_is_refused(study, changes, message):
    with pytest.raises(InputError, match=message):
        simulate_power(study, assume(2).with_changes(**changes))


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [(90, 1100, "90 to 1,100"), (90, None, "90 or more"), (None, 110, "110 or fewer"), (None, None, "wider than")],
)
def test_an_interval_that_runs_off_the_curve_is_not_given_an_end(low, high, words):
    needed = SampleSize(people=100, low=low, high=high)
    points = exact_points([70, 150])
    curve = PowerCurve(
        assumptions=assume(2), reference="a", scale_points=None, vignettes=0, points=points, needed=needed
    )
    assert f"100 usable participants (95% Monte Carlo interval: {words}" in curve.preregistration


def test_sizes_fill_every_cell_alike():
    assert list_sizes(200, cells=9) == [36, 54, 81, 126, 198]


def exact_points(sizes, runs=1000):
    """The curve of a z test that has 80% power with 100 people."""
    points = []
    for people in sizes:
        chance = stats.norm.cdf((1.96 + stats.norm.ppf(0.8)) * math.sqrt(people / 100) - 1.96)
        counts = {"runs": runs, "significant": round(chance * runs), "untested": 0}
        points.append(PowerPoint(people=people, answers=people, power=chance, interval=(0, 1), **counts))
    return points


def test_the_people_needed_are_read_off_between_two_sizes():
    random = np.random.default_rng(0)
    needed = estimate_sample_size(exact_points([40, 70, 150]), 1, random)
    assert needed.people == pytest.approx(100, abs=1)
    assert 90 < needed.low < needed.people < needed.high < 110
    assert estimate_sample_size(exact_points([40, 70, 150]), 30, random).people == 120
    assert estimate_sample_size(exact_points([40, 70]), 1, random) is None
    assert estimate_sample_size(exact_points([40, 103], runs=50), 1, random).high is None
    assert estimate_sample_size(exact_points([150, 240]), 1, random).low is None


def test_a_size_with_exactly_the_target_power_is_enough():
    assert estimate_sample_size(exact_points([60, 100], runs=30), 1, np.random.default_rng(0)).people == 100
