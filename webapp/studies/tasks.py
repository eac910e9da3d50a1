"""What workers do for studies."""

from surveys import authoring
from webapp.celery import app
from webapp.jobs.worker import perform
from webapp.studies import data_deletion, data_set_jobs, export_jobs
from webapp.studies.models import DataSetJob, ExportJob


@app.task(name="webapp.studies.tasks.write_export", acks_late=True)
def write_export(job_id: str) -> None:
    perform(ExportJob, job_id, export_jobs.write_file, export_jobs.store_file)


@app.task(name="webapp.studies.tasks.make_data_set", acks_late=True)
def make_data_set(job_id: str) -> None:
    perform(DataSetJob, job_id, data_set_jobs.build, data_set_jobs.store)


@app.task(name="webapp.studies.tasks.enforce_retention")
def enforce_retention() -> None:
    """Delete the exported files, answers and previews whose time is up. The scheduler starts it every five minutes."""
    export_jobs.erase_expired()
    data_set_jobs.delete_expired()
    data_deletion.enforce_retention()
    authoring.forget_previews()
