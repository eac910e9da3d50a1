import pytest
from hypothesis import given
from hypothesis import strategies as st

from smarthome.automations.structure import Automation, StateTest, Trigger
from smarthome.home.devices import HomeDevice, load_catalogue
from smarthome.home.document import Home
from smarthome.home.presence_signs import OTHER
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import LIGHT, LOCK, ME, SLEEP, automation, becomes, home_of

MODE = "input_select.house_mode"
ALARM = "alarm_control_panel.house"
POWER = "sensor.power"


def inventory_with(*triggers):
    return Inventory(home_of(automation(triggers[0], LIGHT) | {"triggers": list(triggers)}))


def inventory_observing(*entities):
    return Inventory(Home(observed=entities))


def inventory_testing(tests):
    triggers = [Trigger(source="entity", entity=POWER, after=test) for test in tests]
    return Inventory(Home(automations=[Automation(alias="Subject", triggers=triggers)]))


@pytest.mark.parametrize(
    ("entity", "named", "states"),
    [
        (LOCK, "locked", {"locked", "unlocked"}),
        (LOCK, "jammed", {"locked", "unlocked", "jammed"}),
        ("sensor.washer", "done", {"done", OTHER}),
        ("event.bell", "unavailable", {"unavailable", "changed", OTHER}),
        ("zone.home", "5", {"0", "1", "2", "5"}),
        ("group.family", "home", {"home", "not_home"}),
        ("group.family", "on", {"on", "off"}),
    ],
)
def test_an_entity_has_its_domains_states_and_those_that_are_named(entity, named, states):
    assert inventory_with(becomes(entity, named)).states(entity) == states


def test_a_sensor_that_nothing_tests_can_still_change():
    assert len(inventory_observing(POWER).states(POWER)) == 2


@given(st.sets(st.integers(-50, 50), min_size=1, max_size=4), st.integers(-60, 60))
def test_every_reading_has_a_state_on_the_same_side_of_every_limit(limits, whole_part):
    reading = whole_part + 0.25
    inventory = inventory_testing([StateTest(above=limit) for limit in limits])
    equivalent = inventory.find_equivalent(POWER, str(reading))
    assert equivalent in inventory.states(POWER)
    assert len(inventory.states(POWER)) == len(limits) + 1
    for limit in limits:
        assert (float(equivalent) > limit) == (reading > limit)


@pytest.mark.parametrize(("reading", "is_on"), [("5", False), ("10", False), ("11", True), ("99", True)])
def test_a_number_is_on_above_its_lowest_limit(reading, is_on):
    assert inventory_testing([StateTest(above=10), StateTest(below=50)]).is_on(POWER, reading) == is_on


@pytest.mark.parametrize(
    ("entity", "state", "presences"),
    [
        (ME, "home", {"home", "asleep"}),
        (ME, "not_home", {"home", "asleep", "away"}),
        ("input_boolean.somebody_home", "on", {"home", "asleep"}),
        ("input_boolean.somebody_home", "off", {"away"}),
        ("input_boolean.nobody_home", "on", {"away"}),
        ("input_boolean.vacation", "on", {"away"}),
        ("input_boolean.vacation", "off", {"home", "asleep", "away"}),
        (SLEEP, "on", {"asleep"}),
        (SLEEP, "off", {"home", "away"}),
        (ALARM, "armed_away", {"away"}),
        (ALARM, "armed_home", {"home", "asleep"}),
        (ALARM, "disarmed", {"home", "asleep", "away"}),
        ("input_boolean.guest_mode", "on", {"home", "asleep", "away"}),
        ("proximity.home", "3000", {"away"}),
        ("sensor.work_nearest_distance", "3000", {"home", "asleep", "away"}),
        (MODE, "Away", {"away"}),
        (MODE, "Night", {"asleep"}),
        (MODE, "Party", {"home", "asleep"}),
        (LOCK, "unlocked", {"home", "asleep", "away"}),
    ],
)
def test_a_state_says_who_can_be_home(entity, state, presences):
    inventory = inventory_observing(entity)
    assert {presence for presence in ("home", "asleep", "away") if inventory.fits(entity, state, presence)} == presences


def test_the_unnamed_mode_stands_for_the_presences_that_have_no_mode():
    inventory = inventory_with(becomes(MODE, "Away"))
    assert inventory.fitting_states(MODE, "away") == {"Away"}
    assert inventory.fitting_states(MODE, "home") == {OTHER}


