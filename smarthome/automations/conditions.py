"""Read an automation's conditions into a tree."""

from collections.abc import Sequence
from typing import Any, Literal

from smarthome.automations import daylight
from smarthome.automations.clock_times import read_time_condition
from smarthome.automations.durations import read_minutes
from smarthome.automations.field_values import MAX_ID_LENGTH, domain_of, is_false, is_template
from smarthome.automations.helper_definitions import add_definitions
from smarthome.automations.purposes import gather_fields, read_device_watches, read_purpose_watches
from smarthome.automations.reading import Reading
from smarthome.automations.state_tests import (
    PEOPLE,
    Watch,
    guess_condition,
    is_unnamed,
    list_watched,
    read_numeric_watches,
    watch_states,
    watch_zones,
)
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, UNKNOWN, AutomationCondition, StateTest
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts
from smarthome.jinja.entity_states import is_beyond
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import IDENTITY, all_of, is_always, is_never
from smarthome.jinja.values import State
from smarthome.tables.generated import load_purposes
from smarthome.work_budget import spend, spend_per_item

Join = Literal["all", "any", "none"]

JOINS: dict[str, Join] = {"and": "all", "or": "any", "not": "none"}


def read_conditions(given: Any, reading: Reading) -> AutomationCondition:
    """Read conditions that must all hold."""
    return add_definitions(_read_list(given, reading, "all"), reading)


def read_wait_template(template: object, reading: Reading) -> AutomationCondition:
    """Read the template that a step waits for. Unlike a condition's, it also takes "on" and 1 as true."""
    return add_definitions(reading.read_condition(interpret(template, reading.scope).on_condition), reading)


def is_disabled(item: Any, reading: Reading) -> bool:
    enabled = as_mapping(item).get("enabled")
    if not is_template(enabled):
        return is_false(enabled)
    return is_never(interpret(enabled, reading.scope).on_condition)


def build_condition(watch: Watch) -> AutomationCondition:
    """Build the condition that an entity passes a test."""
    if watch.is_code:
        return IDENTITY
    doubt = guess_condition(watch.entity)
    # An unnamed device may be the very one that is acted on, so nothing can be concluded from it.
    if watch.test == StateTest() or (is_unnamed(watch.entity) and domain_of(watch.entity) not in PEOPLE):
        return doubt
    if (watch.entity, watch.attribute) == (daylight.SUN, "elevation"):
        condition = _build_elevation_condition(watch)
    else:
        condition = AutomationCondition(kind="state", entity=watch.tested, test=watch.test)
    return condition if watch.is_exact else _join("all", [condition, doubt])


def _read_list(given: Any, reading: Reading, join: Join) -> AutomationCondition:
    parts = []
    for item in as_list(given):
        if item is None or is_disabled(item, reading):
            continue
        condition = _read_condition(item, reading)
        enabled = as_mapping(item).get("enabled")
        if is_template(enabled) and not is_always(interpret(enabled, reading.scope).on_condition):
            # It may be left out, and then the others decide.
            condition = _join("any" if join == "all" else "all", [condition, UNKNOWN])
        parts.append(condition)
    return AutomationCondition(kind=join, parts=tuple(parts))


def _read_condition(given: Any, reading: Reading) -> AutomationCondition:
    spend(2)
    if isinstance(given, list):
        return _read_list(given, reading, "all")
    if isinstance(given, str):
        return _read_template(given, reading)
    raw = gather_fields(given, "condition")
    kind = raw.get("condition")
    if isinstance(kind, list | dict):
        return _read_list(kind, reading, "all")
    if is_template(kind):
        return _read_template(kind, reading)
    for word, join in JOINS.items():
        if kind == word or word in raw:
            return _read_list(raw.get(word, raw.get("conditions")), reading, join)
    if kind is None and "conditions" in raw:
        return _read_list(raw["conditions"], reading, "all")
    return _read_simple_condition(str(kind), raw, reading)


def _read_simple_condition(kind: str, raw: Raw, reading: Reading) -> AutomationCondition:
    """Read a condition that holds no others."""
    match kind:
        case "template":
            return _read_template(raw.get("value_template"), reading)
        case "time":
            return read_time_condition(raw)
        case "sun":
            return daylight.read_sun_condition(raw)
        case "trigger":
            ids = tuple(text[:MAX_ID_LENGTH] for text in as_texts(raw.get("id")))
            return AutomationCondition(kind="trigger", test=StateTest(states=ids)) if reading.scope.triggers else NEVER
        case "state":
            attribute = str(raw.get("attribute") or "")
            entities = spend_per_item(list_watched(raw, reading))
            watches = [watch_states(entity, raw.get("state"), reading, attribute) for entity in entities]
        case "numeric_state":
            watches = read_numeric_watches(raw, reading)
        case "zone":
            people = spend_per_item(list_watched(raw, reading))
            watches = [watch_zones(person, raw.get("zone"), reading) for person in people]
        case "device":
            watches = read_device_watches("conditions", raw, reading)
        case _:
            return _read_purpose_condition(kind, raw, reading)
    return _join_watches(watches, raw, reading, "any" if raw.get("match") == "any" else "all")


def _read_purpose_condition(name: str, raw: Raw, reading: Reading) -> AutomationCondition:
    purpose = load_purposes("conditions").get(name)
    if purpose is None:
        return UNKNOWN
    if not purpose.domains:
        return daylight.read_sun_question(name.removeprefix("sun.")) if name.startswith("sun.") else EITHER
    watches = read_purpose_watches(name, purpose, raw, reading)
    return _join_watches(watches, raw, reading, "all" if raw.get("behavior", purpose.behavior) == "all" else "any")


def _read_template(template: object, reading: Reading) -> AutomationCondition:
    if is_template(template):
        return reading.read_condition(interpret(template, reading.scope).condition)
    plain = {"true": ALWAYS, "false": NEVER}
    return plain.get(str(template).strip().lower(), UNKNOWN)


def _join_watches(watches: Sequence[Watch], raw: Raw, reading: Reading, join: Join) -> AutomationCondition:
    if not watches:
        return UNKNOWN
    minutes = read_minutes(raw.get("for"), reading)
    parts = []
    for watch in spend_per_item(watches):
        condition = build_condition(watch)
        if minutes and not _has_lasted(watch, minutes, reading):
            condition = _join("all", [condition, EITHER])
        parts.append(condition)
    return _join(join, parts)


def _has_lasted(watch: Watch, minutes: int, reading: Reading) -> bool:
    """Say whether the triggers themselves wait so long for the entity's state."""
    triggers = reading.scope.triggers
    spend(len(triggers) // 10)
    return bool(triggers) and all(trigger.entity == watch.entity and trigger.minutes >= minutes for trigger in triggers)


def _build_elevation_condition(watch: Watch) -> AutomationCondition:
    elevation = State(watch.tested)
    parts = []
    if watch.test.above is not None:
        parts.append(is_beyond(elevation, watch.test.above, is_above=True, includes_limit=False))
    if watch.test.below is not None:
        parts.append(is_beyond(elevation, watch.test.below, is_above=False, includes_limit=False))
    return all_of(parts or [EITHER])


def _join(join: Join, parts: Sequence[AutomationCondition]) -> AutomationCondition:
    return parts[0] if len(parts) == 1 else AutomationCondition(kind=join, parts=tuple(parts))
