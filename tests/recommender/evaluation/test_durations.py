import subprocess
import sys
from itertools import count

import joblib
import pytest

from recommender.evaluation import durations
from recommender.evaluation.durations import START_SECONDS, estimate_seconds, estimate_work, measure_workload
from recommender.learners.methods import METHODS, Workload
from recommender.learners.recipes import Recipe
from tests.samples import as_data, planted_rows

WORKLOAD = measure_workload(as_data(planted_rows(people=30)))
FIT = [Recipe(method="fit")]


def test_an_estimate_grows_with_the_starts_and_the_decisions():
    job = [Recipe(method="fit", starts=40), Recipe(method="tree")]
    fit = METHODS["fit"].cost
    per_thousand = fit.per_recipe.decisions + 40 * fit.per_start.decisions + METHODS["tree"].cost.per_recipe.decisions
    assert fit.per_start.decisions > 0
    assert estimate_work(job, Workload(decisions=5)) == pytest.approx(5 * per_thousand)


def test_the_population_counts_once_in_a_job():
    compact = Recipe(method="compact")
    personal = Recipe(method="personal")
    apart = estimate_work([compact], WORKLOAD) + estimate_work([personal], WORKLOAD)
    assert estimate_work([personal], WORKLOAD) < estimate_work([compact, personal], WORKLOAD) < apart


def test_steps_that_take_a_sample_stop_growing_with_the_people():
    many = measure_workload(as_data(planted_rows(people=2000, each=20)))
    more = measure_workload(as_data(planted_rows(people=2500, each=20)))
    assert more.decisions == 50
    assert more.scenarios == 24 * 3 / 1000
    assert (more.merging, more.interviews, more.rule_searches) == (many.merging, many.interviews, many.rule_searches)


@pytest.mark.parametrize(("jobs", "workers", "jobs_in_turn"), [(8, 1, 8), (8, 2, 4), (8, 100, 2), (1, 4, 1)])
def test_jobs_are_shared_among_as_many_workers_as_there_are_cores(jobs, workers, jobs_in_turn, monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 4)
    expected = (START_SECONDS + jobs_in_turn * estimate_work(FIT, WORKLOAD)) * durations.measure_slowness()
    assert estimate_seconds([FIT] * jobs, WORKLOAD, workers) == pytest.approx(expected)


def test_a_computer_that_takes_three_times_as_long_over_the_probe_is_three_times_as_slow(monkeypatch):
    monkeypatch.setattr(durations.time, "thread_time", count(step=3 * durations.PROBE_SECONDS).__next__)
    assert durations.measure_slowness.__wrapped__() == pytest.approx(3)


def test_planning_and_reading_results_needs_none_of_the_learners_libraries():
    modules = ["learners.recipes", "evaluation.comparison_grid", "evaluation.result_tables", "c45.printable_trees"]
    code = "".join(f"import recommender.{module}; " for module in modules)
    code += "import sys; print({'numba', 'sklearn', 'kmodes', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