@pytest.mark.parametrize(
    ("entity", "state", "can_tell"),
    [
        (SLEEP, "on", True),
        (MODE, "Night", True),
        (ALARM, "armed_night", True),
        (MODE, "Away", False),
        (ME, "home", False),
    ],
)
def test_only_a_home_that_can_tell_is_checked_for_sleep(entity, state, can_tell):
    assert ("asleep" in inventory_with(becomes(entity, state)).presences) == can_tell


@pytest.mark.parametrize(
    ("people", "since", "to", "before", "after"),
    [
        ([ME], "home", "away", {"home"}, {"not_home"}),
        ([ME], "away", "home", {"not_home"}, {"home"}),
        ([ME], "home", "asleep", set(), set()),
        ([ME], "home", "home", set(), set()),
        ([ME, "person.lee"], "home", "home", {"home", "not_home"}, {"home", "not_home"}),
    ],
)
def test_a_person_moves_when_presence_changes_or_somebody_else_stays(people, since, to, before, after):
    assert inventory_observing(*people).find_move_states(ME, since, to) == (before, after)


@pytest.mark.parametrize(
    ("states", "usual"),
    [
        ({"triggered", "disarmed"}, "disarmed"),
        ({"arming", "armed_home"}, "armed_home"),
        ({"arming", "disarming"}, "disarming"),
    ],
)
def test_the_usual_state_is_the_domains_first_or_else_one_that_is_off(states, usual):
    assert inventory_observing(ALARM).pick_usual(ALARM, frozenset(states)) == usual


def test_an_entity_is_switched_only_if_an_automation_sets_or_tests_it():
    inventory = Inventory(home_of(automation(becomes(ME, "home"), LIGHT)).with_changes(observed=[LOCK]))
    assert inventory.is_switched("light.hall")
    assert not inventory.is_switched(LOCK)


def test_a_sign_of_sleep_changes_only_as_people_sleep_or_wake():
    inventory = inventory_observing(SLEEP, ME)
    assert inventory.can_change_by_move(SLEEP, "asleep", "home")
    assert not inventory.can_change_by_move(SLEEP, "home", "away")
    assert inventory.can_change_by_move(ME, "home", "away")


def test_a_person_and_their_phone_are_one():
    inventory = inventory_observing(ME, "device_tracker.kims_phone")
    assert not inventory.can_be_somebody_home(states_with(inventory, {"device_tracker.kims_phone": "not_home"}))
    assert inventory.find_move_states(ME, "home", "home") == (set(), set())


def test_somebody_can_be_home_until_every_resident_is_away():
    inventory = inventory_observing(ME, "person.lee", "person.cleaner")
    assert inventory.can_be_somebody_home(states_with(inventory, {ME: "not_home"}))
    assert not inventory.can_be_somebody_home(states_with(inventory, {ME: "not_home", "person.lee": "not_home"}))


def test_a_visitor_counts_only_where_the_mode_is_known_to_be_on():
    inventory = inventory_observing("input_boolean.guest_mode")
    assert inventory.has_visitor(states_with(inventory, {"input_boolean.guest_mode": "on"}))
    assert not inventory.has_visitor(states_with(inventory, {}))


def test_an_opener_knows_what_shows_its_doors_position():
    opener = "button.garage_door"
    contact = "binary_sensor.garage_door"
    inventory = inventory_observing(opener, contact, "binary_sensor.garage_side_door", "cover.gate", LOCK)
    assert [entity for entity in inventory.devices if inventory.is_opener(entity)] == [opener]
    assert inventory.position_sensors(opener) == [contact]


def test_a_contact_that_is_named_for_being_closed_is_open_while_it_is_off():
    contacts = ["binary_sensor.garage_door", "binary_sensor.garage_door_closed"]
    inventory = inventory_observing(*contacts)
    assert [inventory.states_that_are(contact, True) for contact in contacts] == [{"on"}, {"off"}]


@pytest.mark.parametrize("entity", [LOCK, ME, MODE, POWER, "group.xyz", "zone.home"])
def test_whatever_kind_is_stated_an_entity_has_a_state_in_every_presence(entity):
    for kind in load_catalogue().kinds:
        home = Home(observed=[entity], stated={entity: HomeDevice(kind=kind.key, room="kitchen")})
        inventory = Inventory(home)
        for presence in ("home", "asleep", "away"):
            assert inventory.fitting_states(entity, presence), kind.key


def states_with(inventory, known):
    return lambda entity: frozenset({known[entity]}) if entity in known else inventory.states(entity)
