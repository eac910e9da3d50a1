"""Putting a finding's YAML where its fix says makes the finding go away."""

import copy

import pytest
import yaml

from smarthome.checks.inspection import Inspection
from smarthome.home.configured import read_home
from tests.smarthome.checks.test_causes import ANY_TAG, ARRIVES, AT_THREE, LOCAL_HOOK, OPEN_HOOK, OWN_TAG, PORCH, chat
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    SLEEP,
    SLEEPS,
    UNLOCK,
    automation,
    becomes,
    call,
    configuration_of,
    home_of,
    mentions,
    report_on,
    state,
)

STOVE = call("switch.turn_on", "switch.stove")
HAS_LOCK = automation(AT_SEVEN, call("lock.lock", LOCK), alias="Morning")
HAS_ALARM = automation(AT_SEVEN, call("alarm_control_panel.alarm_arm_home", "alarm_control_panel.house"), alias="Arm")


def knows(*conditions):
    return automation(AT_SEVEN, LIGHT, only_if=conditions, alias="Other")


def apply_fix(automations, finding):
    """Do what a fix says to the first automation, whose last step or only trigger is the one to change."""
    subject, *others = copy.deepcopy(automations)
    change = yaml.safe_load(finding.yaml)
    if finding.fix.startswith("Add an automation"):
        others += change
    elif "just before the step" in finding.fix:
        subject["actions"][-1:-1] = change
    elif "as its first action" in finding.fix:
        subject["actions"][:0] = change
    elif "Replace the trigger" in finding.fix:
        subject["triggers"] = change
    elif "to the conditions" in finding.fix:
        subject["conditions"] += change
    elif "to the event_data" in finding.fix:
        subject["triggers"][0]["event_data"] |= change
    else:
        subject["triggers"][0] |= change
    return [subject, *others]


@pytest.mark.parametrize(
    ("automations", "in_yaml"),
    [
        ([automation(AT_SEVEN, UNLOCK)], "zone.home"),
        ([automation(AT_SEVEN, UNLOCK), knows(I_AM_HOME, state("person.lee", "home"))], "person.lee"),
        ([automation(AT_SEVEN, UNLOCK), knows(state("input_boolean.away_mode", "on"))], "input_boolean.away_mode"),
        ([automation(AT_SEVEN, UNLOCK), knows(state("input_select.house_mode", "Away"))], "input_select.house_mode"),
        ([automation(AT_SEVEN, STOVE), mentions(SLEEP, "binary_sensor.kitchen_smoke")], SLEEP),
        ([automation(AT_SEVEN, call("camera.turn_on", "camera.bedroom")), knows(I_AM_HOME)], ME),
        ([automation(AT_THREE, UNLOCK)], "wait_for_trigger"),
        ([automation(OPEN_HOOK, UNLOCK)], "local_only: true"),
        ([automation({"trigger": "event", "event_type": "ifttt_webhook_received"}, UNLOCK)], "wait_for_trigger"),
        ([automation(becomes(ME, "Street"), UNLOCK)], "wait_for_trigger"),
        ([automation({"trigger": "event", "event_type": "mobile_app_notification_action"}, UNLOCK)], "event_data"),
        ([automation(LOCAL_HOOK, UNLOCK)], "wait_for_trigger"),
        ([automation(ANY_TAG, UNLOCK)], "tag_id"),
        ([automation(OWN_TAG, UNLOCK)], "user_id"),
        ([automation(chat(), UNLOCK)], "user_id"),
        ([automation(becomes(ME, "home"), UNLOCK)], "not_from:\n  - unavailable\n  - unknown"),
        ([automation({"trigger": "state", "entity_id": "event.porch_fingerprint"}, UNLOCK)], "not_from: unavailable"),
        ([automation(ARRIVES, UNLOCK)], "wait_for_trigger"),
        ([automation(becomes(PORCH, "on"), UNLOCK)], "wait_for_trigger"),
        ([automation(LEAVES, LIGHT), HAS_LOCK], "lock.lock"),
        ([automation(LEAVES, LIGHT), HAS_ALARM], "alarm_arm_away"),
        ([automation(SLEEPS, LIGHT), HAS_LOCK], "lock.lock"),
        ([automation(LEAVES | {"for": "12:00:00"}, call("lock.lock", LOCK))], "triggers"),
        ([automation(becomes("binary_sensor.glass_break", "on"), LIGHT)], "notify"),
    ],
)
def test_the_yaml_mends_the_finding(automations, in_yaml):
    (finding,) = report_on(*automations).findings
    assert in_yaml in finding.yaml
    after = report_on(*apply_fix(automations, finding))
    assert finding.key not in [other.key for other in (*after.findings, *after.suggestions)]
    assert "high" not in [other.severity for other in after.findings]
    assert not after.unchecked


