"""The jobs that write an exported file and make a data set. Studies and their answers are in `surveys.models`."""

from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from surveys.exports.tables import StudyExport
from surveys.models import Member, Mode
from webapp.jobs.models import UNFINISHED, JobStatus, Work

UNFINISHED_JOB_KEPT = timedelta(days=1)


def default_expiry() -> datetime:
    return timezone.now() + UNFINISHED_JOB_KEPT


class JobState:
    """Tells a page what to show of a job."""

    status: Any

    @property
    def is_active(self) -> bool:
        return self.status in UNFINISHED

    @property
    def is_ready(self) -> bool:
        return bool(self.status == JobStatus.DONE)


class ExportJob(JobState, Work):
    """One request for a file that a worker has to write, and then that file.

    The file is in the row, so that the transaction which deletes someone's answers also deletes this copy of them.
    """

    TASK = "webapp.studies.tasks.write_export"

    # Nobody else can fetch the file. It is deleted when they leave the team, and so with the study too.
    member = models.ForeignKey(Member, models.CASCADE, related_name="export_jobs")
    name = models.CharField(max_length=40)  # Without the pilot's prefix.
    mode = models.CharField(max_length=10, choices=Mode)
    expires = models.DateTimeField(default=default_expiry)  # It is brought forward once the file is written.
    content = models.BinaryField(default=bytes)

    def __str__(self) -> str:
        return f"Export {self.pk}"

    @property
    def export(self) -> StudyExport:
        return StudyExport(self.member.study, Mode(self.mode))


class DataSetJob(JobState, Work):
    """One request to make a data set of a study's usable answers. It holds no answer itself."""

    TASK = "webapp.studies.tasks.make_data_set"

    member = models.ForeignKey(Member, models.CASCADE, related_name="data_set_jobs")
    threshold_key = models.TextField(blank=True)  # Of a `Threshold`. Without one, people's own decisions count.
    data_set = models.ForeignKey("lab.DataSet", models.SET_NULL, null=True, related_name="+")
    expires = models.DateTimeField(default=default_expiry)

    def __str__(self) -> str:
        return f"Data set job {self.pk}"
