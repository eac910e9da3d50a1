"""The worker's task of computing a report."""

from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from recommender.base.progress import Progress
from recommender.statistics.findings import Findings
from webapp.celery import app
from webapp.jobs.worker import perform
from webapp.reports.models import Report
from webapp.reports.report_input import read_report_input


class ComputedReport(NamedTuple):
    """The findings, and the names of the people whom they are about."""

    results: Findings
    people: list[str]


@app.task(name="webapp.reports.tasks.analyse", acks_late=True)
def analyse(report_id: str) -> None:
    perform(Report, report_id, _compute, _store)


def _compute(report: Report, progress: Progress) -> ComputedReport:
    # Imported here so that the web process never loads the statistics packages.
    from recommender.statistics.analysis import compute_findings

    answers = read_report_input(report.subject)
    results = compute_findings(answers, report.stated_request, progress)
    return ComputedReport(results, people=answers.items.index.tolist())


def _store(report: Report, computed: ComputedReport) -> None:
    Report.objects.filter(pk=report.pk).update(
        outcome=computed.results.model_dump_json(),
        # A data set's report goes as a whole when anyone leaves the data set, so it needs no names.
        people=computed.people if report.study_id else [],
        version=settings.VERSION,
        created=timezone.now(),
    )
