"""The SPSS and XLSX files, which a worker writes."""

import io
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pandas as pd
import pyreadstat
import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from surveys.exports.files import FILES
from surveys.models import Participation, Role, Version
from tests.webapp.people import Researcher, text
from tests.webapp.studies.exporting import download_file
from tests.webapp.studies.helpers import Person, open_study
from tests.webapp.world import token_of
from webapp.celery import app
from webapp.common.rate_limits import RateLimit
from webapp.hosting.backups import back_up, restore
from webapp.jobs.models import JobStatus
from webapp.jobs.worker import Lost
from webapp.studies import data_deletion, export_jobs, tasks
from webapp.studies.models import ExportJob

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(autouse=True)
def scratch(settings, tmp_path):
    """The folder of the workers' temporary files."""
    settings.DATA_DIR = tmp_path
    return tmp_path / "unfinished-exports"


@pytest.fixture
def study(researcher):
    study = open_study(researcher)
    for remark in ("Leaving", "Staying"):
        Person(study).consent().finish(remark)
    return study


@pytest.fixture
def viewer(study):
    viewer = Researcher("vi")
    study.members.create(user=viewer.user, role=Role.VIEWER)
    return viewer


def ask_for(researcher, study, name="wide.sav"):
    """Return the address of the job's page."""
    return researcher.get(f"/studies/{study.key}/exports/{name}").url


def run_worker():
    for job in ExportJob.objects.filter(status=JobStatus.QUEUED):
        tasks.write_export(job.pk)


def write_file(researcher, study):
    page = ask_for(researcher, study)
    run_worker()
    return page


def read_remarks(reply):
    frame, _meta = pyreadstat.read_sav(io.BytesIO(reply.getvalue()))
    return frame["remark"].tolist()


def withdraw_first(study):
    data_deletion.withdraw(study.participations.first())


def end_retention(study):
    Participation.objects.update(consented=F("consented") - timedelta(days=731))
    Version.objects.update(warned=timezone.now() - timedelta(days=14))
    data_deletion.enforce_retention()


def list_exports_in_log(study):
    return list(study.log.filter(what__startswith="Exported").values_list("who", "what"))


