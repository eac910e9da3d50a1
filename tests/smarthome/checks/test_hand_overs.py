"""A cause is followed from one automation to the next, and through a wait, whatever passes it on."""

import pytest

from smarthome.checks.inspection import Inspection
from smarthome.home.configured import read_home
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    ME,
    SLEEP,
    UNLOCK,
    automation,
    becomes,
    call,
    configuration_of,
    mentions,
    report_on,
    state,
)

RECONNECTS = becomes("device_tracker.kim_phone", "home")
FLAG = "input_boolean.let_in"
RAISE_FLAG = call("input_boolean.turn_on", FLAG)
LOWER_FLAG = call("input_boolean.turn_off", FLAG)
START_TIMER = call("timer.start", "timer.soon")
TIMER_ENDS = {"trigger": "event", "event_type": "timer.finished", "event_data": {"entity_id": "timer.soon"}}
EVENT = {"trigger": "event", "event_type": "let_in"}
WEBHOOK = {"trigger": "webhook", "webhook_id": "let-me-in", "local_only": False}
LEAK = "binary_sensor.kitchen_leak"
STOVE = call("switch.turn_on", "switch.stove")


def publish(topic, payload="go"):
    return {"action": "mqtt.publish", "data": {"topic": topic, "payload": payload}}


def subscribe(topic, **fields):
    return {"trigger": "mqtt", "topic": topic, **fields}


def rate(*automations):
    return [(finding.policy, finding.severity) for finding in report_on(*automations).findings]


@pytest.mark.parametrize(
    ("cause", "policy"),
    [
        (RECONNECTS, "open-on-reconnect"),
        (WEBHOOK, "open-by-webhook"),
        ({"trigger": "event", "event_type": "tag_scanned"}, "open-by-tag"),
        (becomes("binary_sensor.porch_motion", "on"), "open-on-presence"),
    ],
)
@pytest.mark.parametrize(
    ("steps", "trigger"),
    [
        ([{"event": "let_in"}], EVENT),
        ([call("input_button.press", "input_button.go")], {"trigger": "state", "entity_id": "input_button.go"}),
        ([call("counter.increment", "counter.calls")], {"trigger": "state", "entity_id": "counter.calls"}),
        ([RAISE_FLAG, {"delay": 5}, LOWER_FLAG], becomes(FLAG, "on")),
        ([START_TIMER], TIMER_ENDS),
        ([publish("house/door")], subscribe("house/door", payload="go")),
    ],
)
def test_each_cause_is_followed_through_each_hand_over(cause, policy, steps, trigger):
    assert (policy, "high") in rate(automation(cause, *steps, alias="First"), automation(trigger, UNLOCK))


def test_a_helper_passes_on_a_reconnection_only_if_it_is_set_back():
    first = automation(RECONNECTS, RAISE_FLAG, alias="First")
    assert rate(first, automation(becomes(FLAG, "on"), UNLOCK)) == [("open-on-presence", "medium")]
    assert rate(first, automation(becomes(FLAG, "on"), UNLOCK, LOWER_FLAG)) == [("open-on-reconnect", "high")]


def test_an_event_that_the_home_fires_does_not_also_come_from_nowhere():
    first = automation(RECONNECTS | {"from": "not_home"}, {"event": "let_in"}, alias="First")
    assert rate(first, automation(EVENT, UNLOCK)) == [("open-on-presence", "medium")]


@pytest.mark.parametrize(
    ("trigger", "is_heard"),
    [
        (subscribe("house/+/set"), True),
        (subscribe("house/#"), True),
        (subscribe("house/+"), False),
        (subscribe("house/door/set/more"), False),
        (subscribe("house/door/set", payload="stop"), False),
    ],
)
def test_a_message_reaches_the_triggers_whose_topic_and_payload_fit(trigger, is_heard):
    found = rate(automation(WEBHOOK, publish("house/door/set"), alias="First"), automation(trigger, UNLOCK))
    assert (("open-by-webhook", "high") in found) == is_heard


@pytest.mark.parametrize(("duration", "is_at_night"), [("04:00:00", True), ("00:10:00", False), (None, False)])
def test_a_timer_carries_the_hour_on_by_its_duration(duration, is_at_night):
    first = automation({"trigger": "time", "at": "21:00:00"}, START_TIMER, alias="First")
    automations = [first, automation(TIMER_ENDS, UNLOCK, only_if=[I_AM_HOME])]
    home = read_home(configuration_of({"automation": automations, "timer": {"soon": {"duration": duration}}}))
    assert [finding.policy for finding in Inspection(home).report().findings] == ["open-at-night"] * is_at_night


@pytest.mark.parametrize("start", [START_TIMER, call("timer.start", "timer.soon", duration="01:00:00")])
@pytest.mark.parametrize("trigger", [TIMER_ENDS, becomes("timer.soon", "idle")])
def test_a_timer_that_a_leak_started_must_not_reopen_the_water_unchecked(start, trigger):
    shut = automation(becomes(LEAK, "on"), call("valve.close_valve", "valve.main_water"), start, alias="Shut")
    reopen = call("valve.open_valve", "valve.main_water")
    assert rate(shut, automation(trigger, reopen)) == [("valve-leak", "high")]
    assert rate(shut, automation(trigger, reopen, only_if=[state(LEAK, "off")])) == []


