import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.samples import HOUSEHOLD
from tests.webapp.people import SCENARIO, Visitor, api, text
from webapp.preferences.models import Contribution, StoredPreferences

pytestmark = pytest.mark.usefixtures("site")

CAMERA_OFF = {"section": "devices", "levels": {"storage": ["local"], "what": ["camera"]}, "on": False}


def test_pages_carry_a_strict_policy_and_are_not_cached(stranger):
    page = stranger.get("/d/household/")
    assert "Yang He" in text(page)
    assert "default-src 'none'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert "no-store" in page["Cache-Control"]


def test_a_change_is_saved_and_can_be_undone(visitor):
    visitor.change("switch", **CAMERA_OFF)
    assert visitor.decision(SCENARIO) == "deny"
    assert "Switched off “Devices and sensors: In your home › Camera”" in text(visitor.page("history/"))
    assert "Camera data kept at home" in text(visitor.change("undo"))
    assert visitor.decision(SCENARIO) == "allow"
    assert "There is nothing to undo" in text(visitor.change("undo"))


def test_sharing_asks_first(visitor):
    page = visitor.change("switch", section="storage", levels={"storage": ["third_party"]}, on=True)
    assert "What they have received cannot be taken back" in text(page)
    assert visitor.decision(SCENARIO | {"storage": "third_party"}) == "deny"
    visitor.post("/d/household/change/", {"action": page.context["confirmed"]})
    assert visitor.decision(SCENARIO | {"storage": "third_party"}) == "allow"


def test_an_undo_from_a_stale_page_is_refused(visitor):
    visitor.change("switch", **CAMERA_OFF)
    assert "changed in the meantime" in text(visitor.change("undo", revision=0))
    assert visitor.decision(SCENARIO) == "deny"


def test_someone_elses_link_does_not_silently_replace_my_settings(visitor):
    mine = visitor.token
    assert "Open other settings?" in text(visitor.get(f"/p/{Visitor.choosing('household', 'allow-all').token}/"))
    assert visitor.token == mine


@pytest.mark.parametrize("back", ["//example.invalid/", "/d/public/settings/", "/d/household/\nsummary/"])
def test_a_change_leads_back_only_to_our_own_pages(visitor, back):
    reply = visitor.post("/d/household/change/", {"action": "nonsense", "back": back})
    assert reply.url == "/d/household/settings/"


def test_a_switch_leads_back_to_its_own_place_on_the_page(visitor):
    back = "/d/household/settings/devices/?at=local"
    reply = visitor.post("/d/household/change/", {"action": json.dumps({"kind": "switch", **CAMERA_OFF}), "back": back})
    address, _hash, switch_id = reply.url.partition("#")
    assert address == back
    assert f'id="{switch_id}"' in text(visitor.get(back))


def test_a_link_from_another_layout_leads_to_the_first_screen_of_switches(visitor):
    assert visitor.get("/d/household/settings/unknown/").url == "/d/household/details/"


def test_a_damaged_address_is_not_found(visitor):
    assert visitor.get("/d/household/settings/devices/?at=unknown").status_code == 404


@pytest.mark.parametrize("action", ["nonsense", '{"kind": "undo"}'])
def test_only_an_action_that_gives_settings_can_start(stranger, action):
    assert stranger.post("/d/household/start/", {"action": action}).status_code == 404
    assert not StoredPreferences.objects.exists()


@pytest.mark.parametrize(("box", "contributions"), [({}, 0), ({"contribute": "on"}, 1)])
def test_only_the_ticked_box_gives_answers_to_research(stranger, box, contributions):
    action = {"kind": "interview", "answers": [{"scenario": SCENARIO, "decision": "deny"}], "contribute": True}
    stranger.post("/d/household/start/", {"action": json.dumps(action), **box})
    assert Contribution.objects.count() == contributions


@pytest.mark.parametrize("path", ["start/", "change/", "keep/", "data/withdraw/", "access/new-link/"])
def test_opening_the_address_of_a_form_gives_an_error_page(visitor, path):
    reply = visitor.get(f"/d/household/{path}")
    assert reply.status_code == 405
    assert "<h1" in text(reply)


def test_htmx_is_told_to_leave_the_page_when_the_settings_are_gone(stranger):
    reply = stranger.post("/d/household/change/", headers={"HX-Request": "true"})
    assert reply["HX-Redirect"] == "/d/household/"


@pytest.mark.django_db(transaction=True)
def test_edits_made_at_once_are_all_kept():
    visitor = Visitor.choosing("household", "allow-all")

    def switch_off(what):
        change = {"kind": "switch", **CAMERA_OFF, "levels": {"storage": ["local"], "what": [what]}}
        try:
            return api("POST", "preferences/me/changes", change, visitor.token).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(switch_off, HOUSEHOLD.factor("what").keys)) == {200}
    assert visitor.settings()["rules"] == [{"storage": ["remote", "third_party"]}]
