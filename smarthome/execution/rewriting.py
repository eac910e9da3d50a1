"""Copy automations and scripts for a Home Assistant that has no integrations and is told no secrets."""

import re
from typing import Any

from smarthome.automations.daylight import read_sun_triggers
from smarthome.automations.field_values import ENTITY, domain_of
from smarthome.automations.purposes import gather_fields
from smarthome.configuration.written_values import Hidden, Raw, as_mapping, get_first
from smarthome.tables.generated import load_purposes

# These need nothing but states, events and the clock. A time pattern is left out, as it is by the simulator's clock.
OWN_TRIGGERS = ("event", "numeric_state", "state", "sun", "tag", "template", "time", "webhook", "zone")
# The devices of these domains are worked through their entities.
DEVICE_DOMAINS = (
    "alarm_control_panel", "binary_sensor", "button", "climate", "cover", "device_tracker", "fan", "humidifier",
    "light", "lock", "media_player", "number", "remote", "select", "sensor", "switch", "vacuum", "water_heater",
)  # fmt: skip
# The services of these need their data too.
OTHER_RUNNING_DOMAINS = ("automation", "counter", "group", "homeassistant", "scene", "script", "timer")
TRIGGER_KEYS = ("trigger", "triggers", "wait_for_trigger")
# Below these keys, Home Assistant takes values as they are, so a number must not be text.
VALUE_KEYS = ("data", "data_template", "default", "event_data", "for_each", "threshold", "variables")
NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,9})?")
BOOLEANS = {"true": True, "false": False}
# These hold states and names, which stay text even where they read "true".
TEXT_KEYS = ("alias", "from", "id", "not_from", "not_to", "option", "payload", "state", "to", "value_template")
NEVER_FIRING = {"trigger": "event", "event_type": "privet_never"}
HIDDEN_TEXT = "hidden"


def rewrite(value: Any, is_typed: bool = False) -> Any:
    """Copy a part of a configuration."""
    if isinstance(value, list):
        return [rewrite(item, is_typed) for item in value]
    if isinstance(value, dict):
        return _rewrite_mapping(value, is_typed)
    if isinstance(value, Hidden):
        return HIDDEN_TEXT
    if is_typed and isinstance(value, str) and NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    return value


def _rewrite_mapping(mapping: Raw, is_typed: bool) -> Raw:
    is_device_action = {"device_id", "domain", "type"} <= mapping.keys() and "condition" not in mapping
    if is_device_action and not is_typed and mapping["domain"] not in DEVICE_DOMAINS:
        domain = "notify" if mapping["type"] == "notify" else "device"
        return {"action": f"{domain}.{mapping['domain']}"}
    if not is_typed:
        mapping = _drop_message(mapping)
    copy = {}
    for key, value in mapping.items():
        if key in TRIGGER_KEYS and isinstance(value, list | dict) and not is_typed:
            copy[key] = _rewrite_triggers(value)
        elif isinstance(value, str) and value.lower() in BOOLEANS and key not in TEXT_KEYS:
            copy[key] = BOOLEANS[value.lower()]
        else:
            is_default_branch = key == "default" and "choose" in mapping
            copy[key] = rewrite(value, is_typed or (key in VALUE_KEYS and not is_default_branch))
    return copy


def _drop_message(step: Raw) -> Raw:
    """Leave out the data of a service that is only noted. Its templates would fail on what pretend devices lack."""
    service = get_first(step, "action", "service")
    if not isinstance(service, str) or not ENTITY.fullmatch(service):
        return step
    if domain_of(service) in (*DEVICE_DOMAINS, *OTHER_RUNNING_DOMAINS) or service.startswith("input_"):
        return step
    kept = dict(step)
    for key in ("data", "data_template"):
        if isinstance(step.get(key), dict):
            kept[key] = {field: value for field, value in step[key].items() if field == "entity_id"}
    return kept


def _rewrite_triggers(written: Any) -> Any:
    """Put a trigger that never fires in the place of each that needs an integration, so that all keep their ids."""
    if isinstance(written, list):
        return [_rewrite_triggers(item) for item in written]
    trigger = as_mapping(written)
    kind = str(get_first(trigger, "platform", "trigger"))
    purpose = load_purposes("triggers").get(kind)
    is_about_states = bool(purpose and purpose.domains) or kind.startswith(("sun.", "zone.", "timer."))
    is_of_an_entity = kind == "device" and trigger.get("domain") in DEVICE_DOMAINS
    if _is_ahead_of_the_sun(kind, trigger):
        return NEVER_FIRING
    if kind in OWN_TRIGGERS or is_about_states or is_of_an_entity or "triggers" in trigger:
        return rewrite(trigger)
    return NEVER_FIRING


def _is_ahead_of_the_sun(kind: str, trigger: Raw) -> bool:
    """Say whether a trigger is for a time such as dawn, which the simulator's clock cannot place."""
    if domain_of(kind) != "sun":
        return False
    fields = gather_fields(trigger, "trigger")
    name = kind.partition(".")[2] or str(trigger.get("event")).lower()
    return not all(read.entity for read in read_sun_triggers(name, fields))
