"""Celery's scheduler, which does the housekeeping itself. On the queue it would wait behind whole comparisons."""

import logging

from celery import beat
from django.db import close_old_connections

from webapp.celery import app

logger = logging.getLogger(__name__)


def run_scheduler() -> None:
    """Do in this thread what `celery beat` does. The app's tasks must be loaded."""
    beat.Service(app, scheduler_cls=Scheduler).start()


class Scheduler(beat.Scheduler):  # type: ignore[misc]
    """Runs each task in the scheduler's own process. The schedule is fixed, so nothing is kept in a file."""

    # Celery's own producer waits until the queue answers, and housekeeping must go on without it.
    producer = None

    def apply_entry(self, entry: beat.ScheduleEntry, producer: None = None) -> None:
        task = self.app.tasks[entry.task]
        try:
            task()
        except Exception:
            logger.exception(f"The scheduled task “{entry.name}” failed.")
        finally:
            # Django does this after each request. Here it keeps a broken connection from failing every later task.
            close_old_connections()
