"""Put jobs on the queue, and put them there again if their worker or their message is lost."""

import threading
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from webapp.celery import app
from webapp.jobs.models import UNFINISHED, JobStatus, Work, fresh_lease

# A job that keeps killing its worker, as by exhausting memory, must not do so for ever.
MAX_ATTEMPTS = 5

# Set whenever this process sends jobs, so that `privet serve` can start a worker without delay.
jobs_sent = threading.Event()


def send(works: Sequence[Work]) -> None:
    """Queue a message for each job once the current transaction commits, so that a worker can see its row."""

    def send_messages() -> None:
        jobs_sent.set()
        for work in works:
            app.send_task(work.TASK, args=[str(work.pk)])

    # If the broker is away, the messages are sent again when their leases end.
    transaction.on_commit(send_messages, robust=True)


def perform_short_jobs() -> None:
    """Do the short jobs that are waiting, in this worker, before it begins a long one.

    The queue has no priorities, so a visitor's check would otherwise wait for a whole comparison. The messages of these
    jobs find nothing to claim when their turn comes.
    """
    for model in Work.__subclasses__():
        if model.IS_LONG:
            continue
        waiting = model._default_manager.filter(status=JobStatus.QUEUED).order_by("lease_ends")
        for job_id in list(waiting.values_list("pk", flat=True)):
            app.tasks[model.TASK](str(job_id))


def count_unfinished() -> int:
    """Count the jobs of every kind that are waiting or running."""
    count = 0
    for model in Work.__subclasses__():
        count += model._default_manager.filter(status__in=UNFINISHED).count()
    return count


def requeue_abandoned() -> None:
    """Queue again the running jobs whose workers stopped renewing their leases. Give up after `MAX_ATTEMPTS`."""
    for model in Work.__subclasses__():
        abandoned = _find_overdue(model, JobStatus.RUNNING)
        # This runs every few seconds, and on SQLite even an update of no rows takes the write lock.
        if not abandoned.exists():
            continue
        abandoned.filter(attempt__gte=MAX_ATTEMPTS).update(
            status=JobStatus.FAILED,
            error=f"Its worker stopped {MAX_ATTEMPTS} times. It may have run out of memory.",
        )
        _queue_again(abandoned)


def has_overdue_queued_jobs() -> bool:
    """Tell whether a job has been queued for longer than its lease, as one whose message was lost would be."""
    return any(_find_overdue(model, JobStatus.QUEUED).exists() for model in Work.__subclasses__())


def resend_lost_messages() -> None:
    """Send another message for each job that has been queued for longer than its lease.

    Only an idle worker should call this. While all are busy, such a job may just be waiting its turn.
    """
    for model in Work.__subclasses__():
        _queue_again(_find_overdue(model, JobStatus.QUEUED))


def _find_overdue(model: type[Work], status: JobStatus) -> QuerySet[Any]:
    return model._default_manager.filter(status=status, lease_ends__lt=timezone.now())


def _queue_again(overdue: QuerySet[Any]) -> None:
    # The rows are read first, since they no longer match the query after the update.
    works = list(overdue.only("pk"))
    if works:
        overdue.update(status=JobStatus.QUEUED, progress=0, lease_ends=fresh_lease())
        send(works)
