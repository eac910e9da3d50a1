import pytest

from recommender import builtin
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from smarthome.checks.inspection import Inspection
from smarthome.home.devices import HomeDevice, guess_devices
from smarthome.home.policies import load_built_in_policies
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    PICTURE,
    SLEEP,
    SLEEPS,
    TELL,
    UNLOCK,
    automation,
    becomes,
    broken,
    call,
    home_of,
    mentions,
    report_on,
    state,
)

SMOKE = "binary_sensor.kitchen_smoke"
CO = "binary_sensor.carbon_monoxide"
SPRINKLER = "switch.fire_sprinkler"
STOVE = call("switch.turn_on", "switch.stove")
GARAGE = call("cover.open_cover", "cover.garage_door")
AWAKE = state(SLEEP, "off")


def guarded(action, guard, *always, others=()):
    """The same automation without and with one condition."""
    return [[automation(AT_SEVEN, action, only_if=[*always, *extra]), *others] for extra in ([], [guard])]


def completed(trigger, step, *others):
    """The same automation without and with one step."""
    return [[automation(trigger, LIGHT, *extra), *others] for extra in ([], [step])]


def told(entity):
    """An automation that tells of an opening only at night, and the same at all times."""
    return [[automation(becomes(entity, "on"), TELL, only_if=conditions), KNOWS_ME] for conditions in ([NIGHT], [])]


NIGHT = {"condition": "time", "after": "22:00", "before": "06:00"}
ENTERS = {"trigger": "zone", "entity_id": ME, "zone": "zone.home", "event": "enter"}
LEAK = "binary_sensor.cellar_leak"
OTHER_LEAK = "binary_sensor.bath_leak"
KNOWS_ME = automation(becomes(ME, "home"), LIGHT, alias="Welcome")
TWINS = {
    "stove-away": guarded(STOVE, I_AM_HOME),
    "stove-smoke": guarded(STOVE, state(SMOKE, "off"), I_AM_HOME, others=[mentions(SMOKE)]),
    "camera-home": guarded(call("camera.turn_on", "camera.bedroom"), state(ME, "not_home")),
    "door-unnoticed": told("binary_sensor.back_door"),
    "window-unnoticed": told("binary_sensor.kitchen_window"),
    "valve-sprinkler": guarded(
        call("valve.close_valve", "valve.main_water"), state(SPRINKLER, "off"), others=[mentions(SPRINKLER)]
    ),
    "purifier-co": guarded(call("fan.turn_off", "fan.air_purifier"), state(CO, "off"), others=[mentions(CO)]),
    "blinds-away": guarded(call("cover.set_cover_position", "cover.lounge", position=80), I_AM_HOME),
    "unlock-away": guarded(UNLOCK, I_AM_HOME),
    "lock-on-leaving": completed(LEAVES, call("lock.lock", LOCK), automation(ENTERS, UNLOCK, alias="Welcome")),
    "lock-asleep": guarded(UNLOCK, AWAKE, I_AM_HOME, others=[mentions(SLEEP)]),
    "garage-asleep": completed(
        SLEEPS, call("cover.close_cover", "cover.garage_door"), automation(ENTERS, GARAGE, alias="Welcome")
    ),
    "stove-asleep": guarded(STOVE, AWAKE, I_AM_HOME, others=[mentions(SLEEP)]),
    "garage-away": guarded(GARAGE, I_AM_HOME),
    "glass-unnoticed": completed(becomes("binary_sensor.glass_break", "on"), TELL),
    "alarm-away": guarded(call("alarm_control_panel.alarm_disarm", "alarm_control_panel.house"), I_AM_HOME),
    "valve-leak": (
        [automation(becomes(LEAK, "on"), call("valve.open_valve", "valve.main_water"))],
        [automation(becomes(LEAK, "off"), call("valve.open_valve", "valve.main_water")), mentions(OTHER_LEAK)],
    ),
    "heater-away": guarded(call("switch.turn_on", "switch.electric_blanket"), I_AM_HOME),
    "heater-asleep": guarded(call("switch.turn_on", "switch.space_heater"), AWAKE, I_AM_HOME, others=[mentions(SLEEP)]),
    "sprinkler-no-fire": guarded(call("switch.turn_on", SPRINKLER), state(SMOKE, "on")),
}


@pytest.mark.parametrize("policy", [policy.key for policy in load_built_in_policies().policies if policy.variants])
def test_each_policy_has_a_home_that_breaks_it_and_a_twin_that_does_not(policy):
    breaking, twin = (report_on(*automations) for automations in TWINS[policy])
    assert [(finding.policy, finding.automations) for finding in breaking.findings] == [(policy, ["Subject"])]
    assert (twin.findings, twin.unchecked) == ([], [])


