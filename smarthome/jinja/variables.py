"""What a template sees of the variables in its scope."""

from collections.abc import Collection
from typing import Any

from smarthome.automations.structure import AutomationCondition
from smarthome.configuration.written_values import Hidden
from smarthome.jinja.cases import apply, collect
from smarthome.jinja.constants import parse_scalar
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import split_states
from smarthome.jinja.identities import SECRET
from smarthome.jinja.logic import all_of, any_of, negate
from smarthome.jinja.meanings import Meaning, Scope, SomeOf
from smarthome.jinja.statements import find_global
from smarthome.jinja.trigger_data import read_trigger, read_wait
from smarthome.jinja.unknowns import blur, guess, judge_entities, make_text
from smarthome.jinja.values import (
    ANYTHING,
    GAP,
    Atom,
    Attributes,
    Case,
    Clock,
    Count,
    Doubt,
    Entry,
    Fields,
    Items,
    Moment,
    State,
    StateObject,
    Unknown,
    Value,
    get_only_atom,
    known,
    make_list,
    make_mapping,
)


def find_variable(name: str, scope: Scope) -> Value:
    meaning = scope.variables.get(name)
    value = _read_meaning(meaning) if meaning else None
    if name == "context" and (value is None or isinstance(get_only_atom(value), Unknown)):
        return known(Unknown(Doubt.HARMLESS, path="context"))
    if name == "wait" and (value is None or _has_field(value, "completed")):
        return read_wait()
    if value and name == "this" and _has_field(value, "attributes"):
        return apply(_as_state_object, value)
    if value:
        return value
    if name == "trigger":
        return read_trigger(scope.triggers)
    return ANYTHING if name == "this" else find_global(name)


def read_plain(plain: Any, doubt: Doubt = Doubt.HARMLESS) -> Value:
    """Return the value of data from YAML or from an option, in which nothing is a template."""
    exert()
    if isinstance(plain, Hidden):
        return known(Unknown(path=SECRET))
    if isinstance(plain, str):
        return known(make_text(plain, doubt) if GAP in plain else parse_scalar(plain))
    if isinstance(plain, SomeOf):
        pairs = zip(plain, plain.conditions, strict=True)
        return make_list(Entry(read_plain(item, doubt), when, GAP in str(item)) for item, when in pairs)
    if isinstance(plain, list | tuple):
        return make_list(Entry(read_plain(item, doubt)) for item in plain)
    if isinstance(plain, dict):
        return make_mapping({key: read_plain(item, doubt) for key, item in plain.items() if key != GAP}, GAP in plain)
    return known(plain)


def _has_field(value: Value, name: str) -> bool:
    atom = get_only_atom(value)
    return isinstance(atom, Fields) and name in atom.by_key


def _as_state_object(fields: Fields) -> Atom:
    entity = get_only_atom(fields.by_key.get("entity_id", ANYTHING))
    return StateObject(entity if isinstance(entity, str) else f"automation.{GAP}")


def _read_meaning(meaning: Meaning) -> Value:
    if meaning.detail and meaning.detail.options is meaning.options:
        value = Value(meaning.detail.value.cases, meaning.sources)
    else:
        is_opaque = meaning.options[0].value == GAP and not meaning.sources
        doubt = Doubt.SAFEGUARD if is_opaque else judge_entities(meaning.sources)
        cases = []
        for option in meaning.options:
            cases.append(Case(read_plain(option.value, doubt).cases[0].atom, option.when))
        value = collect(cases, meaning.sources)
    return _forget(value, meaning.outdated) if meaning.outdated else value


def _forget(value: Value, outdated: Collection[str]) -> Value:
    """Return a value without whatever it says of the present states of some entities."""
    cases = []
    for atom, when in split_states(value).cases:
        exert()
        cases.append(Case(_forget_in_atom(atom, outdated), _forget_in_condition(when, outdated)))
    return Value(tuple(cases), value.sources)


def _forget_in_atom(atom: Atom, outdated: Collection[str]) -> Atom:
    match atom:
        case State() if not atom.is_old and _is_outdated(atom.entity, outdated):
            return blur(atom)
        case StateObject() if not atom.trigger and _is_outdated(atom.entity, outdated):
            return StateObject(atom.entity, is_outdated=True)
        case Attributes() | Moment(is_now=True) | Clock() if GAP in outdated:
            return Unknown(Doubt.ELAPSED) if isinstance(atom, Moment) else blur(atom)
        case Count():
            return Count(_forget_in_atom(atom.of, outdated))
        case Unknown() if atom.entities:
            return Unknown(atom.doubt, entities=_forget_in_atom(atom.entities, outdated))
        case Items():
            entries = []
            for value, when, is_repeated in atom.entries:
                entries.append(Entry(_forget(value, outdated), _forget_in_condition(when, outdated), is_repeated))
            return Items(tuple(entries), atom.is_shuffled)
        case Fields():
            return Fields({key: _forget(value, outdated) for key, value in atom.by_key.items()}, atom.is_open)
    return atom


def _forget_in_condition(condition: AutomationCondition, outdated: Collection[str]) -> AutomationCondition:
    if condition.kind == "state" and _is_outdated(condition.entity, outdated):
        return guess(State(condition.entity))
    if condition.kind == "time" and GAP in outdated:
        return guess(Moment(is_now=True))
    if not condition.parts:
        return condition
    parts = [_forget_in_condition(part, outdated) for part in condition.parts]
    if condition.kind == "none":
        return negate(any_of(parts))
    return all_of(parts) if condition.kind == "all" else any_of(parts)


def _is_outdated(entity: str, outdated: Collection[str]) -> bool:
    return GAP in outdated or entity in outdated
