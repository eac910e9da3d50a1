"""The scheduler runs housekeeping itself."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from webapp.hosting import scheduler


@pytest.fixture(autouse=True)
def keep_the_tests_connection(monkeypatch):
    monkeypatch.setattr(scheduler, "close_old_connections", lambda: None)


def apply_entry(task):
    app = Mock(tasks={"tidy": task})
    entry = SimpleNamespace(name="tidy up", task="tidy")
    scheduler.Scheduler(app, lazy=True).apply_entry(entry)


def test_housekeeping_runs_in_the_scheduler():
    task = Mock()
    apply_entry(task)
    task.assert_called_once_with()
    task.apply_async.assert_not_called()


def test_a_task_that_fails_is_logged_and_does_not_stop_the_scheduler(caplog):
    apply_entry(Mock(side_effect=RuntimeError))
    assert "“tidy up” failed" in caplog.text
