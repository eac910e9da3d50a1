"""Read purpose-specific triggers and conditions, and those of devices, as the tests that their older twins make."""

from dataclasses import replace
from typing import Literal

from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.selection import Filter
from smarthome.automations.state_tests import Watch, is_unnamed, list_watched, watch_limits, watch_states, watch_zones
from smarthome.automations.structure import StateTest, parse_number
from smarthome.automations.targets import list_entities, select_targets
from smarthome.configuration.written_values import Raw, as_mapping, get_first
from smarthome.tables.generated import Purpose, Tracked, load_device_types
from smarthome.work_budget import spend_per_item

Kind = Literal["triggers", "conditions"]

# The options that say which values pass.
VALUE_OPTIONS = ("hvac_mode", "operation_mode", "mode", "option", "source", "value")
# What a sensor that is known only by an id detects, by a word of its trigger's type. Its stand-in is named after that.
CLASSES_BY_WORD = {"smoke": "smoke", "co": "carbon_monoxide", "gas": "gas", "moist": "moisture", "motion": "motion"}
# The attribute that each of these types of a device's trigger or condition is about.
DEVICE_ATTRIBUTES = {
    "position": "current_position",
    "tilt_position": "current_tilt_position",
    "current_temperature_changed": "current_temperature",
    "current_humidity_changed": "current_humidity",
    "target_humidity_changed": "humidity",
    "preset_mode": "preset_mode",
    "mode": "mode",
}
# Some releases had these, which the zone's triggers and conditions have since replaced.
FORMER_NAMES = {
    "device_tracker.entered_home": "zone.entered",
    "device_tracker.left_home": "zone.left",
    "device_tracker.is_home": "zone.in_zone",
    "device_tracker.is_not_home": "zone.not_in_zone",
    "person.entered_home": "zone.entered",
    "person.left_home": "zone.left",
    "person.is_home": "zone.in_zone",
    "person.is_not_home": "zone.not_in_zone",
}
MARGIN = 0.001  # It widens a range that includes its ends, which a test's limits do not.


def gather_fields(given: object, kind_key: Literal["trigger", "condition"]) -> Raw:
    """Return a trigger's or a condition's fields, with those that newer releases keep under `options`."""
    written = as_mapping(given)
    raw = written | as_mapping(written.get("options"))
    name = raw.get(kind_key)
    if isinstance(name, str) and name in FORMER_NAMES:
        raw |= {kind_key: FORMER_NAMES[name], "zone": "zone.home"}
    return raw


def read_purpose_watches(name: str, purpose: Purpose, raw: Raw, reading: Reading) -> list[Watch]:
    """List what a purpose-specific trigger or condition asks of each of its targets."""
    if name.startswith("zone.occupancy_"):
        zones = list_watched({"entity_id": raw.get("zone")}, reading, "zone")
        is_empty = name.endswith(("cleared", "not_detected"))
        return [Watch(zone, StateTest(below=1) if is_empty else StateTest(above=0)) for zone in zones]
    watches = []
    for entity in spend_per_item(_list_purpose_entities(purpose, raw, reading)):
        if "zone" in purpose.options:
            is_inside = name in ("zone.entered", "zone.in_zone")
            watches.append(watch_zones(entity, raw.get("zone"), reading, is_inside))
        else:
            watches.append(_watch_tracked(entity, purpose, raw, reading))
    return watches


def read_device_watches(kind: Kind, raw: Raw, reading: Reading) -> list[Watch]:
    """List what a device's trigger or condition asks of its entity. The list is empty if it is about none."""
    domain = str(raw.get("domain"))
    device_type = str(raw.get("type"))
    if raw.get("entity_id") is None:
        return []
    word = device_type.removeprefix("is_")
    state = load_device_types(kind).get(f"{domain}.{device_type}")
    watches = []
    for entity in spend_per_item(list_watched(raw, reading, domain)):
        if domain == "device_tracker":
            zone = raw.get("zone") or "home"
            watches.append(watch_zones(entity, zone, reading, is_inside=word in ("enters", "home")))
        elif state:
            device_class = CLASSES_BY_WORD.get(word.removeprefix("not_").removeprefix("no_"), "")
            watches.append(Watch(_name_stand_in(entity, device_class), StateTest(states=(state,))))
        else:
            watches.append(_watch_device_value(entity, DEVICE_ATTRIBUTES.get(word, ""), raw, reading))
    return watches


