from collections import Counter
from random import Random
from statistics import mean
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.helion import folds, ours
from recommender.base.errors import InputError
from smarthome.automations.structure import Hints
from smarthome.checks.breaches import find_caused
from smarthome.checks.effects import ActIndex
from smarthome.checks.inspection import Inspection
from smarthome.events.event_scenarios import ScenarioGenerator
from smarthome.events.history import EventHistory
from smarthome.events.history_reader import read_history
from smarthome.events.ngrams import KneserNey
from smarthome.events.playback import Playback
from smarthome.events.scheduling import plan_month, simulate_month
from smarthome.simulation.inventory import Inventory
from tests.needs import shared
from tests.smarthome.samples import (
    AT_SEVEN,
    HISTORY,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    TELL,
    UNLOCK,
    automation,
    becomes,
    call,
    home_of,
    state,
)

MOTION = "binary_sensor.hall_motion"


@pytest.mark.parametrize(("order", "most"), [(3, 1.76), (4, 1.67)])
def test_the_model_meets_its_mark_on_the_home_corpus(order, most):
    assert mean(ours(order, *split) for split in folds("fold_by_day", shared("homes", "helion"))) <= most


@given(st.lists(st.text("abc", max_size=8), min_size=1, max_size=8), st.text("abcd", max_size=4), st.integers(1, 4))
def test_chances_add_up_to_one_after_any_history(lines, history, order):
    chances = KneserNey(order).fit(lines).predict_next(history)
    assert chances.sum() == pytest.approx(1)
    assert chances.min() > 0