def test_the_yaml_of_a_suggestion_mends_it():
    automations = [knows(I_AM_HOME, state("binary_sensor.back_door", "on"))]
    (suggestion,) = report_on(*automations).suggestions
    assert report_on(*apply_fix(automations, suggestion)).suggestions == []


@pytest.mark.parametrize(("first_step", "owner"), [(LIGHT, "in “Subject”"), ({"delay": "02:00:00"}, "in script “air”")])
def test_a_guard_goes_into_a_script_only_if_the_script_waits(first_step, owner):
    scripts = {"air": {"sequence": [first_step, UNLOCK]}}
    configuration = configuration_of(
        {"automation": [automation(AT_SEVEN, {"action": "script.air"})], "script": scripts}
    )
    (finding,) = Inspection(read_home(configuration)).report().findings
    assert owner in finding.fix


def test_a_users_text_stays_text_in_yaml():
    trigger_id = "yes: {{ 1 }} # \n- %(alias)s"
    (finding,) = report_on(automation(becomes(ME, "home") | {"id": trigger_id}, UNLOCK, alias="100% %(x)s")).findings
    assert yaml.safe_load(finding.yaml)[0]["id"] == trigger_id
    assert "100% %(x)s" in finding.explanation


@pytest.mark.parametrize("trigger", [AT_SEVEN, LOCAL_HOOK])
def test_a_guard_holds_back_no_later_step(trigger):
    (finding,) = report_on(automation(trigger, UNLOCK, LIGHT)).findings
    *asking, wrapper = yaml.safe_load(finding.yaml)
    inspection = Inspection(home_of(automation(trigger, *asking, wrapper | {"then": [UNLOCK]}, LIGHT)))
    assert not inspection.report().findings
    assert any(act.entity == LOCK for act in inspection.acts)
    unasked = [act for act in inspection.acts if act.world.presence == "away" and not act.world.asked]
    assert "light.hall" in [act.entity for act in unasked]


def test_a_way_out_of_a_fire_gets_no_guard():
    smoke = becomes("binary_sensor.hall_smoke", "on")
    (finding,) = report_on(automation(smoke, UNLOCK), mentions(SLEEP)).findings
    assert finding.severity == "low"
    assert "condition" not in finding.yaml
    (shared,) = report_on(automation(smoke, UNLOCK) | {"triggers": [smoke, AT_SEVEN]}).findings
    assert shared.fix.startswith("First move what “hall smoke” sets off")


def test_a_fix_for_outages_tells_of_what_remains():
    (finding,) = report_on(automation(becomes(ME, "home"), UNLOCK)).findings
    assert "presence alone" in finding.fix


@pytest.mark.parametrize(
    ("steps", "is_wrapped"),
    [
        ([call("lock.unlock", [LOCK, "lock.shed"])], False),
        ([{"if": [state("switch.fan", "on")], "then": [UNLOCK], "else": [LIGHT]}], False),
        ([{"if": [state("switch.fan", "on")], "then": [UNLOCK, LIGHT]}], True),
        ([{"parallel": [UNLOCK, LIGHT]}], False),
        ([call("lock.{{ 'lock' if is_state('switch.fan', 'on') else 'unlock' }}", LOCK), LIGHT], True),
        ([call("lock.{{ 'unlock' if is_state('switch.fan', 'on') else 'lock' }}", LOCK)], False),
    ],
)
def test_a_step_is_wrapped_only_if_more_follows(steps, is_wrapped):
    (finding,) = report_on(automation(AT_SEVEN, *steps)).findings
    assert finding.yaml.startswith("- if:") == is_wrapped


def test_switching_a_camera_off_at_home_comes_with_a_reminder():
    steps = [call("camera.turn_on", "camera.hall"), LIGHT]
    (suggestion,) = report_on(automation(LEAVES, *steps, only_if=[state(ME, "not_home")])).suggestions
    assert "the camera “hall”" in suggestion.fix
    assert "undo that when everyone leaves" in suggestion.fix
