import pytest

from smarthome.home.devices import HomeDevice, ask_about_kind, classify_reported_device, format_name, guess_devices


def test_what_is_stated_outranks_a_guess():
    stated = {"switch.oven": HomeDevice(kind="light", room="bedroom")}
    assert guess_devices(["switch.oven"], stated) == stated


@pytest.mark.parametrize(
    ("entity", "name", "device_class", "area", "kind", "room"),
    [
        ("switch.plug_3", "Oven", "", "Kitchen", "stove", "kitchen"),
        ("switch.bedroom_lamp", "Oven", "", "", "stove", "kitchen"),
        ("switch.oven_light", "Oven", "", "", "light", "kitchen"),
        ("switch.oven_plug", "Fairy lights", "", "", "light", "kitchen"),
        ("camera.front_door", "Camera", "", "", "outdoor_camera", "outside"),
        ("cover.relay_2", "", "garage", "", "garage", "other_room"),
        ("cover.garage", "", "blind", "", "blinds", "other_room"),
        ("switch.range", "", "", "Küche", "stove", "kitchen"),
        ("binary_sensor.front_door", "", "window", "", "window", "outside"),
        ("binary_sensor.front_door", "", "door", "", "door", "outside"),
        ("binary_sensor.contact_3", "", "door", "", "some_door", "other_room"),
        ("camera.c200", "", "", "Garden", "outdoor_camera", "outside"),
    ],
)
def test_a_reported_device_goes_by_its_class_then_its_name_then_its_id(entity, name, device_class, area, kind, room):
    device = classify_reported_device(entity, name, device_class, area)
    assert (device.kind, device.room) == (kind, room)


@pytest.mark.parametrize(
    ("entity", "text", "answers"),
    [
        ("switch.range", "Is “range” a stove?", ["stove", "heating", "other"]),
        (
            "binary_sensor.door_2_window",
            "What is “door 2 window” fitted to?",
            ["door", "window", "inner_door", "sensor"],
        ),
        ("switch.plug", "What is “plug”?", ["other", "sensor"]),
    ],
)
def test_a_kind_can_be_asked_about(entity, text, answers):
    question = ask_about_kind(entity, guess_devices([entity], {})[entity])
    assert question.text == text
    assert [answer.key for answer in question.answers] == answers


@pytest.mark.parametrize(
    ("entity", "name"),
    [
        ("lock.front_door", "“front door”"),
        ("alarm_control_panel.house", "“house alarm”"),
        ("lock.unnamed_all", "every lock"),
        ("climate.unnamed_ab12", "an unnamed thermostat"),
    ],
)
def test_an_entity_is_named_in_plain_words(entity, name):
    assert format_name(entity) == name
