from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.test import Client

from tests.webapp.live import stand_in
from tests.webapp.people import Researcher, Visitor
from tests.webapp.world import populate
from webapp.homes import checking
from webapp.homes.tasks import check_home
from webapp.preferences.catalog import load_built_in
from webapp.studies import data_set_jobs
from webapp.studies.tasks import make_data_set


def build_instant_queue(task):
    """Stands in for a worker that has done each job before the next page is drawn."""

    def perform_now(jobs):
        for job in jobs:
            with patch("webapp.jobs.worker.HEARTBEAT_SECONDS", 3600):
                task(job.pk)
            job.refresh_from_db()

    return SimpleNamespace(send=perform_now)


@pytest.fixture(autouse=True)
def checks_at_once(monkeypatch):
    monkeypatch.setattr(checking, "queueing", build_instant_queue(check_home))


@pytest.fixture(autouse=True)
def data_sets_at_once(monkeypatch):
    monkeypatch.setattr(data_set_jobs, "queueing", build_instant_queue(make_data_set))


@pytest.fixture
def site(db, monkeypatch):
    """A new installation. The heartbeat's thread cannot see into a test's transaction; real workers have it."""
    monkeypatch.setattr("webapp.jobs.worker.HEARTBEAT_SECONDS", 3600)
    load_built_in()


@pytest.fixture
def visitor(site):
    return Visitor.choosing("household", "no-tracking")


@pytest.fixture
def researcher(site):
    return Researcher("ada")


@pytest.fixture
def administrator(site):
    return Researcher("root", is_superuser=True)


@pytest.fixture
def stranger(site):
    return Client()


@pytest.fixture
def home_assistant(settings):
    with stand_in.running() as (settings.HOME_ASSISTANT_URL, settings.HOME_ASSISTANT_TOKEN):
        yield


@pytest.fixture
def keys(site, home_assistant):
    """Of an installation that holds one of everything."""
    return populate()
