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


@pytest.fixture(autouse=True)
def checks_at_once(monkeypatch):
    """Stands in for a worker that has checked a home before its page is drawn."""

    def perform_now(checks):
        for check in checks:
            with patch("webapp.jobs.worker.HEARTBEAT_SECONDS", 3600):
                check_home(check.pk)
            check.refresh_from_db()

    monkeypatch.setattr(checking, "queueing", SimpleNamespace(send=perform_now))


@pytest.fixture(autouse=True)
def data_sets_at_once(monkeypatch):
    """Stands in for a worker that has made a study's data set before its page is drawn."""

    def perform_now(jobs):
        for job in jobs:
            with patch("webapp.jobs.worker.HEARTBEAT_SECONDS", 3600):
                make_data_set(job.pk)

    monkeypatch.setattr(data_set_jobs, "queueing", SimpleNamespace(send=perform_now))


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
