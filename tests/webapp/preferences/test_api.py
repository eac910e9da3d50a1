import pytest
from django.core.management import call_command

from tests.webapp.people import SCENARIO, api
from webapp.preferences.models import Change, Device, StoredPreferences

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture
def tokens():
    reply = api("POST", "preferences", {"domain": "household", "profile": "no-tracking"})
    assert reply.status_code == 201
    return reply.json()


def ask(token, **levels):
    return api("POST", "decisions", {"scenario": SCENARIO | levels}, token)


def test_profiles_are_listed_most_private_first():
    assert "household" in [domain["key"] for domain in api("GET", "domains").json()["domains"]]
    profiles = api("GET", "domains/household/profiles").json()["profiles"]
    keys = ["deny-all", "local-no-recommendations", "no-tracking", "no-sharing", "allow-all"]
    assert [profile["key"] for profile in profiles] == keys
    assert profiles[0]["description"] == "Nothing is allowed."


def test_a_decision_comes_with_its_reason(tokens):
    assert ask(tokens["token"]).json()["decision"] == "allow"
    assert ask(tokens["token"], storage="third_party").json() == {
        "decision": "deny",
        "because": "“Where data may be kept: Shared with third parties” is switched off.",
    }


@pytest.mark.parametrize(
    ("levels", "named"),
    [({"what": "toaster"}, "toaster"), ({"what": None}, "what"), ({"colour": "red"}, "colour"), ({"who": [1]}, "who")],
)
def test_a_missing_or_unknown_level_is_refused_by_name(levels, named):
    token = api("POST", "preferences", {"domain": "household", "profile": "allow-all"}).json()["token"]
    reply = ask(token, **levels)
    assert reply.status_code == 400
    assert named in reply.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        {"domain": "nowhere", "profile": "x"},
        {"domain": "household", "profile": "x"},
        {"domain": "household"},
        {"domain": "household", "profile": None, "begin": {"kind": "profile", "profile": None}},
        {"domain": "household", "profile": None, "layout": "x"},
        [],
    ],
)
def test_a_bad_request_stores_nothing(body):
    assert api("POST", "preferences", body).status_code == 400
    assert not StoredPreferences.objects.exists()


@pytest.mark.parametrize(
    ("method", "path"), [("GET", "me"), ("DELETE", "me"), ("POST", "me/changes"), ("POST", "me/devices")]
)
def test_a_device_token_only_asks_for_decisions(tokens, stranger, method, path):
    assert api(method, f"preferences/{path}", {}, tokens["token"]).status_code == 403
    assert api(method, f"preferences/{path}", {}).status_code == 401
    assert stranger.get(f"/p/{tokens['token']}/").status_code == 404


def test_tokens_are_stored_hashed_and_can_be_revoked(tokens):
    stored = str([*Device.objects.values(), *StoredPreferences.objects.values()])
    assert tokens["token"] not in stored
    assert tokens["owner_token"] not in stored
    device = Device.objects.get().pk
    other = api("POST", "preferences", {"domain": "household", "profile": None}).json()["owner_token"]
    assert api("DELETE", f"preferences/me/devices/{device}", token=other).status_code == 404
    assert api("DELETE", f"preferences/me/devices/{device}", token=tokens["owner_token"]).status_code == 204
    assert ask(tokens["token"]).status_code == 401


def test_sharing_with_third_parties_needs_confirming(tokens):
    change = {"kind": "switch", "section": "storage", "levels": {"storage": ["third_party"]}, "on": True}
    assert api("POST", "preferences/me/changes", change, tokens["owner_token"]).status_code == 409
    assert ask(tokens["token"], storage="third_party").json()["decision"] == "deny"
    assert api("POST", "preferences/me/changes", change | {"confirm": True}, tokens["owner_token"]).status_code == 200
    assert ask(tokens["token"], storage="third_party").json()["decision"] == "allow"


def test_deleting_erases_everything(tokens):
    api("POST", "preferences/me/changes", {"kind": "profile", "profile": "deny-all"}, tokens["owner_token"])
    assert Change.objects.count() == 1
    assert api("DELETE", "preferences/me", token=tokens["owner_token"]).status_code == 204
    assert not StoredPreferences.objects.exists()
    assert not Change.objects.exists()
    assert not Device.objects.exists()


def test_the_schema_is_valid_and_served(stranger, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert b"/api/v1/decisions/" in stranger.get("/api/v1/schema/").content
