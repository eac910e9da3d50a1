from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from tests.smarthome.samples import AT_SEVEN, HISTORY, LIGHT, PICTURE, UNLOCK, automation
from tests.webapp.people import text, upload
from webapp.homes.models import StoredHome

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture
def owner():
    client = Client()
    upload(client, automation(AT_SEVEN, UNLOCK, alias="<b>Morning</b>"))
    return client


def test_a_home_is_its_owners_alone_until_they_share_its_link(owner, stranger):
    assert b"&lt;b&gt;Morning" in owner.get("/home/").content
    assert b"<b>Morning" not in owner.get("/home/").content
    assert "Morning" not in text(stranger.get("/home/", follow=True))
    link = owner.get("/home/data/").context["link"]
    assert "Morning" in text(stranger.get(link, follow=True))
    owner.post("/home/data/", {"new-link": ""}, follow=True)
    assert stranger.get(link).status_code == 404
    assert "Morning" not in text(stranger.get("/home/", follow=True))
    owner.post("/home/data/", {"delete": ""})
    assert not StoredHome.objects.exists()


def test_an_unused_home_is_erased(owner):
    StoredHome.objects.update(last_used=timezone.localdate() - timedelta(days=366))
    StoredHome.erase_expired()
    assert not StoredHome.objects.exists()


def test_a_bad_upload_loses_nothing_and_a_file_replaces_its_namesake(owner):
    assert "holds no automations" in text(upload(owner, "just words"))
    assert upload(owner, PICTURE, name="more.yaml").context["report"].automations == 2
    assert upload(owner, automation(AT_SEVEN, LIGHT, alias="Lamp")).context["report"].automations == 2
    owner.post("/home/automations/remove/", {"file": "more.yaml"})
    assert owner.get("/home/").context["report"].automations == 1


def test_a_routine_with_hints_needs_no_home_assistant(stranger):
    routine = {"name": "Let in", "when": "doorbell on", "then": "lock on", "room": "outside", "frequency": "weekly"}
    stranger.post("/home/automations/routine/", routine)
    [finding] = stranger.get("/home/").context["report"].findings
    assert finding.policy == "unlock-away"
    assert "about 12 times" in finding.likelihood
    stranger.post("/home/automations/remove/", {"alias": "Let in"})
    stranger.post("/home/automations/routine/", routine | {"when": "time", "time": "07:30", "only_if": "home"})
    assert not stranger.get("/home/").context["report"].findings


def test_policies_can_be_switched_off_and_added(owner):
    owner.post("/home/policies/", {"off": "unlock-away"})
    assert not owner.get("/home/").context["report"].findings
    owner.post("/home/policies/", {"device": "lock on", "during": "home", "check": "acts stays", "severity": "low"})
    [finding] = owner.get("/home/").context["report"].findings
    assert finding.title == "Never “Door lock: unlocked” while you are home."


def test_a_history_is_added_used_and_erased(owner):
    owner.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", HISTORY.encode()), "zone": "UTC"})
    assert "2-day history" in text(owner.get("/home/"))
    assert "from your history" in text(owner.get("/home/scenarios/"))
    owner.post("/home/automations/history/", {"forget": ""})
    assert "kim" not in str(StoredHome.objects.values().get())


def test_a_small_home_is_asked_only_what_it_has_and_a_repeat_is_told_as_one(owner):
    page = owner.get("/home/view/judge/")
    count = len(StoredHome.objects.get().inspection.uses)
    assert count < 30
    assert page.context["enough"] == count
    for done in range(count):
        assert ("The same again" in text(page)) == (done > 0)
        answer = page.context["form"].initial | {"secrecy": "no", "integrity": "no"}
        page = owner.post("/home/view/judge/", answer, follow=True)
    assert f"Your answers ({count})" in text(page)
    assert "Judge situations" not in text(page)


def test_the_last_answer_can_be_changed_and_is_listed_with_its_automation(owner):
    asked = owner.get("/home/view/judge/").context["form"].initial
    owner.post("/home/view/judge/", asked | {"secrecy": "yes", "integrity": "no"})
    assert owner.get("/home/view/judge/?back").context["form"].initial == asked | {"secrecy": "yes", "integrity": "no"}
    owner.post("/home/view/judge/?back", asked | {"secrecy": "no", "integrity": "no"})
    assert [judgement.secrecy for judgement in StoredHome.objects.get().home.views.judgements] == [False]
    assert b"&lt;b&gt;Morning" in owner.get("/home/view/").content


@pytest.mark.parametrize(("action", "shown_count", "folded_count"), [(LIGHT, 3, 4), (UNLOCK, 7, 0)])
def test_many_findings_of_one_rule_are_folded_unless_they_are_serious(stranger, action, shown_count, folded_count):
    upload(stranger, *(automation(AT_SEVEN, action, alias=f"Routine {number}") for number in range(7)))
    stranger.post("/home/view/rule/", {"concern": "integrity", "visitor": "yes"})
    page = stranger.get("/home/")
    shown, folds = page.context["cards"]
    assert sum(card.policy == "integrity" for card in shown) == shown_count
    assert sum(card.policy == "integrity" for fold in folds for card in fold) == folded_count
    mentions_of_first = text(page).count("Someone else could use “Routine 0”")
    assert mentions_of_first > 0
    assert text(page).count("Someone else could use “Routine 6”") == mentions_of_first


def test_a_routine_runs_on_the_days_that_it_is_changed_to(stranger):
    routine = {"name": "Let in", "when": "time", "time": "07:30", "then": "lock on", "room": "outside"}
    stranger.post("/home/automations/routine/", routine | {"days": "weekdays"})
    assert "about 20 times" in text(stranger.get("/home/"))
    stranger.post("/home/automations/0/", {"days": "weekends"})
    assert "about 8 times" in text(stranger.get("/home/"))


def test_a_history_keeps_its_own_offsets_unless_a_zone_is_chosen(owner):
    content = HISTORY.replace(".000Z", "+02:00").encode()
    zone = owner.get("/home/automations/history/").context["form"]["zone"].value() or ""
    owner.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", content), "zone": zone})
    assert StoredHome.objects.get().history.events[0].minute % 1440 == 5 * 60
