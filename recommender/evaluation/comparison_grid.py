"""The recipes that a comparison tries, packed into jobs. The recipes of one job share their costly part."""

from collections.abc import Sequence

from recommender.data.decisions import Decisions
from recommender.evaluation.durations import estimate_work, measure_workload
from recommender.learners.methods import METHODS, Method
from recommender.learners.recipes import Recipe

QUICK_CONFIDENCES = (0.01, 0.1, 0.25)
FULL_CONFIDENCES = tuple(percent / 100 for percent in range(1, 26))


def plan_comparison_jobs(data: Decisions, full: bool = False, seed: int = 0) -> list[list[Recipe]]:
    """Plan every method's recipes, except those that cannot be learned from this data.

    The longest job comes first, so that workers finish together.
    """
    # A baseline without parameters is too quick to be worth a job of its own.
    trivial_job: list[Recipe] = []
    planned = [trivial_job]
    for method in METHODS.values():
        if method.is_baseline and not method.parameters:
            trivial_job.append(Recipe.read({"method": method.key, "seed": seed}))
        else:
            planned += _plan_jobs(method, full=full, seed=seed)

    jobs = []
    for job in planned:
        possible = [recipe for recipe in job if not recipe.find_problem(data)]
        if possible:
            jobs.append(possible)
    workload = measure_workload(data)
    return sorted(jobs, key=lambda job: estimate_work(job, workload), reverse=True)


def join_population_jobs(jobs: Sequence[Sequence[Recipe]]) -> list[list[Recipe]]:
    """Make one job of all those that learn a population, since they share much of their work.

    That pays only where a job's folds are spread over processes. A Celery worker does a whole job.
    """
    population_job: list[Recipe] = []
    joined = []
    for job in jobs:
        if job[0].definition.learns_population:
            population_job += job
        else:
            joined.append(list(job))
    return [population_job, *joined] if population_job else joined


def explain_skipped_methods(data: Decisions) -> str:
    """Say which methods a comparison leaves out for want of something that the researcher could add."""
    explanations = []
    for method in METHODS.values():
        if method.requires and method.requires.can_be_added:
            explanations.append(method.explain_unmet_requirement(data))
    return " ".join(filter(None, explanations))


def _plan_jobs(method: Method, *, full: bool, seed: int) -> list[list[Recipe]]:
    """Plan one method's jobs: one for each confidence, with every number of profiles in it."""
    grid = method.full_grid if full else method.quick_grid
    base = Recipe.read({"method": method.key, "starts": grid.starts, "seed": seed})

    variants = [base]
    if method.uses("confidence"):
        confidences = FULL_CONFIDENCES if full else QUICK_CONFIDENCES
        variants = [base.with_changes(confidence=confidence) for confidence in confidences]
    if not method.uses("profiles"):
        return [variants]

    jobs = []
    for variant in variants:
        jobs.append([variant.with_changes(profiles=count) for count in grid.profiles])
    return jobs
