from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from tests.smarthome.samples import AT_SEVEN, HISTORY, PICTURE, UNLOCK, automation
from tests.webapp.people import text, upload
from webapp.homes.models import StoredHome

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture
def owner():
    upload(client := Client(), automation(AT_SEVEN, UNLOCK, alias="<b>Morning</b>"))
    return client


def test_a_home_is_its_owners_alone_until_they_share_its_link(owner, stranger):
    assert b"&lt;b&gt;Morning" in owner.get("/home/").content and b"<b>Morning" not in owner.get("/home/").content
    assert "Morning" not in text(stranger.get("/home/", follow=True))
    link = owner.get("/home/data/").context["link"]
    assert "Morning" in text(stranger.get(link, follow=True))
    owner.post("/home/data/", {"new-link": ""})
    assert stranger.get(link).status_code == 404 and "Morning" not in text(stranger.get("/home/", follow=True))
    owner.post("/home/data/", {"delete": ""})
    assert not StoredHome.objects.exists()


def test_an_unused_home_is_erased(owner):
    StoredHome.objects.update(last_used=timezone.localdate() - timedelta(days=366))
    StoredHome.erase_expired()
    assert not StoredHome.objects.exists()


def test_a_bad_upload_loses_nothing_and_a_file_replaces_its_namesake(owner):
    assert "holds no automations" in text(upload(owner, "just words"))
    assert upload(owner, PICTURE, name="more.yaml").context["report"].automations == 2
    assert upload(owner, PICTURE).context["report"].automations == 2
    owner.post("/home/automations/remove/", {"file": "more.yaml"})
    assert owner.get("/home/").context["report"].automations == 1


def test_a_routine_with_hints_needs_no_home_assistant(stranger):
    routine = {"name": "Let in", "when": "doorbell on", "then": "lock on", "room": "outside", "frequency": "weekly"}
    stranger.post("/home/automations/routine/", routine)
    first, second = stranger.get("/home/").context["report"].findings
    assert {first.policy, second.policy} == {"unlock-away", "integrity"} and "about 12 times" in first.likelihood
    stranger.post("/home/automations/remove/", {"alias": "Let in"})
    stranger.post("/home/automations/routine/", routine | {"when": "time", "time": "07:30", "only_if": "home"})
    assert not stranger.get("/home/").context["report"].findings


def test_policies_can_be_switched_off_and_added(owner):
    owner.post("/home/policies/", {"off": "unlock-away"})
    assert not owner.get("/home/").context["report"].findings
    owner.post("/home/policies/", {"device": "lock on", "during": "home", "check": "acts stays", "severity": "low"})
    assert [one.title for one in owner.get("/home/").context["report"].findings] == [
        "Never “Door lock: unlocked” while you are home."
    ]


def test_a_history_is_added_used_and_erased(owner):
    owner.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", HISTORY.encode()), "zone": "UTC"})
    assert "2-day history" in text(owner.get("/home/")) and "from your history" in text(owner.get("/home/scenarios/"))
    owner.post("/home/automations/history/", {"forget": ""})
    assert "kim" not in str(StoredHome.objects.values().get())


def test_a_small_home_is_asked_only_what_it_has_and_a_repeat_is_told_as_one(owner):
    page, count = owner.get("/home/view/judge/"), len(StoredHome.objects.get().inspection.uses)
    assert page.context["enough"] == count < 30
    for done in range(count):
        assert ("The same again" in text(page)) == (done > 0)
        answer = page.context["form"].initial | {"secrecy": "no", "integrity": "no"}
        page = owner.post("/home/view/judge/", answer, follow=True)
    assert f"Your answers ({count})" in text(page) and "Judge situations" not in text(page)
