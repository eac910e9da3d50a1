"""Run a comparison's jobs on several processes of this computer.

A task is one step of `assessment.py` for one job: learning from everyone, or examining one fold. Tasks are small and
independent, so every process stays busy, and the result does not depend on their number.
"""

from collections.abc import Sequence
from functools import lru_cache

from joblib import Parallel, delayed

from recommender.base.progress import Progress, ignore_progress
from recommender.data.decisions import Decisions
from recommender.evaluation.assessment import Learned, conclude, learn_from_everyone
from recommender.evaluation.comparison_grid import join_population_jobs
from recommender.evaluation.cross_validation import count_folds
from recommender.evaluation.durations import estimate_seconds, estimate_work, measure_workload
from recommender.evaluation.fold_findings import FoldFindings, Trial, examine_fold
from recommender.evaluation.results import Summary
from recommender.learners.recipes import Recipe


def estimate_comparison_seconds(data: Decisions, planned_jobs: Sequence[Sequence[Recipe]], workers: int) -> float:
    """Estimate how long `summarise_jobs` takes on this computer."""
    return estimate_seconds(join_population_jobs(planned_jobs), measure_workload(data), workers, count_folds(data))


def summarise_jobs(
    data: Decisions, planned_jobs: Sequence[Sequence[Recipe]], workers: int, progress: Progress = ignore_progress
) -> list[Summary]:
    """Return a summary for each recipe, in the order of the jobs."""
    workload = measure_workload(data)
    jobs = join_population_jobs(planned_jobs)
    # With the longest tasks first, the short ones fill the gaps at the end.
    jobs.sort(key=lambda job: estimate_work(job, workload), reverse=True)
    fold_count = count_folds(data)
    work_of_job = [estimate_work(job, workload) for job in jobs]
    finished_work = 0.0

    def report_finished_task(job: int) -> None:
        nonlocal finished_work
        finished_work += work_of_job[job] / (1 + fold_count)
        progress(min(finished_work / sum(work_of_job), 1))

    stored_data = data.to_bytes()
    summary_by_recipe = {}
    with Parallel(workers, return_as="generator", batch_size=1) as run_in_parallel:
        learned_by_job: list[list[Learned]] = []
        for all_learned in run_in_parallel(delayed(_learn)(stored_data, recipes) for recipes in jobs):
            report_finished_task(len(learned_by_job))
            learned_by_job.append(all_learned)

        fold_tasks = []
        for all_learned in learned_by_job:
            trials = [Trial(learned.recipe, learned.has_profiles_to_offer) for learned in all_learned]
            fold_tasks += [delayed(_examine)(stored_data, trials, fold) for fold in range(fold_count)]

        findings_by_fold: list[list[FoldFindings]] = []
        for task, findings in enumerate(run_in_parallel(fold_tasks)):
            job = task // fold_count
            report_finished_task(job)
            findings_by_fold.append(findings)
            if len(findings_by_fold) < fold_count:
                continue
            for learned, folds in zip(learned_by_job[job], zip(*findings_by_fold, strict=True), strict=True):
                summary_by_recipe[learned.recipe] = conclude(data, learned, folds).summary
            findings_by_fold = []
    _open.cache_clear()

    summaries = []
    for recipes in planned_jobs:
        summaries += [summary_by_recipe[recipe] for recipe in recipes]
    return summaries


def _learn(stored_data: bytes, recipes: Sequence[Recipe]) -> list[Learned]:
    return learn_from_everyone(_open(stored_data), recipes)


def _examine(stored_data: bytes, trials: Sequence[Trial], fold: int) -> list[FoldFindings]:
    return examine_fold(_open(stored_data), trials, fold)


@lru_cache(maxsize=1)
def _open(stored_data: bytes) -> Decisions:
    """Read the data once in each process, whose tasks then share the folds and all else that is kept with it."""
    return Decisions.from_bytes(stored_data)
