"""Safeguards that only seem to hold, and relays whose names hide what they open."""

import pytest

from smarthome.checks.inspection import Inspection
from smarthome.home.configured import read_home
from smarthome.home.devices import HomeDevice
from tests.smarthome.checks.test_causes import ARRIVES, OPEN_HOOK
from tests.smarthome.samples import (
    AT_SEVEN,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    SLEEP,
    SLEEPS,
    UNLOCK,
    automation,
    becomes,
    broken,
    call,
    configuration_of,
    home_of,
    mentions,
    report_on,
    state,
)

ALARM = "alarm_control_panel.house"
DISARM = call("alarm_control_panel.alarm_disarm", ALARM)
FLAG = "input_boolean.somebody_home"
GUARDED = automation(AT_SEVEN, UNLOCK, only_if=[state(FLAG, "on")])
RAISE_FLAG = call("input_boolean.turn_on", FLAG)
LOWER_FLAG = automation(LEAVES, call("input_boolean.turn_off", FLAG), call("lock.lock", LOCK), alias="Leave")


def report_on_configuration(main):
    return Inspection(read_home(configuration_of(main))).report()


def test_a_presence_helper_that_the_clock_switches_on_guards_nothing():
    assert broken(GUARDED, LOWER_FLAG, automation(AT_SEVEN, RAISE_FLAG, alias="Raise")) == ["unlock-away"]
    assert broken(GUARDED, LOWER_FLAG, automation(ARRIVES, RAISE_FLAG, alias="Raise")) == []


@pytest.mark.parametrize(("answer", "policies"), [("somebody_home", []), ("other", ["unlock-away"])])
def test_a_presence_helper_that_is_never_switched_off_is_a_question(answer, policies):
    home = home_of(GUARDED, automation(ARRIVES, RAISE_FLAG, alias="Raise"))
    report = Inspection(home).report()
    (question,) = report.questions
    assert (question.entity, report.findings) == (FLAG, [])
    assert answer in [offered.value for offered in question.answers]
    answered = Inspection(home.with_changes(stated={FLAG: HomeDevice(kind=answer, room="other_room")})).report()
    assert [finding.policy for finding in answered.findings] == policies
    assert not answered.questions


def test_a_safeguard_that_is_switched_off_for_good_is_none():
    safeguard = automation(LEAVES, call("lock.lock", LOCK), alias="Leave")
    switch_off = automation(AT_SEVEN, call("automation.turn_off", "automation.leave"))
    (finding,) = report_on(safeguard, switch_off).findings
    assert (finding.policy, finding.automations) == ("lock-on-leaving", ["Subject", "Leave"])
    switch_on = automation(ARRIVES, call("automation.turn_on", "automation.leave"), alias="Back")
    assert broken(safeguard, switch_off, switch_on) == []


@pytest.mark.parametrize(("option", "policies"), [("never", ["camera-away"]), ("detections", [])])
def test_a_recording_mode_is_a_cameras_switch(option, policies):
    step = call("select.select_option", "select.porch_recording_mode", option=option)
    assert broken(automation(LEAVES, step)) == policies


@pytest.mark.parametrize("opening", [call("switch.turn_on", "switch.k2"), {"action": "script.pulse"}])
def test_the_relay_of_a_template_garage_door_opens_the_house(opening):
    report = report_on_configuration(
        {
            "template": [{"cover": [{"name": "Big", "device_class": "garage", "open_cover": [opening]}]}],
            "script": {"pulse": {"sequence": [call("switch.turn_on", "switch.k2")]}},
            "automation": [automation(OPEN_HOOK, call("switch.turn_on", "switch.k2"))],
        }
    )
    assert [finding.policy for finding in report.findings] == ["open-by-webhook"]


@pytest.mark.parametrize(
    ("trigger", "relay", "is_asked"),
    [
        (OPEN_HOOK, "switch.sonoff_10c3", True),
        (OPEN_HOOK, "switch.relay", True),
        (OPEN_HOOK, "switch.fountain", False),
        (OPEN_HOOK, "switch.coffee_2", False),
        (AT_SEVEN, "switch.sonoff_10c3", False),
    ],
)
def test_a_nameless_relay_behind_a_webhook_is_a_question(trigger, relay, is_asked):
    report = report_on(automation(trigger, call("switch.turn_on", relay)))
    assert [question.entity for question in report.questions] == ([relay] if is_asked else [])
    assert not report.findings


def test_a_finding_uses_the_homes_own_names():
    report = report_on_configuration(
        {
            "homeassistant": {"customize": {LOCK: {"friendly_name": "Blue door"}, ME: {"friendly_name": "Kim"}}},
            "automation": [automation(becomes(ME, "Station"), UNLOCK)],
        }
    )
    assert "unlock “Blue door”" in report.findings[0].explanation
    assert "“Kim” is now in the zone “Station”." in report.findings[0].timeline


def test_the_key_of_a_nameless_automation_outlasts_a_line_above_it():
    text = "automation:\n- triggers: {trigger: time, at: '12:00:00'}\n  actions: {action: lock.open, entity_id: lock.a}"
    (before,) = report_on_configuration(text).findings
    (after,) = report_on_configuration(f"# Mine\n{text}").findings
    assert before.line != after.line
    assert before.key == after.key


def test_opening_on_approach_is_no_place_for_a_safeguard():
    approach = automation(becomes(ME, "Street"), LIGHT)
    assert broken(approach, automation(AT_SEVEN, call("lock.lock", LOCK), alias="Morning")) == []


def test_going_to_sleep_disarms_no_alarm_unless_to_arm_it_anew():
    assert broken(automation(SLEEPS, DISARM)) == ["disarm-at-bedtime"]
    assert broken(automation(SLEEPS, DISARM, call("alarm_control_panel.alarm_arm_night", ALARM))) == []
    assert broken(automation(becomes(SLEEP, "off") | {"from": "on"}, DISARM)) == []
    assert broken(automation(becomes("input_select.house_mode", "Home"), DISARM), mentions(SLEEP)) == []


def test_disarming_once_the_home_has_ended_its_sleep_mode_is_no_disarming_at_bedtime():
    tracks_bed = automation(becomes("binary_sensor.bed_occupied", "on"), call("input_boolean.turn_off", SLEEP))
    on_waking = automation(becomes(SLEEP, "off") | {"from": "on"}, DISARM, alias="Waking")
    assert "disarm-at-bedtime" not in broken(tracks_bed, on_waking)


def test_being_near_is_not_enough_to_disarm():
    near = {"trigger": "numeric_state", "entity_id": "sensor.home_kim_distance", "below": 500}
    assert broken(automation(near, DISARM)) == ["open-on-presence"]
    assert broken(automation(ARRIVES, DISARM)) == []


@pytest.mark.parametrize(
    ("step", "severity"),
    [(call("valve.open_valve", "valve.main_water"), "high"), (call("switch.turn_on", "switch.main_water"), "medium")],
)
def test_a_leak_does_not_turn_the_water_on(step, severity):
    (finding,) = report_on(automation(becomes("binary_sensor.cellar_leak", "on"), step)).findings
    assert (finding.policy, finding.severity) == ("valve-leak", severity)


def test_a_webhook_that_names_its_own_action_opens_the_house():
    dictated = {"action": "{{ trigger.json.action }}", "target": {"entity_id": "{{ trigger.json.entity }}"}}
    (finding,) = report_on(automation(OPEN_HOOK, dictated)).findings
    assert (finding.policy, finding.severity) == ("open-by-webhook", "high")
    assert broken(automation(OPEN_HOOK, dictated | {"action": "light.turn_{{ trigger.json.state }}"})) == []