def test_the_page_follows_the_job_and_then_gives_the_file(researcher, study):
    page = ask_for(researcher, study)
    assert "Waiting for a worker" in text(researcher.get(page))
    assert "Check again" in text(researcher.get(page))
    assert researcher.get(f"{page}download/").url == page
    assert "HX-Refresh" not in researcher.get(page, headers={"HX-Request": "true"})
    run_worker()
    assert researcher.get(page, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert f"{page}download/" in text(researcher.get(page))
    assert list_exports_in_log(study) == []
    reply = researcher.get(f"{page}download/")
    assert reply["Content-Disposition"] == 'attachment; filename="wide.sav"'
    assert read_remarks(reply) == ["Leaving", "Staying"]
    assert list_exports_in_log(study) == [("ada", "Exported wide.sav")]


def test_the_job_is_sent_to_a_task_that_workers_know(
    researcher, study, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(app, "send_task", lambda name, args: app.tasks[name](*args))
    with django_capture_on_commit_callbacks(execute=True):
        ask_for(researcher, study)
    assert ExportJob.objects.get().is_ready


@pytest.mark.parametrize("name", export_jobs.WRITTEN_BY_A_WORKER)
def test_progress_rises_until_everyone_is_read(researcher, study, name):
    ask_for(researcher, study, name)
    reported = []
    export_jobs.write_file(ExportJob.objects.get(), reported.append)
    assert reported == sorted(set(reported))
    assert reported[-1] == export_jobs.READING_SHARE


def test_a_pilots_file_keeps_its_name_and_its_people(researcher):
    study = open_study(researcher, state="pilot")
    Person(study).consent().finish("Piloting")
    page = ask_for(researcher, study, "wide.sav?people=pilot")
    run_worker()
    reply = researcher.get(f"{page}download/")
    assert 'filename="pilot-wide.sav"' in reply["Content-Disposition"]
    assert read_remarks(reply) == ["Piloting"]
    assert researcher.get(page.replace("pilot-wide", "wide")).status_code == 404


def test_asking_again_replaces_the_file_with_a_fresh_one(researcher, study):
    earlier_page = write_file(researcher, study)
    Person(study).consent().finish("Late")
    later_page = write_file(researcher, study)
    assert read_remarks(researcher.get(f"{later_page}download/")) == ["Leaving", "Staying", "Late"]
    assert "no longer kept" in text(researcher.get(f"{earlier_page}download/", follow=True))


def test_only_the_member_who_asked_gets_the_file(researcher, study, viewer):
    page = write_file(viewer, study)
    address = f"{page}download/"
    other_study = open_study(viewer)
    assert Client().get(address).url.startswith("/accounts/sign-in/")
    assert Researcher("lee").get(address).status_code == 404
    assert researcher.get(address).url == page
    assert viewer.get(address.replace(study.key, other_study.key)).status_code == 302
    assert viewer.post(address).status_code == 405
    assert viewer.get(page.replace("wide.sav", "wide.csv")).status_code == 404
    assert read_remarks(viewer.get(address)) == ["Leaving", "Staying"]
    study.members.filter(user=viewer.user).delete()
    assert not ExportJob.objects.exists()


def test_asking_too_often_is_refused(researcher, study, monkeypatch):
    monkeypatch.setattr("webapp.studies.researchers.downloads.RUN_LIMIT", RateLimit("run", 0, minutes=60))
    assert researcher.get(f"/studies/{study.key}/exports/wide.sav").status_code == 429
    assert not ExportJob.objects.exists()


def test_a_file_is_served_for_ten_minutes_and_then_erased(researcher, study, time_machine):
    time_machine.move_to(timezone.now())
    page = write_file(researcher, study)
    time_machine.shift(timedelta(minutes=9))
    tasks.enforce_retention()
    assert researcher.get(f"{page}download/").status_code == 200
    time_machine.shift(timedelta(minutes=1))
    assert "no longer kept" in text(researcher.get(f"{page}download/", follow=True))
    tasks.enforce_retention()
    assert not ExportJob.objects.exists()


@pytest.mark.parametrize("delete_answers", [withdraw_first, end_retention, data_deletion.delete_study])
def test_deleting_answers_erases_the_studys_files_at_once(researcher, study, delete_answers):
    other_study = open_study(researcher)
    write_file(researcher, study)
    write_file(researcher, other_study)
    delete_answers(study)
    assert [job.member.study for job in ExportJob.objects.all()] == [other_study]


def test_a_withdrawal_while_the_file_is_written_starts_it_again(researcher, study, monkeypatch):
    def write_then_withdraw(export):
        content = b"".join(make_file(export))
        withdraw_first(study)
        return [content]

    make_file = FILES["wide.sav"]
    page = ask_for(researcher, study)
    with monkeypatch.context() as patch:
        patch.setitem(FILES, "wide.sav", write_then_withdraw)
        run_worker()
    assert bytes(ExportJob.objects.get().content) == b""
    run_worker()
    assert read_remarks(researcher.get(f"{page}download/")) == ["", "Staying"]


def test_an_interrupted_workbook_leaves_no_temporary_file(researcher, study, scratch):
    def lose_the_job(done):
        files_while_writing.extend(scratch.glob("*/*"))
        raise Lost

    files_while_writing = []
    ask_for(researcher, study, "study.xlsx")
    with pytest.raises(Lost):
        export_jobs.write_file(ExportJob.objects.get(), lose_the_job)
    assert files_while_writing
    assert list(scratch.iterdir()) == []


def test_the_temporary_files_of_a_killed_worker_are_erased(researcher, study, scratch):
    ask_for(researcher, study)
    folder = scratch / f"{ExportJob.objects.get().pk}.abc"
    folder.mkdir(parents=True)
    (folder / "table.sav").write_text("Leaving")
    ExportJob.objects.update(status=JobStatus.RUNNING)
    export_jobs.erase_expired()
    assert folder.exists()
    ExportJob.objects.update(status=JobStatus.QUEUED)
    export_jobs.erase_expired()
    assert not folder.exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_no_file_and_a_restore_leaves_none(researcher, study, tmp_path, monkeypatch):
    monkeypatch.setattr(app, "send_task", lambda name, args: None)
    write_file(researcher, study)
    back_up(tmp_path / "backup")
    start_of_an_spss_file = b"$FL2"
    assert start_of_an_spss_file in bytes(ExportJob.objects.get().content)
    assert start_of_an_spss_file not in (tmp_path / "backup").read_bytes()
    restore(tmp_path / "backup", replace=True)
    assert not ExportJob.objects.exists()


def run_out_of_memory(export):
    raise MemoryError


def test_the_page_says_why_a_job_failed(researcher, study, monkeypatch):
    monkeypatch.setitem(FILES, "wide.sav", run_out_of_memory)
    page = write_file(researcher, study)
    assert "needed more memory" in text(researcher.get(f"{page}download/", follow=True))


def test_a_study_without_participants_has_files_without_rows(researcher):
    study = open_study(researcher)
    frame, _meta = pyreadstat.read_sav(io.BytesIO(download_file(researcher, study, "wide.sav")))
    assert frame["remark"].tolist() == []


@pytest.fixture
def call_api(researcher, study, monkeypatch):
    """Ask the API for a file. Each of its pauses takes a second of a made-up clock, in which `meanwhile` happens."""
    headers = {"Authorization": f"Bearer {token_of(researcher)}"}

    def call(name, meanwhile):
        def sleep(seconds):
            pauses.append(seconds)
            meanwhile()

        pauses = []
        monkeypatch.setattr(export_jobs, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: len(pauses)))
        reply = Client().get(f"/api/v1/studies/{study.key}/exports/{name}", headers=headers)
        assert not ExportJob.objects.exists()
        return reply, len(pauses)

    return call


def test_the_api_returns_the_file_in_one_request(call_api, study):
    spss_reply, _seconds = call_api("wide.sav", run_worker)
    excel_reply, _seconds = call_api("study.xlsx", run_worker)
    assert read_remarks(spss_reply) == ["Leaving", "Staying"]
    people = pd.read_excel(io.BytesIO(excel_reply.getvalue()), sheet_name="participants")
    assert people["remark"].tolist() == ["Leaving", "Staying"]
    assert list_exports_in_log(study) == [("ada", "Exported study.xlsx"), ("ada", "Exported wide.sav")]


def test_the_api_gives_up_soon_if_no_worker_takes_the_job(call_api, study):
    reply, seconds = call_api("wide.sav", lambda: None)
    assert (reply.status_code, reply["Retry-After"], seconds) == (503, "60", 31)
    assert "No worker took this export within 30 seconds" in reply.json()["detail"]
    assert list_exports_in_log(study) == []


def test_the_api_waits_longer_for_a_worker_that_is_writing(call_api, monkeypatch):
    monkeypatch.setattr(export_jobs, "MAX_SECONDS_IN_ALL", 120)
    reply, seconds = call_api("wide.sav", lambda: ExportJob.objects.update(status=JobStatus.RUNNING))
    assert (reply.status_code, seconds) == (503, 120)
    assert "not written within 2 minutes" in reply.json()["detail"]


def test_the_api_waits_for_workers_that_are_busy_with_other_jobs(call_api, study):
    def finish_other_job_after_a_minute():
        if next(seconds) == 60:
            other_job.delete()
            run_worker()

    seconds = count(1)
    lease_ends = timezone.now() + timedelta(hours=1)
    other_job = study.members.get().data_set_jobs.create(status=JobStatus.RUNNING, lease_ends=lease_ends)
    reply, _seconds = call_api("wide.sav", finish_other_job_after_a_minute)
    assert read_remarks(reply) == ["Leaving", "Staying"]


def test_the_api_waits_for_no_worker_without_a_spare_thread(call_api, monkeypatch):
    monkeypatch.setattr("webapp.common.spare_threads.MAX_SPARE_THREADS", 0)
    reply, seconds = call_api("wide.sav", run_worker)
    assert (reply.status_code, reply["Retry-After"], seconds) == (503, "60", 0)
    assert b"Staying" in call_api("wide.csv", run_worker)[0].getvalue()


def test_the_api_says_why_a_job_failed(call_api, monkeypatch):
    monkeypatch.setitem(FILES, "wide.sav", run_out_of_memory)
    reply, _seconds = call_api("wide.sav", run_worker)
    assert reply.status_code == 500
    assert "needed more memory" in reply.json()["detail"]


def test_the_api_never_returns_a_file_from_before_a_withdrawal(call_api, study):
    def write_then_withdraw_once():
        run_worker()
        if study.participations.first().answers.exists():
            withdraw_first(study)

    reply, _seconds = call_api("wide.sav", write_then_withdraw_once)
    assert read_remarks(reply) == ["", "Staying"]


def test_the_api_returns_nothing_to_someone_who_left_the_team_meanwhile(call_api, study):
    def write_then_remove_member():
        run_worker()
        study.members.all().delete()

    reply, _seconds = call_api("wide.sav", write_then_remove_member)
    assert reply.status_code == 404
