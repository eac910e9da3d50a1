"""What one home may take: time, the write lock, and space."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from smarthome.events import history_reader
from smarthome.home import document
from smarthome.home.document import Home
from tests.smarthome import explosive
from tests.smarthome.samples import AT_SEVEN, HISTORY, UNLOCK, automation
from tests.smarthome.test_budget import within_seconds
from tests.webapp.people import text, upload
from webapp.homes import store
from webapp.homes.models import StoredHome
from webapp.homes.tasks import learn_view
from webapp.homes.views import scenario_page

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def owner():
    client = Client()
    upload(client, automation(AT_SEVEN, UNLOCK))
    return client


def test_an_explosive_home_is_never_told_that_nothing_was_found(monkeypatch):
    client = Client()
    with within_seconds():
        report = text(upload(client, *explosive.many_waits()))
    assert "could not finish checking" in report
    assert "Nothing found" not in report
    assert "There was too much to check in “" in report
    upload(client, *explosive.one_light())
    monkeypatch.setattr(scenario_page, "STEPS_FOR_A_SCENARIO", 100)
    with within_seconds():
        assert "a danger may be missing" in text(client.get("/home/scenarios/"))
    with within_seconds(2):
        assert client.get("/home/view/judge/").status_code == 200


def test_nothing_is_computed_inside_a_transaction(owner, monkeypatch):
    in_transaction = []

    def noting(function):
        def noted(*arguments, **options):
            in_transaction.append(connection.in_atomic_block)
            return function(*arguments, **options)

        return noted

    monkeypatch.setattr(history_reader, "read_history", noting(history_reader.read_history))
    monkeypatch.setattr(Home, "with_changes", noting(Home.with_changes))
    upload(owner, automation(AT_SEVEN, UNLOCK), name="more.yaml")
    owner.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", HISTORY.encode()), "zone": "UTC"})
    asked = owner.get("/home/view/judge/").context["form"].initial
    owner.post("/home/view/judge/", asked | {"secrecy": "yes", "integrity": "no"})
    learn_view(StoredHome.objects.get().learnings.get().pk)
    stored = StoredHome.objects.get()
    assert stored.history.events
    assert stored.home.views.learned.questions
    assert set(in_transaction) == {False}


def test_a_change_that_gets_in_first_is_not_lost(owner):
    others = [lambda home: home.with_changes(dismissed=["other"])]

    def edit(home):
        if others:
            store.change(StoredHome.objects.get(), others.pop())
        return home.with_changes(dismissed=[*home.dismissed, "own"])

    store.change(StoredHome.objects.get(), edit)
    assert StoredHome.objects.get().home.dismissed == ("other", "own")


def test_a_home_over_the_limit_opens_and_shrinks_but_does_not_grow(owner, monkeypatch):
    monkeypatch.setattr(document, "MAX_BYTES", 10)
    assert owner.get("/home/").context["report"].findings
    assert "can take up to" in text(owner.post("/home/", {"dismiss": "abc"}, follow=True))
    owner.post("/home/automations/remove/", {"file": "automations.yaml"})
    assert StoredHome.objects.get().home == Home()


def test_a_repeated_choice_is_stored_once(owner):
    owner.post("/home/automations/0/", {"times": ["night"] * 2000})
    owner.post("/home/view/rule/", {"concern": "secrecy", "time": ["night"] * 2000})
    assert StoredHome.objects.get().document.count("night") == 2


def test_a_policy_over_the_limit_is_refused_and_not_dropped(owner, monkeypatch):
    monkeypatch.setattr("webapp.homes.views.policy_page.MAX_OWN_POLICIES", 1)
    policy = {"device": "lock on", "check": "acts stays", "severity": "low"}
    owner.post("/home/policies/", policy | {"during": "home"})
    assert "up to 1 policies" in text(owner.post("/home/policies/", policy | {"during": "away"}))
