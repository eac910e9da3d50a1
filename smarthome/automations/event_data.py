"""What is kept of an event's data, so that a step which fires an event can be matched with those that listen."""

import re
import zlib
from typing import Any

from smarthome.automations.field_values import ENTITY, HOLDS_SECRETS, is_template, name_event
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep, EventData, Trigger, parse_number
from smarthome.configuration.written_values import Hidden, Raw, as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP
from smarthome.work_budget import spend, spend_per_item

# These take the place of a value's checksum, and match any.
WITHHELD = ""  # It is written out, and may be a secret.
VARYING = "?"  # A template gives it.
CHECKSUMS = 4096  # Enough to tell a home's events apart, and too few to give a value away.
TOPIC_CHECKSUMS = 65536
MAY_BE_A_CODE = re.compile(r"\d{4}")


def read_wanted_data(written: Any, reading: Reading) -> EventData:
    """Read the fields that a trigger asks an event to have."""
    fields = {name: value for name, value in as_mapping(written).items() if not is_template(name)}
    return _summarise_fields(fields, reading)


def read_fired_data(step: Raw, reading: Reading) -> EventData | None:
    """Read the fields that a step gives its event. Return None if not all their names are known."""
    fields: Raw = {}
    for key in ("event_data", "event_data_template"):
        if isinstance(step.get(key), str):
            return None
        fields |= as_mapping(step.get(key))
    return None if any(map(is_template, fields)) else _summarise_fields(fields, reading)


def name_subscription(topic: str) -> str:
    """Return the event that stands for a message on an MQTT topic. The topic itself may hold a secret."""
    return f"mqtt message {zlib.crc32(topic.encode(errors='replace')) % TOPIC_CHECKSUMS}"


def may_hear(trigger: Trigger, step: ActionStep) -> bool:
    """Say whether the data of a step's event may be what a trigger asks for."""
    if step.data is None or not trigger.data:
        return True
    spend(1 + (len(step.data) + len(trigger.data)) // 10)
    fired = dict(step.data)
    for name, wanted in trigger.data:
        if name not in fired:
            return False
        are_both_known = {wanted, fired[name]}.isdisjoint((WITHHELD, VARYING))
        if are_both_known and wanted != fired[name]:
            return False
    return True


def passes_on_code(trigger: Trigger, step: ActionStep) -> bool:
    """Say whether a step hands on what it was given, in a field where the trigger asks for a secret."""
    fired = dict(step.data or ())
    return any(wanted == WITHHELD and fired.get(name) == VARYING for name, wanted in trigger.data)


def _summarise_fields(fields: Raw, reading: Reading) -> EventData:
    summaries: dict[str, str] = {}
    for written_name, value in spend_per_item(fields.items()):
        name = name_event(str(written_name))
        # Two names can come to the same, once what may be a code is taken out of them.
        summaries[name] = WITHHELD if name in summaries else _summarise_value(name, value, reading)
    return tuple(summaries.items())


def _summarise_value(name: str, value: Any, reading: Reading) -> str:
    if isinstance(value, Hidden | list | dict):
        return WITHHELD
    if is_template(value):
        options = interpret(value, reading.scope).options
        if len(options) != 1 or GAP in str(options[0].value):
            return VARYING
        value = options[0].value
    text = str(value).strip().lower()
    if HOLDS_SECRETS.search(name.lower()) or (MAY_BE_A_CODE.search(text) and not ENTITY.fullmatch(text)):
        return WITHHELD
    number = parse_number(text)
    if number is not None:
        text = str(number)
    text = {"true": "on", "yes": "on", "false": "off", "no": "off"}.get(text, text)
    return str(zlib.crc32(text.encode(errors="replace")) % CHECKSUMS)
