"""Who is behind an unlocked door, when helpers, timers, events and waits stand between the two."""

import pytest

from smarthome.automations.structure import walk_steps
from smarthome.checks.inspection import Inspection
from smarthome.events.history import Event
from smarthome.events.playback import Playback
from smarthome.home.configured import read_home
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import (
    I_AM_HOME,
    LOCK,
    ME,
    SLEEP,
    UNLOCK,
    automation,
    becomes,
    broken,
    call,
    configuration_of,
    home_of,
    mentions,
    report_on,
)

WEBHOOK = {"trigger": "webhook", "webhook_id": "hook", "local_only": False}
GIVEN = "{{ trigger.json.word }}"
WORD = "input_text.word"
ABOVE_TWO = {"trigger": "numeric_state", "entity_id": "input_number.level", "above": 2}


def event(name, **data):
    return {"trigger": "event", "event_type": name, "event_data": data}


def fire(name, **data):
    return {"event": name, "event_data": data}


def at(time, **more):
    return {"trigger": "time", "at": time, **more}


@pytest.mark.parametrize(
    ("step", "trigger", "is_open"),
    [
        (call("input_text.set_value", WORD, value="open"), becomes(WORD, "open"), True),
        (call("input_text.set_value", WORD, value="shut"), becomes(WORD, "open"), False),
        (call("input_text.set_value", WORD, value=GIVEN), becomes(WORD, "open"), True),
        (call("input_text.set_value", WORD, value=GIVEN), becomes(WORD, "583920"), False),
        (call("input_text.set_value", WORD, value="hi"), {"trigger": "state", "entity_id": WORD}, True),
        (call("input_number.set_value", "input_number.level", value=3), ABOVE_TWO, True),
        (call("input_number.set_value", "input_number.level", value=1), ABOVE_TWO, False),
        (call("input_number.increment", "input_number.level"), ABOVE_TWO, True),
        (call("counter.increment", "counter.calls"), ABOVE_TWO | {"entity_id": "counter.calls"}, True),
        (call("input_select.select_option", "input_select.job", option=GIVEN), becomes("input_select.job", "go"), True),
        (call("timer.start", "timer.soon"), event("timer.finished", entity_id="timer.soon"), True),
        (call("timer.start", "timer.soon"), {"trigger": "timer.finished", "target": {"entity_id": "timer.soon"}}, True),
        (call("timer.start", "timer.soon"), becomes("timer.soon", "idle"), True),
        (call("timer.start", "timer.other"), event("timer.finished", entity_id="timer.soon"), False),
        (call("timer.cancel", "timer.soon"), event("timer.finished", entity_id="timer.soon"), False),
        (fire("order", job="door", by="us"), event("order", job="door"), True),
        (fire("order", job="lamp"), event("order", job="door"), False),
        (fire("order"), event("order", job="door"), False),
        (fire("order", job=GIVEN), event("order", job="door"), True),
        (fire("order", code=GIVEN), event("order", code="583920"), False),
        (fire("order", code="583920"), event("order", code="583920"), True),
    ],
)
def test_a_webhook_is_followed_through_whatever_passes_it_on(step, trigger, is_open):
    receiver = automation(WEBHOOK, step, alias="Receiver")
    findings = report_on(receiver, automation(trigger, UNLOCK, only_if=[I_AM_HOME])).findings
    assert [finding.severity for finding in findings if finding.policy == "open-by-webhook"] == ["high"] * is_open


@pytest.mark.parametrize(
    ("domain", "template", "state", "is_open"),
    [
        ("sensor", GIVEN, "open", True),
        ("sensor", "shut", "open", False),
        ("binary_sensor", "{{ true }}", "on", True),
        ("binary_sensor", "{{ trigger.json.pin == '583920' }}", "on", False),
    ],
)
def test_a_webhook_is_followed_through_a_template_sensor(domain, template, state, is_open):
    block = {"triggers": [WEBHOOK], domain: [{"name": "Order", "state": template}]}
    unlocking = automation(becomes(f"{domain}.order", state), UNLOCK, only_if=[I_AM_HOME])
    home = read_home(configuration_of({"template": [block], "automation": [unlocking]}))
    report = Inspection(home).report()
    assert ("open-by-webhook" in [finding.policy for finding in report.findings]) == is_open
    assert not report.unchecked


