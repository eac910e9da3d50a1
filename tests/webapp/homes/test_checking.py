"""A worker checks the home, and its report is shown only while it holds."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from smarthome.checks.inspection import Inspection
from tests.smarthome.samples import AT_SEVEN, HISTORY, LIGHT, LOCK, UNLOCK, automation
from tests.webapp.people import Visitor, text, upload
from webapp.homes.models import HomeCheck, StoredHome
from webapp.homes.tasks import check_home

POLLING = {"HX-Request": "true"}
FINDING = "One thing to look at"
WAITING = "Checking your home"


def work():
    for check in HomeCheck.objects.filter(status="queued"):
        check_home(check.pk)


@pytest.fixture
def owner(idle_worker):
    """A visitor with settings, whose home has been checked."""
    visitor = Visitor.choosing("household", "no-tracking")
    upload(visitor, automation(AT_SEVEN, UNLOCK, alias="Morning"))
    work()
    assert FINDING in text(visitor.get("/home/"))
    return visitor


def test_the_page_waits_with_or_without_scripts_and_keeps_its_message_for_the_report(idle_worker):
    client = Client()
    waiting = text(upload(client, automation(AT_SEVEN, UNLOCK)))
    assert WAITING in waiting
    assert '<noscript><meta http-equiv="refresh"' in waiting
    HomeCheck.objects.update(status="running", progress=0.25)
    assert 'value="0.25' in text(client.get("/home/", headers=POLLING))
    HomeCheck.objects.update(status="queued")
    work()
    for address in ("/home/", "/home/view/", "/home/view/judge/"):
        assert client.get(address, headers=POLLING)["HX-Refresh"] == "true"
    report = text(client.get("/home/"))
    assert FINDING in report
    assert "1 automation added." in report
    assert "1 automation added." not in text(client.get("/home/"))


def test_no_page_inspects_the_home(owner, monkeypatch):
    monkeypatch.setattr(Inspection, "__init__", lambda *arguments: pytest.fail("A page inspected the home."))
    for _state in ("checked", "waiting"):
        for page in ("", "automations/", "devices/", "policies/", "view/", "view/judge/", "scenarios/", "data/"):
            assert owner.get(f"/home/{page}").status_code == 200
        upload(owner, automation(AT_SEVEN, LIGHT, alias="Lamp"))


def add_history(owner, settings):
    owner.post("/home/automations/history/", {"history": SimpleUploadedFile("h.csv", HISTORY.encode())})


def switch_language(owner, settings):
    settings.LANGUAGES = [("en", "English"), ("fr", "French")]
    owner.cookies["django_language"] = "fr"


CHANGES = {
    "device": lambda owner, settings: owner.post(
        "/home/devices/", {f"kind {LOCK}": "light", f"room {LOCK}": "bedroom"}
    ),
    "rule": lambda owner, settings: owner.post("/home/view/rule/", {"concern": "secrecy", "time": "night"}),
    "history": add_history,
    "settings": lambda owner, settings: owner.change("never", levels={"what": ["camera"]}, on=True),
    "language": switch_language,
    "version": lambda owner, settings: setattr(settings, "VERSION", "99"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_report_is_not_shown_once_anything_that_it_was_made_from_has_changed(owner, settings, change):
    change(owner, settings)
    assert "report" not in owner.get("/home/").context
    work()
    assert "report" in owner.get("/home/").context


def test_a_dismissal_needs_no_new_check_and_can_be_undone_after_one(owner):
    [finding] = owner.get("/home/").context["report"].findings
    assert owner.post("/home/", {"dismiss": finding.key}, follow=True).context["report"].dismissed == [finding]
    HomeCheck.objects.all().delete()
    owner.get("/home/")
    work()
    assert owner.post("/home/", {"restore": finding.key}, follow=True).context["report"].findings == [finding]


def test_a_judgement_leads_to_the_next_question_without_a_wait(owner):
    asked = owner.get("/home/view/judge/").context["form"].initial
    page = owner.post("/home/view/judge/", asked | {"secrecy": "yes", "integrity": "no"}, follow=True)
    assert "Would you mind?" in text(page)
    assert WAITING in text(owner.get("/home/"))


def test_a_check_whose_settings_changed_while_it_waited_stores_nothing(owner):
    HomeCheck.objects.update(status="queued", report="")
    owner.change("never", levels={"what": ["camera"]}, on=True)
    work()
    assert not HomeCheck.objects.exists()


def test_a_failed_check_says_so_and_can_be_tried_again(owner, monkeypatch):
    HomeCheck.objects.update(status="queued")
    with monkeypatch.context() as broken:
        broken.setattr(Inspection, "report", lambda *arguments: 1 / 0)
        work()
    assert owner.get("/home/", headers=POLLING)["HX-Refresh"] == "true"
    assert "The check did not finish" in text(owner.get("/home/"))
    assert WAITING in text(owner.post("/home/check-again/", {"then": "report"}, follow=True))
    work()
    assert FINDING in text(owner.get("/home/"))


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("/home/automations/remove/", {"alias": "Morning"}),
        ("/home/automations/history/", {"forget": ""}),
        ("/home/data/", {"delete": ""}),
        ("/d/household/data/delete/", {}),
    ],
)
def test_a_report_goes_with_whatever_it_tells_of(owner, address, fields):
    owner.post(address, fields)
    assert not HomeCheck.objects.exists()


def test_two_browsers_with_different_settings_each_keep_their_report(owner, stranger):
    stranger.cookies["privet-my.home"] = owner.cookies["privet-my.home"].value
    assert WAITING in text(stranger.get("/home/"))
    work()
    assert not stranger.get("/home/").context["has_settings"]
    assert owner.get("/home/").context["has_settings"]


def test_with_scripts_an_answer_leaves_the_report_in_view_until_the_new_one_is_ready(owner):
    sent = owner.post("/home/", {"entity": LOCK, "answer": "garage"}, headers=POLLING)
    assert "Updating your report" in text(owner.get(sent.url, headers=POLLING))
    work()
    assert owner.get(sent.url, headers=POLLING)["HX-Refresh"] == "true"


def test_a_judgement_is_saved_though_the_home_has_just_changed(owner):
    asked = owner.get("/home/view/judge/").context["form"].initial
    upload(owner, automation(AT_SEVEN, LIGHT, alias="Lamp"), name="more.yaml")
    for situation in ("a b c d e f g", asked["situation"]):
        owner.post("/home/view/judge/", {"situation": situation, "secrecy": "yes", "integrity": "no"})
    assert len(StoredHome.objects.get().home.views.judgements) == 1
