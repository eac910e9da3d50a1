"""Tell which kind of data an entity has, and which level of the household domain that is."""

import re
from typing import NamedTuple

from smarthome.automations.field_values import domain_of
from smarthome.flows.outflows import DataKind
from smarthome.home.name_words import find_meanings


class Data(NamedTuple):
    kind: DataKind
    what: str = ""  # Its level of "Collected by". It is empty where the settings have none for it.


PICTURES = Data("pictures", "camera")
SOUND = Data("sound", "microphone")
WHEREABOUTS = Data("whereabouts", "phone_watch")
SECURITY = Data("security", "security_system")
MOTION = Data("security", "location_sensor")
SLEEP = Data("sleep", "alarm_clock")
CALENDAR = Data("calendar", "phone_watch")
OTHER_DEVICES = Data("devices")
TEXT = Data("messages")

BY_DOMAIN = {
    "camera": PICTURES,
    "person": WHEREABOUTS,
    "device_tracker": WHEREABOUTS,
    "lock": SECURITY,
    "alarm_control_panel": SECURITY,
    "calendar": CALENDAR,
    "todo": CALENDAR,
    "climate": Data("devices", "hvac"),
    "water_heater": Data("devices", "hvac"),
    "light": Data("devices", "lighting"),
}
BY_DEVICE_CLASS = {
    **dict.fromkeys(("door", "garage", "garage_door", "gate", "window", "lock"), SECURITY),
    **dict.fromkeys(("motion", "occupancy"), MOTION),
    "tv": Data("devices", "tv"),
}
# By the key of a kind of device.
WHEREABOUTS_KINDS = ("person", "somebody_home", "nobody_home", "holiday", "mode", "proximity", "home_sign", "away_sign")
SLEEP_KINDS = ("sleep", "in_bed")
PLACE_SENSOR = re.compile(r"sensor\.\w*(geocoded|current_location|whereabouts|travel_time|commute)\w*")
PLACE_PLATFORMS = ("places", "google_geocode")  # Their sensors turn a tracker's position into an address.
NO_DATA_DOMAINS = ("sun", "weather", "script", "automation", "scene", "timer", "zone", "notify", "tts", "update")


def classify_entry(entity: str, device_class: str = "") -> Data:
    """Tell an entity's data from its domain and its device class alone."""
    return BY_DOMAIN.get(domain_of(entity)) or BY_DEVICE_CLASS.get(device_class) or OTHER_DEVICES


def classify_state(entity: str, kind_key: str, what: str) -> Data | None:
    """Tell what an entity's state gives away, from its kind. Return None if that is nothing of the home's."""
    domain = domain_of(entity)
    if kind_key in ("home_sign", "away_sign") and "motion" in find_meanings(entity.partition(".")[2]):
        return MOTION
    if kind_key in WHEREABOUTS_KINDS:
        return WHEREABOUTS
    if kind_key == "car" and domain == "device_tracker":  # Where a car is tells where its driver went.
        return WHEREABOUTS
    if kind_key in SLEEP_KINDS:
        return SLEEP
    if domain in ("calendar", "todo"):
        return CALENDAR
    if what in ("security_system", "camera"):  # A camera's state is no picture.
        return SECURITY
    if what == "location_sensor":
        return MOTION
    if domain in NO_DATA_DOMAINS or kind_key in ("weather", "night", "picture"):
        return None
    return Data("devices", what)
