"""After an installation the learners are compiled once, and whoever waits for that is told why."""

import threading
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from smarthome.objections import committee_kernels
from smarthome.objections.compiling import compile_committee
from tests.webapp.people import text
from webapp.celery import signals
from webapp.jobs import compiling
from webapp.lab import learning_job
from webapp.lab.models import Job
from webapp.management import base


@pytest.fixture
def compile_learners(monkeypatch):
    """Stand in for the compiler of a fresh installation, which would take a quarter of a minute."""
    compiler = Mock()
    for module in (compiling, learning_job, base):
        monkeypatch.setattr(module, "is_compiled", lambda: compiler.called)
    monkeypatch.setattr(compiling, "compile_learners", compiler)
    return compiler


def test_a_run_that_waits_says_why_and_then_finishes(site, researcher, compile_learners):
    researcher.start(researcher.data_set())
    job = Job.objects.get()
    pages = []
    compile_learners.side_effect = lambda: pages.append(text(researcher.get(job.run.get_absolute_url())))
    assert "compiles its learners" not in text(researcher.get(job.run.get_absolute_url()))
    learning_job.perform_learning_job(job.pk)
    assert "compiles its learners" in pages[0]
    assert list(Job.objects.values_list("status", "is_compiling")) == [("done", False)]


def test_a_command_says_so_only_the_first_time(planted_file, compile_learners):
    notices = []
    for _time in range(2):
        errors = StringIO()
        call_command("learn", planted_file, "--method=tree", stdout=StringIO(), stderr=errors)
        notices.append("Compiling the learners" in errors.getvalue())
    assert notices == [True, False]


def test_nobody_compiles_beside_another(compile_learners):
    waiting = threading.Thread(target=compiling.wait_until_compiled)
    with compiling._hold_compiling_lock():
        waiting.start()
        waiting.join(0.2)
        assert waiting.is_alive()
        compile_learners()
    waiting.join()
    compile_learners.assert_called_once_with()


def test_a_worker_that_starts_has_the_learners_compiled_only_if_they_are_not(compile_learners, monkeypatch):
    monkeypatch.setattr(compiling, "start_child", Mock())
    signals.worker_ready.send(None)
    compile_learners()
    signals.worker_ready.send(None)
    compiling.start_child.assert_called_once_with("compiler")


def test_the_committees_kernels_are_compiled_for_one_kind_of_argument():
    compile_committee()
    assert len(committee_kernels.move_members.signatures) == 1
    assert len(committee_kernels.predict_objections.signatures) == 1
