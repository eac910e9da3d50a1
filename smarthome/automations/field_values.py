"""The values inside an automation, in each way that Home Assistant accepts them."""

import re
from typing import Any

from smarthome.automations.structure import Hours, StateTest, parse_number
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts
from smarthome.work_budget import spend

ENTITY = re.compile(r"[a-z][a-z0-9_]{0,60}\.[a-z0-9_]{1,190}")
UNNAMED = "unnamed_"  # It begins the name of an entity that is known only by some other id.
OF_ONE_KIND = ("light", "lock", "alarm_control_panel", "media_player")  # So one can stand for them all.
MAX_ID_LENGTH = 60  # Of a trigger's id.
REGISTRY_KEYS = ("device_id", "area_id", "floor_id", "label_id")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MINUTES_IN = {"days": 1440, "hours": 60, "minutes": 1, "seconds": 1 / 60}
HOLDS_SECRETS = re.compile(
    r"^(input_)?text\.|(^|[._])(code|pin|pass\w*|token|key|keypad|secret|ssid|address|geocoded|tag|rfid|nfc)(_|$)"
)
LOOKS_SECRET = re.compile(r"\d{4}|^\d+\w? \w+ \w|\S{25}|.{41}|://|@", re.DOTALL)


def is_template(value: object) -> bool:
    return isinstance(value, str) and ("{{" in value or "{%" in value)


def is_false(value: object) -> bool:
    return str(value).lower() in ("false", "no", "off", "0", "disable")


def find_entities(text: str) -> list[str]:
    spend(len(text) // 20)
    return ENTITY.findall(text)


def drop_disabled(value: Any) -> list[Any]:
    return [item for item in as_list(value) if item is not None and not is_false(as_mapping(item).get("enabled"))]


def domain_of(entity: str) -> str:
    return entity.partition(".")[0]


def resolve_attribute(entity: str, raw: Raw) -> str:
    """Return the entity or, if an attribute is named, an invented entity for it, since that changes on its own."""
    spend()
    name = re.sub(r"[^a-z0-9_]", "", str(raw.get("attribute") or "").lower())[:40]
    return f"attribute.{entity.partition('.')[2]}_{name}" if name else entity


def read_limits(entity: str, raw: Raw) -> StateTest:
    spend()
    if HOLDS_SECRETS.search(entity):
        return StateTest()
    return StateTest(above=parse_number(raw.get("above")), below=parse_number(raw.get("below")))


def parse_minute(value: object) -> int | None:
    """Turn a time such as 07:30 into the minute of the day."""
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(:\d\d)?", str(value))
    return int(match[1]) * 60 + int(match[2]) if match else None


def read_hours(raw: Raw, start: int, end: int) -> Hours:
    days = [WEEKDAYS.index(day.lower()) for day in as_texts(raw.get("weekday")) if day.lower() in WEEKDAYS]
    return Hours(start=start, end=end, days=tuple(dict.fromkeys(days or range(7))))


def parse_duration(value: object) -> int:
    """Return a duration in minutes. One that cannot be read counts as an hour, in which much can change."""
    units = ("hours", "minutes", "seconds") if ":" in str(value) else ("seconds",)
    parts = value if isinstance(value, dict) else dict(zip(units, str(value).split(":"), strict=False))
    amounts = [(parse_number(parts[unit]), size) for unit, size in MINUTES_IN.items() if unit in parts]
    return max(round(sum(60 if amount is None else amount * size for amount, size in amounts)), 0)
