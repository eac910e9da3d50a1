"""How delays, `for`, timeouts and `mode` play out between events."""

from random import Random

import pytest

from smarthome.events.history import Event
from smarthome.events.playback import Playback
from smarthome.home.configured import read_home
from smarthome.simulation.following import follow_automations
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import (
    AT_SEVEN,
    LIGHT,
    LOCK,
    UNLOCK,
    automation,
    becomes,
    call,
    configuration_of,
    home_of,
    state,
)

MOTION = "binary_sensor.hall_motion"
DOOR = "binary_sensor.pantry_door"
FLAG = "input_boolean.flag"
MOVES = becomes(MOTION, "on")
TEN_MINUTES = {"delay": "00:10:00"}
TWO_MOVEMENTS = [(0, MOTION, "on"), (2, MOTION, "off"), (4, MOTION, "on")]


def play(home, events, first_states=None, until=100):
    playback = Playback(Inventory(home), first_states, is_literal=True)
    acts = []
    for event in events:
        acts += playback.play(Event(*event))
    return acts + playback.advance(until)


def time_unlocking(automations, events, **options):
    return [act.minute for act in play(home_of(*automations), events, **options) if act.entity == LOCK]


@pytest.mark.parametrize(
    ("mode", "minutes"), [("single", [10]), ("restart", [14]), ("queued", [10, 20]), ("parallel", [10, 14])]
)
def test_the_mode_decides_what_a_second_trigger_does(mode, minutes):
    assert time_unlocking([automation(MOVES, TEN_MINUTES, UNLOCK) | {"mode": mode}], TWO_MOVEMENTS) == minutes


def test_a_trigger_whose_conditions_fail_restarts_nothing():
    subject = automation(MOVES, TEN_MINUTES, UNLOCK, only_if=[state(DOOR, "off")]) | {"mode": "restart"}
    assert time_unlocking([subject], sorted([*TWO_MOVEMENTS, (3, DOOR, "on")])) == [10]


def test_a_state_must_last_without_a_break():
    assert time_unlocking([automation(MOVES | {"for": "00:05:00"}, UNLOCK)], TWO_MOVEMENTS) == [9]


@pytest.mark.parametrize(
    ("wait", "is_open", "opens_at", "minutes"),
    [
        ({"wait_for_trigger": becomes(DOOR, "on")}, "off", 3, [3]),
        ({"wait_for_trigger": becomes(DOOR, "on")}, "on", 3, []),
        ({"wait_for_trigger": becomes(DOOR, "on"), "timeout": 120}, "off", 3, [2]),
        ({"wait_for_trigger": becomes(DOOR, "on"), "timeout": 120, "continue_on_timeout": False}, "off", 3, []),
        ({"wait_template": f"{{{{ is_state('{DOOR}', 'on') }}}}"}, "off", 3, [3]),
        ({"wait_template": f"{{{{ is_state('{DOOR}', 'on') }}}}"}, "on", 3, [0]),
    ],
)
def test_a_wait_ends_when_it_is_met_or_times_out(wait, is_open, opens_at, minutes):
    events = [(0, MOTION, "on"), (opens_at, DOOR, "on")]
    assert time_unlocking([automation(MOVES, wait, UNLOCK)], events, first_states={DOOR: is_open}) == minutes


def test_parallel_branches_take_as_long_as_the_slowest():
    side_by_side = {"parallel": [TEN_MINUTES, {"sequence": [{"delay": "00:03:00"}, UNLOCK]}]}
    assert time_unlocking([automation(MOVES, side_by_side, UNLOCK)], TWO_MOVEMENTS[:1]) == [3, 10]


def test_switching_an_automation_off_stops_its_run():
    switcher = automation(becomes(MOTION, "off"), call("automation.turn_off", "automation.subject"), alias="Off")
    assert time_unlocking([automation(MOVES, TEN_MINUTES, UNLOCK), switcher], TWO_MOVEMENTS) == []


def test_the_clock_fires_a_time_trigger_each_day():
    assert time_unlocking([automation(AT_SEVEN, UNLOCK)], [], until=2 * 24 * 60) == [7 * 60, 31 * 60]


def test_a_number_that_no_automation_names_is_tested_as_it_is():
    hot = {"trigger": "numeric_state", "entity_id": "sensor.heat", "above": 20}
    events = [
        (1, "sensor.heat", "20.5"),
        (2, "sensor.heat", "22.25"),
        (3, "sensor.heat", "3"),
        (4, "sensor.heat", "99"),
    ]
    subject = automation(hot, UNLOCK, only_if=[{"condition": "numeric_state", "entity_id": "sensor.heat", "below": 50}])
    assert time_unlocking([subject], events, first_states={"sensor.heat": "7"}) == [1]


@pytest.mark.parametrize(
    "trigger", [becomes("group.family", "not_home"), {"trigger": "numeric_state", "entity_id": "zone.home", "below": 1}]
)
def test_a_group_and_the_home_zone_follow_the_people(trigger):
    people = ["person.kim", "person.lee"]
    main = {"group": {"family": {"entities": people}}, "automation": [automation(trigger, UNLOCK)]}
    home = read_home(configuration_of(main)).with_changes(observed=people)
    acts = play(home, [(1, "person.kim", "not_home"), (2, "person.lee", "Work")])
    assert [act.minute for act in acts] == [2]


def draw_steps(chance, depth):
    def draw_condition():
        return state(chance.choice([MOTION, DOOR, FLAG]), chance.choice(["on", "off"]))

    steps = []
    for _position in range(chance.randint(1, 3)):
        choices = [UNLOCK, LIGHT, TEN_MINUTES, draw_condition(), {"stop": "Enough"}]
        choices.append(call(f"input_boolean.{chance.choice(['turn_on', 'turn_off', 'toggle'])}", FLAG))
        choices.append({"wait_for_trigger": becomes(DOOR, "on"), "timeout": 300})
        if depth:
            inner = draw_steps(chance, depth - 1)
            choices += [{"if": [draw_condition()], "then": inner}, {"parallel": inner}, {"sequence": inner}]
        steps.append(chance.choice(choices))
    return steps


@pytest.mark.parametrize("seed", range(15))
def test_the_search_finds_every_step_that_a_playback_takes(seed):
    chance = Random(seed)
    automations = []
    for number in range(3):
        trigger = becomes([MOTION, DOOR, FLAG][number], chance.choice(["on", "off"]))
        mode = chance.choice(["single", "restart", "queued", "parallel"])
        automations.append(automation(trigger, *draw_steps(chance, depth=2), alias=f"A{number}") | {"mode": mode})
    home = home_of(*automations)
    events = [(3 * turn, chance.choice([MOTION, DOOR, FLAG]), chance.choice(["on", "off"])) for turn in range(30)]
    found = {(id(act.step), act.state) for act in follow_automations(Inventory(home)).acts}
    assert {(id(act.step), act.state) for act in play(home, events)} <= found
