"""Scripts, waits, modes and switching, as the search over all states takes them."""

import pytest

from smarthome.home.configured import read_home
from smarthome.simulation import clock
from smarthome.simulation.following import follow_automations
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    SLEEP,
    TELL,
    UNLOCK,
    automation,
    becomes,
    call,
    configuration_of,
    state,
)

FLAG = "input_boolean.flag"
MOTION = "binary_sensor.hall_motion"
ARRIVES = becomes(ME, "home")
MOVES = becomes(MOTION, "on")
SET_FLAG = call("input_boolean.turn_on", FLAG)
UNREADABLE = {"condition": "template", "value_template": "{{ is_state('person.kim', 'home') | mystery }}"}


def follow(*automations, script=(), entity=LOCK):
    """Return the acts on one entity. The home has a script with the given steps."""
    main = {"automation": list(automations), "script": {"helper": {"sequence": list(script)}}}
    followed = follow_automations(Inventory(read_home(configuration_of(main))))
    assert not followed.unfinished
    return [act for act in followed.acts if act.entity == entity]


def find_unasked(acts):
    return {act.world.presence for act in acts if not act.world.asked}


@pytest.mark.parametrize("ending", [{"stop": "Enough"}, I_AM_HOME])
def test_the_caller_goes_on_however_a_script_ends(ending):
    caller = automation(AT_SEVEN, {"action": "script.helper"}, UNLOCK)
    assert find_unasked(follow(caller, script=[ending, LIGHT])) == {"home", "away"}


@pytest.mark.parametrize(
    ("start", "waited"), [({"action": "script.helper"}, 5), (call("script.turn_on", "script.helper"), 0)]
)
def test_only_a_detached_script_does_not_hold_its_caller_up(start, waited):
    acts = follow(automation(AT_SEVEN, start, UNLOCK), script=[{"delay": "00:05:00"}, LIGHT])
    assert {act.world.waited for act in acts} == {waited}


def test_an_act_has_its_whole_way():
    first = automation(AT_SEVEN, {"action": "script.helper"}, alias="First")
    second = automation(becomes(FLAG, "on"), {"event": "let_in"}, alias="Second")
    third = automation({"trigger": "event", "event_type": "let_in"}, UNLOCK, alias="Third")
    acts = follow(first, second, third, script=[SET_FLAG])
    act = next(act for act in acts if act.world.presence == "away" and not act.world.asked and act.world.chain)
    assert [link.automation.alias for link in act.world.chain] == ["First", "Second"]
    assert [step.entity for step in act.world.chain[0].calls] == ["script.helper"]
    assert act.world.origin.source == "time"


def test_a_check_in_one_parallel_branch_does_not_guard_another():
    guarded = {"sequence": [I_AM_HOME, LIGHT]}
    assert find_unasked(follow(automation(AT_SEVEN, {"parallel": [guarded, UNLOCK]}))) == {"home", "away"}


@pytest.mark.parametrize(
    ("options", "then", "presences"),
    [
        ({}, [], {"home"}),
        ({"timeout": 60}, [], {"home", "away"}),
        ({"timeout": 60, "continue_on_timeout": False}, [], {"home"}),
        ({"timeout": 60}, [{"condition": "template", "value_template": "{{ wait.completed }}"}], {"home"}),
    ],
)
def test_a_wait_for_somebody_guards_only_if_its_timeout_does_not_lead_on(options, then, presences):
    wait = {"wait_template": "{{ is_state('person.kim', 'home') }}"} | options
    assert find_unasked(follow(automation(AT_SEVEN, wait, *then, UNLOCK))) == presences


@pytest.mark.parametrize(("between", "is_reached"), [([], False), ([{"delay": 5}], True)])
def test_a_sensor_can_change_only_while_the_run_waits(between, is_reached):
    assert bool(follow(automation(MOVES, *between, state(MOTION, "off"), UNLOCK))) == is_reached


def test_a_wait_for_a_time_of_day_moves_the_clock():
    (act, *_others) = follow(automation(AT_SEVEN, {"wait_for_trigger": {"trigger": "time", "at": "09:30"}}, UNLOCK))
    assert act.world.waited == 150


def test_time_adds_up_along_a_chain_and_the_state_must_last():
    first = automation(LEAVES | {"for": "24:00:00"}, {"delay": "00:10:00"}, SET_FLAG, alias="First")
    acts = follow(first, automation(becomes(FLAG, "on"), UNLOCK))
    assert {(act.world.presence, act.world.waited) for act in acts if act.world.chain} == {("away", clock.DAY + 10)}


