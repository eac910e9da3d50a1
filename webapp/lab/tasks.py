"""The Celery tasks of the lab."""

from webapp.celery import app
from webapp.jobs import queueing
from webapp.lab import datasets, learning_job


# Acknowledged late, so that a busy worker reserves no message that an idle one could take.
@app.task(name="webapp.lab.tasks.learn", acks_late=True)
def learn(job_id: str) -> None:
    queueing.perform_short_jobs()
    learning_job.perform_learning_job(job_id)


@app.task(name="webapp.lab.tasks.forget_uploads")
def forget_uploads() -> None:
    datasets.delete_old_uploads()
