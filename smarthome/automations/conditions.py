"""Read an automation's conditions into a tree."""

from typing import Any

from smarthome.automations import field_values
from smarthome.automations.field_values import MAX_ID_LENGTH, domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import EITHER, UNKNOWN, AutomationCondition, StateTest, parse_number
from smarthome.automations.targets import read_entities
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts
from smarthome.jinja.interpreter import interpret
from smarthome.work_budget import spend

JOINS = {"and": "all", "or": "any", "not": "none"}


def read_conditions(given: Any, reading: Reading, join: str = "all") -> AutomationCondition:
    parts = [_read_condition(part, reading) for part in field_values.drop_disabled(given)]
    return AutomationCondition.read({"kind": join, "parts": parts})


def list_enabled(given: Any, reading: Reading) -> list[Any]:
    """List the triggers, conditions or steps that are not surely disabled."""
    return [item for item in as_list(given) if item is not None and not is_disabled(item, reading)]


def is_disabled(item: Any, reading: Reading) -> bool:
    enabled = as_mapping(item).get("enabled")
    if not field_values.is_template(enabled):
        return field_values.is_false(enabled)
    options = interpret(enabled, reading.scope).options
    return all(not option.value or field_values.is_false(option.value) for option in options)


def _read_condition(given: Any, reading: Reading) -> AutomationCondition:
    spend(2)
    raw = as_mapping(given) | as_mapping(as_mapping(given).get("options"))
    kind = raw.get("condition")
    if isinstance(kind, list):
        return read_conditions(kind, reading)
    for word, join in JOINS.items():
        if kind == word or word in raw:
            return read_conditions(raw.get(word, raw.get("conditions")), reading, join)
    fields = ("value_template", "state", "above", "below", "after", "before", "entity_id", "enabled")
    if reading.note_templates(given, kind, *map(raw.get, fields)):
        return UNKNOWN
    if found := _read_simple_condition(str(kind), raw, reading):
        return found
    reading.obstacles = reading.obstacles or {"form"}
    return UNKNOWN


def _read_simple_condition(kind: str, raw: Raw, reading: Reading) -> AutomationCondition | None:
    """Read a condition that holds no others. Return None if it is not understood."""
    tests: dict[str, StateTest] = {}
    match kind:
        case "state" | "zone":
            states = [state.removeprefix("zone.") for state in as_texts(raw.get(kind))]
            if any(field_values.ENTITY.fullmatch(state) for state in states):
                return EITHER
            for entity in read_entities(raw, reading):
                tested = field_values.resolve_attribute(entity, raw)
                if states:
                    tests[tested] = StateTest(states=reading.read_states(tested, states))
            return _join_tests(tests, raw)
        case "numeric_state":
            if any(parse_number(raw[key]) is None for key in ("above", "below") if key in raw):
                return EITHER
            for entity in read_entities(raw, reading):
                tests[field_values.resolve_attribute(entity, raw)] = field_values.read_limits(entity, raw)
            return _join_tests(tests, raw)
        case "time":
            start = field_values.parse_minute(raw.get("after", "0:00"))
            end = field_values.parse_minute(raw.get("before", "0:00"))
            if start is None or end is None:
                return EITHER
            return AutomationCondition(kind="time", hours=field_values.read_hours(raw, start, end or 24 * 60))
        case "sun":
            is_dark = raw.get("after") == "sunset" or raw.get("before") == "sunrise"
            return _join_tests({"sun.sun": StateTest(states=("below_horizon" if is_dark else "above_horizon",))}, raw)
        case "trigger":
            trigger_ids = tuple(text[:MAX_ID_LENGTH] for text in as_texts(raw.get("id")))
            return AutomationCondition(kind="trigger", test=StateTest(states=trigger_ids))
    # What is left is purpose-specific, as in `lock.is_locked`, or is a device's condition.
    if "." in kind:
        domain, _dot, question = kind.partition(".")
    else:
        domain = str(raw.get("domain"))
        question = str(raw.get("type"))
    for entity in read_entities(raw, reading, domain if domain in load_vocabulary().states else "binary_sensor"):
        state = load_vocabulary().find_state(domain_of(entity), question.removeprefix("is_"))
        tests[entity] = StateTest(states=(state,)) if state else field_values.read_limits(entity, raw)
    # An unnamed entity may be the very one that is acted on, so nothing can be concluded from it.
    is_clear = all(test != StateTest() and field_values.UNNAMED not in entity for entity, test in tests.items())
    return _join_tests(tests, raw) if is_clear else None


def _join_tests(tests: dict[str, StateTest], raw: Raw) -> AutomationCondition | None:
    if StateTest() in tests.values():
        return EITHER
    parts = tuple(AutomationCondition(kind="state", entity=entity, test=test) for entity, test in tests.items())
    is_any = "any" in (raw.get("match"), raw.get("behavior"))
    return AutomationCondition(kind="any" if is_any else "all", parts=parts) if parts else None
