"""Work with values case by case, and keep the number of cases small."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import prod

from smarthome.automations.structure import ALWAYS, EITHER, NEVER, AutomationCondition
from smarthome.jinja.effort import exert
from smarthome.jinja.logic import any_of, both, is_always, is_never, measure, negate
from smarthome.jinja.unknowns import blur, guess, merge_atoms, print_atom
from smarthome.jinja.values import (
    Atom,
    Case,
    Entry,
    FiredTrigger,
    Items,
    State,
    StateObject,
    Value,
    add_sources,
    gather_sources,
    known,
)

MAX_CASES = 64
MAX_WORDINGS = 3  # Nobody needs each wording of a message.
SENTENCE = re.compile(r"[^\W_] [^\W_]+ [^\W_]+ [^\W_]+ [^\W_]")
MAX_COMBINATIONS = 1100  # Most may be impossible, as for two values that both depend on the trigger.


def apply(operation: Callable[..., Atom], *values: Value) -> Value:
    """Apply an operation to each possible combination of atoms. It returns an atom, a value or a condition."""
    sources = gather_sources(values)
    if all(len(value.cases) == 1 for value in values):
        exert()
        result = as_value(operation(*[value.cases[0].atom for value in values]))
        return add_sources(result, Value((), sources)) if sources else result
    results = []
    cases = []
    for atoms, when in _list_combinations(values):
        exert()
        result = as_value(operation(*atoms))
        results.append(result)
        cases.extend(restrict(result, when))
    return collect(cases, gather_sources([Value((), sources), *results]))


def as_value(result: Atom) -> Value:
    if isinstance(result, Value):
        return result
    if isinstance(result, AutomationCondition):
        return from_condition(result)
    return known(result)


def from_condition(condition: AutomationCondition, sources: tuple[str, ...] = ()) -> Value:
    """Return the truth value of a condition."""
    if is_always(condition) or is_never(condition):
        return known(is_always(condition), sources)
    return Value((Case(True, condition), Case(False, negate(condition))), sources)


def find_condition(value: Value, test: Callable[[Atom], AutomationCondition | bool]) -> AutomationCondition:
    """Return when a value passes a test."""
    passing = []
    failing = []
    is_clear = True  # Each case passes or fails as a whole.
    for atom, when in value.cases:
        exert()
        outcome = test(atom)
        if isinstance(outcome, bool):
            outcome = ALWAYS if outcome else NEVER
        if is_never(outcome):
            failing.append(when)
        else:
            passing.append(both(when, outcome))
            is_clear = is_clear and is_always(outcome)
    if is_clear and not failing:
        return ALWAYS
    if is_clear and passing and sum(map(measure, failing)) + 1 < sum(map(measure, passing)):
        return negate(any_of(failing))
    return any_of(passing)


def restrict(value: Value, condition: AutomationCondition) -> list[Case]:
    """List the cases of a value that are possible while a condition holds."""
    if is_always(condition):
        return list(value.cases)
    cases = []
    for atom, when in value.cases:
        joined = both(condition, when)
        if not is_never(joined):
            cases.append(Case(atom, joined))
    return cases


def choose(condition: AutomationCondition, chosen: Value, other: Value) -> Value:
    """Return the value that is `chosen` while a condition holds, and `other` while it does not."""
    if chosen is other or is_always(condition):
        return chosen
    if is_never(condition):
        return other
    sources = gather_sources([chosen, other])
    if longer := _extend_list(condition, chosen, other) or _extend_list(negate(condition), other, chosen):
        return known(longer, sources)
    return collect(restrict(chosen, condition) + restrict(other, negate(condition)), sources)


def choose_any(values: Sequence[Value], condition: AutomationCondition = EITHER) -> Value:
    """Return the value that is one of these, where nothing is known of which."""
    cases = []
    for value in values:
        cases.extend(restrict(value, condition))
    return collect(cases, gather_sources(values))


def collect(cases: Sequence[Case], sources: tuple[str, ...]) -> Value:
    """Make a value of cases of which one holds. Those with the same atom become one."""
    if len(cases) == 1:
        return known(cases[0].atom, sources)
    exert(len(cases))
    by_atom: dict[object, list[Case]] = {}
    for case in cases:
        by_atom.setdefault(_identify(case.atom), []).append(case)
    groups = list(by_atom.values())
    if not groups:
        return known(blur(), sources)
    if len(groups) == 1:
        return known(cases[0].atom, sources)
    if len(groups) > MAX_CASES or (len(groups) > MAX_WORDINGS and any(is_sentence(case.atom) for case in cases)):
        return merge_cases(Value(tuple(cases), sources))
    merged = []
    for group in groups:
        when = group[0].when if len(group) == 1 else any_of(case.when for case in group)
        merged.append(Case(group[0].atom, when))
    if len(merged) == 2 and len(cases) > 2:
        simpler, other = sorted(merged, key=lambda case: measure(case.when))
        merged = [simpler, Case(other.atom, negate(simpler.when))]
    return Value(tuple(merged), sources)


def merge_cases(value: Value) -> Value:
    """Return a value with one case that stands for all the cases of this one."""
    if len(value.cases) == 1:
        return value
    atoms = [case.atom for case in value.cases]
    if not all(isinstance(atom, Items) for atom in atoms):
        return known(merge_atoms(atoms, value.sources), value.sources)
    entries: list[Entry] = []
    for items, when in value.cases:
        exert(len(items.entries))
        entries.extend(entry._replace(when=both(when, entry.when)) for entry in items.entries)
    return known(Items(tuple(entries)), value.sources)


def blur_values(*values: Value) -> Value:
    """Return the unknown that comes of doing something with these values."""
    atoms = [merge_cases(value).cases[0].atom for value in values]
    return known(blur(*atoms), gather_sources(values))


def guess_about(*values: Value) -> AutomationCondition:
    return guess(blur_values(*values).cases[0].atom)


def is_sentence(atom: Atom) -> bool:
    """Say whether a text is plain prose, with no address, path or data in it."""
    text = print_atom(atom)[:500]
    return "/" not in text and not text.lstrip().startswith(("[", "{")) and bool(SENTENCE.search(text))


def _identify(atom: Atom) -> object:
    """Return a key that is the same for atoms that are. It keeps 1 and True apart, and never hashes a trigger."""
    if isinstance(atom, FiredTrigger | StateObject):
        return id(atom)
    if isinstance(atom, State):
        return (atom.entity, atom.is_old, atom.is_lowered, atom.cast, atom.default, id(atom.test))
    return (type(atom), atom)


def _list_combinations(values: Sequence[Value]) -> Iterable[tuple[tuple[Atom, ...], AutomationCondition]]:
    values = list(values)
    while prod(len(value.cases) for value in values) > MAX_COMBINATIONS:
        position = max(range(len(values)), key=lambda position: len(values[position].cases))
        values[position] = merge_cases(values[position])
    combinations: list[tuple[tuple[Atom, ...], AutomationCondition]] = [((), ALWAYS)]
    for value in values:
        longer: list[tuple[tuple[Atom, ...], AutomationCondition]] = []
        for atoms, when in combinations:
            longer.extend(((*atoms, case.atom), case.when) for case in restrict(value, when))
        combinations = longer
    return combinations


def _extend_list(condition: AutomationCondition, longer: Value, shorter: Value) -> Items | None:
    """If one list is the other with more at its end, return one list that has those items while a condition holds."""
    long_list = longer.cases[0].atom
    short_list = shorter.cases[0].atom
    if (
        len(longer.cases) + len(shorter.cases) > 2
        or not isinstance(long_list, Items)
        or not isinstance(short_list, Items)
    ):
        return None
    length = len(short_list.entries)
    exert(length // 8)
    pairs = zip(long_list.entries, short_list.entries, strict=False)
    if len(long_list.entries) < length or any(first is not second for first, second in pairs):
        return None
    added = [Entry(value, both(condition, when), repeats) for value, when, repeats in long_list.entries[length:]]
    return Items((*short_list.entries, *added))
