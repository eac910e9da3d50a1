"""Read triggers and conditions about the time of day."""

from typing import Any

from smarthome.automations.field_values import DAY, HOUR, parse_minute, read_hours
from smarthome.automations.helper_settings import find_helper_settings
from smarthome.automations.reading import Reading
from smarthome.automations.structure import UNKNOWN, AutomationCondition, Hours, Trigger
from smarthome.configuration.written_values import Raw, as_list
from smarthome.jinja.interpreter import interpret
from smarthome.work_budget import spend_per_item


def read_time_triggers(raw: Raw, reading: Reading) -> list[Trigger]:
    """Read a trigger at some times. One that a sensor or a changing helper holds may be any."""
    triggers = []
    for written in spend_per_item(as_list(raw.get("at"))):
        for option in interpret(written, reading.scope).options:
            minute = parse_minute(_read_initial_time(option.value, reading) or option.value)
            hours = read_hours(raw, 0, DAY) if minute is None else read_hours(raw, minute, minute + 1)
            triggers.append(Trigger(source="time", hours=hours))
    return list(dict.fromkeys(triggers))


def _read_initial_time(at: Any, reading: Reading) -> Any:
    """Return the time that a helper gets at each start of Home Assistant, unless an automation gives it another."""
    helper = str(at)
    if not helper.startswith("input_datetime.") or reading.lookups.may_set_time(helper):
        return None
    return find_helper_settings(reading.configuration, helper).get("initial")


def read_time_pattern(raw: Raw) -> Trigger:
    """Read a pattern. Unless it names one hour, it is taken to fire at any time."""
    hour_start = parse_minute(f"{raw.get('hours')}:00")
    if hour_start is None:
        return Trigger(source="time")
    minute = parse_minute(f"{raw['hours']}:{raw.get('minutes') or 0}")
    if minute is None:
        return Trigger(source="time", hours=Hours(start=hour_start, end=hour_start + HOUR))
    return Trigger(source="time", hours=Hours(start=minute, end=minute + 1))


def read_time_condition(raw: Raw) -> AutomationCondition:
    start = parse_minute(raw.get("after") or "0:00")
    end = _parse_end(raw.get("before") or "0:00")
    if start is None or end is None:
        on_the_day = AutomationCondition(kind="time", hours=read_hours(raw, 0, DAY))
        return AutomationCondition(kind="all", parts=(on_the_day, UNKNOWN)) if "weekday" in raw else UNKNOWN
    return AutomationCondition(kind="time", hours=read_hours(raw, start, end or DAY))


def _parse_end(value: Any) -> int | None:
    """Return the first minute that is wholly after a time, so that 23:59:59 ends the day."""
    minute = parse_minute(value)
    if minute is None:
        return None
    _hours, _minutes, *seconds = str(value).split(":")
    return minute + 1 if any(map(int, seconds)) else minute
