"""Fixes that keep an automation useful, and dangers that hide behind an ordinary purpose."""

import pytest
import yaml

from tests.smarthome.checks.test_causes import ARRIVES, DISARM, GARAGE, PHONE, PORCH, rate
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    ME,
    SLEEP,
    SLEEPS,
    UNLOCK,
    automation,
    becomes,
    broken,
    call,
    mentions,
    report_on,
    state,
)

LEAK = "binary_sensor.cellar_leak"
VALVE = "valve.main_water"
SHUT = call("valve.close_valve", VALVE)
REOPEN = call("valve.open_valve", VALVE)
AN_HOUR = {"delay": "01:00:00"}
CAMERA_ON = call("camera.turn_on", "camera.living_room")


@pytest.mark.parametrize(
    ("others", "in_yaml"),
    [
        ([automation(LEAVES, call("input_boolean.turn_on", SLEEP), alias="Leave"), mentions(SLEEP)], SLEEP),
        ([mentions("binary_sensor.kim_in_bed")], "binary_sensor.kim_in_bed"),
        ([automation(becomes("alarm_control_panel.house", "armed_night"), LIGHT, alias="Night")], "wait_for_trigger"),
    ],
)
def test_a_guard_against_sleep_names_no_hours(others, in_yaml):
    findings = report_on(automation(AT_SEVEN, UNLOCK, only_if=[I_AM_HOME]), *others).findings
    (finding,) = [finding for finding in findings if finding.automations[0] == "Subject"]
    assert finding.policy == "lock-asleep"
    assert in_yaml in finding.yaml
    mended = automation(AT_SEVEN, *yaml.safe_load(finding.yaml), UNLOCK, only_if=[I_AM_HOME])
    assert finding.key not in [other.key for other in report_on(mended, *others).findings]


@pytest.mark.parametrize(
    ("entity", "expected"),
    [(ME, [("open-on-reconnect", "medium")]), (PHONE, [("open-on-reconnect", "medium")]), ("group.family", [])],
)
def test_a_tracker_that_comes_back_disarms_no_alarm(entity, expected):
    assert rate(automation(becomes(entity, "home"), DISARM)) == expected


@pytest.mark.parametrize(
    ("trigger", "steps", "expected"),
    [
        (becomes(LEAK, "on"), [SHUT, AN_HOUR, REOPEN], [("valve-leak", "high")]),
        (becomes(LEAK, "on"), [SHUT, AN_HOUR, state(LEAK, "off"), REOPEN], []),
        (becomes(LEAK, "on"), [SHUT, {"wait_for_trigger": [becomes(LEAK, "off")]}, REOPEN], []),
        (becomes(LEAK, "on"), [SHUT, {"wait_template": f"{{{{ is_state('{LEAK}', 'off') }}}}"}, REOPEN], []),
        (becomes(VALVE, "closed"), [AN_HOUR, REOPEN], [("valve-leak", "medium")]),
        (becomes(VALVE, "closed"), [AN_HOUR, state(LEAK, "off"), REOPEN], []),
        (AT_SEVEN, [SHUT, AN_HOUR, REOPEN], []),
    ],
)
def test_a_valve_stays_shut_until_all_is_dry(trigger, steps, expected):
    assert rate(automation(trigger, *steps)) == expected


@pytest.mark.parametrize("car", [state("input_boolean.car_home", "on"), state("device_tracker.car", "home")])
def test_where_a_car_is_backs_up_a_sensor_but_not_a_phone(car):
    (finding,) = report_on(automation(ARRIVES, GARAGE, only_if=[car])).findings
    assert (finding.policy, finding.severity) == ("open-on-presence", "medium")
    assert "a phone or a car" in finding.explanation
    assert "open-on-presence" not in broken(automation(becomes(PORCH, "on"), GARAGE, only_if=[car]))


@pytest.mark.parametrize("trigger", [SLEEPS, becomes("input_select.house_mode", "Sleep")])
def test_a_camera_that_is_meant_to_watch_over_sleep_is_a_low_finding(trigger):
    (finding,) = report_on(automation(trigger, CAMERA_ON)).findings
    assert (finding.policy, finding.severity, finding.yaml) == ("camera-home", "low", "")
    assert "when you sleep" in finding.explanation


@pytest.mark.parametrize(("option", "is_night_watch"), [("Arriving", True), ("Home", False)])
def test_a_camera_that_watches_over_sleep_may_also_wait_until_people_are_in(option, is_night_watch):
    mode = "input_select.house_mode"
    either = {"condition": "or", "conditions": [state(mode, ["Away", option]), state(SLEEP, "on")]}
    camera_off = call("camera.turn_off", "camera.living_room")
    watch = automation(SLEEPS, {"if": [either], "then": [CAMERA_ON], "else": [camera_off]})
    watch["triggers"].append({"trigger": "state", "entity_id": mode})
    (finding,) = report_on(watch).findings
    assert ("when you sleep" in finding.explanation) == is_night_watch
