"""Find what a function, a filter, a test, a method or an operator gives."""

from dataclasses import replace
from datetime import timedelta

from smarthome.jinja import clock
from smarthome.jinja.calls import Call, Handler
from smarthome.jinja.cases import apply, blur_values, choose, find_condition, from_condition
from smarthome.jinja.comparisons import compare, find_truth
from smarthome.jinja.constants import FALSE_WORDS, TRUE_WORDS
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import cast_state, fit_words, is_one_of, split_states
from smarthome.jinja.home_functions import HOME_FUNCTIONS
from smarthome.jinja.logic import negate
from smarthome.jinja.members import read_member
from smarthome.jinja.plain_functions import FUNCTIONS, call_by_name, call_plainly
from smarthome.jinja.selections import map_items, select
from smarthome.jinja.sequences import SEQUENCE_FUNCTIONS, as_items, fall_back
from smarthome.jinja.texts import concatenate
from smarthome.jinja.type_tests import TYPE_TESTS, is_none, test_type
from smarthome.jinja.unknowns import blur, judge, print_atom
from smarthome.jinja.values import (
    GAP,
    UNDEFINED,
    Atom,
    Count,
    Doubt,
    Fields,
    Items,
    Moment,
    State,
    Undefined,
    Unknown,
    Value,
    add_sources,
    gather_sources,
    get_only_atom,
    known,
    make_list,
    make_mapping,
)

COMPARISONS = {
    "==": "eq", "eq": "eq", "equalto": "eq", "!=": "ne", "ne": "ne", ">": "gt", "gt": "gt", "greaterthan": "gt",
    ">=": "gteq", "ge": "gteq", "<": "lt", "lt": "lt", "lessthan": "lt", "<=": "lteq", "le": "lteq", "in": "in",
    "sameas": "eq",
}  # fmt: skip


def call_function(call: Call) -> Value:
    """Call a global function or a filter."""
    exert()
    if handler := HANDLERS.get(call.name):
        return handler(call)
    if call.name not in FUNCTIONS:
        return blur_values(*call.all_values)
    count = len(call.arguments)

    def run(*atoms: Atom) -> Atom:
        return call_by_name(call.name, atoms[:count], dict(zip(call.named, atoms[count:], strict=True)))

    return apply(run, *map(split_states, call.all_values))


def is_function(name: str) -> bool:
    return name in HANDLERS or name in FUNCTIONS or name in ("strptime", "relative_time", "time_since", "time_until")


def call_test(call: Call) -> Value:
    """Apply a test, as in `value is defined`."""
    if call.name in TYPE_TESTS:
        return from_condition(test_type(call.name, call.subject), call.subject.sources)
    if call.name in COMPARISONS:
        holds = compare(COMPARISONS[call.name], call.subject, call.find(1) or UNDEFINED)
        return from_condition(holds, gather_sources(call.arguments))
    return call_function(call)


def call_method(call: Call) -> Value:
    subject = get_only_atom(call.subject)
    if isinstance(subject, Moment) and call.name == "replace":
        named = {name: get_only_atom(value) for name, value in call.named.items()}
        return add_sources(known(clock.replace_time(named)), *call.all_values)
    if isinstance(subject, Moment) and call.name != "strftime":
        return read_member(call.subject, known(call.name), call.configuration)
    if call.name == "get" and len(call.arguments) > 1:
        found = read_member(call.subject, call.arguments[1], call.configuration)
        return fall_back(found, call.find(2) or known(None))
    if call.name == "join" and len(call.arguments) == 2:
        return call_function(call.redirect("join", call.arguments[1], call.subject))
    if call.name == "format":
        return _fill_in(call, "{}") or call_function(replace(call, name=".format"))
    if call.name in ("count", "update", "append"):
        return blur_values(*call.all_values)
    return call_function(call)


def operate(symbol: str, left: Value, right: Value) -> Value:
    """Apply an arithmetic operator, which also joins texts and lists, and moves moments."""
    return apply(lambda first, second: _operate(symbol, first, second), left, right)


