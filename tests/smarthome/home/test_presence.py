"""What the owner's groups, templates and helpers say about who is in. No helper's name gives it away."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smarthome.checks.snippets import write_bedtime_press
from smarthome.home.configured import read_home
from smarthome.home.presence_signs import ANY, share_presences
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import AT_SEVEN, LIGHT, ME, automation, becomes, call, configuration_of, state

YOU = "person.lee"
FLAG = "input_boolean.xyz"
CHOICE = "input_select.xyz"
TEMPLATE = "binary_sensor.xyz"
BED = "binary_sensor.bed_occupancy"
BOTH = automation(becomes([ME, YOU], "home"), LIGHT, alias="Both")
ALL_LEAVE = becomes("zone.home", "0")
SUNSET = {"trigger": "sun", "event": "sunset"}
MOTION = becomes("binary_sensor.hall_motion", "on")

ALWAYS = "home asleep away"
IN = "home asleep"


def take_inventory(*automations, **sections):
    return Inventory(read_home(configuration_of({"automation": [BOTH, *automations], **sections})))


def list_fitting(inventory, entity, value):
    return " ".join(presence for presence in ALWAYS.split() if inventory.fits(entity, value, presence))


def turn(on_or_off, trigger, only_if=(), entity=FLAG):
    return automation(trigger, call(f"input_boolean.turn_{on_or_off}", entity), only_if=only_if)


def pick(option, trigger, only_if=(), entity=CHOICE):
    return automation(trigger, call("input_select.select_option", entity, option=option), only_if=only_if)


def watch(entity, value):
    return automation(becomes(entity, value), LIGHT)


@pytest.mark.parametrize(
    ("groups", "while_not_home"),
    [
        ({"xyz": [ME, YOU]}, "away"),
        ({"xyz": ["group.inner", YOU], "inner": [ME, "group.xyz"]}, "away"),
        ({"xyz": [ME, "device_tracker.kims_phone"]}, ALWAYS),
        ({"xyz": {"entities": [ME, YOU], "all": True}}, ALWAYS),
        ({}, ALWAYS),
    ],
)
def test_only_a_group_of_everybody_says_that_the_home_is_empty(groups, while_not_home):
    inventory = take_inventory(watch("group.xyz", "home"), group=groups)
    assert list_fitting(inventory, "group.xyz", "home") == IN
    assert list_fitting(inventory, "group.xyz", "not_home") == while_not_home


def test_a_tracker_belongs_to_the_person_who_lists_it():
    people = [{"name": "Kim", "id": "1", "device_trackers": ["device_tracker.sm_1"]}]
    inventory = take_inventory(watch("device_tracker.sm_1", "home"), person=people)
    assert inventory.devices["device_tracker.sm_1"].people == (ME,)


@pytest.mark.parametrize(
    ("template", "while_on", "while_off"),
    [
        ("is_state('person.kim', 'home') or is_state('person.lee', 'home')", IN, "away"),
        ("states('zone.home') | int(0) > 0", IN, "away"),
        ("states('zone.home') | int(0) == 0", "away", IN),
        ("is_state('person.kim', 'home')", IN, ALWAYS),
        ("is_state('person.kim', 'home') and is_state('light.desk', 'on')", IN, ALWAYS),
        ("is_state('zone.home', '0') and is_state('light.desk', 'on')", "away", ALWAYS),
        ("is_state('person.kim', 'home') or is_state('light.desk', 'on')", ALWAYS, ALWAYS),
    ],
)
def test_a_template_says_what_its_definition_does(template, while_on, while_off):
    sensors = [{"binary_sensor": [{"name": "xyz", "state": "{{ " + template + " }}"}]}]
    inventory = take_inventory(watch(TEMPLATE, "on"), template=sensors)
    assert list_fitting(inventory, TEMPLATE, "on") == while_on
    assert list_fitting(inventory, TEMPLATE, "off") == while_off


@pytest.mark.parametrize(
    ("template", "kind"),
    [
        ("states.person | selectattr('state', 'eq', 'home') | list | count", "somebody_home"),
        ("states('person.kim')", "person"),
        ("state_attr('person.kim', 'latitude')", "sensor"),
    ],
)
def test_a_sensor_can_count_people_or_pass_on_where_one_is(template, kind):
    sensors = [{"sensor": [{"name": "xyz", "state": "{{ " + template + " }}"}]}]
    assert take_inventory(watch("sensor.xyz", "1"), template=sensors).devices["sensor.xyz"].kind == kind


def test_a_template_with_several_states_is_a_mode():
    written = "{% if is_state('zone.home', '0') %}aaa{% else %}bbb{% endif %}"
    inventory = take_inventory(watch("sensor.xyz", "aaa"), template=[{"sensor": [{"name": "xyz", "state": written}]}])
    assert list_fitting(inventory, "sensor.xyz", "aaa") == "away"
    assert list_fitting(inventory, "sensor.xyz", "bbb") == IN


@pytest.mark.parametrize(
    ("automations", "kind"),
    [
        ([turn("on", becomes(ME, "home")), turn("off", ALL_LEAVE)], "somebody_home"),
        ([turn("on", ALL_LEAVE), turn("off", becomes(ME, "home"))], "nobody_home"),
        (
            [turn("on", becomes(ME, "not_home"), [state(YOU, "not_home")]), turn("off", becomes(ME, "home"))],
            "nobody_home",
        ),
        ([turn("on", becomes(ME, "home")), turn("off", becomes(ME, "not_home"))], "person"),
        ([turn("on", becomes(BED, "on")), turn("off", becomes(BED, "off"))], "sleep"),
        ([turn("on", MOTION, [state(ME, "home")])], "home_sign"),
        ([turn("on", SUNSET, [state("zone.home", "0")])], "away_sign"),
        ([turn("on", becomes(ME, "home")), turn("on", AT_SEVEN)], "other"),
        # The flag is looked for while nobody is home, so it must outlast the people.
        ([turn("on", becomes(ME, "home")), automation(ALL_LEAVE, LIGHT, only_if=[state(FLAG, "on")])], "other"),
        # People can leave during the delay.
        ([automation(becomes(ME, "home"), {"delay": "02:00:00"}, call("input_boolean.turn_on", FLAG))], "other"),
    ],
)
def test_a_flag_means_what_holds_when_it_is_set(automations, kind):
    assert take_inventory(*automations).devices[FLAG].kind == kind


def test_a_flag_can_be_built_on_another_and_be_set_in_branches():
    inner = "input_boolean.abc"
    branches = [
        {"conditions": [{"condition": "trigger", "id": name}], "sequence": [call(f"input_boolean.turn_{name}", FLAG)]}
        for name in ("on", "off")
    ]
    triggers = [becomes(inner, "off") | {"id": "on"}, becomes(inner, "on") | {"id": "off"}]
    inventory = take_inventory(
        turn("on", becomes(ME, "home"), entity=inner),
        turn("off", ALL_LEAVE, entity=inner),
        {"alias": "Mirror", "triggers": triggers, "actions": [{"choose": branches}]},
    )
    assert inventory.devices[FLAG].kind == "nobody_home"


def test_a_night_mode_that_follows_the_sun_is_not_sleep():
    night = "input_boolean.night_mode"
    assert take_inventory(turn("on", MOTION, entity=night)).can_tell_sleep
    inventory = take_inventory(turn("on", SUNSET, entity=night))
    assert not inventory.can_tell_sleep
    assert list_fitting(inventory, night, "on") == ALWAYS


@pytest.mark.parametrize(
    "options",
    [
        ["Home", "Away", "Night"],
        ["Zuhause", "Abwesend", "Schlafen"],
        ["Thuis", "Afwezig", "Nacht"],
        ["Présent", "Absent", "Nuit"],
        ["En casa", "Fuera de casa", "Durmiendo"],
    ],
)
def test_a_select_is_a_mode_by_its_options(options):
    inventory = take_inventory(watch(CHOICE, options[0]), input_select={"xyz": {"options": options}})
    assert [list_fitting(inventory, CHOICE, option) for option in options] == ["home", "away", "asleep"]


def test_an_option_means_what_holds_when_it_is_picked():
    inventory = take_inventory(pick("aaa", ALL_LEAVE), pick("bbb", becomes(ME, "home")))
    assert list_fitting(inventory, CHOICE, "aaa") == "away"
    assert list_fitting(inventory, CHOICE, "bbb") == IN


@pytest.mark.parametrize(("only_if", "fitting"), [([], ALWAYS), ([state(ME, "home")], IN)])
def test_an_option_that_the_clock_picks_can_be_on_in_an_empty_home(only_if, fitting):
    selects = {"xyz": {"options": ["Home", "Away", "Night"]}}
    inventory = take_inventory(pick("Night", SUNSET, only_if), input_select=selects)
    assert list_fitting(inventory, CHOICE, "Night") == fitting
    assert not inventory.can_tell_sleep


def test_one_persons_status_says_nothing_of_the_others():
    status = "input_select.kim_status"
    options = ["Home", "Just arrived", "Just left", "Away", "Extended away"]
    inventory = take_inventory(watch(status, "Away"), input_select={"kim_status": {"options": options}})
    assert [list_fitting(inventory, status, option) for option in options] == [IN, IN, ALWAYS, ALWAYS, ALWAYS]
    assert inventory.devices[status].people == (ME,)


def test_a_rooms_select_is_no_house_mode():
    selects = {"kitchen": {"options": ["Home", "Away"]}}
    inventory = take_inventory(watch("input_select.kitchen", "Away"), input_select=selects)
    assert list_fitting(inventory, "input_select.kitchen", "Away") == ALWAYS


def test_an_alarm_that_the_clock_arms_says_nothing_by_that_state():
    alarm = "alarm_control_panel.house"
    inventory = take_inventory(automation(AT_SEVEN, call("alarm_control_panel.alarm_arm_night", alarm)))
    assert list_fitting(inventory, alarm, "armed_night") == ALWAYS
    assert list_fitting(inventory, alarm, "armed_away") == "away"


@settings(max_examples=60, derandomize=True)
@given(st.dictionaries(st.sampled_from(["a", "b", "Vacation"]), st.sampled_from([None, *sorted(ANY)])), st.booleans())
def test_a_mode_has_a_state_for_every_presence(said, is_complete):
    assert frozenset().union(*share_presences(said, is_complete).values()) == ANY


@pytest.mark.parametrize(
    ("before", "only_if", "while_off"),
    [([], [], ALWAYS), ([{"delay": "08:00:00"}], [], "home away"), ([], [state("light.desk", "on")], "home away")],
)
def test_a_helper_that_is_switched_off_at_once_says_nothing_while_off(before, only_if, while_off):
    button = "input_boolean.bedtime"
    reset = automation(becomes(button, "on"), *before, call("input_boolean.turn_off", button), only_if=only_if)
    inventory = take_inventory(reset)
    assert list_fitting(inventory, button, "off") == while_off
    assert bool(write_bedtime_press(inventory)) == (while_off == ALWAYS)
