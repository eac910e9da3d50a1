from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from tests.webapp.people import text
from webapp.celery import app
from webapp.homes.models import HomeCheck
from webapp.jobs import queueing, tasks
from webapp.jobs.models import JobStatus
from webapp.jobs.resource_limits import JobLimits
from webapp.lab import learning_job
from webapp.lab.models import Job

pytestmark = pytest.mark.usefixtures("site")

AUTOMATION = b"""
- alias: Hall light
  trigger: {platform: state, entity_id: binary_sensor.hall_motion}
  action: {service: light.turn_on, entity_id: light.hall}
"""


@pytest.fixture
def job(researcher):
    researcher.start(researcher.data_set())
    return Job.objects.get()


def abandon(attempt):
    Job.objects.update(status=JobStatus.RUNNING, attempt=attempt, lease_ends=timezone.now() - timedelta(seconds=1))


def test_a_message_delivered_twice_learns_once(job):
    learning_job.perform_learning_job(job.pk)
    learning_job.perform_learning_job(job.pk)
    assert list(Job.objects.values_list("status", "attempt")) == [(JobStatus.DONE, 1)]
    assert job.run.candidates.count() == 1


def test_a_cancelled_run_stays_cancelled(researcher, job):
    assert "Cancelled" in text(researcher.post(f"{job.run.get_absolute_url()}cancel/", follow=True))
    learning_job.perform_learning_job(job.pk)
    assert Job.objects.get().status == JobStatus.CANCELLED
    assert not job.run.candidates.exists()


def test_an_expired_lease_is_queued_again_but_not_for_ever(researcher, job):
    abandon(attempt=1)
    queueing.requeue_abandoned()
    assert Job.objects.get().status == JobStatus.QUEUED
    abandon(attempt=queueing.MAX_ATTEMPTS)
    queueing.requeue_abandoned()
    assert "Its worker stopped 5 times" in text(researcher.get(job.run.get_absolute_url()))


def test_waiting_work_is_sent_again_only_by_an_idle_worker(job):
    overdue = timezone.now() - timedelta(seconds=1)
    Job.objects.update(lease_ends=overdue)
    queueing.requeue_abandoned()
    assert Job.objects.get().lease_ends == overdue
    queueing.resend_lost_messages()
    assert Job.objects.get().lease_ends > timezone.now()


def test_workers_are_asked_to_send_again_only_while_a_job_is_overdue(job, monkeypatch):
    monkeypatch.setattr(tasks.resend, "apply_async", Mock())
    tasks.requeue()
    tasks.resend.apply_async.assert_not_called()
    Job.objects.update(lease_ends=timezone.now() - timedelta(seconds=1))
    tasks.requeue()
    tasks.resend.apply_async.assert_called_once_with(expires=10)


def test_a_visitors_check_goes_before_the_next_job_of_a_run(researcher, job, monkeypatch):
    app.loader.import_default_modules()  # As a worker does when it starts.
    monkeypatch.setattr("webapp.homes.checking.queueing", queueing)
    Client().post(
        "/home/automations/", {"automations": SimpleUploadedFile("automations.yaml", AUTOMATION)}, follow=True
    )
    seen = []
    monkeypatch.setattr(learning_job, "perform_learning_job", lambda pk: seen.append(HomeCheck.objects.get().status))
    assert HomeCheck.objects.get().status == JobStatus.QUEUED
    app.tasks[Job.TASK](str(job.pk))
    assert seen == [JobStatus.DONE]


def test_only_unfinished_jobs_are_counted(job):
    assert queueing.count_unfinished() == 1
    abandon(attempt=1)
    assert queueing.count_unfinished() == 1
    Job.objects.update(status=JobStatus.DONE)
    assert queueing.count_unfinished() == 0


def test_only_the_memory_that_a_job_takes_counts_against_its_limit(settings):
    settings.JOB_MEGABYTES = 50
    limits = JobLimits()
    assert limits.describe_breach() == ""
    taken = b"x" * 100 * 2**20
    assert "limit of 50 MB" in limits.describe_breach()
    del taken