def test_a_webhook_that_is_waited_for_opens_the_door_unless_a_code_came_first():
    steps = ({"wait_for_trigger": [WEBHOOK]}, UNLOCK)
    assert broken(automation(becomes("input_boolean.expecting", "on"), *steps)) == ["open-by-webhook"]
    assert broken(automation(event("entry", code="583920"), *steps)) == []


def test_the_data_of_an_event_is_not_kept():
    home = home_of(automation(event("order", job="sesame"), fire("done", note="sesame", pin="583920")))
    assert "sesame" not in home.to_json()
    assert "583920" not in home.to_json()


def test_a_playback_follows_values_and_the_data_of_events():
    home = home_of(
        automation(becomes("binary_sensor.bell", "on"), call("input_text.set_value", WORD, value="go"), alias="A"),
        automation(becomes(WORD, "go"), fire("order", job="lamp"), alias="B"),
        automation(event("order", job="lamp"), call("light.turn_on", "light.hall"), alias="C"),
        automation(event("order", job="door"), UNLOCK, alias="D"),
    )
    playback = Playback(Inventory(home), {WORD: "something else"})
    assert [act.entity for act in playback.play(Event(1, "binary_sensor.bell", "on"))] == [WORD, "light.hall"]


@pytest.mark.parametrize(
    ("trigger", "is_owner"),
    [
        (becomes("sensor.keypad_action", "disarm"), True),
        (becomes("sensor.keypad_action", "wrong_code"), False),
        (becomes("binary_sensor.keypad_motion", "on"), False),
        (becomes("binary_sensor.fingerprint_no_match", "on"), False),
        (event("esphome.fingerprint_scan_matched"), True),
        (event("esphome.fingerprint_scan_unmatched"), False),
        (event("keypad_entry", result="invalid"), False),
        ({"trigger": "mqtt", "topic": "gate/pin", "payload": "5839"}, True),
        ({"trigger": "mqtt", "topic": "gate/pin", "payload": "HIGH"}, False),
        ({"trigger": "mqtt", "topic": "meter/watts", "payload": "5839"}, False),
        ({"trigger": "mqtt", "topic": "keypad/result", "payload": "denied"}, False),
    ],
)
def test_a_keypad_stands_for_the_owner_only_when_it_accepts(trigger, is_owner):
    assert bool(broken(automation(trigger, UNLOCK), mentions(ME))) != is_owner


@pytest.mark.parametrize(
    ("waking", "only_if", "is_asleep"),
    [
        (at("06:10:00"), [], False),
        (at("06:10:00"), [{"condition": "state", "entity_id": SLEEP, "state": "on"}], False),
        (at("07:10:00"), [], True),
        (at("06:10:00", weekday=["mon"]), [], True),
        (at("06:10:00"), [{"condition": "time", "weekday": ["mon"]}], True),
        (at("06:10:00"), [{"condition": "state", "entity_id": "binary_sensor.workday", "state": "on"}], True),
    ],
)
def test_nobody_sleeps_once_the_clock_has_surely_ended_sleep(waking, only_if, is_asleep):
    wake = automation(waking, call("input_boolean.turn_off", SLEEP), only_if=only_if, alias="Wake")
    findings = report_on(wake, automation(at("06:40:00"), UNLOCK, only_if=[I_AM_HOME])).findings
    assert any("Subject" in finding.automations for finding in findings) == is_asleep


@pytest.mark.parametrize(
    ("test", "is_safe"),
    [
        ("'person.kim' in state_attr('zone.home', 'persons')", True),
        ("state_attr('zone.home', 'persons') | count > 0", True),
        ("'person.kim' not in state_attr('zone.home', 'persons')", False),
    ],
)
def test_the_home_zone_lists_who_is_home(test, is_safe):
    findings = report_on(automation(at("12:00:00"), UNLOCK, only_if=[f"{{{{ {test} }}}}"])).findings
    assert [finding.severity for finding in findings] == ([] if is_safe else ["high"])


