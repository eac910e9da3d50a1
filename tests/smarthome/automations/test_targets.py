import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smarthome.automations.targets import read_targets
from smarthome.configuration.registry import Registry
from tests.smarthome.automations.readings import outcomes, parse, reading_of

REGISTRIES = {
    "entities": [
        {"entity_id": "switch.kettle", "id": "e1", "device_id": "strip"},
        {"entity_id": "switch.toaster", "device_id": "socket"},
        {"entity_id": "switch.lamp", "device_id": "strip", "area_id": "hall"},
        {"entity_id": "switch.led", "device_id": "strip", "entity_category": "config", "labels": ["glow"]},
        {"entity_id": "switch.relay", "device_id": "strip", "hidden_by": "user", "labels": ["glow"]},
        {"entity_id": "switch.spare", "device_id": "strip", "disabled_by": "user"},
        {"entity_id": "sensor.power", "device_id": "strip"},
    ],
    "devices": [{"id": "strip", "area_id": "kitchen", "composite_device_id": "former", "labels": ["power"]}],
    "child_devices": [{"id": "socket", "parent_device_id": "strip"}],
    "areas": [{"id": "kitchen", "floor_id": "ground"}, {"id": "hall", "labels": ["cold"]}, {"id": "attic"}],
}
GROUPS = {"group": {"doors": ["lock.front", "group.more", "light.hall"], "more": ["lock.back", "group.doors"]}}


def select(step, domain, reading=None, service=""):
    (target,) = read_targets(parse(step), reading or reading_of(), [domain] if domain else [], service)
    return " ".join(entity.partition(".")[2] for entity in target.entities), target.obstacle


@pytest.mark.parametrize(
    ("target", "names"),
    [
        ("{entity_id: e1}", "kettle"),
        ("{entity_id: switch.spare}", "spare"),
        ("{entity_id: none}", ""),
        ("{device_id: strip}", "kettle toaster lamp"),
        ("{device_id: former}", "kettle toaster lamp"),
        ("{device_id: socket}", "toaster"),
        ("{area_id: kitchen}", "kettle toaster"),
        ("{area_id: attic}", ""),
        ("{floor_id: ground}", "kettle toaster"),
        ("{label_id: glow}", "led"),
        ("{label_id: cold}", "lamp"),
        ("{label_id: power, exclude: {area_id: hall}}", "kettle toaster"),
        ("{entity_id: all, exclude: {area_id: kitchen}}", "lamp"),
    ],
)
def test_the_registries_say_what_a_target_holds(target, names):
    assert select(f"{{target: {target}}}", "switch", reading_of(**REGISTRIES)) == (names, None)


@pytest.mark.parametrize(
    ("step", "domain", "expected"),
    [
        ("{data: {entity_id: 'Lock.A, lock.b'}}", "lock", ("a b", None)),
        ("{target: {entity_id: [lock.a, lock.b], exclude: {entity_id: lock.b}}}", "lock", ("a", None)),
        ("{entity_id: group.doors}", "lock", ("front back", None)),
        ("{entity_id: group.doors}", "", ("front back hall", None)),
        ("{target: {entity_id: group.doors, exclude: {entity_id: group.more}}}", "lock", ("", None)),
        ("{entity_id: group.missing}", "", ("", "ids")),
        ("{entity_id: group.all_lights}", "", ("unnamed_all", None)),
        ("{target: {entity_id: all, exclude: {entity_id: lock.front}}}", "lock", ("all_others", None)),
        ("{target: {area_id: hall}}", "light", ("unnamed_hall", None)),
        ("{target: {area_id: hall}}", "switch", ("unnamed_hall", "ids")),
        ("{entity_id: 'light.{{ states(\"sensor.room\") }}'}", "light", ("unnamed_", None)),
        ("{entity_id: 'lock.{{ states(\"sensor.room\") }}'}", "lock", ("unnamed_", "template")),
        ("{entity_id: !secret door}", "lock", ("unnamed_", "placeholder")),
        ('{target: \'{{ {"entity_id": "lock.a"} }}\'}', "lock", ("a", None)),
    ],
)
def test_a_target_is_read_without_registries(step, domain, expected):
    assert select(step, domain, reading_of(GROUPS)) == expected


def test_an_id_that_the_registries_lack_is_not_taken_to_hold_nothing():
    assert select("{target: {area_id: shed}}", "switch", reading_of(**REGISTRIES)) == ("unnamed_shed", "ids")


def test_an_integrations_own_device_id_is_no_target():
    (target,) = read_targets({"data": {"device_id": "bell"}}, reading_of(), service="rflink.send_command")
    assert not target.is_given


def test_a_templated_target_says_when_each_entity_is_meant():
    template = "{{ 'lock.a' if is_state('person.kim', 'home') else 'lock.b' }}"
    targets = read_targets({"entity_id": template}, reading_of(), ["lock"])
    while_home = {target.entities: outcomes(target.when, {"person.kim": "home"}) for target in targets}
    assert while_home == {("lock.a",): {True}, ("lock.b",): {False}}


FIELDS = "entity_id id device_id area_id floor_id labels parent_device_id hidden_by device_class"
VALUES = st.sampled_from([None, 1, "a", "switch.a", ["a"], [["a"]], {"a": 1}])
ENTRIES = st.lists(VALUES | st.dictionaries(st.sampled_from(FIELDS.split()), VALUES), max_size=3)


@settings(max_examples=40)
@given(ENTRIES)
def test_registries_of_any_shape_select_only_their_own_entities(entries):
    data = dict.fromkeys(("entities", "devices", "areas"), entries)
    registry = Registry({f"core.{name}_registry": data for name in ("entity", "device", "area")})
    for key in ("device_id", "area_id", "floor_id", "label_id"):
        assert set(registry.select((key, "a")) or ()) <= set(registry.entities)


def test_an_area_is_looked_up_in_a_home_that_has_no_devices():
    reading = reading_of(entities=[{"entity_id": "switch.lamp", "area_id": "hall"}], devices=[])
    assert select("{target: {area_id: hall}}", "switch", reading) == ("lamp", None)
