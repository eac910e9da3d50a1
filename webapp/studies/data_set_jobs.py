"""Have a worker make a data set of a study's usable answers."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.base.progress import Progress
from surveys.models import Member, Study
from webapp.jobs import queueing
from webapp.jobs.models import JobStatus
from webapp.studies.models import DataSetJob
from webapp.studies.thresholds import Threshold, list_thresholds
from webapp.studies.usable_answers import DraftDataSet, build_data_set, save_data_set


@transaction.atomic
def start(member: Member, threshold: Threshold | None) -> DataSetJob:
    job = member.data_set_jobs.create(threshold_key=threshold.key if threshold else "")
    queueing.send([job])
    return job


def build(job: DataSetJob, report_progress: Progress) -> DraftDataSet:
    study = job.member.study
    threshold = _find_threshold(study, job.threshold_key) if job.threshold_key else None
    return build_data_set(study, job.member.user, threshold, report_progress)


def _find_threshold(study: Study, key: str) -> Threshold:
    thresholds = list_thresholds(study.current.definition) if study.current else []
    for threshold in thresholds:
        if threshold.key == key:
            return threshold
    raise InputError(_("A new version has changed that rating. Choose again which ratings count as allow."))


def store(job: DataSetJob, draft: DraftDataSet) -> None:
    row = DataSetJob.objects.filter(pk=job.pk)
    try:
        data_set = save_data_set(job.member.study, draft)
    except InputError as error:
        row.update(status=JobStatus.FAILED, error=str(error))
    else:
        row.update(data_set=data_set)


def delete_expired() -> None:
    """Delete the jobs whose time is up. Their data sets stay."""
    DataSetJob.objects.filter(expires__lte=timezone.now()).delete()