@pytest.mark.parametrize(
    ("step", "states"),
    [
        (call("alarmo.disarm", "alarm_control_panel.house"), ["disarmed"]),
        (call("alarmo.arm", "alarm_control_panel.house"), ["armed_away"]),
        (call("alarmo.arm", "alarm_control_panel.house", mode="night"), ["armed_night"]),
        (call("alarmo.arm", "alarm_control_panel.house", mode=GIVEN), []),
        (call("brand.unlatch_door", LOCK), ["unlocked"]),
        (call("brand.set_auto_unlock", LOCK), []),
        (call("brand.open_partly", "cover.garage"), ["open"]),
    ],
)
def test_another_integrations_service_does_what_its_name_says(step, states):
    (read,) = home_of(automation(WEBHOOK, step)).automations
    assert [step.state for step in walk_steps(read.steps) if step.kind == "set"] == states
    assert bool(read.obstacles) != bool(states)


def test_a_tap_is_a_request_only_if_the_automation_asks_which_it_was():
    any_tap = event("mobile_app_notification_action")
    is_ours = "{{ trigger.event.data.action == 'DOOR' }}"
    assert broken(automation(any_tap, UNLOCK), mentions(ME)) == ["unlock-away"]
    assert broken(automation(any_tap, UNLOCK, only_if=[is_ours]), mentions(ME)) == []
    assert broken(automation(event("mobile_app_notification_action", action="DOOR"), UNLOCK), mentions(ME)) == []


@pytest.mark.parametrize(
    ("service", "is_dictated"),
    [
        (GIVEN, True),
        ("{{ wish }}", True),
        ("{{ wish }}.turn_on", True),
        ("{{ states('sensor.job') }}", False),
        ("script.{{ wish }}", False),
    ],
)
def test_a_service_that_the_sender_names_is_marked(service, is_dictated):
    (read,) = home_of(automation(WEBHOOK, {"variables": {"wish": GIVEN}}, {"action": service})).automations
    assert read.steps[-1].is_dictated == is_dictated


def test_resetting_the_helper_at_bedtime_wakes_nobody():
    assert "lock-asleep" in broken(automation(becomes(SLEEP, "on"), call("input_boolean.turn_off", SLEEP), UNLOCK))
    later = automation(becomes(SLEEP, "on"), {"delay": "08:00:00"}, call("input_boolean.turn_off", SLEEP), UNLOCK)
    assert "asleep" not in {act.world.presence for act in Inspection(home_of(later)).acts if act.entity == LOCK}


def test_a_web_of_helpers_is_followed_to_its_end():
    count = 60
    automations = []
    for number in range(count):
        others = [f"input_boolean.h{(number + 1) % count}", f"input_boolean.h{number * 5 % count}"]
        trigger = {"trigger": "state", "entity_id": f"input_boolean.h{number}"}
        automations.append(automation(trigger, call("input_boolean.toggle", others), UNLOCK, alias=f"A{number}"))
    inspection = Inspection(home_of(*automations))
    assert not inspection.unfinished
    assert inspection.steps < 1500 * count


def test_a_command_does_not_bring_a_device_back_from_being_unavailable():
    locking = automation(becomes(ME, "not_home"), call("lock.lock", LOCK), alias="Locking")
    restoring = automation({"trigger": "state", "entity_id": LOCK, "from": "unavailable"}, UNLOCK, alias="Restoring")
    findings = Inspection(home_of(locking, restoring)).report().findings
    assert findings
    assert not any("Locking" in finding.automations for finding in findings)


@pytest.mark.parametrize("name", ["ap_attic", "pi_hole", "backup_vm", "music_bedroom"])
def test_a_tracker_of_a_fixed_device_is_no_sign_that_somebody_is_home(name):
    is_online = {"condition": "state", "entity_id": f"device_tracker.{name}", "state": "home"}
    at_noon = automation({"trigger": "time", "at": "12:00:00"}, UNLOCK, only_if=[is_online])
    assert broken(at_noon) == ["unlock-away"]
