import random

import pytest

from smarthome.automations.conditions import read_conditions
from smarthome.automations.structure import walk_conditions
from smarthome.tables.generated import load_purposes
from tests.smarthome.automations.readings import condition_of, outcomes, reading_of, triggers_of

HOME = "{condition: state, entity_id: person.a, state: home}"
ANYBODY = "{{ is_state('group.family', 'home') or is_state('input_boolean.guest', 'on') }}"
AWAY = {"person.a": "not_home", "person.b": "not_home", "group.family": "not_home", "input_boolean.guest": "off"}


def list_kinds(condition):
    return [part.kind for part in walk_conditions(condition) if not part.parts]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("{condition: state, entity_id: [person.a, person.b], state: home}", False),
        ("{condition: state, entity_id: [person.a, person.b], state: home, match: any}", True),
        ("{condition: zone.in_zone, target: {entity_id: [person.a, person.b]}, options: {zone: zone.home}}", True),
        (
            "{condition: zone.not_in_zone, target: {entity_id: [person.a, person.b]}, "
            "options: {zone: zone.home, behavior: all}}",
            False,
        ),
        ("{condition: zone.occupancy_is_not_detected, options: {zone: zone.home}}", False),
        ("{condition: door.is_closed, target: {entity_id: cover.a}}", False),
        ("{condition: device, domain: cover, device_id: d, entity_id: cover.a, type: is_open}", True),
        ("{condition: numeric_state, entity_id: cover.a, attribute: current_position, below: 1}", False),
        (
            "{condition: power.is_value, target: {entity_id: sensor.a}, "
            "options: {threshold: {type: above, value: {number: 4}}}}",
            True,
        ),
        (f"{{not: [{HOME}]}}", False),
        (f"{{condition: [{HOME}]}}", True),
        ('\'{{ is_state("person.b", "home") }}\'', False),
        ('{condition: \'{{ is_state("person.a", "home") }}\'}', True),
        ("{condition: state, entity_id: person.b, state: home, enabled: '{{ false }}'}", True),
        ("{condition: time, after: '22:00', before: '06:00'}", False),
        ("{condition: time, after: '12:00:00', before: '12:00:30'}", True),
        ("{condition: time, after: input_datetime.a, weekday: sun}", False),
        ("{condition: trigger, id: a}", False),
    ],
)
def test_a_condition_is_read_in_each_form(written, expected):
    states = {"person.a": "home", "person.b": "not_home", "zone.home": "1", "cover.a": "open", "sensor.a": "5"}
    assert outcomes(condition_of(written), states) == {expected}


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("{condition: made_up}", "unknown"),
        ("{condition: state, entity_id: input_select.mode, state: input_select.wanted}", "unknown"),
        ("{condition: numeric_state, entity_id: sensor.heat, above: input_number.limit}", "either"),
        ("{condition: state, entity_id: sensor.door_code, state: '4711'}", "identity"),
        ("{condition: state, entity_id: input_text.typed, state: !secret alarm_pin}", "identity"),
        ("{condition: state, entity_id: event.bot, attribute: user_id, state: 4711}", "identity"),
        ("{condition: state, entity_id: sensor.door_code, state: ''}", "state"),
        ("{condition: state, entity_id: sensor.error_code, state: '4711'}", "state"),
        ('\'{{ is_state("sensor.last", "4711") }}\'', "state"),
    ],
)
def test_what_cannot_be_tested_goes_both_ways_and_no_code_is_kept(written, kind):
    condition = condition_of(written)
    assert list_kinds(condition) == [kind]
    assert "4711" not in condition.model_dump_json()


def test_a_state_that_must_have_lasted_may_not_have():
    condition = condition_of("{condition: state, entity_id: person.a, state: home, for: {minutes: 5}}")
    assert outcomes(condition, {"person.a": "home"}) == {True, False}
    assert outcomes(condition, {"person.a": "not_home"}) == {False}