def test_a_month_follows_times_and_hints():
    home = home_of(
        automation(AT_SEVEN | {"weekday": "mon"}, LIGHT), automation(becomes(MOTION, "on"), TELL, alias="Motion")
    )
    events = simulate_month(
        Inventory(home.with_changes(hints={"Motion": Hints(times=("evening",), days="weekends", frequency="daily")}))
    )
    assert [event.minute for event in events if event.entity == "light.hall"] == [
        week * 10080 + 420 for week in range(4)
    ]
    hinted = [event.minute for event in events if event.entity == MOTION]
    assert len(hinted) == 56
    assert {minute % 1440 // 60 for minute in hinted} == {17, 18, 19}
    assert mean(minute // 1440 % 7 >= 5 for minute in hinted) > 0.6


def mean_probability(scenarios, flavour):
    snapshots = []
    for seed in range(30):
        snapshots += scenarios.draw(flavour, seed=seed)
    return mean(snapshot.probability for snapshot in snapshots)


def test_flavours_differ_in_how_likely_they_are_and_snapshots_show_what_breaks():
    home = home_of(
        *(automation(becomes(f"binary_sensor.s{number}", "on"), LIGHT, alias=f"A{number}") for number in range(12)),
        automation(AT_SEVEN, UNLOCK),
    )
    scenarios = ScenarioGenerator(Inventory(home), EventHistory())
    likely = [mean_probability(scenarios, flavour) for flavour in ("down", "down-up", "up-down", "up")]
    assert likely == sorted(likely)
    _leaving, seven, *rest = scenarios.draw("up", [("@presence", "away"), ("@time", "07:00")])
    assert seven.states[LOCK] == "unlocked"
    assert "unlock-away" in [policy.key for policy, _entity in seven.broken]
    assert len(rest) == 10


@pytest.mark.parametrize("seed", range(25))
def test_the_search_finds_whatever_a_played_month_runs_into(seed):
    chance = Random(seed)
    flag = "input_boolean.flag"
    triggers = [
        AT_SEVEN,
        LEAVES,
        becomes(MOTION, "on"),
        becomes(flag, "on"),
        becomes(ME, "home"),
        {"trigger": "time", "at": "12:00"},
    ]
    conditions = [
        I_AM_HOME,
        state(flag, "on"),
        state(flag, "off"),
        {"not": [I_AM_HOME]},
        {"condition": "time", "after": "10:00"},
    ]
    actions = [
        UNLOCK,
        call("input_boolean.toggle", flag),
        call("camera.turn_on", "camera.hall"),
        call("switch.turn_on", "switch.stove"),
    ]
    home = home_of(
        *(
            automation(
                chance.choice(triggers),
                *chance.sample(actions, 2),
                only_if=chance.sample(conditions, chance.randint(0, 2)),
                alias=f"A{number}",
            )
            for number in range(4)
        )
    )
    inspection = Inspection(home)
    playback = Playback(inspection.inventory)
    inventory = inspection.inventory
    acts = []
    for event in plan_month(inventory, chance):
        if playback.allows(event):
            acts += playback.play(event)
    played = []
    for policy in home.policies:
        played += find_caused(policy, ActIndex(inventory, acts))
    found = {(breach.policy.key, breach.automations[-1]) for breach in inspection.breaches if breach.check == "acts"}
    assert {(breach.policy.key, breach.automations[-1]) for breach in played} <= found


def test_a_history_tells_how_often_it_was_so_and_keeps_only_what_is_needed():
    home, history = read_history(HISTORY.encode(), home_of(automation(AT_SEVEN, UNLOCK)), ZoneInfo("Europe/Berlin"))
    assert Counter(event.entity for event in history.events) == {LOCK: 3, ME: 1}
    assert history.events[0].minute % 10080 == 360
    assert (
        Inspection(home).report(history=history).findings[0].likelihood.endswith("2-day history, this happened once.")
    )


def read_changed_history(before, after):
    content = HISTORY.replace(before, after).encode()
    return read_history(content, home_of(automation(AT_SEVEN, UNLOCK)), ZoneInfo("UTC"))[1]


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [("entity_id", "thing", "needs the columns"), ("2026-03-02T", "03/02/2026 ", "Row 2: .* is not a time")],
)
def test_a_history_that_is_mostly_unreadable_is_refused_with_its_cause(before, after, message):
    with pytest.raises(InputError, match=message):
        read_changed_history(before, after)


@pytest.mark.parametrize(
    ("before", "after", "sentence"),
    [
        ("2026-03-03T", "03/03/2026 ", "1 row of the history could not be read and was left out: row 5."),
        (",unlocked,", ",unlockd,", "1 row of the history could not be read and was left out: row 3."),
        ("input_text.code", "The code", "1 row of the history could not be read and was left out: row 8."),
        (",locked,", ",locked.,", "2 rows of the history could not be read and were left out. The first is row 2."),
        (",locked,", ",Locked,", ""),
    ],
)
def test_an_odd_row_is_left_out_and_counted(before, after, sentence):
    history = read_changed_history(before, after)
    assert history.describe_odd_rows() == sentence
    assert (ME, "not_home") in [event.token for event in history.events]


def test_a_state_in_capitals_is_the_same_state():
    home = home_of(automation(becomes(LOCK, "locked"), LIGHT))
    clean, typed = (
        read_history(text.encode(), home, ZoneInfo("UTC")) for text in (HISTORY, HISTORY.replace(",locked", ",Locked"))
    )
    assert typed == clean


@pytest.mark.parametrize(
    ("entity", "named", "written", "read"),
    [
        (ME, "not_home", "Work", "another zone"),
        (LOCK, "unlocked", "jammed", "unlocked"),
        (LOCK, "locked", "locking", "locked"),
        ("cover.garage", "open", "opening", "open"),
        ("binary_sensor.leak", "on", "Wet", "on"),
        ("binary_sensor.leak", "on", "1", "on"),
        ("alarm_control_panel.house", "disarmed", "disarming", "disarmed"),
        ("input_select.mode", "Night", "Party", "something else"),
    ],
)
def test_a_state_that_no_automation_names_keeps_its_meaning(entity, named, written, read):
    text = f"entity_id,state,last_changed\n{entity},{written},2026-03-02T05:00:00Z\n"
    _home, history = read_history(text.encode(), home_of(automation(becomes(entity, named), LIGHT)), ZoneInfo("UTC"))
    assert [event.state for event in history.events] == [read]
