"""A device's question: how it is kept, listed and dismissed."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import product
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone

from recommender.preferences.waiting_questions import MAX_WAITING_QUESTIONS
from tests.samples import HOUSEHOLD
from tests.webapp.people import SCENARIO, api, text
from tests.webapp.preferences.device_owner import TO_MAKER, TO_OTHERS, Owner
from webapp.preferences.catalog import load_built_in
from webapp.preferences.models import StoredPreferences

MANY = []
for who, purpose, action in product(*(HOUSEHOLD.factor(key).keys for key in ("who", "purpose", "action"))):
    MANY.append(TO_MAKER | {"who": who, "purpose": purpose, "action": action})


@pytest.fixture
def owner(site):
    return Owner.begin()


@pytest.fixture
def committing_owner(transactional_db):
    load_built_in()
    return Owner.begin()


def test_only_a_request_that_is_marked_ask_me_says_so_and_waits(owner):
    owner.send(kind="exception", scenario=MANY[0], decision="deny")
    assert set(owner.ask(SCENARIO)) == {"decision", "because"}
    assert set(owner.ask(MANY[0])) == {"decision", "because"}
    assert owner.questions() == []

    reply = owner.ask(TO_MAKER)
    assert reply["decision"] == "deny"
    assert reply["ask"] is True
    assert [question["scenario"] for question in owner.questions()] == [TO_MAKER]


def test_trying_a_request_out_records_nothing(owner):
    fields = {f"part-{position}": TO_MAKER[key] for position, key in enumerate(HOUSEHOLD.keys)}
    assert owner.page("try/", **fields).context["verdict"].ask
    assert owner.questions() == []


def test_a_repeat_takes_one_query_like_any_other_decision(owner, django_assert_num_queries):
    owner.ask(TO_MAKER)
    with django_assert_num_queries(1):
        assert owner.ask(TO_MAKER)["ask"]


def test_what_is_kept_tells_neither_the_order_nor_the_count_of_requests(site):
    requests = [*MANY[:5], TO_OTHERS, TO_MAKER]
    first = Owner.begin()
    second = Owner.begin()
    for scenario in requests:
        first.ask(scenario)
    for scenario in reversed(requests * 2):
        second.ask(dict(reversed(scenario.items())))
    assert len(set(StoredPreferences.objects.values_list("waiting", "revision"))) == 1


def test_one_thing_at_several_distances_is_one_question(owner):
    owner.ask(TO_OTHERS)
    assert [question["steps"] for question in owner.questions()] == [[TO_OTHERS]]
    owner.ask(TO_MAKER)
    assert [question["steps"] for question in owner.questions()] == [[TO_MAKER, TO_OTHERS]]


def test_a_full_list_says_so_takes_no_writes_and_has_room_once_one_is_settled(owner, django_assert_num_queries):
    for scenario in MANY[:MAX_WAITING_QUESTIONS]:
        owner.ask(scenario)
    with django_assert_num_queries(1):
        assert owner.ask(MANY[-1])["ask"]
    assert api("GET", "preferences/me/questions", token=owner.token).json()["full"]
    assert "This list is full" in text(owner.page("questions/"))

    owner.send(kind="exception", scenario=MANY[0], decision="deny")
    owner.ask(MANY[-1])
    assert [question["scenario"] for question in owner.questions()] == [*MANY[1:MAX_WAITING_QUESTIONS], MANY[-1]]
    assert len(StoredPreferences.objects.get().asked_about) == MAX_WAITING_QUESTIONS


def test_a_settled_question_disappears_and_only_an_undo_brings_it_back(owner):
    cell = {"kind": "cell", "levels": {"what": ["camera"], "storage": ["remote"]}}
    owner.ask(TO_MAKER)
    owner.send(**cell, choice="block")
    assert owner.questions() == []
    owner.send(kind="undo")
    assert len(owner.questions()) == 1

    owner.send(**cell, choice="block")
    owner.send(**cell, choice="ask")
    assert owner.questions() == []
    assert StoredPreferences.objects.get().asked_about == []


def test_a_dismissed_question_stays_blocked_and_can_come_back(owner):
    owner.ask(TO_MAKER)
    owner.ask(MANY[0])
    path = f"preferences/me/questions/{owner.questions()[0]['id']}"
    assert api("DELETE", path, token=Owner.begin().token).status_code == 404
    assert api("DELETE", path, token=owner.token).status_code == 204
    assert api("DELETE", path, token=owner.token).status_code == 404
    assert [question["scenario"] for question in owner.questions()] == [TO_MAKER]
    assert owner.ask(MANY[0])["ask"]
    assert len(owner.questions()) == 2


def test_a_device_can_neither_see_nor_answer_questions(owner):
    owner.ask(TO_MAKER)
    answer = {"kind": "answer", "answers": [{"scenario": TO_MAKER, "decision": "allow"}]}
    assert api("GET", "preferences/me/questions", token=owner.device).status_code == 403
    assert (
        api("DELETE", f"preferences/me/questions/{owner.questions()[0]['id']}", token=owner.device).status_code == 403
    )
    assert api("POST", "preferences/me/changes", answer, owner.device).status_code == 403


def test_a_full_disk_still_gives_the_denial(owner, monkeypatch):
    def fail(*arguments, **fields):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(QuerySet, "update", fail)
    assert owner.ask(TO_MAKER)["ask"]
    assert owner.questions() == []


def test_a_locked_database_holds_a_device_up_only_briefly(committing_owner):
    # The first request of a day writes too.
    StoredPreferences.objects.update(last_used=timezone.localdate() - timedelta(days=1))
    other = connection.copy()
    with closing(other), other.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("UPDATE preferences_storedpreferences SET revision = revision")
        started = time.monotonic()
        assert committing_owner.ask(TO_MAKER)["ask"]
        assert time.monotonic() - started < 10
        cursor.execute("ROLLBACK")
    assert committing_owner.questions() == []
    committing_owner.ask(TO_MAKER)
    assert len(committing_owner.questions()) == 1


@pytest.mark.parametrize("count", [12, MAX_WAITING_QUESTIONS + 10])
def test_requests_at_the_same_time_lose_nothing_and_keep_the_limit(committing_owner, count, monkeypatch):
    monkeypatch.setattr("webapp.preferences.lock_timeouts.BRIEF_WAIT_MILLISECONDS", 20_000)

    def ask(scenario):
        with closing(connection):
            return committing_owner.ask(scenario)["ask"]

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(ask, MANY[:count] * 2))
    assert len(StoredPreferences.objects.get().asked_about) == min(count, MAX_WAITING_QUESTIONS)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's files.")
@pytest.mark.parametrize("is_dismissed", [True, False])
def test_dismissing_or_deleting_leaves_no_trace(committing_owner, is_dismissed):
    def is_on_disk():
        database = Path(connection.settings_dict["NAME"])
        return any(
            json.dumps(TO_MAKER).encode() in file.read_bytes() for file in database.parent.glob(f"{database.name}*")
        )

    committing_owner.ask(TO_MAKER)
    assert is_on_disk()
    path = f"preferences/me/questions/{committing_owner.questions()[0]['id']}" if is_dismissed else "preferences/me"
    api("DELETE", path, token=committing_owner.token)
    assert not is_on_disk()
