from dataclasses import replace

import pytest

from smarthome.automations.field_values import name_event, parse_offset
from smarthome.automations.structure import Hours, StateTest
from smarthome.automations.triggers import read_trigger_variables, read_triggers
from smarthome.jinja.interpreter import interpret
from smarthome.tables.generated import load_purposes
from tests.smarthome.automations.readings import outcomes, parse, reading_of, triggers_of


def trigger_of(text, reading=None):
    (trigger,) = triggers_of(text, reading)
    return trigger


def fires(trigger, old, new):
    return trigger.before.passes(old) and trigger.after.passes(new)


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        (
            "{trigger: zone.left, target: {entity_id: person.kim}, options: {zone: zone.home}}",
            "{platform: zone, entity_id: person.kim, zone: zone.home, event: leave}",
        ),
        (
            "{trigger: device, domain: device_tracker, entity_id: device_tracker.a, type: enters, zone: zone.home}",
            "{trigger: zone, options: {entity_id: device_tracker.a, zone: zone.home}}",
        ),
        (
            "{trigger: motion.cleared, target: {entity_id: binary_sensor.a}, options: {for: {hours: 2}}}",
            "{trigger: state, entity_id: binary_sensor.a, not_from: [off, unavailable, unknown], to: off, for: '2:00'}",
        ),
        (
            "{trigger: garage_door.opened, target: {entity_id: cover.a}}",
            "{trigger: state, entity_id: cover.a, from: closed, not_to: [closed, unavailable, unknown]}",
        ),
        (
            "{trigger: device, domain: binary_sensor, device_id: d, entity_id: binary_sensor.a, type: not_locked}",
            "{trigger: state, entity_id: binary_sensor.a, to: on, from: null}",
        ),
        (
            "{trigger: sun.sunset, options: {offset: '00:30', offset_type: before}}",
            "{trigger: sun, event: sunset, offset: '-00:30:00'}",
        ),
        (
            "{trigger: person.entered_home, target: {entity_id: person.kim}}",
            "{trigger: zone, entity_id: person.kim, zone: zone.home}",
        ),
        ("{trigger: sun.sunrise}", "{trigger: state, entity_id: sun.sun, to: above_horizon}"),
        ("{trigger: time_pattern, hours: 3}", "{trigger: time, at: 03:00:00}"),
        (
            '{trigger: template, value_template: \'{{ is_state("lock.a", "locked") }}\'}',
            "{trigger: state, entity_id: lock.a, not_from: locked, to: locked}",
        ),
    ],
)
def test_two_ways_to_write_a_trigger_mean_the_same(newer, older):
    assert trigger_of(newer).with_changes(platform="") == trigger_of(older).with_changes(platform="")


def test_every_purpose_specific_trigger_is_understood():
    reading = reading_of()
    for name, purpose in load_purposes("triggers").items():
        target = {"entity_id": [f"{domain}.a" for domain in purpose.domains]}
        triggers = read_triggers({"trigger": name, "target": target, "options": {"zone": "zone.home"}}, reading)
        assert triggers
        assert not any(trigger.is_unknown for trigger in triggers), name


def test_an_area_gives_a_purpose_specific_trigger_only_its_own_device_class():
    entities = [
        {"entity_id": "binary_sensor.a", "device_id": "d", "original_device_class": "door"},
        {"entity_id": "binary_sensor.b", "device_id": "d", "original_device_class": "door", "device_class": "window"},
        {"entity_id": "cover.c", "device_id": "d", "original_device_class": "door"},
    ]
    reading = reading_of(entities=entities, devices=[{"id": "d", "area_id": "hall"}])
    triggers = triggers_of("{trigger: door.opened, target: {area_id: hall}}", reading)
    assert [trigger.entity for trigger in triggers] == ["binary_sensor.a", "cover.c"]


def test_a_trigger_for_all_its_targets_waits_for_the_last():
    first, _second = triggers_of(
        "{trigger: zone.left, target: {entity_id: [person.a, person.b]}, options: {zone: zone.home, behavior: all}}"
    )
    assert outcomes(first.condition, {"person.b": "home"}) == {False}
    assert outcomes(first.condition, {"person.b": "not_home"}) == {True}


@pytest.mark.parametrize(
    ("main", "state"),
    [
        ({"zone": [{"name": "Day-care"}]}, "Day-care"),
        ({"script": {"a": {"sequence": {"condition": "state", "state": "DAY care"}}}}, "DAY care"),
        ({}, "Day Care"),
    ],
)
def test_in_a_zone_people_have_its_name_as_their_state(main, state):
    trigger = trigger_of("{trigger: zone, entity_id: person.a, zone: zone.day_care}", reading_of(main))
    assert fires(trigger, "home", state)


def test_templates_are_told_the_data_that_a_trigger_asks_for():
    written = parse("{trigger: event, event_type: a, event_data: {command: /gate, chat_id: !secret chat}}")
    ((path, meaning),) = read_trigger_variables(written, reading_of()).items()
    assert (path, meaning.options[0].value) == ("trigger.event.data.command", "/gate")


def test_only_a_state_trigger_without_from_fires_on_return_from_unavailable():
    assert fires(trigger_of("{trigger: state, entity_id: lock.a, to: locked}"), "unavailable", "locked")
    assert not fires(trigger_of("{trigger: lock.locked, target: {entity_id: lock.a}}"), "unavailable", "locked")


