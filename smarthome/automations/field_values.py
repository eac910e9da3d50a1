"""The values inside an automation, in each way that Home Assistant accepts them."""

import re

from smarthome.automations.structure import Hours, parse_number
from smarthome.configuration.written_values import Raw, as_texts
from smarthome.work_budget import spend

ENTITY = re.compile(r"[a-z][a-z0-9_]{0,60}\.[a-z0-9_]{1,190}")
UNNAMED = "unnamed_"  # It begins the name of an entity that is known only by some other id.
MAX_ID_LENGTH = 60  # Of a trigger's id.
HOUR = 60  # In minutes.
DAY = 24 * HOUR
REGISTRY_KEYS = ("device_id", "area_id", "floor_id", "label_id")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MINUTES_IN = {"days": 1440, "hours": 60, "minutes": 1, "seconds": 1 / 60, "milliseconds": 1 / 60_000}
# The minutes that an amount counts as if only its unit is known. With no unit it is an hour, in which much can change.
UNKNOWN_MINUTES_IN = {"days": 1440, "hours": 60, "minutes": 10, "seconds": 1, "milliseconds": 0}
HOLDS_SECRETS = re.compile(
    r"^(input_)?text\.|(^|[._])(code|pin|pass\w*|token|key|keypad|secret|ssid|address|geocoded|tag|rfid|nfc)(_|$)"
)
LOOKS_SECRET = re.compile(r"\d{4}|^\d+\w? \w+ \w|\S{25}|.{41}|://|@", re.DOTALL)


def is_template(value: object) -> bool:
    return isinstance(value, str) and ("{{" in value or "{%" in value)


def holds_template(value: object) -> bool:
    """Say whether there is a template in a value, at any depth."""
    if isinstance(value, dict | list):
        spend(1 + len(value) // 4)
        return any(map(holds_template, value.values() if isinstance(value, dict) else value))
    return is_template(value)


def is_false(value: object) -> bool:
    return str(value).lower() in ("false", "no", "off", "0", "disable")


def find_entities(text: str) -> list[str]:
    spend(len(text) // 20)
    return ENTITY.findall(text)


def domain_of(entity: str) -> str:
    return entity.partition(".")[0]


def resolve_attribute(entity: str, raw: Raw) -> str:
    """Return the entity or, if an attribute is named, an invented entity for it, since that changes on its own."""
    if not raw.get("attribute"):
        return entity
    spend()
    name = re.sub(r"[^a-z0-9_]", "", str(raw["attribute"])[:200].lower())[:40]
    return f"attribute.{entity.partition('.')[2]}_{name}" if name else entity


def parse_minute(value: object) -> int | None:
    """Turn a time such as 07:30 into the minute of the day."""
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]?\d)(:\d\d?)?", str(value).strip())
    return int(match[1]) * 60 + int(match[2]) if match else None


def read_hours(raw: Raw, start: int, end: int) -> Hours:
    days = [WEEKDAYS.index(day.lower()) for day in as_texts(raw.get("weekday")) if day.lower() in WEEKDAYS]
    return Hours(start=start, end=end, days=tuple(dict.fromkeys(days or range(7))))


def parse_duration(value: object) -> int:
    """Return a duration in minutes."""
    return max(parse_offset(value), 0)


def parse_offset(value: object) -> int:
    """Return a time span in minutes, which may be negative."""
    if value is None:
        return 0
    if isinstance(value, dict):
        return _add_up(value)
    text = str(value).strip()
    if ":" not in text:
        return _add_up({"hours" if parse_number(text) is None else "seconds": text})
    amounts = text.lstrip("+-").split(":")
    minutes = _add_up(dict(zip(("hours", "minutes", "seconds"), amounts, strict=False)))
    return -minutes if text.startswith("-") else minutes


def name_event(event_type: str) -> str:
    """Return what is kept of an event's type: all but the words that may be a code or a token."""
    return re.sub(r"(?=[a-zA-Z]*\d)[a-zA-Z\d]{4,}|[a-zA-Z]{25,}", "#", event_type.strip()[:MAX_ID_LENGTH])


def _add_up(amounts: Raw) -> int:
    minutes = 0.0
    for unit in amounts.keys() & MINUTES_IN:
        amount = parse_number(amounts[unit])
        minutes += UNKNOWN_MINUTES_IN[unit] if amount is None else amount * MINUTES_IN[unit]
    return round(minutes)
