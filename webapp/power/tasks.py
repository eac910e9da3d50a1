"""The worker's task of simulating a study's power."""

from recommender.base.progress import Progress
from recommender.statistics.power_findings import PowerCurve
from surveys.definitions.stored_definitions import read_draft
from webapp.celery import app
from webapp.jobs import queueing
from webapp.jobs.worker import perform
from webapp.power.models import PowerAnalysis
from webapp.power.study_power import estimate_power


@app.task(name="webapp.power.tasks.simulate", acks_late=True)
def simulate(analysis_id: str) -> None:
    queueing.perform_short_jobs()
    perform(PowerAnalysis, analysis_id, _compute, _store)


def _compute(analysis: PowerAnalysis, progress: Progress) -> PowerCurve:
    return estimate_power(read_draft(analysis.draft), analysis.assumptions, progress)


def _store(analysis: PowerAnalysis, curve: PowerCurve) -> None:
    PowerAnalysis.objects.filter(pk=analysis.pk).update(outcome=curve.model_dump_json())