def test_a_disabled_trigger_is_left_out_but_keeps_its_position():
    triggers = triggers_of(
        "[{trigger: sun.sunset, enabled: '{{ 1 > 2 }}'}, {triggers: [{trigger: sun.dawn}, {trigger: sun.dusk, id: d}]}]"
    )
    assert [trigger.id for trigger in triggers] == ["1", "d"]
    assert triggers[0].place.file == "configuration.yaml"


def test_a_time_that_a_helper_holds_may_be_any_on_its_days():
    triggers = triggers_of("{trigger: time, at: ['7:30', {entity_id: sensor.alarm, offset: -60}], weekday: sat}")
    assert [trigger.hours for trigger in triggers] == [Hours(start=450, end=451, days=(5,)), Hours(days=(5,))]


def test_a_limit_that_an_entity_holds_leaves_the_other_limit():
    trigger = trigger_of("{trigger: numeric_state, entity_id: sensor.a, above: input_number.b, below: 30}")
    assert trigger.after == StateTest()
    assert outcomes(trigger.condition, {"sensor.a": "31"}) == {False}


def test_a_template_fires_by_each_change_that_can_make_it_true():
    template = "{{ not is_state('person.kim', 'home') and now().hour >= 22 }}"
    leaves, at_ten = read_triggers({"trigger": "template", "value_template": template}, reading_of())
    assert fires(leaves, "home", "not_home")
    assert not fires(leaves, "not_home", "home")
    assert outcomes(leaves.condition, {"person.kim": "not_home"}, at="12:00") == {False}
    assert at_ten.hours == Hours(start=22 * 60, end=22 * 60 + 1)


@pytest.mark.parametrize(
    ("trigger", "source", "access"),
    [
        ("webhook, webhook_id: SECRET", "device", "local_webhook"),
        ("webhook, webhook_id: SECRET, local_only: false", "internet", "open_webhook"),
        ("tag, tag_id: SECRET", "person", "named_tag"),
        ("event, event_type: tag_scanned", "person", "any_tag"),
        ("event, event_type: tag_scanned, event_data: {tag_id: SECRET}", "person", "named_tag"),
        ("event, event_type: telegram_command, event_data: {command: /SECRET}", "person", "any_chat"),
        ("event, event_type: telegram_command, event_data: {chat_id: -1234}", "person", "named_chat"),
        ("event, event_type: telegram_command, event_data: {chat_id: 1234}", "person", "identified"),
        ("event, event_type: telegram_text, event_data: {user_id: !secret me}", "person", "identified"),
        ("event.received, target: {entity_id: event.bot_update_event}", "person", "any_chat"),
        ("event, event_type: mobile_app_notification_action, event_data: {action: SECRET}", "person", ""),
        ("event, event_type: zha_event, event_data: {args: {code: SECRET}}", "button", "identified"),
        ("event, event_type: pump_failed, event_data: {error_code: 7}", "device", ""),
        ("event, event_type: remote_unlock", "device", ""),
        ("state, entity_id: sensor.gate_keypad, to: SECRET", "entity", "identified"),
        ("state, entity_id: sensor.hall_remote_action, to: single", "button", ""),
        ("device, domain: zha, device_id: d, type: remote_button_short_press", "button", ""),
        ("device, domain: nest, device_id: d, type: doorbell_chime", "device", ""),
        ("zone, entity_id: person.kim, zone: zone.home", "entity", "zone"),
    ],
)
def test_a_trigger_says_who_can_fire_it_and_keeps_no_secret(trigger, source, access):
    read = trigger_of(f"{{trigger: {trigger}}}")
    assert (read.source, read.access) == (source, access)
    assert "SECRET" not in read.model_dump_json()
    assert "1234" not in read.model_dump_json()


@pytest.mark.parametrize("kind", ["STATE", "state.", "made_up"])
def test_a_trigger_that_is_not_understood_may_fire_at_any_time(kind):
    reading = reading_of()
    trigger = trigger_of(f"{{platform: {kind}, entity_id: light.hall}}", reading)
    assert (trigger.is_unknown, trigger.entity, reading.obstacles) == (True, "", set())


def test_an_events_type_loses_what_may_be_a_code():
    assert name_event("open_gate_4711") == "open_gate_#"
    assert trigger_of("{trigger: event, event_type: bedtime}").event == "bedtime"


def test_a_variable_has_the_value_that_the_fired_trigger_gave_it():
    written = parse("[{trigger: sun.dawn, variables: {door: a}}, {trigger: sun.dusk, variables: {door: b}}]")
    reading = reading_of()
    reading.scope = replace(reading.scope, triggers=tuple(read_triggers(written, reading)))
    scope = reading.scope.with_variables(read_trigger_variables(written, reading))
    options = interpret("lock.{{ door }}", scope).options
    assert {option.value: option.when.test.states for option in options} == {"lock.a": ("0",), "lock.b": ("1",)}


@pytest.mark.parametrize(
    ("span", "minutes"), [("01:30", 90), ("-00:30:00", -30), ("120", 2), ({"days": "1"}, 1440), ("soon", 60)]
)
def test_a_time_span_is_read_in_each_form(span, minutes):
    assert parse_offset(span) == minutes
