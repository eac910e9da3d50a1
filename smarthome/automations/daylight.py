"""Read triggers and conditions about the sun.

Where the home is, is not known. So sunrise and sunset each fall somewhere in a span of hours, and within that span
the state of `sun.sun` says whether they have passed.
"""

from dataclasses import dataclass

from smarthome.automations.field_values import DAY, HOUR, parse_offset
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, AutomationCondition, Hours, StateTest, Trigger
from smarthome.configuration.written_values import Raw
from smarthome.jinja.logic import all_of, any_of, has_state, negate

SUN = "sun.sun"
TWILIGHT = 40  # Minutes, roughly.


@dataclass(frozen=True)
class SunEvent:
    earliest: int  # In minutes of the day.
    latest: int
    old_state: str
    new_state: str


SUNRISE = SunEvent(4 * HOUR, 9 * HOUR + 30, "below_horizon", "above_horizon")
SUNSET = SunEvent(15 * HOUR + 30, 22 * HOUR + 30, "above_horizon", "below_horizon")
EVENTS = {"sunrise": SUNRISE, "sunset": SUNSET}
IS_UP = has_state(SUN, SUNRISE.new_state)
IS_DOWN = has_state(SUN, SUNSET.new_state)

# Each purpose-specific trigger's minutes after sunrise and after sunset. None means that it does not fire then.
TRIGGER_OFFSETS = {
    "sunrise": (0, None),
    "sunset": (None, 0),
    "dawn": (-TWILIGHT, None),
    "dusk": (None, TWILIGHT),
    "golden_hour_started": (-TWILIGHT // 2, -TWILIGHT),
    "golden_hour_ended": (TWILIGHT, TWILIGHT // 2),
    "blue_hour_started": (-TWILIGHT, TWILIGHT // 2),
    "blue_hour_ended": (-TWILIGHT // 2, TWILIGHT),
}
SOLAR_NOON = (11 * HOUR, 14 * HOUR + 30)


def read_sun_triggers(name: str, raw: Raw) -> list[Trigger]:
    """Read a trigger such as `sunset` or `dawn`."""
    offset = parse_offset(raw.get("offset"))
    if raw.get("offset_type") == "before":
        offset = -offset
    if name in ("solar_noon", "solar_midnight"):
        shift = offset if name == "solar_noon" else offset + DAY // 2
        return [Trigger(source="time", hours=_shift_hours(*SOLAR_NOON, shift))]
    if name not in TRIGGER_OFFSETS:
        return [Trigger(source="time")]
    morning, evening = TRIGGER_OFFSETS[name]
    triggers = []
    if morning is not None and raw.get("period") != "evening":
        triggers.append(build_sun_trigger(SUNRISE, morning + offset))
    if evening is not None and raw.get("period") != "morning":
        triggers.append(build_sun_trigger(SUNSET, evening + offset))
    return triggers


def read_elevation_triggers(limits: StateTest) -> list[Trigger]:
    """Read a trigger on the sun's elevation. The sun rises past a lower limit, and sinks past an upper one."""
    triggers = []
    for limit, event, direction in ((limits.above, SUNRISE, 1), (limits.below, SUNSET, -1)):
        if limit is not None:
            minutes_for_a_degree = 7  # Roughly, at middle latitudes.
            triggers.append(build_sun_trigger(event, round(direction * limit * minutes_for_a_degree)))
    return triggers or [Trigger(source="time")]


def build_sun_trigger(event: SunEvent, offset: int = 0) -> Trigger:
    hours = _shift_hours(event.earliest, event.latest, offset)
    shortest_night = DAY - SUNSET.latest + SUNRISE.earliest
    if abs(offset) > shortest_night:
        return Trigger(source="time", hours=hours)
    if offset < 0:
        return Trigger(source="time", hours=hours, condition=has_state(SUN, event.old_state))
    before = StateTest(states=(event.old_state,))
    after = StateTest(states=(event.new_state,))
    return Trigger(source="entity", entity=SUN, before=before, after=after, hours=hours, minutes=offset)


def read_sun_condition(raw: Raw) -> AutomationCondition:
    """Read `after` and `before`. Each counts within one day, so that `after: sunrise` holds until midnight."""
    after = EVENTS.get(str(raw.get("after")).lower())
    before = EVENTS.get(str(raw.get("before")).lower())
    after_offset = parse_offset(raw.get("after_offset"))
    before_offset = parse_offset(raw.get("before_offset"))
    parts = []
    if after:
        parts.append(_has_passed(after, after_offset))
    if before:
        parts.append(negate(_has_passed(before, before_offset)))
    # Only this pair reaches across midnight.
    return any_of(parts) if (after, before) == (SUNSET, SUNRISE) else all_of(parts)


def read_sun_question(name: str) -> AutomationCondition:
    """Read a purpose-specific condition, such as `is_up`."""
    is_morning = _is_between(0, 12 * HOUR)
    questions = {
        "is_up": IS_UP,
        "is_set": IS_DOWN,
        "is_ascending": is_morning,
        "is_descending": negate(is_morning),
        "is_night": all_of([IS_DOWN, EITHER]),
        "is_blue_hour": all_of([IS_DOWN, EITHER]),
        "is_morning_twilight": all_of([IS_DOWN, is_morning, EITHER]),
        "is_evening_twilight": all_of([IS_DOWN, negate(is_morning), EITHER]),
    }
    return questions.get(name, EITHER)


def _has_passed(event: SunEvent, offset: int) -> AutomationCondition:
    """Return when an event, moved by some minutes, has already happened today."""
    seems_so = has_state(SUN, event.new_state)
    if offset > 0:
        seems_so = all_of([seems_so, EITHER])
    elif offset < 0:
        seems_so = any_of([seems_so, EITHER])
    may_have = _is_between(event.earliest + offset, DAY)
    surely_has = _is_between(event.latest + offset, DAY)
    return any_of([surely_has, all_of([may_have, seems_so])])


def _is_between(start: int, end: int) -> AutomationCondition:
    if start >= end:
        return NEVER
    if start <= 0 and end == DAY:
        return ALWAYS
    return AutomationCondition(kind="time", hours=Hours(start=start, end=end))


def _shift_hours(start: int, end: int, offset: int) -> Hours:
    return Hours(start=(start + offset) % DAY, end=(end + offset) % DAY or DAY)
