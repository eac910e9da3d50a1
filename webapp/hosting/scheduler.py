"""Celery's scheduler, which does the housekeeping itself. On the queue it would wait behind whole comparisons."""

import logging

from celery import beat
from django.db import close_old_connections

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):  # type: ignore[misc]
    """The schedule is fixed, so nothing is kept in a file."""

    # The usual one waits until the queue answers, and housekeeping must go on without it.
    producer = None

    def apply_entry(self, entry: beat.ScheduleEntry, producer: None = None) -> None:
        task = self.app.tasks[entry.task]
        try:
            if "expires" in entry.options:
                # This one is meant to be heard only by an idle worker.
                task.apply_async(**entry.options)
            else:
                task()
        except Exception:
            logger.exception(f"The scheduled task “{entry.name}” failed.")
        finally:
            close_old_connections()