@pytest.mark.parametrize(("setter_conditions", "presences"), [([], {"home", "away"}), ([I_AM_HOME], {"home"})])
def test_a_helper_is_the_owners_request_unless_an_automation_sets_it(setter_conditions, presences):
    reaction = automation(becomes(FLAG, "on"), UNLOCK)
    assert find_unasked(follow(reaction)) == set()
    assert find_unasked(follow(reaction, automation(AT_SEVEN, SET_FLAG, only_if=setter_conditions))) == presences


def test_a_step_for_an_empty_home_is_reached_from_afar():
    subject = automation(becomes(FLAG, "on"), {"if": [I_AM_HOME], "then": [LIGHT], "else": [UNLOCK]})
    assert [(act.world.presence, act.world.asked) for act in follow(subject)] == [("away", True)]


def test_a_harmless_act_is_found_where_only_a_chain_leads_to_it():
    acts = follow(automation(LEAVES, SET_FLAG), automation(becomes(FLAG, "on"), LIGHT), entity="light.hall")
    assert find_unasked(acts) == {"away"}


def test_an_unreadable_branch_leaves_no_doubt_about_what_comes_after_it():
    acts = follow(automation(AT_SEVEN, {"if": [UNREADABLE], "then": [TELL, {"delay": "01:00:00"}]}, UNLOCK))
    assert {act.world.unsure for act in acts} == {False}


def test_the_automation_that_sets_a_presence_helper_finds_it_as_it_was():
    helper = "input_boolean.nobody_home"
    subject = automation(LEAVES, call("input_boolean.turn_on", helper), UNLOCK, only_if=[state(helper, "off")])
    assert find_unasked(follow(subject)) == {"away"}


def test_a_morning_routine_ends_sleep():
    subject = automation(AT_SEVEN, call("input_boolean.turn_off", SLEEP), UNLOCK, only_if=[state(SLEEP, "on")])
    assert find_unasked(follow(subject)) == {"home"}


@pytest.mark.parametrize(("mode", "presences"), [("single", {"home", "away"}), ("restart", {"home"})])
def test_leaving_cancels_a_waiting_run_that_it_restarts(mode, presences):
    steps = {"if": [I_AM_HOME], "then": [{"delay": "01:00:00"}, UNLOCK]}
    subject = automation(ARRIVES, steps) | {"triggers": [ARRIVES, LEAVES], "mode": mode}
    assert find_unasked(follow(subject)) == presences


SWITCH_OFF = call("automation.turn_off", "automation.subject")
SWITCH_ON = call("automation.turn_on", "automation.subject")


@pytest.mark.parametrize(
    ("switching_off", "switching_on", "presences"),
    [
        (automation(LEAVES, SWITCH_OFF), ARRIVES, {"home"}),
        (automation(LEAVES, SWITCH_OFF), AT_SEVEN, {"home", "away"}),
        (automation(LEAVES, SWITCH_OFF, only_if=[state(FLAG, "on")]), ARRIVES, {"home", "away"}),
        (automation(LEAVES, {"if": [state(FLAG, "on")], "then": [SWITCH_OFF]}), ARRIVES, {"home", "away"}),
        (automation(LEAVES | {"for": "02:00:00"}, SWITCH_OFF), ARRIVES, {"home", "away"}),
    ],
)
def test_an_automation_does_not_run_while_it_is_sure_to_be_off(switching_off, switching_on, presences):
    others = [switching_off | {"alias": "Off"}, automation(switching_on, SWITCH_ON, alias="On")]
    assert find_unasked(follow(automation(MOVES, UNLOCK), *others)) == presences


def test_a_guard_on_the_old_state_rules_out_an_outage():
    guard = {"condition": "template", "value_template": "{{ trigger.from_state.state != 'unavailable' }}"}
    assert "unavailable" in follow(automation(MOVES, UNLOCK))[0].world.came_from
    assert "unavailable" not in follow(automation(MOVES, UNLOCK, only_if=[guard]))[0].world.came_from


def test_merging_many_ways_keeps_what_was_said_of_presence():
    any_flag = {"or": [state(f"input_boolean.flag_{number}", "on") for number in range(30)]}
    assert find_unasked(follow(automation(AT_SEVEN, UNLOCK, only_if=[I_AM_HOME, any_flag, any_flag]))) == {"home"}


@pytest.mark.parametrize(("since", "until", "gap"), [(5, 5, 0), (5, 6, 1), (5, 900, 895), (6, 5, clock.WEEK - 1)])
def test_the_gap_between_two_times_goes_round_the_week(since, until, gap):
    assert clock.find_gap(clock.from_minute(since), clock.from_minute(until)) == gap
