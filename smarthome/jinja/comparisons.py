"""When a value is true, and when two values are equal, in order, or one in the other."""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from smarthome.automations.field_values import ENTITY, HOLDS_SECRETS
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, AutomationCondition, parse_number
from smarthome.jinja import clock
from smarthome.jinja.cases import apply, as_value, find_condition
from smarthome.jinja.constants import NotConstant, to_plain
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import OUTAGES, SOMEBODY_AT_HOME, SOMEBODY_IS_HOME, is_beyond, is_one_of, split_state
from smarthome.jinja.identities import BLANKS, proves_identity
from smarthome.jinja.logic import IDENTITY, all_of, any_of, both, is_always, negate
from smarthome.jinja.unknowns import guess
from smarthome.jinja.values import (
    GAP,
    Atom,
    Clock,
    Count,
    Fields,
    FiredTrigger,
    Items,
    Moment,
    State,
    StateObject,
    Undefined,
    Unknown,
    Value,
    get_only_atom,
    is_constant,
    known,
)

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "gt": operator.gt,
    "gteq": operator.ge,
    "lt": operator.lt,
    "lteq": operator.le,
    "in": lambda item, container: item in container,
}
OPPOSITES = {"ne": "eq", "notin": "in"}
MIRRORED = {"eq": "eq", "gt": "lt", "gteq": "lteq", "lt": "gt", "lteq": "gteq"}


def find_truth(value: Value) -> AutomationCondition:
    """Return when Jinja takes a value as true."""
    return find_condition(value, _is_true)


def compare(name: str, left: Value, right: Value) -> AutomationCondition:
    """Return when a comparison holds. It has Jinja's name for it, such as `gteq` or `notin`."""
    if name in OPPOSITES:
        return negate(compare(OPPOSITES[name], left, right))
    if len(right.cases) == 1:
        return find_condition(left, lambda atom: _compare_atoms(name, atom, right.cases[0].atom))
    return find_truth(apply(lambda first, second: _compare_atoms(name, first, second), left, right))


def has_at_least(items: Items, count: int) -> AutomationCondition:
    """Return when a list has so many items or more."""
    doubtful = [entry.when for entry in items.entries if not is_always(entry.when)]
    missing = count - (len(items.entries) - len(doubtful))
    if missing <= 0:
        return ALWAYS
    if any(entry.is_repeated for entry in items.entries):
        some = any_of(entry.when for entry in items.entries)
        return some if count == 1 else both(some, guess(items))
    if missing >= len(doubtful):
        return all_of(doubtful) if missing == len(doubtful) else NEVER
    return any_of(doubtful) if missing == 1 else any_of([all_of(doubtful), both(any_of(doubtful), guess(items))])


def _is_true(atom: Atom) -> AutomationCondition | bool:
    match atom:
        case Undefined():
            return False
        case Items():
            return has_at_least(atom, 1)
        case Count():
            return has_at_least(atom.of, 1)
        case Fields() if atom.by_key or not atom.is_open:
            return bool(atom.by_key)
        case State() if atom.cast:
            return negate(compare("eq", known(atom), known(0)))
        case State():
            return EITHER if _is_attribute(atom) else True
        case StateObject() | FiredTrigger() | Moment():
            return True
        case Clock():
            return find_truth(as_value(clock.apply_by_minute(bool, [atom])))
        case Unknown() if not atom.entities and atom.text.replace(GAP, "").strip():
            return True
    return bool(atom) if is_constant(atom) else guess(atom)


def _compare_atoms(name: str, left: Atom, right: Atom) -> AutomationCondition:
    if name == "in" and isinstance(right, Items | Fields) and not isinstance(left, Clock):
        return _is_among(left, right)
    if name == "eq" and (proves_identity(left, right) or proves_identity(right, left)):
        return IDENTITY
    if name == "in" and isinstance(right, Unknown | State) and proves_identity(left, right):
        return IDENTITY
    if isinstance(left, Undefined) or isinstance(right, Undefined):
        return ALWAYS if name == "eq" and left == right else NEVER
    if isinstance(left, Moment) and isinstance(right, Moment):
        return _compare_atoms(name, clock.count_seconds(left), clock.count_seconds(right))
    try:
        return _compare_plainly(name, left, right)
    except NotConstant:
        pass
    if name != "in" and is_constant(left):
        return _compare_with_constant(MIRRORED[name], right, left)
    if name != "in" and is_constant(right):
        return _compare_with_constant(name, left, right)
    if name == "eq" and isinstance(left, Items) and isinstance(right, Items) and not right.entries:
        return negate(has_at_least(left, 1))
    if (name == "in" or left != right) and (split := _split_either(left, right)):
        return compare(name, *split)
    if name == "in" and isinstance(left, str) and isinstance(right, Unknown) and left in right.text:
        return ALWAYS
    return guess(left, right)


