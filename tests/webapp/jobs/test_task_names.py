"""A message names its task, and a worker drops one whose name it does not know."""

import pytest

from webapp.celery import app
from webapp.jobs.models import Work

# Messages that an earlier version queued can hold any of these, so none may be renamed or removed.
RELEASED_TASK_NAMES = {
    "webapp.accounts.tasks.forget_old",
    "webapp.celery.finish_overwriting",
    "webapp.celery.trim_queue",
    "webapp.homes.tasks.check_home",
    "webapp.homes.tasks.erase_expired",
    "webapp.homes.tasks.learn_view",
    "webapp.lab.tasks.forget_uploads",
    "webapp.lab.tasks.learn",
    "webapp.lab.tasks.requeue",
    "webapp.lab.tasks.resend",
    "webapp.live.tasks.forget_old",
    "webapp.preferences.tasks.erase_expired",
    "webapp.reports.tasks.analyse",
    "webapp.studies.tasks.enforce_retention",
    "webapp.studies.tasks.write_export",
}


@pytest.fixture(scope="module")
def registered_names():
    app.loader.import_default_modules()  # As a worker does when it starts.
    return set(app.tasks)


def test_every_scheduled_task_is_registered(registered_names):
    scheduled_names = {entry["task"] for entry in app.conf.beat_schedule.values()}
    assert scheduled_names - registered_names == set()


def test_every_released_task_is_still_registered(registered_names):
    assert RELEASED_TASK_NAMES - registered_names == set()


@pytest.mark.parametrize("model", Work.__subclasses__())
def test_every_kind_of_job_has_a_task_that_is_acknowledged_late(registered_names, model):
    assert model.TASK in registered_names
    assert app.tasks[model.TASK].acks_late
