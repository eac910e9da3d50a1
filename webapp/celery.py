"""The Celery application: where its queue is, and the housekeeping that the scheduler starts."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import PurePath

from celery import Celery, signals
from django.conf import settings

from webapp.common.secure_delete import truncate_write_ahead_log
from webapp.jobs.compiling import start_compiler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
# Django's checks import every page, which no worker needs.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# A paused Redis accepts connections and answers nothing. Without these, whoever asks it would wait for ever.
REDIS_OPTIONS: dict[str, object] = {"socket_timeout": 2, "socket_connect_timeout": 1, "max_retries": 0}
SQLITE_OPTIONS: dict[str, object] = {"connect_args": {"timeout": 30}}
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def every(seconds: int, task: str) -> dict[str, object]:
    """Make an entry of the schedule. It is also due at the start, since Privet may be stopped before its time comes."""
    return {"task": task, "schedule": seconds, "last_run_at": LONG_AGO}


if settings.REDIS_URL:
    broker_url = settings.REDIS_URL
    broker_options = REDIS_OPTIONS
else:
    broker_url = f"sqla+sqlite:///{settings.QUEUE_FILE}"
    broker_options = SQLITE_OPTIONS
database_name = PurePath(settings.DATABASES["default"]["NAME"]).name

app = Celery("privet")
app.conf.update(
    broker_url=broker_url,
    broker_transport_options=broker_options,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    # Installations that share a Redis must not take each other's messages.
    task_default_queue=f"privet.{database_name}",
    task_ignore_result=True,
    # A message that is lost is sent again when its lease ends.
    task_publish_retry=False,
    worker_enable_remote_control=False,
    # One process learns one thing at a time. More workers are more processes.
    worker_pool="solo",
    beat_scheduler="webapp.hosting.scheduler:Scheduler",
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    beat_schedule={
        "requeue": every(5, "webapp.lab.tasks.requeue"),
        "overwrite what was deleted": every(5, "webapp.celery.finish_overwriting"),
        "forget uploads": every(300, "webapp.lab.tasks.forget_uploads"),
        "erase expired": every(300, "webapp.preferences.tasks.erase_expired"),
        "erase expired homes": every(300, "webapp.homes.tasks.erase_expired"),
        "forget old commands": every(300, "webapp.live.tasks.forget_old"),
        "forget old sessions": every(300, "webapp.accounts.tasks.forget_old"),
        "retention": every(300, "webapp.studies.tasks.enforce_retention"),
        "trim the queue": every(300, "webapp.celery.trim_queue"),
    },
)
# Each task states its name. A message on the queue holds that name, so it must outlast a move of the code.
app.autodiscover_tasks()


@signals.worker_ready.connect
def compile_at_first_start(**_details: object) -> None:
    start_compiler()


@app.task(name="webapp.celery.finish_overwriting")
def finish_overwriting() -> None:
    """Overwrite the traces of deleted rows, where a reader prevented that at the time of the delete."""
    truncate_write_ahead_log()


@app.task(name="webapp.celery.trim_queue")
def trim_queue() -> None:
    """Delete delivered messages, which the SQLite broker only hides."""
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(settings.QUEUE_FILE, timeout=30)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")
