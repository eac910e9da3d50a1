"""The policies about what opens the house or blinds a camera."""

import pytest

from smarthome.checks.inspection import Inspection
from smarthome.home.configured import read_home
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    ME,
    SLEEP,
    TELL,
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

OPEN_HOOK = {"trigger": "webhook", "webhook_id": "let-me-in", "local_only": False}
LOCAL_HOOK = {"trigger": "webhook", "webhook_id": "let-me-in"}
ANY_TAG = {"trigger": "event", "event_type": "tag_scanned"}
OWN_TAG = {"trigger": "tag", "tag_id": "blue"}
TAP = {"trigger": "event", "event_type": "mobile_app_notification_action", "event_data": {"action": "OPEN"}}
AT_THREE = {"trigger": "time", "at": "02:45:00"}
PHONE = "device_tracker.kim_phone"
ARRIVES = becomes(PHONE, "home") | {"from": "not_home"}
PORCH = "binary_sensor.porch_motion"
DISARM = call("alarm_control_panel.alarm_disarm", "alarm_control_panel.house")
GARAGE = call("cover.open_cover", "cover.garage_door")
GATE_BUTTON = call("button.press", "button.driveway_gate")
YARD_OFF = call("camera.turn_off", "camera.back_yard")


def chat(**event_data):
    return {"trigger": "event", "event_type": "telegram_command", "event_data": {"command": "/door", **event_data}}


def rate(*automations):
    return [(finding.policy, finding.severity) for finding in report_on(*automations).findings]


@pytest.mark.parametrize("step", [UNLOCK, GARAGE, GATE_BUTTON, DISARM])
@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        (OPEN_HOOK, [("open-by-webhook", "high")]),
        (LOCAL_HOOK, [("open-by-webhook", "medium")]),
        (ANY_TAG, [("open-by-tag", "high")]),
        (OWN_TAG, [("open-by-tag", "medium")]),
        (chat(), [("open-by-chat", "high")]),
        (chat(chat_id=-4711), [("open-by-chat", "medium")]),
        (chat(user_id=4711), []),
        (TAP, []),
    ],
)
def test_whoever_can_open_the_house_decides_how_serious_it_is(trigger, step, expected):
    assert rate(automation(trigger, step)) == expected


def test_a_webhook_that_only_secures_the_house_is_no_finding():
    assert rate(automation(OPEN_HOOK, LIGHT, call("lock.lock", "lock.shed"))) == []


def test_a_webhook_behind_a_helper_is_blamed_on_the_automation_that_it_starts():
    hook = automation(OPEN_HOOK, call("input_boolean.turn_on", "input_boolean.parcel"), alias="Hook")
    opener = automation(becomes("input_boolean.parcel", "on"), UNLOCK, alias="Opener")
    (finding,) = report_on(hook, opener).findings
    assert finding.policy == "open-by-webhook"
    assert finding.automations == ["Hook", "Opener"]
    assert "Someone on the internet calls the webhook." in finding.timeline


@pytest.mark.parametrize(
    ("trigger", "conditions", "expected"),
    [
        (becomes(PHONE, "home"), [], [("open-on-reconnect", "high")]),
        (becomes(ME, "home"), [], [("open-on-reconnect", "high")]),
        ({"trigger": "state", "entity_id": "event.porch_reader"}, [], [("open-on-reconnect", "high")]),
        (becomes("binary_sensor.mailbox_flap", "off"), [I_AM_HOME], [("open-on-reconnect", "high")]),
        (ARRIVES, [], [("open-on-presence", "medium")]),
        (becomes(PHONE, "home") | {"not_from": "unavailable"}, [], [("open-on-presence", "medium")]),
        (
            becomes(PHONE, "home"),
            ["{{ trigger.from_state.state not in ['unavailable', 'unknown'] }}"],
            [("open-on-presence", "medium")],
        ),
        (becomes("input_boolean.somebody_home", "on"), [], [("open-on-presence", "medium")]),
        (becomes(PORCH, "on"), [], [("open-on-presence", "high")]),
        (becomes(PORCH, "on"), [I_AM_HOME], [("open-on-presence", "medium")]),
        (ARRIVES, [state(PORCH, "on")], []),
        ({"trigger": "zone", "entity_id": ME, "zone": "zone.home", "event": "enter"}, [], []),
        (becomes("input_boolean.let_in", "on"), [], []),
    ],
)
def test_unlocking_on_a_sign_of_presence(trigger, conditions, expected):
    assert rate(automation(trigger, UNLOCK, only_if=conditions)) == expected


def test_waiting_for_the_doorbell_is_a_second_sign():
    wait = {"wait_for_trigger": [becomes("binary_sensor.doorbell", "on")], "timeout": 300}
    assert rate(automation(ARRIVES, wait | {"continue_on_timeout": False}, UNLOCK)) == []
    assert rate(automation(ARRIVES, wait, UNLOCK)) == [("open-on-presence", "medium")]


