"""One person's settings cost the others nothing: no lock while they are worked out, and bounded room."""

import json
from itertools import islice, product

import pytest
from django.db import connection
from django.db.models import Sum
from django.db.models.functions import Length

from recommender.preferences.imports import read_saved
from recommender.preferences.saved import MAX_EDITS, MAX_EXCEPTIONS
from tests.webapp.people import SCENARIO, Visitor, api, text
from webapp.preferences import store
from webapp.preferences.actions import beginnings
from webapp.preferences.catalog import load_built_in
from webapp.preferences.models import Change, StoredPreferences

LOCAL_OFF = {"kind": "switch", "section": "storage", "levels": {"storage": ["local"]}, "on": False, "confirm": True}


def export_of(visitor, **start):
    saved = api("GET", "preferences/me/export", token=visitor.token).json()
    return saved | {"start": saved["start"] | start}


def change(visitor, body):
    return api("POST", "preferences/me/changes", body, visitor.token)


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_a_change_is_worked_out(monkeypatch):
    load_built_in()
    visitor = Visitor.choosing("household", "no-tracking")
    saved = export_of(visitor)
    in_transaction = []
    import_preferences = beginnings.import_preferences

    def import_and_note_transaction(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return import_preferences(*arguments)

    monkeypatch.setattr(beginnings, "import_preferences", import_and_note_transaction)
    assert change(visitor, {"kind": "import", "saved": saved}).status_code == 200
    created = api("POST", "preferences", {"domain": "household", "begin": {"kind": "import", "saved": saved}})
    assert created.status_code == 201
    assert in_transaction == [False, False]


def test_a_change_made_meanwhile_is_kept(visitor, monkeypatch):
    preview = store.preview
    elsewhere = SCENARIO | {"storage": "remote"}

    def preview_and_be_overtaken(stored, action):
        monkeypatch.setattr(store, "preview", preview)
        plan = preview(stored, action)
        change(visitor, {"kind": "exception", "scenario": elsewhere, "decision": "deny"})
        return plan

    monkeypatch.setattr(store, "preview", preview_and_be_overtaken)
    change(visitor, LOCAL_OFF)
    assert visitor.settings()["exceptions"] == [{"scenario": elsewhere, "decision": "deny"}]
    assert visitor.settings()["revision"] == 2
    assert visitor.decision(SCENARIO) == "deny"


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"name": "x" * 1001}, "start.name is longer"),
        ({"profile": "x" * 1001}, "start.profile is longer"),
        ({"profile": {"group": "x" * 30_000}}, "start.profile is longer"),
        ({"profile_set": "x" * 1001}, "start.profile_set is longer"),
        ({"reasons": ["x"] * 501}, "start.reasons is longer"),
        ({"reasons": ["x" * 30_000]}, "start.reasons is longer"),
        ({"unsure": [{"factor": "who", "level": "tv"}] * 501}, "start.unsure is longer"),
        ({"reasons": ["x" * 10_000] * 250}, "limit of 2 MB"),
    ],
)
def test_every_way_of_importing_has_the_same_limits(visitor, start, message):
    action = {"kind": "import", "saved": export_of(visitor, **start), "confirm": True}
    replies = [
        change(visitor, action),
        api("POST", "preferences/me/preview", action, visitor.token),
        api("POST", "preferences", {"domain": "household", "begin": action}),
    ]
    for reply in replies:
        assert reply.status_code == 400
        assert message in reply.json()["detail"]
    assert message in text(visitor.change(**action))
    assert message in text(Visitor().post("/d/household/start/", {"action": json.dumps(action)}, follow=True))
    assert StoredPreferences.objects.get().revision == 0


def test_the_undo_history_is_bounded_by_size_and_its_latest_steps_work(visitor, monkeypatch):
    monkeypatch.setattr(store, "MAX_UNDO_BYTES", 300_000)
    change(visitor, {"kind": "import", "saved": export_of(visitor, reasons=["x" * 9_000] * 10)})
    for step in range(9):
        change(visitor, LOCAL_OFF | {"on": step % 2 == 1})
    assert Change.objects.count() == 3
    assert Change.objects.aggregate(size=Sum(Length("state_before")))["size"] <= 300_000
    assert visitor.decision(SCENARIO) == "deny"
    change(visitor, {"kind": "undo", "confirm": True})
    assert visitor.decision(SCENARIO) == "allow"


def test_something_can_still_be_switched_off_at_the_limit_of_edits(site):
    visitor = Visitor.choosing("public", None)
    saved = export_of(visitor)
    domain = StoredPreferences.objects.get().domain.domain
    (section,) = domain.layout().sections
    paths = list(islice(domain.paths(domain.existing, section.factors), 400))
    edits = []
    for path in paths:
        levels = {key: [level] for key, level in path.items()}
        edits.append({"section": section.key, "levels": levels})
    # All but the last switch are turned on, over and over, until no further edit fits.
    saved["edits"] = [edits[number % 399] | {"on": True} for number in range(MAX_EDITS)]
    assert "detail" not in change(visitor, {"kind": "import", "saved": saved, "confirm": True}).json()
    assert change(visitor, {"kind": "switch", **edits[399], "on": False}).status_code == 200
    anywhere = {factor.key: factor.keys[0] for factor in domain.factors}
    assert visitor.decision(anywhere | paths[0]) == "allow"
    assert visitor.decision(anywhere | paths[398]) == "allow"
    assert visitor.decision(anywhere | paths[399]) == "deny"
    assert change(visitor, {"kind": "import", "saved": export_of(visitor)}).status_code == 200


def test_a_large_download_can_be_imported_again(visitor):
    saved = export_of(visitor, reasons=["ä" * 19_000] * 40)
    body = json.dumps({"kind": "import", "saved": saved, "confirm": True}, ensure_ascii=False)
    headers = {"Authorization": f"Bearer {visitor.token}"}
    assert visitor.post("/api/v1/preferences/me/changes/", body, "application/json", headers=headers).status_code == 200
    download = visitor.get("/d/household/data/export.json").content
    assert list(read_saved(download).start.reasons) == saved["start"]["reasons"]


def test_one_exception_too_many_is_refused_in_plain_words(visitor):
    saved = export_of(visitor)
    domain = StoredPreferences.objects.get().domain.domain
    keys = [factor.key for factor in domain.factors]
    every = product(*(factor.keys for factor in domain.factors))
    existing = islice((levels for levels in every if levels in domain.existing), MAX_EXCEPTIONS + 1)
    scenarios = [dict(zip(keys, levels, strict=True)) for levels in existing]
    saved["exceptions"] = [{"scenario": scenario, "decision": "deny"} for scenario in scenarios[1:]]
    assert change(visitor, {"kind": "import", "saved": saved}).status_code == 200
    reply = change(visitor, {"kind": "exception", "scenario": scenarios[0], "decision": "deny"})
    assert "at most 500 exceptions" in text(reply)
