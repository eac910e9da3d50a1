from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from smarthome.automations.structure import Hints
from smarthome.checks.inspection import Inspection
from smarthome.events.event_scenarios import ScenarioGenerator
from smarthome.events.history import EventHistory
from smarthome.events.history_reader import A_MONDAY, read_history
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import AT_SEVEN, LIGHT, LOCK, UNLOCK, automation, becomes, home_of

BERLIN = ZoneInfo("Europe/Berlin")
MOTION = "binary_sensor.hall_motion"
TWEET = {"action": "notify.twitter", "data": {"message": "camera.porch"}}
WORKING_DAYS = ["mon", "tue", "wed", "thu", "fri"]


def on_days(days):
    return {"condition": "time", "weekday": days}


def read(rows, zone, entity=LOCK, home=None):
    text = "entity_id,state,last_changed\n" + "".join(f"{entity},{state},{time}\n" for state, time in rows)
    return read_history(text.encode(), home or home_of(automation(AT_SEVEN, UNLOCK)), zone)[1]


def on_the_clock(history):
    return [(event.state, f"{A_MONDAY + timedelta(minutes=event.minute):%d %H:%M}") for event in history.events]


def likelihood(subject, hints=None, history=None):
    home = home_of(subject).with_changes(hints={subject["alias"]: hints or Hints()})
    return Inspection(home).report(history=history).findings[0].likelihood


@pytest.mark.parametrize(
    ("written", "zone", "clock"),
    [
        ("2026-03-02T00:30:00+01:00", None, "02 00:30"),
        ("2026-03-02 23:30:00.123456-0800", None, "02 23:30"),
        ("2026-03-02T07:30:00Z", None, "02 07:30"),
        ("2026-03-02 07:30:00", None, "02 07:30"),
        ("2026-03-02 07:30:00", BERLIN, "02 07:30"),
        ("2026-03-02", BERLIN, "02 00:00"),
        ("2026-03-02T07:30:00Z", BERLIN, "02 08:30"),
        ("2026-07-02T07:30:00Z", BERLIN, "02 09:30"),
        ("2026-07-02T07:30:00+02", BERLIN, "02 07:30"),
        ("2026-07-02T07:30:00 +05:30", BERLIN, "02 04:00"),
        ("2026-03-29T02:30:00", BERLIN, "29 02:30"),
        ("2026-10-25T02:30:00", BERLIN, "25 02:30"),
    ],
)
def test_a_time_is_read_as_the_homes_clock_showed_it(written, zone, clock):
    assert on_the_clock(read([("locked", written)], zone)) == [("locked", clock)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("times", "zone"),
    [
        (["23T12:00Z", "25T00:50Z", "25T01:10Z", "25T02:30Z"], BERLIN),
        (["23T14:00+02:00", "25T02:50+02:00", "25T02:10+01:00", "25T03:30+01:00"], None),
        (["23T14:00", "25T02:50", "25T02:10", "25T03:30"], BERLIN),
        (["23T14:00", "25T00:50Z", "25T02:10+01:00", "25T03:30"], BERLIN),
    ],
)
def test_changes_keep_their_order_in_the_hour_that_comes_twice(times, zone, order):
    states = ["locked", "unlocked", "locked", "unlocked"]
    rows = [(state, f"2026-10-{time}") for state, time in zip(states, times, strict=True)]
    history = read(rows[::order], zone)
    assert on_the_clock(history) == list(zip(states, ["23 14:00", "25 02:50", "25 02:10", "25 03:30"], strict=True))


@pytest.mark.parametrize(
    "written", ["", "now", "2026-03-02T07:30+25:00", "9999-12-31T23:59Z", "0001-01-01", "1" * 9999]
)
def test_a_row_with_no_time_is_left_out_and_counted(written):
    history = read([("locked", "2026-03-02T07:30Z"), ("unlocked", written)], BERLIN)
    assert [event.state for event in history.events] == ["locked"]
    assert (history.odd_rows, history.first_odd_row) == (1, 3)


