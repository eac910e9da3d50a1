"""The time of day and the day of the week, and tests of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import groupby
from typing import Any

from smarthome.automations.structure import ALWAYS, AutomationCondition, Hours
from smarthome.jinja.cases import collect
from smarthome.jinja.effort import exert
from smarthome.jinja.logic import any_of
from smarthome.jinja.values import GAP, Atom, Case, Clock, Doubt, Moment, Unknown, Value

MINUTES = range(24 * 60)
MONDAY = datetime(2024, 1, 1)
SECONDS_INTO_A_MINUTE = 30  # Each minute is judged at its middle.
TIME_OF_DAY = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?")
DIRECTIVE = re.compile(r"%-?(.)")
SOME_DATE = Unknown(Doubt.HARMLESS)  # Every date comes round, at any hour and whoever is in.
SOME_TIME = Unknown(Doubt.SAFEGUARD, is_from_clock=True)


def read_member(moment: Moment, name: Atom) -> Atom:
    """Return a part of a moment, such as its `hour`, or what one of its methods gives without arguments."""
    if name in ("timestamp", "astimezone"):
        return moment
    if name in ("weekday", "isoweekday") and moment == Moment(is_now=True):
        return _split_by_day(lambda day: getattr(day, name)())
    if name in ("year", "month", "day", "date", "isocalendar"):
        return SOME_DATE
    if name not in ("hour", "minute", "time"):
        return SOME_TIME
    return _tabulate(moment.seconds, name) if moment.is_now else _pick(MONDAY + timedelta(seconds=moment.seconds), name)


def format_moment(moment: Moment, pattern: Atom) -> Atom:
    if not isinstance(pattern, str) or len(pattern) > 100:
        return SOME_TIME
    letters = set(DIRECTIVE.findall(pattern))
    if moment.is_now and letters and letters <= set("HMSIpRT"):
        return _tabulate(moment.seconds, pattern)
    if moment == Moment(is_now=True) and letters <= set("aAwu"):
        return _split_by_day(lambda day: day.strftime(pattern))
    like = SOME_DATE if letters <= set("YymdbBjVWU") else SOME_TIME
    return replace(like, text=DIRECTIVE.sub(GAP, pattern)) if letters else pattern


def format_now(pattern: str) -> Clock:
    return _tabulate(0, pattern)


def find_time_today(text: Atom = "00:00") -> Atom:
    """Return what `today_at` gives."""
    match = TIME_OF_DAY.fullmatch(text) if isinstance(text, str) else None
    if not match:
        return SOME_TIME
    return Moment(is_now=False, seconds=int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0))


def replace_time(named: dict[str, Atom]) -> Atom:
    """Return what `now().replace` gives."""
    is_known = all(isinstance(number, int) for number in named.values())
    if not is_known or not {"hour", "minute"} <= named.keys() <= {"hour", "minute", "second", "microsecond"}:
        return SOME_TIME
    return Moment(is_now=False, seconds=named["hour"] * 3600 + named["minute"] * 60 + named.get("second", 0))


def shift(moment: Moment, amount: Atom, sign: int) -> Atom:
    """Return a moment after a duration, or a number of seconds, is added to it or taken from it."""
    if isinstance(amount, timedelta):
        amount = amount.total_seconds()
    if not isinstance(amount, int | float) or not abs(amount) < 1e9:
        return SOME_TIME
    return Moment(moment.is_now, moment.seconds + sign * amount)


def count_seconds(moment: Moment) -> Atom:
    """Return the seconds from midnight to a moment, by which two moments are compared."""
    return _tabulate(moment.seconds, "seconds") if moment.is_now else moment.seconds


def apply_by_minute(operation: Callable[..., Any], operands: Sequence[Any]) -> Atom:
    """Apply an operation to clocks and plain data. If it gives truth values, return when it is true."""
    size = sum(len(str(part)) for part in operands if not isinstance(part, Clock))
    exert(len(MINUTES) // 8 + size)
    columns = [part.by_minute if isinstance(part, Clock) else [part] * len(MINUTES) for part in operands]
    results = tuple(map(operation, *columns))
    if all(isinstance(result, bool) for result in results):
        return _find_hours(results)
    return Clock(results)


def _find_hours(is_true_by_minute: Sequence[bool]) -> AutomationCondition:
    spans = []
    start = 0
    for is_true, minutes in groupby(is_true_by_minute):
        end = start + len(list(minutes))
        if is_true:
            spans.append(Hours(start=start, end=end))
        start = end
    if spans == [Hours()]:
        return ALWAYS
    if len(spans) > 1 and spans[0].start == 0 and spans[-1].end == len(MINUTES):
        spans = [*spans[1:-1], Hours(start=spans[-1].start, end=spans[0].end)]
    if len(spans) > 4:
        # Such a test, as of the minutes past each hour, keeps nothing to a part of the day.
        return AutomationCondition(kind="either")
    return any_of(AutomationCondition(kind="time", hours=hours) for hours in spans)


def _split_by_day(read: Callable[[datetime], Atom]) -> Value:
    cases = []
    for day in range(7):
        is_that_day = AutomationCondition(kind="time", hours=Hours(days=(day,)))
        cases.append(Case(read(MONDAY + timedelta(days=day)), is_that_day))
    return collect(cases, ())


def _tabulate(offset: float, part: str) -> Clock:
    exert(len(MINUTES) // 4)
    return _build_table(offset, part)


@lru_cache(maxsize=64)
def _build_table(offset: float, part: str) -> Clock:
    start = MONDAY + timedelta(seconds=offset + SECONDS_INTO_A_MINUTE)
    return Clock(tuple(_pick(start + timedelta(minutes=minute), part) for minute in MINUTES))


def _pick(moment: datetime, part: str) -> int | float | str | time:
    """Return a named part of a moment, or else the moment in that format."""
    match part:
        case "hour":
            return moment.hour
        case "minute":
            return moment.minute
        case "time":
            return moment.time()
        case "seconds":
            return (moment - MONDAY).total_seconds()
    return moment.strftime(part)
