import pytest
from django.test import Client

from tests.smarthome.samples import AT_SEVEN, UNLOCK, automation
from tests.webapp.people import upload
from webapp.homes import checking
from webapp.jobs import queueing


@pytest.fixture
def home_owner(db):
    """A visitor whose home has one automation, "Morning", which unlocks the front door."""
    client = Client()
    upload(client, automation(AT_SEVEN, UNLOCK, alias="Morning"))
    return client


@pytest.fixture
def idle_worker(checks_at_once, site, monkeypatch):
    """Checks stay queued until the test performs them."""
    monkeypatch.setattr(checking, "queueing", queueing)
