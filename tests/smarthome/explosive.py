"""Files within the limits whose analysis multiplies. Each function gives the automations of one."""

import json
from itertools import pairwise

from tests.smarthome.samples import AT_SEVEN, LIGHT, TELL, UNLOCK, automation, becomes, call, state


def many(count, name):
    return [f"{name}_{number}" for number in range(count)]


def nested_conditions():
    condition = state("input_boolean.last", "on")
    for level in range(20):
        either = {"or": [state(flag, "on") for flag in many(4, f"input_boolean.level_{level}")]}
        condition = {"and": [either, condition]}
    return [automation(AT_SEVEN, UNLOCK, only_if=[condition])]


def one_light():
    toggle = call("light.toggle", "light.hall")
    return [automation({"trigger": "state", "entity_id": "light.hall"}, toggle, alias=name) for name in many(300, "T")]


def long_chain():
    flags = many(901, "input_boolean.flag")
    links = pairwise(flags)
    return [automation(becomes(flag, "on"), call("input_boolean.turn_on", then), alias=flag) for flag, then in links]


def many_toggles():
    return [automation(AT_SEVEN, *[call("light.toggle", many(2900, "light.lamp"))] * 8)]


def many_branches():
    options = [{"conditions": state(flag, "on"), "sequence": UNLOCK} for flag in many(2500, "input_boolean.flag")]
    return [automation(AT_SEVEN, {"choose": options}, {"choose": options})]


def many_waits():
    wait = {"wait_for_trigger": [becomes(many(300, "person.guest"), "home")], "timeout": 5}
    return [automation(AT_SEVEN, *[wait, {"delay": "01:00:00"}] * 20, UNLOCK)]


def many_people_and_locks():
    return [automation(becomes(many(1400, "person.guest"), "not_home"), call("lock.unlock", many(1400, "lock.door")))]


def many_detectors_and_stoves():
    return [
        automation(becomes(many(1400, "binary_sensor.smoke"), "on"), TELL),
        automation(AT_SEVEN, call("switch.turn_on", many(700, "switch.stove") + many(700, "switch.fire_sprinkler"))),
    ]


def many_thresholds():
    triggers = [{"trigger": "numeric_state", "entity_id": "sensor.power", "above": watts} for watts in range(9000)]
    return [automation(AT_SEVEN, UNLOCK) | {"triggers": triggers}]


def many_modes():
    modes = many(40_000, "m")
    return [automation(becomes("input_select.house_mode", modes), UNLOCK, only_if=[state("sensor.mode", modes)])]


def many_times():
    times = [f"{minute // 60}:{minute % 60:02}" for minute in range(1440)]
    return [automation({"trigger": "time", "at": times}, UNLOCK, alias=name) for name in many(18, "T")]


def many_pictures():
    message = {"action": "notify.telegram", "data": {"message": " ".join(many(1400, "camera.room"))}}
    return [automation(becomes(many(1400, "binary_sensor.motion"), "on"), *[message] * 60)]


def many_findings():
    steps = [UNLOCK, call("switch.turn_on", "switch.stove"), call("cover.open_cover", "cover.garage")]
    steps += [call("alarm_control_panel.alarm_disarm", "alarm_control_panel.house"), call("camera.turn_on", "camera.a")]
    trigger = becomes(["binary_sensor.porch_motion", "input_boolean.sleep_mode"], "on")
    return [automation(trigger, *steps, alias=name) for name in many(990, "T")]


def entities_times_states():
    return [automation(becomes(many(2900, "sensor.s"), many(50_000, "v")), LIGHT)]


def entities_times_long_text():
    trigger = {"trigger": "state", "entity_id": many(2900, "sensor.s"), "attribute": "-" * 800_000}
    return [automation(trigger, LIGHT)]


def deep_nesting():
    step = UNLOCK
    for _level in range(45):
        step = {"sequence": [step]}
    return [automation(AT_SEVEN, step)]


def as_file(automations):
    return json.dumps(automations, separators=(",", ":")).encode()


CHECKED_IN_FULL = [nested_conditions, one_light, long_chain, entities_times_long_text]
CUT_SHORT = [
    many_toggles,
    many_branches,
    many_waits,
    many_people_and_locks,
    many_detectors_and_stoves,
    many_thresholds,
    many_modes,
    many_times,
    many_pictures,
    many_findings,
    entities_times_states,
    deep_nesting,
]