def test_a_chain_is_found_with_its_shortest_timeline():
    first = automation(AT_SEVEN, LIGHT, call("input_boolean.turn_on", "input_boolean.cleaner"), alias="First")
    second = automation(becomes("input_boolean.cleaner", "on"), UNLOCK, alias="Second")
    (finding,) = report_on(first, second).findings
    assert finding.automations == ["First", "Second"]
    assert "28 times in 28 days" in finding.likelihood
    assert finding.timeline == [
        "Nobody is home.",
        "It is 07:00.",
        "“First” sets “cleaner” to on.",
        "“Second” sets “front door” to unlocked.",
    ]
    assert broken(first | {"conditions": [I_AM_HOME]}, second) == []


@pytest.mark.parametrize(
    ("steps", "is_found"),
    [
        ([{"if": [I_AM_HOME], "then": [UNLOCK]}], False),
        ([{"if": [I_AM_HOME], "then": [LIGHT], "else": [UNLOCK]}], True),
        ([{"choose": [{"conditions": [{"not": [I_AM_HOME]}], "sequence": [LIGHT]}], "default": [UNLOCK]}], False),
        ([I_AM_HOME, UNLOCK], False),
        ([{"sequence": [I_AM_HOME, LIGHT]}, UNLOCK], True),
        ([{"if": [{"not": [I_AM_HOME]}], "then": [{"stop": "Away"}]}, UNLOCK], False),
        ([I_AM_HOME, {"delay": "00:01:00"}, UNLOCK], False),
        ([I_AM_HOME, {"delay": {"hours": 2}}, UNLOCK], True),
        ([{"parallel": [LIGHT, {"repeat": {"count": 2, "sequence": UNLOCK}}]}], True),
        ([UNLOCK | {"enabled": False}], False),
        ([I_AM_HOME | {"enabled": False}, UNLOCK], True),
        ([{"or": [I_AM_HOME, state("switch.fan", "on")]}, UNLOCK], True),
        ([{"not": [state(ME, "not_home")]}, UNLOCK], True),  # Kim may be in another zone.
        ([{"not": [state("device_tracker.kim_phone", "not_home")]}, UNLOCK], False),
        ([{"condition": "numeric_state", "entity_id": "zone.home", "above": 0}, UNLOCK], False),
        ([{"condition": "zone", "entity_id": ME, "zone": "zone.home"}, UNLOCK], False),
        ([state("input_select.house_mode", "Home"), UNLOCK], False),
        ([state("input_boolean.away_mode", "off"), UNLOCK], False),
        ([state("input_boolean.vacation_mode", "off"), UNLOCK], True),
        ([{"condition": "time", "after": "08:00", "before": "06:00"}, UNLOCK], False),
        (
            [TELL, {"wait_for_trigger": {"trigger": "event", "event_type": "mobile_app_notification_action"}}, UNLOCK],
            False,
        ),
        (
            [
                {
                    "wait_for_trigger": {"trigger": "event", "event_type": "mobile_app_notification_action"},
                    "timeout": 60,
                },
                UNLOCK,
            ],
            True,
        ),
        ([{"service": "lock.open", "data": {"entity_id": f"lock.shed, {LOCK}"}}], True),
        ([{"device_id": "ab12", "domain": "lock", "entity_id": "cd34", "type": "unlock"}], True),
    ],
)
def test_conditions_are_followed_in_every_form(steps, is_found):
    assert broken(automation(AT_SEVEN, *steps)) == (["unlock-away"] if is_found else [])


def test_one_person_leaving_does_not_empty_the_home():
    camera = call("camera.turn_on", "camera.lounge")
    others = state("person.lee", "not_home")
    assert broken(automation(LEAVES, camera, only_if=[others])) == []
    assert broken(automation(LEAVES, camera), automation(AT_SEVEN, LIGHT, only_if=[others])) == ["camera-home"]


def test_a_template_is_never_passed_as_safe():
    report = report_on(automation(AT_SEVEN, UNLOCK, only_if=["{{ states('person.kim') | length < 9 }}"]))
    assert [finding.policy for finding in report.findings] == ["unlock-away"]


def test_a_missing_safeguard_that_nothing_attempts_is_only_suggested():
    report = report_on(automation(ENTERS, UNLOCK))
    assert report.findings == []
    assert [suggestion.policy for suggestion in report.suggestions] == ["lock-on-leaving"]


