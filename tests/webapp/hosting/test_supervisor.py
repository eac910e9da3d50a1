"""The supervisor, with stand-ins for its processes."""

import queue
import threading
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from webapp.hosting import supervisor
from webapp.jobs import queueing


class FakeProcess:
    exit_status = None

    def poll(self):
        return self.exit_status

    def kill(self):
        self.exit_status = -9

    def wait(self):
        return self.exit_status


@pytest.fixture
def started(monkeypatch):
    """A queue of the processes, in the order in which they were started."""
    processes = queue.SimpleQueue()

    def start_child(role):
        process = FakeProcess()
        processes.put(process)
        return process

    monkeypatch.setattr(supervisor, "start_child", start_child)
    monkeypatch.setattr(supervisor, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(supervisor, "RESTART_SECONDS", 0.01)
    return processes


@pytest.fixture
def count_jobs(monkeypatch):
    monkeypatch.setattr(queueing, "count_unfinished", Mock(return_value=0))
    return queueing.count_unfinished


def assert_none_starts(started):
    with pytest.raises(queue.Empty):
        started.get(timeout=0.1)


def test_there_is_a_worker_for_each_job_up_to_the_most_and_all_end_with_the_block(started, count_jobs):
    with supervisor.supervise_workers(2):
        assert_none_starts(started)
        count_jobs.return_value = 1
        first = started.get(timeout=30)
        assert_none_starts(started)
        count_jobs.return_value = 9
        second = started.get(timeout=30)
        assert_none_starts(started)
    assert [first.exit_status, second.exit_status] == [-9, -9]


def test_a_worker_that_dies_under_a_job_is_replaced(started, count_jobs, caplog):
    count_jobs.return_value = 1
    with supervisor.supervise_workers(2):
        started.get(timeout=30).exit_status = 1
        assert started.get(timeout=30).exit_status is None
    assert "A worker stopped with status 1" in caplog.text


def test_a_worker_that_leaves_is_not_replaced_until_the_next_job(started, count_jobs, caplog):
    count_jobs.return_value = 1
    with supervisor.supervise_workers(2):
        worker = started.get(timeout=30)
        count_jobs.return_value = 0
        assert_none_starts(started)
        worker.exit_status = 0
        assert_none_starts(started)
        count_jobs.return_value = 1
        assert started.get(timeout=30).exit_status is None
    assert not caplog.text


def test_a_job_from_this_process_does_not_wait_for_the_next_check(started, count_jobs, monkeypatch):
    monkeypatch.setattr(supervisor, "CHECK_SECONDS", 3600)
    with supervisor.supervise_workers(1):
        assert_none_starts(started)
        count_jobs.return_value = 1
        queueing.jobs_sent.set()
        assert started.get(timeout=30).exit_status is None


def test_it_goes_on_after_the_database_was_away(started, count_jobs):
    count_jobs.side_effect = OperationalError
    with supervisor.supervise_workers(1):
        assert_none_starts(started)
        count_jobs.return_value = 1
        count_jobs.side_effect = None
        assert started.get(timeout=30).exit_status is None


def test_a_thread_that_fails_is_started_again(started, caplog):
    attempts = queue.SimpleQueue()
    failures = [RuntimeError]

    def run():
        attempts.put(len(failures))
        if failures:
            raise failures.pop()
        threading.Event().wait()

    supervisor.keep_running_in_thread("listener", run)
    assert [attempts.get(timeout=30), attempts.get(timeout=30)] == [1, 0]
    assert "The listener stopped" in caplog.text