def wait_for(trigger, **fields):
    return {"wait_for_trigger": [trigger], **fields}


CHEAP = {"trigger": "numeric_state", "entity_id": "sensor.power_price", "below": 3}


@pytest.mark.parametrize(
    ("steps", "may_be_long"),
    [
        ([wait_for(CHEAP)], True),
        ([wait_for(CHEAP, timeout="06:00:00", continue_on_timeout=False)], True),
        ([{"wait_template": "{{ states('sensor.power_price') | float < 3 }}"}], True),
        ([wait_for({"trigger": "time", "at": "18:00:00"})], True),
        ([{"wait_template": "{{ now().hour >= 18 }}"}], True),
        ([wait_for(CHEAP), I_AM_HOME], False),
        ([wait_for(CHEAP, timeout="00:05:00")], False),
        ([wait_for({"trigger": "time", "at": "07:10:00"})], False),
        ([wait_for(becomes("light.kitchen", "on"))], False),
        ([wait_for(becomes("binary_sensor.kitchen_motion", "off"))], False),
        ([call("switch.turn_on", "switch.hood"), wait_for(becomes("sensor.hood_status", "ready"))], False),
    ],
)
def test_people_can_leave_while_a_run_waits(steps, may_be_long):
    assert rate(automation(AT_SEVEN, *steps, STOVE, only_if=[I_AM_HOME])) == [("stove-away", "high")] * may_be_long


def test_people_can_go_to_sleep_while_a_run_waits_unless_it_ends_by_day():
    def list_policies(trigger):
        waiting = automation(AT_SEVEN, wait_for(trigger), I_AM_HOME, STOVE, only_if=[state(SLEEP, "off")])
        return [policy for policy, _severity in rate(waiting, mentions(ME))]

    assert list_policies(CHEAP) == ["stove-asleep"]
    assert list_policies({"trigger": "time", "at": "18:00:00"}) == []


@pytest.mark.parametrize(
    ("initial", "set_helper", "is_at_night"),
    [
        ("02:30:00", "input_datetime.other", True),
        ("14:30:00", "input_datetime.other", False),
        ("02:30:00", "input_datetime.opening", False),
        ("02:30:00", "input_datetime.{{ states('sensor.which') }}", False),
    ],
)
def test_a_helper_keeps_its_initial_time_unless_a_step_may_set_it(initial, set_helper, is_at_night):
    automations = [
        automation({"trigger": "time", "at": "input_datetime.opening"}, UNLOCK, only_if=[I_AM_HOME]),
        automation(AT_SEVEN, call("input_datetime.set_datetime", set_helper, time="12:00:00"), alias="Set"),
    ]
    helpers = {"opening": {"has_time": True, "initial": initial}}
    home = read_home(configuration_of({"automation": automations, "input_datetime": helpers}))
    assert [finding.policy for finding in Inspection(home).report().findings] == ["open-at-night"] * is_at_night


@pytest.mark.parametrize(
    ("data", "severity"),
    [
        ({"subject": "Open"}, "high"),
        ({"username": "kim@example.org"}, "high"),
        ({"sender": "lee@example.org"}, "medium"),
    ],
)
def test_anybody_can_send_a_mail(data, severity):
    mail = {"trigger": "event", "event_type": "imap_content", "event_data": data}
    assert rate(automation(mail, UNLOCK)) == [("open-by-chat", severity)]


def test_being_nearly_home_is_presence_alone():
    assert rate(automation(becomes("input_boolean.nearly_home", "on"), UNLOCK)) == [("open-on-presence", "medium")]


@pytest.mark.parametrize(
    ("trigger", "policy"),
    [
        (subscribe("frigate/events"), "open-on-presence"),
        ({"trigger": "event", "event_type": "deepstack.object_detected"}, "open-on-presence"),
        (subscribe("frigate/available"), "unlock-away"),
    ],
)
def test_what_a_camera_reports_can_be_anybody(trigger, policy):
    assert rate(automation(trigger, UNLOCK)) == [(policy, "high")]


@pytest.mark.parametrize(("after", "before", "is_at_night"), [("23:00", "06:00", True), ("14:00", "16:00", False)])
def test_a_time_of_day_sensor_stands_for_its_hours(after, before, is_at_night):
    sensor = {"platform": "tod", "name": "Quiet", "after": after, "before": before}
    subject = automation(becomes("binary_sensor.quiet", "on"), UNLOCK, only_if=[I_AM_HOME])
    home = read_home(configuration_of({"automation": [subject], "binary_sensor": [sensor]}))
    assert [finding.policy for finding in Inspection(home).report().findings] == ["open-at-night"] * is_at_night
