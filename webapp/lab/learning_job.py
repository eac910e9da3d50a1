"""What a worker does for one job of a run: learn its recipes, and store a candidate for each."""

from recommender.base.progress import Progress
from recommender.domain.layouts import Layout
from recommender.evaluation.results import Result
from recommender.learners.compiling import is_compiled
from webapp.jobs.compiling import wait_until_compiled
from webapp.jobs.worker import perform
from webapp.lab.models import Candidate, Job


def perform_learning_job(job_id: str) -> None:
    """Perform the job in this process, unless it is no longer queued."""
    perform(Job, job_id, _learn, _store_candidates)


def _learn(job: Job, progress: Progress) -> list[Result]:
    _wait_for_compiler(job)
    # Imported here so that the web process never loads numba.
    from recommender.evaluation.assessment import assess_all

    run = job.run
    own_layout = Layout.model_validate_json(run.layout) if run.layout else None
    return list(assess_all(run.data_set.decisions, job.recipes, progress, own_layout))


def _wait_for_compiler(job: Job) -> None:
    """Wait until the learners are compiled, and let the run's page say so meanwhile."""
    # An earlier attempt may have been stopped while it waited.
    if is_compiled() and not job.is_compiling:
        return
    own_row = Job.objects.filter(pk=job.pk)
    own_row.update(is_compiling=True)
    wait_until_compiled()
    own_row.update(is_compiling=False)


def _store_candidates(job: Job, results: list[Result]) -> None:
    candidates = []
    for position, result in enumerate(results, start=job.position):
        candidate = Candidate(
            run=job.run,
            position=position,
            outcome=result.model_dump_json(),
            summary=result.summary.model_dump_json(),
        )
        candidates.append(candidate)
    Candidate.objects.bulk_create(candidates)