@pytest.mark.parametrize(
    ("subject", "count"),
    [
        (automation(AT_SEVEN, UNLOCK), 28),
        (automation(AT_SEVEN | {"weekday": "tue"}, UNLOCK), 4),
        (automation(AT_SEVEN, UNLOCK, only_if=[on_days("tue")]), 4),
        (automation(AT_SEVEN, UNLOCK, only_if=[on_days(WORKING_DAYS)]), 20),
        (automation(AT_SEVEN, UNLOCK, only_if=[{"not": [on_days(WORKING_DAYS)]}]), 8),
        (automation(AT_SEVEN, UNLOCK, only_if=[{"or": [on_days("tue"), on_days("sun")]}]), 8),
        (automation(AT_SEVEN, LIGHT, {"if": [on_days("tue")], "then": [UNLOCK]}), 4),
        (automation({"trigger": "sun", "event": "sunset"}, UNLOCK, only_if=[on_days("tue")]), 4),
        (
            automation(
                AT_SEVEN | {"at": ["07:00", "15:00"]}, UNLOCK, only_if=[{"condition": "time", "after": "12:00"}]
            ),
            28,
        ),
    ],
)
def test_only_the_days_and_hours_at_which_it_can_act_are_counted(subject, count):
    assert likelihood(subject) == f"It is set off about {count} times in 28 days."


@pytest.mark.parametrize(
    ("subject", "hints", "count"),
    [
        (automation(AT_SEVEN, UNLOCK), Hints(days="weekdays"), 20),
        (automation(AT_SEVEN, UNLOCK), Hints(days="weekends"), 8),
        (automation(AT_SEVEN, UNLOCK, only_if=[on_days("tue")]), Hints(days="weekends"), 4),
        (automation(becomes(MOTION, "on"), UNLOCK), Hints(days="weekdays", frequency="daily"), 40),
        (automation(becomes(MOTION, "on"), UNLOCK), Hints(days="weekends", frequency="daily"), 16),
        (automation(becomes(MOTION, "on"), TWEET, only_if=[on_days("tue")]), Hints(frequency="daily"), 8),
    ],
)
def test_the_hinted_days_change_the_count(subject, hints, count):
    assert likelihood(subject, hints) == f"It is set off about {count} times in 28 days."


@pytest.mark.parametrize(("days", "count"), [(WORKING_DAYS, 5), (["sat", "sun"], 2)])
def test_a_history_counts_the_trigger_on_the_automations_days(days, count):
    subject = automation(becomes(MOTION, "on"), UNLOCK, only_if=[on_days(days)])
    rows = []
    for day in range(2, 9):
        rows.append(("on", f"2026-03-0{day}T10:00"))
        rows.append(("off", f"2026-03-0{day}T11:00"))
    history = read(rows, None, MOTION, home_of(subject))
    assert f"what sets it off happened {count} times" in likelihood(subject, history=history)


def test_a_history_counts_a_trigger_only_when_it_lasted_long_enough():
    subject = automation(becomes(MOTION, "on") | {"for": "00:10:00"}, UNLOCK)
    times = ["10:00", "10:01", "11:00", "11:10", "12:00", "12:09"]
    rows = [(state, f"2026-03-02T{time}") for state, time in zip(["on", "off"] * 3, times, strict=True)]
    assert "what sets it off happened once" in likelihood(subject, history=read(rows, None, MOTION, home_of(subject)))


def test_scenarios_play_on_every_day_of_the_week():
    scenarios = ScenarioGenerator(
        Inventory(home_of(automation(AT_SEVEN, UNLOCK, only_if=[on_days("tue")]))), EventHistory()
    )
    acts = [scenarios.draw("up", [("@time", "07:00")], seed)[0].acts for seed in range(7)]
    assert list(map(len, acts)) == [0, 1, 0, 0, 0, 0, 0]
