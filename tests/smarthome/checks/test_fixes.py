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
        ([{"parallel": [UNLOCK, LIGHT]}], True),  # A condition beside it would be a branch of its own.
        ([call("lock.{{ 'lock' if is_state('switch.fan', 'on') else 'unlock' }}", LOCK), LIGHT], True),
        ([call("lock.{{ 'unlock' if is_state('switch.fan', 'on') else 'lock' }}", LOCK)], True),
    ],
)
def test_a_step_is_wrapped_only_if_a_condition_before_it_would_not_do(steps, is_wrapped):
    (finding,) = report_on(automation(AT_SEVEN, *steps)).findings
    assert finding.yaml.startswith("- if:") == is_wrapped


def test_switching_a_camera_off_at_home_comes_with_a_reminder():
    steps = [call("camera.turn_on", "camera.hall"), LIGHT]
    (suggestion,) = report_on(automation(LEAVES, *steps, only_if=[state(ME, "not_home")])).suggestions
    assert "the camera “hall”" in suggestion.fix
    assert "undo that when everyone leaves" in suggestion.fix


def find_only(*automations, files=None, **sections):
    configuration = configuration_of({"automation": list(automations), **sections}, **(files or {}))
    (finding,) = Inspection(read_home(configuration)).report().findings
    return finding


@pytest.mark.parametrize("to", [{}, {"to": "locked"}])
def test_a_trigger_that_asks_for_an_outage_is_not_turned_into_one_for_real_changes(to):
    finding = find_only(automation({"trigger": "state", "entity_id": LOCK, "from": "unavailable", **to}, UNLOCK))
    assert (finding.policy, finding.yaml) == ("open-on-reconnect", "")
    assert "Take out the step" in finding.fix


@pytest.mark.parametrize(
    "subject",
    [
        automation(AT_SEVEN, STOVE, only_if=[state("zone.home", "0")]),
        automation(SLEEPS, call("cover.toggle", "cover.garage_door")),
        automation(becomes("binary_sensor.bed_occupancy", "on"), UNLOCK),
    ],
)
def test_no_guard_is_proposed_that_the_automation_could_never_pass(subject):
    finding = find_only(subject)
    assert "Take out the step" in finding.fix
    assert report_on(subject | {"actions": yaml.safe_load(finding.yaml)}).findings == []


def test_a_step_at_a_leak_may_have_been_meant_to_close_the_valve():
    leak = becomes("binary_sensor.sink_leak", "on")
    others = mentions("binary_sensor.bath_leak")
    assert "valve.close_valve" in find_only(automation(leak, call("valve.open_valve", "valve.main_water")), others).yaml


def test_a_templates_other_cases_are_kept():
    step = call("lock.{{ 'lock' if is_state('zone.home', '1') else 'unlock' }}", LOCK)
    assert "First give this case a step of its own" in find_only(automation(AT_SEVEN, step)).fix
    step = call("lock.{{ 'unlock' if is_state('zone.home', '0') else 'lock' }}", LOCK)
    assert "Change that case, and keep the others" in find_only(automation(AT_SEVEN, step)).fix


@pytest.mark.parametrize(
    "step",
    [call("automation.trigger", "automation.cook"), call("switch.turn_on", "switch.all"), {"action": "script.cook"}],
)
def test_what_is_called_at_the_wrong_time_is_left_for_its_other_users(step):
    cook = automation(becomes("input_button.cook", "on"), STOVE, only_if=[I_AM_HOME], alias="Cook")
    switches = [{"switch": [{"name": "All", "turn_on": [LIGHT, STOVE], "turn_off": []}]}]
    subject = automation(AT_SEVEN, step, only_if=[state("zone.home", "0")])
    finding = find_only(subject, cook, template=switches, script={"cook": {"sequence": [STOVE]}})
    assert "the step in “Subject”" in finding.fix


EVENING = {"light.hall": "on", "switch.stove": "on"}
SHARED_STEPS = [
    call("homeassistant.turn_on", list(EVENING)),
    call("homeassistant.turn_on", "group.evening"),
    call("scene.turn_on", "scene.evening"),
    {"action": "scene.apply", "data": {"entities": EVENING}},
]
SHARERS = {"group": {"evening": {"entities": list(EVENING)}}, "scene": [{"name": "Evening", "entities": EVENING}]}


@pytest.mark.parametrize("step", SHARED_STEPS)
def test_a_fix_leaves_the_other_devices_of_a_step_alone(step):
    guarded = find_only(automation(AT_SEVEN, step), **SHARERS)
    assert guarded.fix.startswith("First give “stove” a step of its own")
    assert guarded.yaml.startswith("- if:")
    removed = find_only(automation(AT_SEVEN, step, only_if=[state("zone.home", "0")]), **SHARERS)
    assert "Take “stove” out of what is set" in removed.fix


def test_a_guard_before_a_script_says_what_else_it_holds_back():
    finding = find_only(automation(AT_SEVEN, {"action": "script.air"}), script={"air": {"sequence": [LIGHT, UNLOCK]}})
    assert finding.fix.startswith("This holds back all of script “air”")


def test_a_loop_that_retries_is_guarded_as_a_whole():
    retry = {"repeat": {"sequence": [UNLOCK], "until": [state(LOCK, "unlocked")]}}
    assert "its whole “repeat”" in find_only(automation(AT_SEVEN, retry)).fix


def test_a_shared_blueprint_is_not_changed_for_one_automation():
    blueprint = {"blueprint": {"name": "Air", "domain": "automation"}, "triggers": [AT_SEVEN], "actions": [UNLOCK]}
    use = {"alias": "Subject", "use_blueprint": {"path": "air.yaml"}}
    assert "“Take control”" in find_only(use, files={"blueprints/automation/air.yaml": blueprint}).fix


@pytest.mark.parametrize(
    ("step", "fix"), [(LIGHT, "Add an automation"), (call("lock.lock", "lock.shed"), "Have “Subject”")]
)
def test_a_missing_step_goes_only_into_an_automation_that_works_such_devices(step, fix):
    assert find_only(automation(LEAVES, step), HAS_LOCK).fix.startswith(fix)


@pytest.mark.parametrize(("phones", "asked"), [(["kim"], "kim"), (["kid", "kim"], "your_phone"), ([], "your_phone")])
def test_a_fix_does_not_guess_whose_phone_may_open_the_door(phones, asked):
    messages = [{"action": f"notify.mobile_app_{phone}", "data": {"message": "Hi"}} for phone in phones]
    finding = find_only(automation(LOCAL_HOOK, UNLOCK), automation(AT_SEVEN, LIGHT, *messages, alias="Other"))
    assert yaml.safe_load(finding.yaml)[0]["action"] == f"notify.mobile_app_{asked}"
    assert ("In place of" in finding.fix) == (asked == "your_phone")


def test_a_privacy_switch_says_what_it_does_to_the_camera():
    step = call("switch.turn_off", "switch.living_room_camera_privacy")
    assert "That lets the camera see." in find_only(automation(AT_SEVEN, step, only_if=[I_AM_HOME])).explanation


def test_a_step_that_a_button_also_leads_to_is_guarded_and_not_taken_out():
    triggers = [becomes("zone.home", "0"), becomes("input_button.cook", "on")]
    assert find_only(automation(AT_SEVEN, STOVE) | {"triggers": triggers}).fix.startswith("Check that somebody is home")