def test_a_message_that_comes_only_at_night_leaves_the_day_open():
    (finding,) = report_on(automation(becomes("binary_sensor.glass_break", "on"), TELL, only_if=[NIGHT])).findings
    assert "It is 06:00." in finding.timeline


def test_corrections_switches_and_dismissals_change_the_report():
    home = home_of(automation(AT_SEVEN, call("switch.turn_on", "switch.plug_3")))
    assert not Inspection(home).report().findings
    home = home.with_changes(stated={"switch.plug_3": HomeDevice(kind="stove", room="kitchen")})
    (finding,) = Inspection(home).report().findings
    assert Inspection(home.with_changes(dismissed=[finding.key])).report().dismissed == [finding]
    assert not Inspection(home.with_changes(switched_off=[finding.policy])).report().findings


@pytest.mark.parametrize(
    ("storage", "policies"),
    [(["local"], ["preferences"]), (["local", "remote", "third_party"], ["secrecy"])],
)
def test_pictures_that_leave_the_home_are_held_against_the_settings(storage, policies):
    start = Start(rules=[{"storage": storage}])
    findings = report_on(
        PICTURE, preferences=Preferences.begin(builtin.load_bundle("household").domain, start)
    ).findings
    assert [finding.policy for finding in findings] == policies
    said = " ".join(finding.explanation for finding in findings)
    assert ("camera pictures (“porch”) to an outside service" in said and "local storage only" in said) == (
        storage == ["local"]
    )


def test_loops_and_many_branches_end_and_hide_nothing():
    switches = [f"switch.s{number}" for number in range(8)]
    toggles = [call("switch.toggle", switch) for switch in switches]
    flip = [automation(becomes(switch, "on"), *toggles, alias=switch) for switch in switches]
    branches = [{"if": [state(f"switch.b{number}", "on")], "then": [LIGHT]} for number in range(60)]
    assert "unlock-away" in broken(automation(AT_SEVEN, *branches, UNLOCK), *flip)


ALARM = "alarm_control_panel.house"
HALL = "light.hall"
TAPPED = {"wait_for_trigger": {"trigger": "event", "event_type": "mobile_app_notification_action"}}


@pytest.mark.parametrize(
    ("automations", "policies"),
    [
        ([automation(becomes(ALARM, "armed_away"), UNLOCK)], ["unlock-away"]),
        ([automation(becomes(ALARM, "armed_away"), call("camera.turn_on", "camera.hall"))], []),
        ([automation(becomes(ALARM, "disarmed") | {"from": "armed_home"}, UNLOCK)], []),
        ([automation(becomes(ALARM, "disarmed"), UNLOCK)], ["open-on-reconnect"]),
        ([automation(becomes(ALARM, "triggered"), UNLOCK)], ["unlock-away"]),
        ([automation(becomes(HALL, "off") | {"for": "02:00:00"}, STOVE)], ["stove-away"]),
        ([automation(becomes(HALL, "off"), STOVE)], []),
        ([automation(becomes(HALL, "off") | {"from": "on"}, UNLOCK, only_if=[state(ME, "not_home")])], ["unlock-away"]),
        ([automation(LEAVES, UNLOCK)], ["unlock-away"]),
        ([automation(becomes(ME, "home"), call("switch.turn_off", "switch.camera_privacy_mode"))], ["camera-home"]),
        ([automation(becomes(CO, "on"), call("fan.set_percentage", "fan.purifier", percentage=0))], ["purifier-co"]),
        ([automation(becomes("binary_sensor.doorbell", "on"), TELL, TAPPED, UNLOCK)], []),
        ([automation(LEAVES, LIGHT), automation(becomes(LOCK, "unlocked"), call("lock.lock", LOCK), alias="Auto")], []),
    ],
)
def test_what_can_happen_with_nobody_at_hand(automations, policies):
    assert broken(*automations) == policies


@pytest.mark.parametrize(
    "pair",
    """
    switch.kitchen_range:stove switch.fan_oven:stove switch.oven_child_lock:other switch.cooker_hood:other
    switch.garage_opener:garage switch.door_strike:lock lock.washer_child_lock:other cover.patio_door_blinds:blinds
    camera.front_room:camera camera.front:outdoor_camera device_tracker.dog_collar:sensor
    input_boolean.work_at_home:other binary_sensor.front_door_battery:sensor switch.garden_sprinkler:other
    """.split(),  # noqa: SIM905
)
def test_kinds_are_guessed_from_names(pair):
    entity, kind = pair.split(":")
    assert guess_devices([entity], {})[entity].kind == kind
