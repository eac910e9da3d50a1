import pytest

from recommender.evaluation.comparison_grid import explain_skipped_methods, join_population_jobs, plan_comparison_jobs
from recommender.evaluation.durations import estimate_work, measure_workload
from tests.samples import as_data, planted_rows, with_ratings

DATA = as_data(planted_rows(people=4))


def list_recipes(jobs, method):
    recipes = []
    for job in jobs:
        recipes += [recipe for recipe in job if recipe.method == method]
    return recipes


@pytest.mark.parametrize(("full", "confidences", "starts"), [(False, 3, 20), (True, 25, 50)])
def test_fit_is_tried_at_each_confidence_with_as_many_profiles_as_the_people_allow(full, confidences, starts):
    recipes = list_recipes(plan_comparison_jobs(DATA, full=full, seed=7), "fit")
    assert sorted(recipe.profiles for recipe in recipes) == sorted([2, 3, 4] * confidences)
    assert {(recipe.starts, recipe.seed) for recipe in recipes} == {(starts, 7)}


def test_recipes_that_share_their_merging_are_in_one_job():
    jobs = [job for job in plan_comparison_jobs(DATA) if job[0].method == "agglomerative"]
    assert [job[0].confidence for job in jobs] == [0.01, 0.1, 0.25]
    for job in jobs:
        assert job == [job[0].with_changes(profiles=count) for count in (2, 3, 4)]


@pytest.mark.parametrize("method", ["attitude", "kmodes"])
def test_a_method_that_the_data_does_not_suit_is_left_out(method):
    assert list_recipes(plan_comparison_jobs(DATA), method) == []


def test_only_what_a_researcher_could_add_is_mentioned():
    rated = as_data(with_ratings(planted_rows(people=4)), ratings=["worry"])
    assert explain_skipped_methods(DATA).startswith("attitude needs ratings")
    assert explain_skipped_methods(rated) == ""


def test_the_longest_job_comes_first():
    estimates = [estimate_work(job, measure_workload(DATA)) for job in plan_comparison_jobs(DATA)]
    assert estimates == sorted(estimates, reverse=True)


def test_the_jobs_that_learn_a_population_can_be_joined():
    jobs = plan_comparison_jobs(DATA)
    population_job, *others = join_population_jobs(jobs)
    assert {recipe.method for recipe in population_job} == {"compact", "personal"}
    assert others == [job for job in jobs if job[0] not in population_job]