def _operate(symbol: str, left: Atom, right: Atom) -> Atom:
    sides = (left, right)
    if symbol == "+" and any(isinstance(side, Items) for side in sides):
        first = as_items(left)
        second = as_items(right)
        exert((len(first.entries) + len(second.entries)) // 4)
        return make_list(first.entries + second.entries, first.is_shuffled or second.is_shuffled)
    if symbol == "+" and any(print_atom(side) != GAP and isinstance(side, str | Unknown) for side in sides):
        return concatenate([known(left), known(right)])
    if symbol in "+-" and isinstance(left, Moment) and isinstance(right, int | float | timedelta):
        return clock.shift(left, right, 1 if symbol == "+" else -1)
    if symbol == "-" and any(_is_now(side) for side in sides) and any(_is_recorded(side) for side in sides):
        return Unknown(Doubt.ELAPSED)
    return call_plainly(FUNCTIONS[symbol], sides, {})


def _is_now(atom: Atom) -> bool:
    return isinstance(atom, Moment) and atom.is_now


def _is_recorded(atom: Atom) -> bool:
    """Say whether a value could be a date and time that something in the home has noted."""
    return isinstance(atom, State | Unknown) and judge(atom) != Doubt.SAFEGUARD


def _fill_in(call: Call, field: str) -> Value | None:
    """Fill in a pattern whose fields are all plain, so that the text around unknown values is kept."""
    pattern = get_only_atom(call.subject)
    if not isinstance(pattern, str) or not pattern.count(field[0]) == pattern.count(field) == len(call.arguments) - 1:
        return None
    literals = pattern.split(field)
    pieces = [known(literals[0])]
    for value, literal in zip(call.arguments[1:], literals[1:], strict=True):
        pieces.extend([value, known(literal)])
    return concatenate(pieces)


def _format(call: Call) -> Value:
    return _fill_in(call, "%s") or apply(lambda *atoms: call_by_name("format", atoms, {}), *call.arguments)


def _default(call: Call) -> Value:
    fallback = call.find(1, "default_value") or known("")
    replaces_false = call.find(2, "boolean")
    if replaces_false and get_only_atom(replaces_false):
        return pick_true(call.subject, fallback)
    return fall_back(call.subject, fallback)


def pick_true(value: Value, fallback: Value) -> Value:
    """Return what `value or fallback` gives."""
    return apply(lambda atom: choose(find_truth(known(atom)), known(atom), fallback), value)


def _choose_inline(call: Call) -> Value:
    chosen = choose(
        find_truth(call.subject), call.find(1, "if_true") or known(True), call.find(2, "if_false") or known(False)
    )
    if if_none := call.find(3, "if_none"):
        chosen = choose(find_condition(call.subject, is_none), if_none, chosen)
    return add_sources(chosen, call.subject)


def _convert(call: Call) -> Value:
    """Apply a filter that leaves a state a state: `int`, `float`, `bool`, `lower`, `string` or `trim`."""
    default = call.find(1, "default")

    def convert(atom: Atom, *others: Atom) -> Atom:
        if isinstance(atom, Count | Moment) and call.name in ("int", "float"):
            return atom
        if isinstance(atom, Undefined) and call.name in ("lower", "string", "trim"):
            return ""
        if not isinstance(atom, State):
            return call_by_name(call.name, [None if isinstance(atom, Undefined) else atom, *others], {})
        if call.name in ("int", "float"):
            return cast_state(atom, call.name, others[0] if others else None)
        if atom.cast:
            return blur(atom)
        if call.name == "bool":
            is_true = is_one_of(atom, fit_words(TRUE_WORDS, atom))
            return negate(is_one_of(atom, fit_words(FALSE_WORDS, atom))) if others and others[0] is True else is_true
        return replace(atom, is_lowered=True) if call.name == "lower" else atom

    return apply(convert, call.subject, *([default] if default else []))


def _make_mapping(call: Call) -> Value:
    def combine(*atoms: Atom) -> Value:
        by_key: dict[Atom, Value] = {}
        is_open = False
        for atom in atoms:
            by_key.update(atom.by_key if isinstance(atom, Fields) else {})
            is_open = is_open or not isinstance(atom, Fields) or atom.is_open
        return make_mapping({**by_key, **call.named}, is_open)

    return apply(combine, *call.arguments)


def _contains(call: Call) -> Value:
    return call_test(call.redirect("in", call.find(1) or UNDEFINED, call.subject))


HANDLERS: dict[str, Handler] = {
    **HOME_FUNCTIONS,
    **SEQUENCE_FUNCTIONS,
    **dict.fromkeys(("select", "reject", "selectattr", "rejectattr"), lambda call: select(call, call_test)),
    **dict.fromkeys(("int", "float", "bool", "lower", "string", "trim"), _convert),
    **dict.fromkeys(("default", "d"), _default),
    **dict.fromkeys(("dict", "combine"), _make_mapping),
    **dict.fromkeys(("safe", "to_json", "tojson"), lambda call: call.subject),
    "map": lambda call: map_items(call, call_function),
    "attr": lambda call: read_member(call.subject, call.find(1) or UNDEFINED, call.configuration),
    "iif": _choose_inline,
    "contains": _contains,
    "format": _format,
}
