import pytest

from recommender.evaluation.assessment import assess_all
from recommender.evaluation.parallel_comparison import summarise_jobs
from recommender.learners.recipes import Recipe
from tests.samples import FACTORS, as_data, planted_rows

JOBS = [
    [Recipe(method="deny-all", seed=3), Recipe(method="tree", seed=3)],
    [Recipe(method="personal", seed=3)],
    [Recipe(method="fit", profiles=count, starts=2, seed=3) for count in (2, 3)],
    [Recipe(method="agglomerative", profiles=count, starts=2, seed=3) for count in (2, 3)],
    [Recipe(method="compact", profiles=2, starts=1, seed=3)],
]


def summarise_whole_jobs(data, jobs):
    summaries = []
    for job in jobs:
        summaries += [result.summary for result in assess_all(data, job)]
    return summaries


def test_two_processes_that_share_the_folds_give_the_summaries_of_a_worker_that_does_whole_jobs():
    data = as_data(planted_rows(12, each=4, noise=0.1), list(FACTORS))
    assert summarise_jobs(data, JOBS, workers=2) == summarise_whole_jobs(data, JOBS)


def test_so_does_one_process_with_fewer_people_than_folds_and_its_progress_only_rises():
    reported = []
    data = as_data(planted_rows(3))
    jobs = [JOBS[0], JOBS[2]]
    assert summarise_jobs(data, jobs, 1, reported.append) == summarise_whole_jobs(data, jobs)
    assert reported == sorted(reported)
    assert reported[-1] == pytest.approx(1)
