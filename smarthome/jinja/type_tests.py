"""Jinja's tests of what a value is, such as `is defined`, `is none` and `is string`."""

from smarthome.automations.structure import EITHER, AutomationCondition
from smarthome.jinja.cases import find_condition
from smarthome.jinja.logic import negate
from smarthome.jinja.values import GAP, Atom, Fields, Items, State, Undefined, Unknown, Value

TYPES: dict[str, tuple[type, ...]] = {
    "boolean": (bool,),
    "float": (float,),
    "integer": (int,),
    "iterable": (str, Items, Fields, Undefined),
    "list": (Items,),
    "mapping": (Fields,),
    "number": (int, float),
    "sequence": (str, Items, Fields, Undefined),
    "string": (str,),
    "undefined": (Undefined,),
}
TYPE_TESTS = (*TYPES, "defined", "none", "true", "false")


def test_type(name: str, value: Value) -> AutomationCondition:
    if name == "defined":
        return negate(test_type("undefined", value))
    if name == "none":
        return find_condition(value, is_none)
    return find_condition(value, lambda atom: _has_type(name, atom))


def is_none(atom: Atom) -> AutomationCondition | bool:
    return EITHER if _can_be_anything(atom) else atom is None


def _has_type(name: str, atom: Atom) -> AutomationCondition | bool:
    if _can_be_anything(atom):
        return EITHER
    if isinstance(atom, Unknown):
        atom = atom.text
    if isinstance(atom, State):
        # A variable that holds a state is a number if the state looks like one.
        if not atom.cast and not atom.choices and name in ("float", "integer", "number", "string"):
            return EITHER
        atom = {"int": 0, "float": 0.0}.get(atom.cast, "")
    if name in ("true", "false"):
        return atom is (name == "true")
    return isinstance(atom, TYPES[name]) and not (name == "integer" and isinstance(atom, bool))


def _can_be_anything(atom: Atom) -> bool:
    if isinstance(atom, State):
        return atom.entity.startswith("attribute.") and not atom.cast
    return isinstance(atom, Unknown) and atom.text == GAP
