"""Housekeeping of the queue, which the scheduler starts.

The names say "lab" because queued messages hold them, so they cannot change.
"""

from webapp.celery import app
from webapp.jobs import queueing

RESEND_EXPIRES_SECONDS = 10


@app.task(name="webapp.lab.tasks.requeue")
def requeue() -> None:
    queueing.requeue_abandoned()
    if queueing.has_overdue_queued_jobs():
        # This expires unheard behind a backlog, so it runs only when waiting work has really lost its message.
        resend.apply_async(expires=RESEND_EXPIRES_SECONDS)


@app.task(name="webapp.lab.tasks.resend")
def resend() -> None:
    queueing.resend_lost_messages()