def _split_either(left: Atom, right: Atom) -> tuple[Value, Value] | None:
    """Split the states on both sides into cases, if that leaves only constants."""
    sides = (as_value(split_state(left)), as_value(split_state(right)))
    is_all_known = all(is_constant(case.atom) for side in sides for case in side.cases)
    return sides if is_all_known else None


def _compare_plainly(name: str, left: Atom, right: Atom) -> AutomationCondition:
    operands = [side if isinstance(side, Clock) else to_plain(side) for side in (left, right)]
    try:
        if isinstance(left, Clock) or isinstance(right, Clock):
            return find_truth(as_value(clock.apply_by_minute(OPERATORS[name], operands)))
        if OPERATORS[name](*operands):
            return ALWAYS
    except TypeError:
        return guess(left, right)
    # YAML's scalars are read without their quotes, so 5 may really be "5".
    may_be_equal = name == "eq" and type(left) is not type(right) and str(left).lower() == str(right).lower()
    return EITHER if may_be_equal else NEVER


def _compare_with_constant(name: str, atom: Atom, constant: Atom) -> AutomationCondition:
    is_number = isinstance(constant, int | float) and not isinstance(constant, bool)
    if isinstance(atom, Count) and is_number and parse_number(constant) is not None and constant == int(constant):
        enough = has_at_least(atom.of, int(constant))
        more = has_at_least(atom.of, int(constant) + 1)
        outcomes = {"gt": more, "gteq": enough, "lt": negate(enough), "lteq": negate(more)}
        return outcomes.get(name) or both(enough, negate(more))
    if isinstance(atom, State) and is_number:
        return _compare_state_with_number(name, atom, constant)
    if name != "eq":
        return guess(atom)
    if isinstance(atom, State) and not atom.cast:
        if constant is None:
            return EITHER if _is_attribute(atom) else NEVER
        if isinstance(constant, bool):
            return is_one_of(atom, ["on" if constant else "off"]) if _is_attribute(atom) else guess(atom)
        return _has_state(atom, constant)
    if isinstance(atom, Unknown):
        return _may_print(atom, str(constant))
    return NEVER if isinstance(atom, StateObject | Items | Fields | FiredTrigger) else guess(atom)


def _has_state(state: State, text: str) -> AutomationCondition:
    if state.test and any(known_state.startswith("hidden value") for known_state in state.test.states):
        state = replace(state, test=None)
    if state.entity.startswith("zone.") and text in map(str, range(10)):
        return _compare_state_with_number("eq", state, int(text))
    if not state.is_lowered:
        return is_one_of(state, [text])
    if text != text.lower():
        return NEVER
    spellings = [choice for choice in state.choices if choice.lower() == text]
    is_own_word = not state.choices and text not in ("on", "off", "home", "not_home", *OUTAGES)
    return is_one_of(state, spellings or ([text, text.capitalize()] if is_own_word else [text]))


def _compare_state_with_number(name: str, state: State, number: float) -> AutomationCondition:
    if HOLDS_SECRETS.search(state.entity) or parse_number(number) is None:
        return guess(state)
    if name != "eq":
        return is_beyond(state, number, is_above=name.startswith("gt"), includes_limit=name.endswith("eq"))
    if abs(number) >= 1000:
        return guess(state)  # It may be a code, which must not be stored.
    return both(is_beyond(state, number, True, True), is_beyond(state, number, False, True))


def _may_print(unknown: Unknown, text: str) -> AutomationCondition:
    pieces = unknown.text.split(GAP)
    if not text.startswith(pieces[0]) or not text.endswith(pieces[-1]):
        return NEVER
    return EITHER if unknown.path and text in BLANKS else guess(unknown)


def _is_among(atom: Atom, container: Items | Fields) -> AutomationCondition:
    value = known(atom)
    if isinstance(container, Fields):
        exert(len(container.by_key))
        matches = [compare("eq", value, known(key)) for key in container.by_key]
        return any_of([*matches, guess(atom, container) if container.is_open else NEVER])
    exert(len(container.entries))
    is_person = isinstance(atom, str) and atom.startswith("person.") and ENTITY.fullmatch(atom)
    if is_person and [get_only_atom(entry.value) for entry in container.entries] == [SOMEBODY_AT_HOME]:
        is_home = is_one_of(State(atom), ["home"])
        # A filter or a wait may have left it open whether the list still has them.
        return is_home if container.entries[0].when == SOMEBODY_IS_HOME else guess(SOMEBODY_AT_HOME)
    return any_of(both(entry.when, compare("eq", value, entry.value)) for entry in container.entries)


def _is_attribute(state: State) -> bool:
    return state.entity.startswith("attribute.")
