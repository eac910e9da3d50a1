"""The columns that every kind of background job has. Each app subclasses `Work` with a table of its own."""

from datetime import datetime, timedelta
from typing import ClassVar
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class JobStatus(models.TextChoices):
    QUEUED = "queued", _("Waiting for a worker")
    RUNNING = "running", _("Learning")
    DONE = "done", _("Finished")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)
LEASE_DURATION = timedelta(seconds=15)


def fresh_lease() -> datetime:
    """Return the moment at which a lease that begins now will end."""
    return timezone.now() + LEASE_DURATION


class Work(models.Model):
    """A job for a background worker. Its whole state is in this row, and a message carries only its id."""

    TASK: ClassVar[str]  # The name of the Celery task that performs it.
    # A long job lets the short ones that are waiting go first: see `queueing.perform_short_jobs`.
    IS_LONG: ClassVar[bool] = False

    id = models.UUIDField(primary_key=True, default=uuid4)
    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.QUEUED, db_index=True)
    # An unfinished job is queued again once this has passed. Its worker keeps moving it forward.
    lease_ends = models.DateTimeField(default=fresh_lease)
    # Counts claims. A worker writes only while this is still the number that it claimed.
    attempt = models.PositiveIntegerField(default=0)
    progress = models.FloatField(default=0)  # From 0 to 1.
    error = models.TextField(blank=True)  # Why it failed, in words for its owner.

    class Meta:
        abstract = True
