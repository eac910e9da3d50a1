"""Kinds from the registries, from the YAML and from how a device is used."""

import pytest

from smarthome.home.configured import read_home
from smarthome.home.devices import HomeDevice
from smarthome.home.document import Home
from tests.smarthome.samples import AT_SEVEN, LIGHT, automation, becomes, call, configuration_of, home_of, mentions

SMOKE = "binary_sensor.hall_smoke"


def read_with_registry(entities, used=(), devices=(), areas=()):
    storage = {
        ".storage/core.entity_registry": {"entities": list(entities)},
        ".storage/core.device_registry": {"devices": list(devices)},
        ".storage/core.area_registry": {"areas": list(areas)},
    }
    return read_home(configuration_of({"automation": [mentions(*used)]}, **storage))


def switch_on(entity, trigger=AT_SEVEN):
    return automation(trigger, call("switch.turn_on", entity))


@pytest.mark.parametrize(
    ("entry", "kind", "basis"),
    [
        ({"entity_id": "switch.plug_7", "name": "Kochfeld"}, "stove", "registry"),
        ({"entity_id": "cover.relay", "original_device_class": "garage"}, "garage", "class"),
        ({"entity_id": "cover.relay", "original_device_class": "garage", "device_class": "shade"}, "blinds", "class"),
        ({"entity_id": "lock.front", "platform": "teslemetry"}, "car", "registry"),
        ({"entity_id": "lock.hall_plug", "entity_category": "config"}, "other", "registry"),
        ({"entity_id": "camera.upstairs", "platform": "roborock"}, "picture", "registry"),
        ({"entity_id": "switch.c200_2", "translation_key": "privacy_mode"}, "privacy_switch", "registry"),
        ({"entity_id": "camera.c200", "area_id": "a"}, "outdoor_camera", "registry"),
        ({"entity_id": "switch.stove"}, "stove", "name"),
    ],
)
def test_the_registry_outranks_the_id(entry, kind, basis):
    home = read_with_registry([entry], used=[entry["entity_id"]], areas=[{"id": "a", "name": "Tuin"}])
    device = home.devices[entry["entity_id"]]
    assert (device.kind, device.basis, device.is_doubtful) == (kind, basis, False)


def test_a_devices_other_entities_tell_what_it_is():
    entities = [
        {"entity_id": "lock.blue", "device_id": "1"},
        {"entity_id": "sensor.blue_2", "device_id": "1", "translation_key": "odometer"},
        {"entity_id": "camera.c200", "device_id": "2"},
        {"entity_id": "switch.aufnahme", "device_id": "2", "entity_category": "config"},
    ]
    devices = [{"id": "1"}, {"id": "2", "area_id": "a"}]
    home = read_with_registry(entities, ["lock.blue", "switch.aufnahme"], devices, [{"id": "a", "name": "Hof"}])
    assert home.devices["lock.blue"].kind == "car"
    assert home.devices["switch.aufnahme"].kind == "outdoor_camera"


def test_what_a_policy_is_about_joins_the_home_unnamed():
    entities = [
        {"entity_id": "lock.shed"},
        {"entity_id": "lock.old", "disabled_by": "user"},
        {"entity_id": "cover.lounge_blind"},
        {"entity_id": "camera.porch", "device_id": "1"},
        {"entity_id": "camera.porch_low", "device_id": "1"},
    ]
    assert read_with_registry(entities).entities == ["camera.porch", "light.hall", "lock.shed"]


def test_the_yaml_gives_names_and_classes_and_nothing_secret():
    main = """
homeassistant:
  customize:
    Binary_Sensor.Zone_1: {friendly_name: Back door}
  customize_glob:
    "cover.motor_*": {device_class: gate}
mqtt:
  binary_sensor:
    - {name: Zone 2, device_class: window, state_topic: hush/1}
switch:
  - platform: command_line
    switches:
      relay_9: {friendly_name: Cooktop, command_on: curl hush}
input_select:
  door_code: {options: [home, hush]}
automation: !include automations.yaml
"""
    kinds = {
        "binary_sensor.zone_1": "door",
        "binary_sensor.zone_2": "window",
        "cover.motor_a": "garage",
        "switch.relay_9": "stove",
        "input_select.door_code": "other",
    }
    home = read_home(configuration_of(main, **{"automations.yaml": [mentions(*kinds)]}))
    assert {entity: home.devices[entity].kind for entity in kinds} == kinds
    assert "hush" not in home.to_json()
    assert Home.model_validate_json(home.to_json()).devices == home.devices


@pytest.mark.parametrize("damage", [None, 7, "text", ["a"], {"a": ["b"]}])
def test_a_damaged_registry_entry_is_passed_over(damage):
    fields = ("name", "platform", "device_id", "area_id", "translation_key", "capabilities", "device_class")
    home = read_with_registry([{"entity_id": "lock.shed", **dict.fromkeys(fields, damage)}])
    assert home.devices["lock.shed"].kind == "lock"


def test_a_relay_that_is_pulsed_opens_the_garage_and_one_that_stays_on_does_not():
    on = call("switch.turn_on", "switch.garage")
    off = call("switch.turn_off", "switch.garage")
    pulsed = home_of(automation(AT_SEVEN, on, {"delay": 1}, off)).devices["switch.garage"]
    held = home_of(automation(AT_SEVEN, on, {"delay": "00:10:00"}, off)).devices["switch.garage"]
    assert (pulsed.kind, pulsed.is_doubtful, pulsed.basis) == ("garage", False, "use")
    assert held.kind == "other"