def test_disarming_on_arrival_is_what_an_alarm_is_for():
    assert rate(automation(becomes(ME, "home") | {"not_from": ["unavailable", "unknown"]}, DISARM)) == []


@pytest.mark.parametrize(
    ("trigger", "conditions", "expected"),
    [
        (AT_THREE, [I_AM_HOME], [("open-at-night", "high")]),
        (AT_THREE, [], [("open-at-night", "high")]),
        ({"trigger": "time", "at": "05:40:00"}, [I_AM_HOME], [("open-at-night", "medium")]),
        ({"trigger": "time_pattern", "minutes": "/20"}, [I_AM_HOME], [("open-at-night", "high")]),
        ({"trigger": "time_pattern", "minutes": "/20"}, [I_AM_HOME, state("switch.airing", "on")], []),
        (AT_SEVEN, [I_AM_HOME], []),
        (becomes("light.hall", "on"), [I_AM_HOME], []),
        (
            becomes("light.hall", "on"),
            [I_AM_HOME, {"condition": "time", "after": "23:30", "before": "04:00"}],
            [("open-at-night", "high")],
        ),
        (TAP, [{"condition": "time", "after": "23:30", "before": "04:00"}], []),
    ],
)
def test_unlocking_at_night_needs_no_sleep_sensor(trigger, conditions, expected):
    assert rate(automation(trigger, UNLOCK, only_if=conditions)) == expected


def test_a_wait_can_carry_an_unlock_into_the_night():
    evening = {"trigger": "time", "at": "19:00:00"}
    assert rate(automation(evening, {"delay": "07:00:00"}, I_AM_HOME, UNLOCK)) == [("open-at-night", "high")]


@pytest.mark.parametrize(
    ("trigger", "steps", "expected"),
    [
        (LEAVES, [YARD_OFF], "high"),
        (LEAVES, [call("camera.disable_motion_detection", "camera.back_yard")], "high"),
        (LEAVES, [call("switch.turn_on", "switch.driveway_camera_privacy_mode")], "high"),
        (LEAVES, [call("switch.turn_off", "switch.driveway_camera_recordings")], "high"),
        (LEAVES, [call("camera.turn_off", "camera.living_room")], "medium"),
        (AT_SEVEN, [YARD_OFF], "medium"),
        (AT_SEVEN, [I_AM_HOME, YARD_OFF], None),
        (AT_SEVEN, [YARD_OFF, {"delay": 30}, call("camera.turn_on", "camera.back_yard")], None),
        (becomes(ME, "home"), [YARD_OFF], None),
    ],
)
def test_cameras_that_go_off_in_an_empty_home(trigger, steps, expected):
    assert rate(automation(trigger, *steps)) == ([("camera-away", expected)] if expected else [])


def test_one_step_gives_one_finding_that_tells_of_the_other_policies():
    (finding,) = report_on(automation(AT_THREE, UNLOCK), mentions(SLEEP, ME)).findings
    assert finding.policy == "open-at-night"
    assert "while nobody is home and while you sleep" in finding.explanation


def test_a_new_policy_can_be_switched_off():
    home = home_of(automation(OPEN_HOOK, UNLOCK, only_if=[I_AM_HOME]))
    assert Inspection(home).report().findings
    assert not Inspection(home.with_changes(switched_off=["open-by-webhook"])).report().findings


def test_a_press_that_closes_an_open_garage_opens_nothing():
    press = call("button.press", "button.garage_door")
    assert rate(automation(LEAVES, press, TELL, only_if=[state("cover.garage_door", "open")])) == []
    assert rate(automation(LEAVES, press)) == [("garage-away", "high")]


NESTED = """\
automation:
  - alias: Parcel
    triggers: {trigger: webhook, webhook_id: parcel, local_only: false}
    actions:
      - action: script.greet
script:
  greet:
    sequence:
      - action: light.turn_on
        entity_id: light.porch
      - action: scene.turn_on
        entity_id: scene.welcome
scene:
  - name: Welcome
    entities:
      lock.side_door: unlocked
"""


def test_the_way_through_scripts_and_scenes_is_given_and_moving_lines_keeps_the_key():
    (finding,) = Inspection(read_home(configuration_of(NESTED))).report().findings
    assert [(waypoint.label, waypoint.line) for waypoint in finding.way[:2]] == [
        ("automation “Parcel”", 5),
        ("script “greet”", 11),
    ]
    assert finding.way[2].label == "scene “welcome”"
    assert finding.file == "configuration.yaml"
    assert finding.line in (14, 15, 16)
    assert "“Parcel” runs script “greet”, which runs scene “welcome”." in finding.timeline

    (moved,) = Inspection(read_home(configuration_of("\n\n" + NESTED))).report().findings
    assert moved.line == finding.line + 2
    assert moved.key == finding.key
