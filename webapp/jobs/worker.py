"""A worker's side of a job: claim it, hold its lease while computing, and record how it ended.

A *claim* is a query that matches the job's row only while the job is still this worker's. Every write goes through it,
so a worker whose job was cancelled or queued again changes nothing.
"""

import logging
import os
import threading
from collections.abc import Callable
from types import TracebackType
from typing import Any, Self, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet

from recommender.base.errors import InputError
from recommender.base.progress import Progress
from webapp.jobs.models import JobStatus, Work, fresh_lease
from webapp.jobs.resource_limits import JobLimits

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5
# How long a job that is past a limit has to notice that, before its worker is ended.
GRACE_SECONDS = 3

JobT = TypeVar("JobT", bound=Work)
ResultT = TypeVar("ResultT")


class Lost(Exception):
    """The job was cancelled, deleted, stopped at a limit, or given to another worker."""


def perform(
    kind: type[JobT],
    pk: str,
    compute: Callable[[JobT, Progress], ResultT],
    record: Callable[[JobT, ResultT], object],
) -> None:
    """Do the job with this id, unless it is no longer queued.

    `compute` runs outside any transaction and may be slow. The progress function that it is given raises `Lost` once
    the job is no longer wanted. If it raises an `InputError`, the job fails with that message.

    `record` stores the result. It runs in the transaction that marks the job as done, so it must be quick.
    """
    job = kind._default_manager.filter(pk=pk, status=JobStatus.QUEUED).first()
    if job is None:
        return
    claim = _claim(job)
    if claim is None:
        return

    try:
        with Lease(claim) as lease:
            result = compute(job, lease.report_progress)
    except Lost:
        return
    except InputError as error:
        claim.update(status=JobStatus.FAILED, error=str(error))
    except MemoryError:
        claim.update(status=JobStatus.FAILED, error="It needed more memory than this computer has.")
    except DatabaseError:
        raise  # The lease ends, and the job is tried again.
    except Exception:
        logger.exception("%s failed", job)
        claim.update(status=JobStatus.FAILED, error="It failed unexpectedly. The server’s log has the cause.")
    else:
        with transaction.atomic():
            if claim.update(status=JobStatus.DONE, progress=1):
                record(job, result)


def _claim(job: Work) -> QuerySet[Any] | None:
    """Mark a queued job as running and return the claim on it, or None if another worker was quicker."""
    row = type(job)._default_manager.filter(pk=job.pk)
    attempt = job.attempt + 1
    # A message can arrive twice. Only one conditional update finds the row as it was read.
    unchanged = row.filter(status=JobStatus.QUEUED, attempt=job.attempt)
    if not unchanged.update(status=JobStatus.RUNNING, attempt=attempt, lease_ends=fresh_lease()):
        return None
    return row.filter(status=JobStatus.RUNNING, attempt=attempt)


class Lease:
    """Renews a claim, stores progress and enforces the limits for as long as a `with` block runs.

    It does so from a thread, so that one long step of the job cannot outlast the lease.
    """

    def __init__(self, claim: QuerySet[Any]) -> None:
        self._claim = claim
        self._progress = 0.0
        self._limits = JobLimits()
        self._claim_lost = threading.Event()
        self._block_ended = threading.Event()
        self._heartbeat = threading.Thread(target=self._renew_until_ended, daemon=True)

    def __enter__(self) -> Self:
        self._heartbeat.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._block_ended.set()
        self._heartbeat.join()

    def report_progress(self, share_done: float) -> None:
        """Note the progress for the next heartbeat. Raise `Lost` if the job should stop."""
        if self._claim_lost.is_set():
            raise Lost
        self._progress = share_done

    def _renew_until_ended(self) -> None:
        while not self._block_ended.wait(HEARTBEAT_SECONDS):
            breach = self._limits.describe_breach()
            if breach:
                self._stop_job(breach)
                break
            is_still_claimed = self._update_row(progress=self._progress, lease_ends=fresh_lease())
            if not is_still_claimed:
                self._claim_lost.set()
        # Django opened a connection for this thread, and nothing else would close it.
        connection.close()

    def _update_row(self, **fields: object) -> bool:
        """Write the fields, and return False if the job turns out to be no longer this worker's."""
        try:
            return self._claim.update(**fields) > 0
        except DatabaseError:
            connection.close()  # The next heartbeat connects again.
            return True

    def _stop_job(self, reason: str) -> None:
        self._claim_lost.set()
        self._update_row(status=JobStatus.FAILED, error=reason)
        logger.warning("A job failed. %s", reason)
        # Compiled code cannot be interrupted, so a job that does not stop by itself takes its process with it.
        if not self._block_ended.wait(GRACE_SECONDS):
            os._exit(1)
