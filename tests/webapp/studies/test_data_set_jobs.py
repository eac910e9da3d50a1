"""A worker makes a study's data set, while a page shows the progress."""

from datetime import timedelta

import pytest
from django.utils import timezone

from surveys.models import Role
from tests.webapp.people import Researcher, text
from tests.webapp.studies.helpers import Person, launch_changes, open_study
from webapp.celery import app
from webapp.common.rate_limits import RateLimit
from webapp.jobs import queueing
from webapp.lab import datasets
from webapp.lab.models import DataSet
from webapp.studies import data_deletion, data_set_jobs, tasks
from webapp.studies.models import DataSetJob

POLLING = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def data_sets_at_once():
    """Here jobs wait until a test does them."""
    assert data_set_jobs.queueing is queueing


@pytest.fixture
def study(researcher):
    study = open_study(researcher)
    for _person in range(2):
        Person(study).consent().finish()
    return study


def ask(researcher, study):
    """Return the address of the job's page."""
    return researcher.post(f"/studies/{study.key}/data-set/").url


def run_worker():
    tasks.make_data_set(DataSetJob.objects.get().pk)


def test_the_page_follows_the_job_and_then_leads_to_the_data_set(researcher, study):
    page = ask(researcher, study)
    assert not DataSet.objects.exists()
    assert "Waiting for a worker" in text(researcher.get(page))
    assert "HX-Refresh" not in researcher.get(page, headers=POLLING)
    run_worker()
    run_worker()  # A message can arrive twice.
    assert researcher.get(page, headers=POLLING)["HX-Refresh"] == "true"
    assert researcher.get(page).url == DataSet.objects.get().get_absolute_url()
    datasets.delete(DataSet.objects.get())
    assert researcher.get(page).url == "/lab/"


def test_the_job_is_sent_to_a_task_that_workers_know(
    researcher, study, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(app, "send_task", lambda name, args: app.tasks[name](*args))
    with django_capture_on_commit_callbacks(execute=True):
        ask(researcher, study)
    assert DataSet.objects.get().owner == researcher.user


def test_progress_rises_with_each_person(researcher, study):
    ask(researcher, study)
    reported = []
    data_set_jobs.build(DataSetJob.objects.get(), reported.append)
    assert reported == [0.5, 1]


def test_the_page_says_so_if_a_late_withdrawal_leaves_too_few(researcher, study, monkeypatch):
    def build_then_withdraw(job, progress):
        draft = build(job, progress)
        data_deletion.withdraw(study.participations.first())
        return draft

    build = data_set_jobs.build
    monkeypatch.setattr(data_set_jobs, "build", build_then_withdraw)
    page = ask(researcher, study)
    run_worker()
    assert "at least two usable participants" in text(researcher.get(page))
    assert not DataSet.objects.exists()


def test_a_rating_that_a_new_version_lacks_is_not_replaced_by_decisions(researcher, study):
    page = ask(researcher, study)
    DataSetJob.objects.update(threshold_key="comfort:5-7")
    launch_changes(study, title="Changed")
    run_worker()
    assert "Choose again" in text(researcher.get(page))
    assert not DataSet.objects.exists()


def test_only_the_member_who_asked_sees_the_job_and_it_ends_with_their_place(researcher, study):
    editor = Researcher("ed")
    study.members.create(user=editor.user, role=Role.EDITOR)
    page = ask(editor, study)
    job = DataSetJob.objects.get()
    assert researcher.get(page).url == "/lab/"
    job.member.delete()
    tasks.make_data_set(job.pk)
    assert not DataSet.objects.exists()


def test_asking_too_often_is_refused(researcher, study, monkeypatch):
    monkeypatch.setattr("webapp.studies.researchers.downloads.RUN_LIMIT", RateLimit("run", 0, minutes=60))
    assert researcher.post(f"/studies/{study.key}/data-set/").status_code == 429
    assert not DataSetJob.objects.exists()


def test_an_old_job_is_deleted_and_its_data_set_stays(researcher, study, time_machine):
    ask(researcher, study)
    run_worker()
    time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    tasks.enforce_retention()
    assert not DataSetJob.objects.exists()
    assert DataSet.objects.exists()
