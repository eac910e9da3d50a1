"""Have a worker write SPSS and XLSX files, hand them out, and erase them again.

Every request gets a job of its own, so a file always holds the answers as they were after it was asked for.
"""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.base.progress import Progress
from surveys.exports.files import FILES
from surveys.models import Member, Mode, Study
from surveys.participation import enrolment
from webapp.common.secure_delete import overwrite_traces
from webapp.common.spare_threads import SPARE_THREADS
from webapp.jobs import queueing
from webapp.jobs.models import UNFINISHED, JobStatus, Work, fresh_lease
from webapp.studies.models import ExportJob

WRITTEN_BY_A_WORKER = ("decisions.sav", "wide.sav", "study.xlsx")
READING_SHARE = 0.9  # Of the progress bar. Saving the file takes the rest.
KEPT_MINUTES = 10
SCRATCH_FOLDER = "unfinished-exports"  # In the data folder.

# For a request that waits. The first limit leaves time for a lost message to be sent again.
MAX_SECONDS_WITHOUT_WORKER = 30
MAX_SECONDS_IN_ALL = 600
POLL_SECONDS = 0.2


class NotWrittenInTime(Exception):
    """The request cannot wait, or no worker took the job or finished it for as long as a request may."""


class WritingFailed(Exception):
    """The job ended without a file."""


@transaction.atomic
def start(member: Member, name: str, mode: Mode) -> ExportJob:
    # A withdrawal holds this lock too, so it either precedes the job or finds it.
    study_exists = Study.objects.select_for_update(no_key=True).filter(pk=member.study_id).values_list("pk")
    if not study_exists or not Member.objects.filter(pk=member.pk).exists():
        raise Http404
    job = member.export_jobs.create(name=name, mode=mode)
    queueing.send([job])
    return job


def find_job(member: Member, job_id: UUID) -> ExportJob | None:
    """Find one of the member's jobs without loading its file. None means that it has expired or was erased."""
    return _unexpired_jobs(member).defer("content").filter(pk=job_id).first()


def find_file(member: Member, job_id: UUID) -> bytes | None:
    finished = _unexpired_jobs(member).filter(pk=job_id, status=JobStatus.DONE)
    content = finished.values_list("content", flat=True).first()
    return None if content is None else bytes(content)


def _unexpired_jobs(member: Member) -> QuerySet[ExportJob]:
    return member.export_jobs.filter(expires__gt=timezone.now())


def wait_for_file(member: Member, name: str, mode: Mode) -> bytes:
    """Start a job, and return its file as soon as it is written. Nothing of the job is kept, however it ends."""
    with SPARE_THREADS.borrow() as has_spare_thread:
        if not has_spare_thread:
            raise NotWrittenInTime(_("Privet is writing many other files just now. Try again in a minute."))
        return _start_and_wait(member, name, mode)


def _start_and_wait(member: Member, name: str, mode: Mode) -> bytes:
    deadline = time.monotonic() + MAX_SECONDS_IN_ALL
    content = None
    # If someone withdraws just after the file is written, it is erased before it can be read, and is written again.
    while content is None:
        job = start(member, name, mode)
        try:
            _wait_for_end(job, deadline)
            content = find_file(member, job.pk)
        finally:
            erase(member.export_jobs.filter(pk=job.pk))
    return content


def _wait_for_end(job: ExportJob, deadline: float) -> None:
    """Return once the job has its file, or is erased."""
    last_sign_of_a_worker = time.monotonic()
    while time.monotonic() < deadline:
        current = find_job(job.member, job.pk)
        if current is None or current.is_ready:
            return
        if not current.is_active:
            raise WritingFailed(_("The file could not be written. %(reason)s") % {"reason": current.error})
        if current.status == JobStatus.RUNNING or _is_any_worker_busy():
            last_sign_of_a_worker = time.monotonic()
        elif time.monotonic() - last_sign_of_a_worker > MAX_SECONDS_WITHOUT_WORKER:
            message = _(
                "No worker took this export within %(seconds)d seconds, and none seems to be running. "
                "Try again later, or ask for a CSV or JSON file, which needs no worker."
            )
            raise NotWrittenInTime(message % {"seconds": MAX_SECONDS_WITHOUT_WORKER})
        time.sleep(POLL_SECONDS)
    message = _("The file was not written within %(minutes)d minutes. The study’s Export page waits for longer.")
    raise NotWrittenInTime(message % {"minutes": MAX_SECONDS_IN_ALL // 60})


def _is_any_worker_busy() -> bool:
    for model in Work.__subclasses__():
        if model._default_manager.filter(status=JobStatus.RUNNING, lease_ends__gt=timezone.now()).exists():
            return True
    return False


def write_file(job: ExportJob, report_progress: Progress) -> bytes:
    """Make the job's file, in a worker. If the job is taken from it, reporting progress raises and so stops it."""
    export = replace(job.export, progress=lambda share_read: report_progress(READING_SHARE * share_read))
    with _temporary_files_of(job):
        return b"".join(FILES[job.name](export))


def store_file(job: ExportJob, content: bytes) -> None:
    expires = timezone.now() + timedelta(minutes=KEPT_MINUTES)
    ExportJob.objects.filter(pk=job.pk).update(content=content, expires=expires)


@contextmanager
def _temporary_files_of(job: ExportJob) -> Iterator[None]:
    """Gather all temporary files in one folder, which is removed afterwards, or by `erase_expired` after a crash.

    They hold answers, and a killed worker leaves them behind. The setting is the whole process's, but a worker does
    one job at a time.
    """
    parent = Path(settings.DATA_DIR, SCRATCH_FOLDER)
    parent.mkdir(mode=0o700, exist_ok=True)
    usual_folder = tempfile.tempdir
    with tempfile.TemporaryDirectory(prefix=f"{job.pk}.", dir=parent) as folder:
        tempfile.tempdir = folder
        try:
            yield
        finally:
            tempfile.tempdir = usual_folder


def erase(jobs: QuerySet[ExportJob]) -> None:
    deleted, _by_model = jobs.defer("content").delete()
    if deleted:
        overwrite_traces()


def discard_files(study: Study) -> None:
    """Erase the study's files, and start its unfinished jobs again. Call it in the transaction that deletes answers."""
    enrolment.lock_study(study)
    jobs = ExportJob.objects.filter(member__in=study.members.all())
    # A worker may have read the answers already. It loses its claim, so its file is never stored. This comes first,
    # so that a job which finishes between the two statements is caught by the second.
    unfinished = jobs.filter(status__in=UNFINISHED)
    if unfinished.update(status=JobStatus.QUEUED, progress=0, lease_ends=fresh_lease()):
        queueing.send(list(unfinished.only("pk")))
    erase(jobs.filter(status=JobStatus.DONE))


def erase_expired() -> None:
    """Erase the jobs whose time is up, and the temporary files of workers that were killed."""
    erase(ExportJob.objects.filter(expires__lte=timezone.now()))
    # The folders are listed first, so that none is taken from a job that starts meanwhile.
    folders = list(Path(settings.DATA_DIR, SCRATCH_FOLDER).glob("*"))
    running = {str(job.pk) for job in ExportJob.objects.filter(status=JobStatus.RUNNING).only("pk")}
    for folder in folders:
        job_id = folder.name.partition(".")[0]
        if job_id not in running:
            shutil.rmtree(folder, ignore_errors=True)
