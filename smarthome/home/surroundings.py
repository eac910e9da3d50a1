"""What the rest of a home says about an entity where there is no registry: ids that begin alike share a device."""

import re
from collections.abc import Iterable, Mapping

from smarthome.automations.field_values import domain_of
from smarthome.home.devices import HomeDevice
from smarthome.home.kind_rules import get_object_id
from smarthome.home.name_words import UNKNOWN_WORD, find_meanings, read_name

VEHICLE_NUMBER = re.compile(r"(?=.*[g-z])[a-hj-npr-z0-9]{13}\d{4}")  # A VIN. A serial number in hexadecimal is none.


class Surroundings:
    def __init__(self, devices: Mapping[str, HomeDevice]) -> None:
        self._has_smoke_detector = any(device.kind == "smoke" for device in devices.values())
        self._car_names = find_car_names(devices)
        self._camera_names = set()
        for entity, device in devices.items():
            if domain_of(entity) == "camera" and device.kind != "picture":
                self._camera_names.add(get_object_id(entity))
            camera_name, _underscore, last_word = get_object_id(entity).rpartition("_")
            if domain_of(entity) == "switch" and "films" in find_meanings(last_word):
                self._camera_names.add(camera_name)

    def list_hints(self, entity: str) -> set[str]:
        """List what the other entities suggest about this one, as meanings that the rules can ask for."""
        hints = set()
        name = get_object_id(entity)
        if self._has_smoke_detector and "sprinkler" in find_meanings(name):
            hints.add("beside:smoke")
        if get_first_word(entity) in self._car_names:
            hints.add("like:car")
        if domain_of(entity) in ("switch", "image"):
            words = name.split("_")
            beginnings = ["_".join(words[:length]) for length in range(1, len(words))]
            if self._camera_names.intersection(beginnings):
                hints.add("like:camera")
        return hints


def find_car_names(entities: Iterable[str]) -> set[str]:
    """Find the pet names of cars, such as “herbie” from `sensor.herbie_odometer`."""
    names = set()
    for entity in entities:
        words = read_name(get_object_id(entity))
        has_car_part = len(words) > 1 and words[0] == UNKNOWN_WORD and "car_part" in words[1]
        if has_car_part or (domain_of(entity) == "device_tracker" and VEHICLE_NUMBER.fullmatch(get_first_word(entity))):
            names.add(get_first_word(entity))
    return names


def get_first_word(entity: str) -> str:
    return get_object_id(entity).partition("_")[0]
