"""Join conditions, and keep the result small."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

from smarthome.automations.structure import ALWAYS, EITHER, NEVER, UNKNOWN, AutomationCondition, Hours, StateTest
from smarthome.jinja.effort import exert, is_rough

MAX_SIZE = 300  # Of a tree of conditions. A larger one counts as unknown.
IDENTITY = AutomationCondition(kind="identity")
OPEN_KINDS = ("either", "unknown")  # Each use of one goes its own way.


def is_always(condition: AutomationCondition) -> bool:
    return condition.kind == "all" and not condition.parts


def is_never(condition: AutomationCondition) -> bool:
    return condition.kind == "any" and not condition.parts


def has_state(entity: str, *states: str) -> AutomationCondition:
    return AutomationCondition(kind="state", entity=entity, test=StateTest(states=states))


def measure(condition: AutomationCondition) -> int:
    """Count the conditions in a tree."""
    size = 0
    waiting = [condition]
    while waiting:
        size += 1
        waiting.extend(waiting.pop().parts)
    exert(size // 8)
    return size


def negate(condition: AutomationCondition) -> AutomationCondition:
    if is_always(condition):
        return NEVER
    if is_never(condition):
        return ALWAYS
    if condition.kind in OPEN_KINDS:
        return condition
    if condition.kind == "none":
        return any_of(condition.parts)
    exert()
    return AutomationCondition(kind="none", parts=condition.parts if condition.kind == "any" else (condition,))


def both(first: AutomationCondition, second: AutomationCondition) -> AutomationCondition:
    if is_always(first):
        return second
    if is_always(second):
        return first
    if is_rough():
        return NEVER if is_never(first) or is_never(second) else UNKNOWN
    return all_of((first, second))


def all_of(conditions: Iterable[AutomationCondition]) -> AutomationCondition:
    if is_rough():
        return reduce(both, conditions, ALWAYS)
    parts: list[AutomationCondition] = []
    for part in _flatten(conditions, "all"):
        exert(1 + len(parts))
        if is_never(part) or any(_exclude_each_other(part, other) for other in parts):
            return NEVER
        part = _narrow_hours(part, parts)
        if is_never(part):
            return NEVER
        if not any(_implies(other, part) for other in parts):
            parts = [other for other in parts if not _implies(part, other)]
            parts.append(part)
    return _join("all", parts)


def any_of(conditions: Iterable[AutomationCondition]) -> AutomationCondition:
    if is_rough():
        possible = [condition for condition in conditions if not is_never(condition)]
        return ALWAYS if any(map(is_always, possible)) else UNKNOWN if possible else NEVER
    parts: list[AutomationCondition] = []
    for part in _flatten(conditions, "any"):
        exert(1 + len(parts) // 2)
        if is_always(part):
            return ALWAYS
        for position, other in enumerate(parts):
            if united := _unite(other, part):
                parts[position] = united
                break
        else:
            parts.append(part)
    return _join("any", parts)


def _flatten(conditions: Iterable[AutomationCondition], kind: str) -> list[AutomationCondition]:
    parts: list[AutomationCondition] = []
    for condition in conditions:
        parts.extend(condition.parts if condition.kind == kind else (condition,))
    return parts


def _join(kind: Literal["all", "any"], parts: list[AutomationCondition]) -> AutomationCondition:
    if not parts:
        return ALWAYS if kind == "all" else NEVER
    if len(parts) == 1:
        return parts[0]
    if all(part.kind in OPEN_KINDS for part in parts):
        return UNKNOWN if any(part.kind == "unknown" for part in parts) else EITHER
    joined = AutomationCondition(kind=kind, parts=tuple(parts))
    return joined if measure(joined) <= MAX_SIZE else UNKNOWN


def _lists_states(condition: AutomationCondition) -> bool:
    test = condition.test
    return bool(test.states) and not test.never and test.above is None and test.below is None


def _test_the_same_thing(first: AutomationCondition, second: AutomationCondition) -> bool:
    is_alike = first.kind == second.kind and first.entity == second.entity
    return is_alike and _lists_states(first) and _lists_states(second)


def _unite(first: AutomationCondition, second: AutomationCondition) -> AutomationCondition | None:
    """Return one plain condition that holds when either does, if there is one."""
    if first is second:
        return first
    if first.kind == second.kind == "time":
        return _unite_hours(first.hours, second.hours)
    if not _test_the_same_thing(first, second):
        return None
    states = tuple(dict.fromkeys(first.test.states + second.test.states))
    return AutomationCondition(kind=first.kind, entity=first.entity, test=StateTest(states=states))


def _unite_hours(first: Hours, second: Hours) -> AutomationCondition | None:
    if (first.start, first.end) == (second.start, second.end):
        return _make_time(first.start, first.end, {*first.days, *second.days})
    if first.days != second.days or len(first.days) < len(Hours().days):
        return None
    for evening, morning in ((first, second), (second, first)):
        if evening.end == Hours().end and morning.start == 0 and morning.end < evening.start:
            return _make_time(evening.start, morning.end, first.days)
    return None


def _narrow_hours(condition: AutomationCondition, others: list[AutomationCondition]) -> AutomationCondition:
    """Take another test of the time out of a list, and return the one test that both come to."""
    hours = condition.hours
    if condition.kind != "time" or hours.start > hours.end:
        return condition
    for position, other in enumerate(others):
        if other.kind == "time" and other.hours.start < other.hours.end:
            del others[position]
            start = max(hours.start, other.hours.start)
            end = min(hours.end, other.hours.end)
            days = set(hours.days) & set(other.hours.days)
            return _make_time(start, end, days) if start < end and days else NEVER
    return condition


def _make_time(start: int, end: int, days: Iterable[int]) -> AutomationCondition:
    return AutomationCondition(kind="time", hours=Hours(start=start, end=end, days=tuple(sorted(days))))


def _implies(first: AutomationCondition, second: AutomationCondition) -> bool:
    if first is second:
        return True
    if _test_the_same_thing(first, second):
        return set(first.test.states) <= set(second.test.states)
    if second.kind == "none" and first.kind != "none":
        return all(_exclude_each_other(first, part) for part in second.parts)
    return False


def _exclude_each_other(first: AutomationCondition, second: AutomationCondition) -> bool:
    if first.kind == "none" and second.kind != "none":
        return _exclude_each_other(second, first)
    if second.kind == "none":
        return _is_plain(first) and any(_implies(first, part) for part in second.parts)
    if second.kind == "any" and first.kind != "any":
        return _exclude_each_other(second, first)
    if first.kind == "any":
        exert(len(first.parts))
        return all(_exclude_each_other(part, second) for part in first.parts)
    if first.kind == second.kind == "trigger":
        if first.entity and second.entity and first.entity != second.entity:
            return True
        return _lists_states(first) and _lists_states(second) and set(first.test.states).isdisjoint(second.test.states)
    return _test_the_same_thing(first, second) and set(first.test.states).isdisjoint(second.test.states)


def _is_plain(condition: AutomationCondition) -> bool:
    """Say whether a condition has no parts, and goes the same way wherever it is used."""
    return condition.kind in ("state", "time", "trigger", "came_from", "wait_completed")