def test_every_purpose_specific_condition_on_states_tests_its_target():
    reading = reading_of()
    for name, purpose in load_purposes("conditions").items():
        for domain, tracked in purpose.domains.items():
            if tracked.states:
                condition = read_conditions({"condition": name, "target": {"entity_id": f"{domain}.a"}}, reading)
                assert list_kinds(condition) == ["state"], name


def test_a_sun_condition_allows_what_home_assistant_would_answer():
    draw = random.Random(1)
    reading = reading_of()
    for _round in range(500):
        times = {"sunrise": draw.randint(241, 569), "sunset": draw.randint(931, 1349)}
        now = draw.randrange(1440)
        written = {"condition": "sun"}
        passes = []
        for side in draw.sample(["after", "before"], draw.randint(1, 2)):
            offset = draw.choice([0, 0, -90, 45])
            written |= {side: draw.choice(list(times)), f"{side}_offset": {"minutes": offset}}
            passes.append((now >= times[written[side]] + offset) == (side == "after"))
        is_overnight = (written.get("after"), written.get("before")) == ("sunset", "sunrise")
        sun = "above_horizon" if times["sunrise"] <= now < times["sunset"] else "below_horizon"
        possible = outcomes(read_conditions(written, reading), {"sun.sun": sun}, f"{now // 60:02}:{now % 60:02}")
        assert (any(passes) if is_overnight else all(passes)) in possible


@pytest.mark.parametrize(("at", "expected"), [("23:00", True), ("00:30", False)])
def test_after_sunrise_holds_until_midnight(at, expected):
    assert outcomes(condition_of("{condition: sun, after: sunrise}"), {"sun.sun": "below_horizon"}, at) == {expected}


def helpers(block=None, **fields):
    sensor = {"name": "Busy", "state": ANYBODY} | fields
    template = {"binary_sensor": [sensor]} | (block or {})
    return reading_of({"group": {"family": ["person.a", "person.b"]}, "template": [template]})


BUSY = "{condition: state, entity_id: binary_sensor.busy, state: 'on'}"


def test_a_test_of_a_helper_implies_its_definition_through_other_helpers():
    condition = condition_of(BUSY, helpers())
    seems_busy = AWAY | {"binary_sensor.busy": "on", "group.family": "home"}
    assert outcomes(condition, seems_busy) == {False}
    assert outcomes(condition, seems_busy | {"person.b": "home"}) == {True}


def test_a_negated_test_implies_the_opposite():
    condition = condition_of(f"{{not: [{BUSY}]}}", helpers())
    assert outcomes(condition, AWAY | {"binary_sensor.busy": "off"}) == {True}
    assert outcomes(condition, AWAY | {"binary_sensor.busy": "off", "person.a": "home"}) == {False}


def test_a_trigger_on_a_group_implies_its_members_states():
    (trigger,) = triggers_of("{trigger: state, entity_id: group.family, from: home}", helpers())
    assert outcomes(trigger.condition, AWAY) == {True}
    assert outcomes(trigger.condition, AWAY | {"person.b": "home"}) == {False}


def test_a_sensors_state_implies_the_branch_that_prints_it():
    sensor = {"name": "Mood", "state": "{{ 'calm' if is_state('person.a', 'home') else 'dark' }}"}
    reading = reading_of({"template": [{"sensor": [sensor]}]})
    condition = condition_of("{condition: state, entity_id: sensor.mood, state: calm}", reading)
    assert outcomes(condition, AWAY | {"sensor.mood": "calm"}) == {False}


@pytest.mark.parametrize(
    "fields",
    [
        {"delay_off": "00:10"},
        {"block": {"triggers": [{"trigger": "time", "at": "07:00"}]}},
        {"state": "{{ is_state('light.hall', 'on') }}"},
        {"state": "{{ is_state('binary_sensor.busy', 'on') }}"},
    ],
)
def test_a_definition_that_may_be_untrue_or_does_not_matter_is_left_out(fields):
    assert list_kinds(condition_of(BUSY, helpers(**fields))) == ["state"]
