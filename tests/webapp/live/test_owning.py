"""Deleting a live home, and handing it over."""

import pytest
from django.core import serializers

from benchmarks.hosting.stack import until
from tests.webapp.live.houses import DESK, LOCK
from tests.webapp.live.test_applying import claim_settings, planned
from tests.webapp.live.test_guarding import configure, from_elsewhere
from tests.webapp.people import Researcher, api, text
from webapp.accounts.models import Notice
from webapp.homes.models import StoredHome
from webapp.live import linking
from webapp.live.access import connect
from webapp.live.models import Applied, Link, Seen


def switch_off_the_lounge_camera(owner):
    claim_settings(owner, "deny-all")
    owner.post("/live/plan/", {"change": planned(owner)["Switch off “Lounge”"].key})


def test_deleting_a_live_home_leaves_nothing_and_it_does_not_return(owner, house, listener):
    token = owner.post("/live/guard/", {"token": ""}, follow=True).context["token"]
    house.call("lock.unlock", LOCK)
    until(owner.user.notices.exists, 20)
    assert "The connection to Home Assistant, and the commands and habits" in text(owner.get("/home/data/"))
    page = owner.post("/home/data/", {"delete": ""}, follow=True)
    assert "Your home is deleted. Its commands and habits are deleted too" in text(page)
    assert not any(model.objects.exists() for model in (StoredHome, Link, Seen, Notice))
    assert owner.get("/live/plan/").status_code == 404
    assert owner.get("/home/").url == "/home/automations/"
    assert api("POST", "home/commands", {"entity": LOCK, "action": "off"}, token).status_code == 401

    owner.post("/live/", {"owner": owner.user.pk})
    until(lambda: Link.objects.get().is_connected, 60)
    house.call("input_boolean.turn_on", DESK)
    until(from_elsewhere, 20)
    assert from_elsewhere() == [(DESK, "on")]
    assert Link.objects.get().snapshot.things


def test_a_reading_that_was_under_way_does_not_bring_a_deleted_home_back(owner):
    owner.get("/live/plan/")
    link = Link.objects.get()
    owner.post("/home/data/", {"delete": ""})
    with connect() as home, pytest.raises(Link.DoesNotExist):
        linking.refresh(link, home)
    assert not StoredHome.objects.exists()


def test_deleting_is_no_way_round_the_guards_code(owner):
    owner.get("/live/plan/")
    configure(owner, enforces="on")
    page = text(owner.post("/home/data/", {"delete": ""}, follow=True))
    assert "Nothing was deleted" in page
    assert "Your home is deleted" not in page
    assert Link.objects.get().enforces
    assert StoredHome.objects.exists()


def test_automations_that_would_come_back_cannot_be_removed(owner):
    owner.get("/live/plan/")
    assert 'name="file"' not in text(owner.get("/home/automations/"))
    page = owner.post("/home/automations/remove/", {"file": "Home Assistant"}, follow=True)
    assert "Remove them there" in text(page)
    assert StoredHome.objects.get().home.automations


@pytest.mark.parametrize("by_way_of_nobody", [False, True])
def test_a_new_owner_gets_none_of_the_last_ones_commands(owner, house, by_way_of_nobody):
    house.call("lock.unlock", LOCK)
    with owner.listening():
        until(from_elsewhere, 20)
    if by_way_of_nobody:
        owner.post("/live/", {"owner": ""})
    owner.post("/live/", {"owner": Researcher("lee").user.pk})
    house.call("input_boolean.turn_on", DESK)
    with owner.listening():
        until(lambda: (DESK, "on") in from_elsewhere(), 20)
    assert from_elsewhere() == [(DESK, "on")]
    assert "Share picture" not in text(owner.get("/home/"))


def test_a_new_owner_can_undo_what_the_last_one_applied(owner, house):
    switch_off_the_lounge_camera(owner)
    assert "Choose an owner to undo them" in text(owner.post("/live/", {"owner": ""}, follow=True))
    lee = Researcher("lee")
    owner.post("/live/", {"owner": lee.user.pk})
    assert not house.camera_is_on("camera.lounge")
    assert "Your settings" not in serializers.serialize("json", Applied.objects.all())
    assert "Switch off “Lounge”" in text(lee.get("/live/plan/"))
    lee.post("/live/plan/", {"undo": "all"})
    assert house.camera_is_on("camera.lounge")
