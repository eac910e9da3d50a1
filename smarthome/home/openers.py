"""Buttons and relays that open a garage, a gate or a door.

An opener has no lasting state. Using it or switching it on moves the door, and switching it off does nothing.
"""

from collections.abc import Mapping

from smarthome.automations.field_values import domain_of
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.kind_rules import get_object_id
from smarthome.home.name_words import find_meanings

OPENER_DOMAINS = ("button", "input_button", "switch")
KINDS_WITH_A_POSITION = ("garage", "door", "some_door")


def is_opener(entity: str, device: HomeDevice) -> bool:
    return device.kind in ("garage", "lock") and domain_of(entity) in OPENER_DOMAINS


def is_on_while_shut(entity: str, device: HomeDevice, facts: EntityFacts) -> bool:
    """Say whether a contact is named for being closed, as a garage's limit switch is, and so reads the other way."""
    is_contact = domain_of(entity) == "binary_sensor" and device.kind in ("door", "some_door", "inner_door", "window")
    return is_contact and not facts.device_class and "closed" in find_meanings(get_object_id(entity))


def find_position_sensors(opener: str, devices: Mapping[str, HomeDevice]) -> list[str]:
    """List what shows whether the garage door or the gate that an opener moves is open."""
    if devices[opener].kind != "garage":
        return []
    way_in = _find_way_in(opener, devices[opener])
    sensors = []
    for entity, device in devices.items():
        shows_a_position = device.kind in KINDS_WITH_A_POSITION and not is_opener(entity, device)
        if shows_a_position and _find_way_in(entity, device) == way_in:
            sensors.append(entity)
    return sensors


def _find_way_in(entity: str, device: HomeDevice) -> str:
    meanings = find_meanings(get_object_id(entity))
    if "garage" in meanings:
        # A garage's entry or side door is for people.
        return "" if meanings & {"entrance", "indoors", "outer_door"} else "garage"
    if "gate" in meanings:
        return "gate"
    return "garage" if device.kind == "garage" else ""
