"""Turn the value of a template into its meaning: its options, and when it counts as true."""

from math import prod
from typing import Any

from smarthome.automations.structure import ALWAYS, AutomationCondition
from smarthome.jinja.cases import apply, find_condition, merge_cases
from smarthome.jinja.comparisons import find_truth
from smarthome.jinja.constants import TRUE_WORDS, from_plain, parse_boolean, parse_result
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import fit_words, is_one_of, split_states
from smarthome.jinja.logic import any_of, both, is_always, is_never
from smarthome.jinja.meanings import Option, SomeOf
from smarthome.jinja.unknowns import guess, judge, make_text, print_atom
from smarthome.jinja.values import GAP, Atom, Count, Fields, Items, State, Undefined, Unknown, Value, is_constant, known

MAX_COMBINED_OPTIONS = 16  # Of a list or a mapping with several templates.


def finish(printed: Value) -> Value:
    """Return what Home Assistant makes of a template's output, which it strips and reads as a typed value."""
    return apply(_finish_atom, printed)


def list_options(value: Value) -> tuple[Option, ...]:
    options = []
    for atom, when in split_states(value).cases:
        for option in _list_atom_options(atom):
            exert(1 + len(print_atom(atom)) // 200)
            if not is_never(option_when := both(when, option.when)):
                options.append(Option(option.value, option_when))
    return tuple(_drop_outages(options) or options or [Option(GAP)])


def combine_options(
    parts: list[tuple[Option, ...]], values: list[Value]
) -> list[tuple[list[Any], AutomationCondition]]:
    """List the combinations of the parts of a list or a mapping. If they are too many, the widest get gaps."""
    parts = list(parts)
    while prod(map(len, parts)) > MAX_COMBINED_OPTIONS and sum(len(options) > 1 for options in parts) > 1:
        exert(len(parts))
        widest = max(range(len(parts)), key=lambda position: len(parts[position]))
        parts[widest] = (Option(_merge(values[widest])),)
    combinations: list[tuple[list[Any], AutomationCondition]] = [([], ALWAYS)]
    for options in parts:
        if len(options) == 1:
            for plain, _when in combinations:
                plain.append(options[0].value)
            continue
        exert(len(combinations) * len(options))
        longer: list[tuple[list[Any], AutomationCondition]] = []
        for plain, when in combinations:
            longer.extend(([*plain, option.value], both(when, option.when)) for option in options)
        combinations = [(plain, when) for plain, when in longer if not is_never(when)]
    return combinations


def list_some(parts: list[tuple[Option, ...]], conditions: list[AutomationCondition]) -> SomeOf:
    """Return one list of all that the parts of a list can be, each with when it is there."""
    items = {}
    item_conditions: dict[str, list[AutomationCondition]] = {}
    for options, when in zip(parts, conditions, strict=True):
        for option in options:
            key = repr(option.value)
            exert(1 + len(key) // 200)
            items[key] = option.value
            item_conditions.setdefault(key, []).append(both(when, option.when))
    return SomeOf(items.values(), map(any_of, item_conditions.values()))


def find_when_true(value: Value) -> AutomationCondition:
    """Return when a template condition passes, for which it must print "true" in whatever case."""

    def test(atom: Atom) -> AutomationCondition | bool:
        if isinstance(atom, State) and not atom.cast:
            is_attribute = atom.entity.startswith("attribute.")
            return is_one_of(atom, ["on"] if is_attribute else fit_words(["true"], atom))
        if isinstance(atom, Unknown):
            return _may_be_word(atom) and guess(atom)
        return isinstance(atom, str | bool) and str(atom).lower() == "true"

    return find_condition(value, test)


def find_when_on(value: Value) -> AutomationCondition:
    """Return when a trigger or a binary sensor takes a value as true."""

    def test(atom: Atom) -> AutomationCondition | bool:
        if isinstance(atom, Count) or (isinstance(atom, State) and atom.cast):
            return find_truth(known(atom))
        if isinstance(atom, State):
            return is_one_of(atom, fit_words(TRUE_WORDS, atom)) if atom.choices else guess(atom)
        if is_constant(atom):
            return bool(parse_boolean(atom))
        return not isinstance(atom, Items | Fields) and _may_be_word(atom) and guess(atom)

    return find_condition(value, test)


def _may_be_word(atom: Atom) -> bool:
    return len(print_atom(atom).replace(GAP, "")) < len("enable")


def _finish_atom(atom: Atom) -> Atom:
    if isinstance(atom, Undefined):
        return ""
    if isinstance(atom, Unknown) and (atom.text == GAP or atom.path):
        return atom
    if not isinstance(atom, str | Unknown):
        return atom
    parsed = parse_result(print_atom(atom).strip())
    return make_text(parsed, judge(atom)) if isinstance(parsed, str) else from_plain(parsed, judge(atom))


def _list_atom_options(atom: Atom) -> list[Option]:
    if isinstance(atom, Unknown) and atom.entities:
        atom = atom.entities
    if isinstance(atom, Items):
        values = [entry.value for entry in atom.entries]
        parts = [list_options(value) for value in values]
        is_exact = all(is_always(entry.when) and not entry.is_repeated for entry in atom.entries)
        if not is_exact or prod(map(len, parts)) > MAX_COMBINED_OPTIONS:
            return [Option(list_some(parts, [entry.when for entry in atom.entries]))]
        return [Option(plain, when) for plain, when in combine_options(parts, values)]
    if isinstance(atom, Fields):
        values = list(atom.by_key.values())
        unknown_rest = {GAP: GAP} if atom.is_open else {}
        combinations = combine_options([list_options(value) for value in values], values)
        return [Option(dict(zip(atom.by_key, plain, strict=True)) | unknown_rest, when) for plain, when in combinations]
    return [Option(atom if is_constant(atom) else print_atom(atom))]


def _merge(value: Value) -> Any:
    """Return one plain value that stands for all that a value can be."""
    options = _list_atom_options(merge_cases(value).cases[0].atom)
    if len(options) == 1:
        return options[0].value
    return _merge_plain([option.value for option in options])


def _merge_plain(plains: list[Any]) -> Any:
    first = plains[0]
    if all(plain == first for plain in plains):
        return first
    if isinstance(first, dict):
        return {key: _merge_plain([plain[key] for plain in plains]) for key in first}
    return _merge(Value(tuple(from_plain(plain).cases[0]._replace(when=guess()) for plain in plains)))


def _drop_outages(options: list[Option]) -> list[Option]:
    """Leave out what a text only comes to while an entity has no state, as no service is called `turn_unknown`."""
    texts = {option.value for option in options if isinstance(option.value, str)}
    dropped: set[str] = set()
    for text in texts:
        twin = text.replace("unavailable", "unknown")
        if twin != text and twin in texts:
            dropped.update((text, twin))
        elif twin.endswith(".turn_unknown"):
            dropped.add(text)
    return [option for option in options if not isinstance(option.value, str) or option.value not in dropped]