@pytest.mark.parametrize(
    ("automations", "kind", "is_doubtful"),
    [
        ([switch_on("switch.sprinkler", becomes(SMOKE, "on"))], "sprinkler", False),
        ([switch_on("switch.sprinkler"), mentions(SMOKE)], "other", False),
        ([mentions("switch.sprinkler", SMOKE)], "sprinkler", True),
        ([mentions("switch.sprinkler")], "other", False),
    ],
)
def test_a_sprinkler_is_for_fires_if_smoke_starts_it(automations, kind, is_doubtful):
    device = home_of(*automations).devices["switch.sprinkler"]
    assert (device.kind, device.is_doubtful) == (kind, is_doubtful)


@pytest.mark.parametrize(("direct_uses", "kind"), [([], "other"), ([switch_on("switch.relay_2")], "garage")])
def test_a_garage_covers_relay_is_an_opener_where_it_is_also_used_by_itself(direct_uses, kind):
    pulse = [call("switch.turn_on", "switch.relay_2")]
    covers = [{"cover": [{"name": "Garage", "open_cover": pulse, "close_cover": pulse}]}]
    automations = [automation(AT_SEVEN, call("cover.open_cover", "cover.garage")), *direct_uses]
    home = read_home(configuration_of({"automation": automations, "template": covers}))
    assert home.devices["switch.relay_2"].kind == kind


def test_a_helper_button_is_no_opener_if_an_automation_says_what_it_does():
    button = "input_button.garage_door"
    assert home_of(mentions(button)).devices[button].kind == "garage"
    assert home_of(automation({"trigger": "state", "entity_id": button}, LIGHT)).devices[button].kind == "other"


def test_ids_that_begin_alike_share_a_device():
    devices = home_of(mentions("lock.herbie", "sensor.herbie_odometer", "camera.patio", "switch.patio_detect")).devices
    assert devices["lock.herbie"].kind == "car"
    assert devices["switch.patio_detect"].kind == "outdoor_camera"


def test_the_owners_word_ends_a_doubt():
    home = home_of(mentions("switch.range"))
    assert home.devices["switch.range"].is_doubtful
    home = home.with_changes(stated={"switch.range": HomeDevice(kind="stove", room="kitchen")})
    assert home.devices["switch.range"] == HomeDevice(kind="stove", room="kitchen", basis="stated")


def test_a_connected_homes_report_outranks_the_id():
    reported = {"switch.plug": HomeDevice(kind="stove", room="kitchen")}
    assert home_of(mentions("switch.plug")).with_changes(reported=reported).devices["switch.plug"].kind == "stove"


def test_a_plug_is_a_doubtful_heater_by_its_automations_alias_unless_a_thermostat_works_it():
    warm = automation(AT_SEVEN, call("switch.turn_on", "switch.plug_4"), alias="Study heater on")
    device = read_home(configuration_of({"automation": [warm]})).devices["switch.plug_4"]
    assert (device.kind, device.is_doubtful) == ("heater", True)
    climate = [{"platform": "generic_thermostat", "heater": "switch.plug_4"}]
    home = read_home(configuration_of({"automation": [warm], "climate": climate}))
    assert home.devices["switch.plug_4"].kind == "other"


@pytest.mark.parametrize(
    ("relay", "kind", "is_doubtful"),
    [
        ("switch.space_heater", "heater", False),
        ("switch.office_heater", "heater", True),
        ("switch.floor_heater", "heating", False),
        ("switch.boiler", "heating", False),
    ],
)
def test_a_thermostat_is_what_its_relay_is(relay, kind, is_doubtful):
    warm = automation(AT_SEVEN, call("climate.set_hvac_mode", "climate.office", hvac_mode="heat"))
    climate = [{"platform": "generic_thermostat", "name": "Office", "heater": relay}]
    device = read_home(configuration_of({"automation": [warm], "climate": climate})).devices["climate.office"]
    assert (device.kind, device.is_doubtful) == (kind, is_doubtful)


@pytest.mark.parametrize(
    ("template", "kind"),
    [
        ("{{ is_state('binary_sensor.sink_leak', 'on') or is_state('binary_sensor.washer_leak', 'on') }}", "leak"),
        ("{{ is_state('binary_sensor.sink_leak', 'off') }}", "sensor"),
        ("{{ is_state('binary_sensor.sink_leak', 'on') or is_state('binary_sensor.hall_smoke', 'on') }}", "sensor"),
    ],
)
def test_a_template_that_joins_detectors_is_one(template, kind):
    sensors = [{"binary_sensor": [{"name": "Trouble", "state": template}]}]
    home = read_home(configuration_of({"automation": [mentions("binary_sensor.trouble")], "template": sensors}))
    assert home.devices["binary_sensor.trouble"].kind == kind


def test_an_unnamed_camera_is_where_its_devices_other_entities_are():
    ring = {"trigger": "device", "domain": "binary_sensor", "type": "occupied", "device_id": "ab12cd34ef"}
    save = {"action": "camera.snapshot", "target": {"device_id": "ab12cd34ef"}, "data": {"filename": "/tmp/a.jpg"}}
    saving = automation(ring | {"entity_id": "binary_sensor.doorbell"}, save)
    home = read_home(configuration_of({"automation": [saving]}))
    assert home.devices["camera.unnamed_ab12cd34"].kind == "outdoor_camera"


def test_a_tracker_named_by_a_vehicle_number_is_a_car():
    tracker = "device_tracker.wvwzzz1kzaw000001_location"
    assert read_with_registry([], used=[tracker]).devices[tracker].kind == "car"


def test_a_switch_beside_a_cameras_recording_switch_is_the_cameras_too():
    home = home_of(mentions("switch.courtyard_detect", "switch.courtyard_recordings", "switch.garden_detect"))
    assert home.devices["switch.courtyard_detect"].kind == "outdoor_camera"
    assert home.devices["switch.garden_detect"].kind == "other"