def _watch_device_value(entity: str, attribute: str, raw: Raw, reading: Reading) -> Watch:
    if "above" in raw or "below" in raw:
        return watch_limits(entity, raw.get("above"), raw.get("below"), attribute)
    value = get_first(raw, "to", "preset_mode", *VALUE_OPTIONS)
    if value is None:
        return Watch(entity, StateTest(), attribute, is_exact=False)
    return watch_states(entity, value, reading, attribute)


def _list_purpose_entities(purpose: Purpose, raw: Raw, reading: Reading) -> list[str]:
    if "sun" in purpose.domains:
        return ["sun.sun"]
    classes = {domain: tracked.device_class for domain, tracked in purpose.domains.items() if tracked.device_class}
    wanted = Filter(tuple(purpose.domains), classes, expands_groups=False, takes_secondary=purpose.takes_secondary)
    entities = list_entities(select_targets({"target": raw.get("target")}, reading, wanted))
    return [_name_stand_in(entity, classes.get(domain_of(entity), "")) for entity in entities]


def _name_stand_in(entity: str, device_class: str) -> str:
    return f"{entity}_{device_class}" if device_class and is_unnamed(entity) else entity


def _watch_tracked(entity: str, purpose: Purpose, raw: Raw, reading: Reading) -> Watch:
    tracked = purpose.domains[domain_of(entity)]
    if tracked.attribute == "is_closed":
        return _watch_closing(entity, tracked)
    if "threshold" in purpose.options:
        watch = _watch_threshold(entity, as_mapping(raw.get("threshold")), tracked.attribute)
    elif tracked.states:
        watch = Watch(entity, StateTest(states=tracked.states), tracked.attribute)
    elif (value := get_first(raw, *VALUE_OPTIONS)) is not None:
        watch = watch_states(entity, value, reading, tracked.attribute)
    else:
        # The change is to any proper state, as when a button is pressed.
        watch = Watch(entity, StateTest(never=purpose.never_from), is_exact=False)
    if purpose.from_states:
        return replace(watch, before=StateTest(states=purpose.from_states))
    return replace(watch, before=StateTest(never=(*watch.test.states, *purpose.never_from)))


def _watch_closing(entity: str, tracked: Tracked) -> Watch:
    """Read a test of whether a cover or a valve is closed, as a test of its state."""
    closed = StateTest(states=("closed",))
    not_closed = StateTest(never=("closed", "unavailable", "unknown"))
    if tracked.states == ("true",):
        return Watch(entity, closed, before=not_closed)
    return Watch(entity, not_closed, before=closed)


def _watch_threshold(entity: str, threshold: Raw, attribute: str) -> Watch:
    match threshold.get("type"):
        case "above":
            return watch_limits(entity, _read_limit(threshold.get("value")), None, attribute)
        case "below":
            return watch_limits(entity, None, _read_limit(threshold.get("value")), attribute)
        case "between":
            lowest = _read_limit(threshold.get("value_min"), -MARGIN)
            highest = _read_limit(threshold.get("value_max"), MARGIN)
            return watch_limits(entity, lowest, highest, attribute)
    return Watch(entity, StateTest(), attribute, is_exact=False)


def _read_limit(value: object, margin: float = 0) -> float | str:
    """Return a threshold's number, or some text if an entity holds it."""
    limit = as_mapping(value)
    number = parse_number(limit.get("number"))
    return "entity" if number is None or limit.get("active_choice") == "entity" else number + margin
