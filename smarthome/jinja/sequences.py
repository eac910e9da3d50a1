"""Filters and methods of lists and mappings."""

from collections.abc import Callable

from smarthome.automations.structure import EITHER
from smarthome.jinja.calls import Call, Handler
from smarthome.jinja.cases import apply, blur_values, merge_cases
from smarthome.jinja.comparisons import compare
from smarthome.jinja.constants import NotConstant, from_plain, to_plain
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import name_as_source
from smarthome.jinja.logic import any_of, both, is_never, negate
from smarthome.jinja.members import pick_any, pick_from_end
from smarthome.jinja.plain_functions import call_plainly
from smarthome.jinja.texts import concatenate, list_entities
from smarthome.jinja.unknowns import blur, guess
from smarthome.jinja.values import (
    GAP,
    AllStates,
    Atom,
    Count,
    Entry,
    Fields,
    Items,
    StateObject,
    Undefined,
    Value,
    get_only_atom,
    is_constant,
    known,
    make_list,
)


def list_unknown(item: Value) -> Items:
    """Return a list of any number of such items."""
    return Items((Entry(item, EITHER, is_repeated=True),))


def as_items(atom: Atom) -> Items:
    """Return what a loop over an atom goes through."""
    match atom:
        case Items():
            return atom
        case Undefined():
            return Items(())
        case str():
            exert(len(atom))
            return Items(tuple(Entry(known(letter)) for letter in atom))
        case Fields() if not atom.is_open:
            exert(len(atom.by_key))
            return Items(tuple(Entry(known(key)) for key in atom.by_key))
        case AllStates():
            entity = f"{atom.domain or GAP}.{GAP}"
            return Items((Entry(known(StateObject(entity), name_as_source(entity)), is_repeated=True),))
    return Items((Entry(known(blur(atom)), guess(atom), is_repeated=True),))


def change_list(value: Value, change: Callable[[Items], Atom]) -> Value:
    """Apply a change to each list that a value can be."""
    return apply(lambda atom: change(as_items(atom)), value)


def _count(atom: Atom) -> Atom:
    if isinstance(atom, str):
        return len(atom)
    if not isinstance(atom, Items | Fields | AllStates | Undefined):
        return blur(atom)
    items = as_items(atom)
    return len(items.entries) if items.is_exact else Count(items)


def _join(call: Call) -> Value:
    separator = call.find(1, "d") or known("")

    def join(items: Items) -> Value:
        values = [entry.value for entry in items.entries]
        if items.is_exact and not items.is_shuffled:
            pieces = []
            for value in values:
                pieces.extend([separator, value])
            return concatenate(pieces[1:])
        if str(get_only_atom(separator)).strip() != ",":
            return blur_values(known(items), separator)
        lists = [list_entities([entry.value], entry.when, entry.is_repeated) for entry in items.entries]
        listed = list_entities([piece for piece in lists if piece]) if all(lists) else None
        return listed or blur_values(known(items))

    return blur_values(*call.all_values) if call.find(2, "attribute") else change_list(call.subject, join)


def _sort(call: Call) -> Value:
    def sort(items: Items) -> Value:
        try:
            if call.name == "sort" and len(call.all_values) == 1:
                return from_plain(sorted(to_plain(items), key=_ignore_case))
        except (NotConstant, TypeError):
            pass
        # The order is not known, so no position may be relied on.
        return make_list(items.entries, is_shuffled=True)

    return change_list(call.subject, sort)


def _ignore_case(item: Atom) -> Atom:
    return item.lower() if isinstance(item, str) else item


def _drop_repeats(items: Items) -> Value:
    entries: list[Entry] = []
    earlier: dict[object, list[Entry]] = {}
    for entry in items.entries:
        exert()
        atom = get_only_atom(entry.value)
        same = earlier.setdefault(_ignore_case(atom), []) if is_constant(atom) else []
        when = both(entry.when, negate(any_of(other.when for other in same)))
        same.append(entry)
        if not is_never(when):
            entries.append(entry._replace(when=when))
    return make_list(entries)


def _flatten(items: Items) -> Value:
    entries = []
    for entry in items.entries:
        exert()
        inner = merge_cases(entry.value).cases[0].atom
        if not isinstance(inner, Items):
            entries.append(entry)
            continue
        for value, when, is_repeated in _flatten(inner).cases[0].atom.entries:
            entries.append(Entry(value, both(entry.when, when), is_repeated or entry.is_repeated))
    return make_list(entries)


def _combine_sets(call: Call) -> Value:
    other = call.find(1) or make_list([])
    if call.name == "union":
        joined = apply(
            lambda first, second: Items(as_items(first).entries + as_items(second).entries), call.subject, other
        )
        return change_list(joined, _drop_repeats)

    def keep(items: Items) -> Value:
        test = "in" if call.name == "intersect" else "notin"
        entries = [entry._replace(when=both(entry.when, compare(test, entry.value, other))) for entry in items.entries]
        return _drop_repeats(Items(tuple(entry for entry in entries if not is_never(entry.when))))

    return change_list(call.subject, keep)


def _list_fields(call: Call) -> Value:
    def list_fields(atom: Atom) -> Atom:
        if not isinstance(atom, Fields) or atom.is_open:
            return as_items(blur(atom))
        exert(len(atom.by_key))
        entries = []
        for key, value in atom.by_key.items():
            pair = make_list([Entry(known(key)), Entry(value)])
            entries.append(Entry({"keys": known(key), "values": value}.get(call.name, pair)))
        return make_list(entries)

    return apply(list_fields, call.subject)


def _pick_extreme(call: Call) -> Value:
    def pick(atom: Atom) -> Atom:
        found = call_plainly(min if call.name == "min" else max, [atom], {})
        is_of_entities = isinstance(atom, Items) and call.named.get("attribute")
        return pick_any(atom) if is_of_entities else found

    return apply(pick, call.subject if len(call.arguments) == 1 else make_list(map(Entry, call.arguments)))


def fall_back(value: Value, fallback: Value) -> Value:
    """Return a value, or another where it is undefined."""
    return apply(lambda atom: fallback if isinstance(atom, Undefined) else atom, value)


SEQUENCE_FUNCTIONS: dict[str, Handler] = {
    "list": lambda call: change_list(call.subject, lambda items: make_list(items.entries, items.is_shuffled)),
    "first": lambda call: change_list(call.subject, lambda items: pick_from_end(items, is_last=False)),
    "last": lambda call: change_list(call.subject, lambda items: pick_from_end(items, is_last=True)),
    "random": lambda call: change_list(call.subject, pick_any),
    "reverse": lambda call: apply(
        lambda atom: atom[::-1] if isinstance(atom, str) else make_list(as_items(atom).entries[::-1]), call.subject
    ),
    "unique": lambda call: change_list(call.subject, _drop_repeats),
    "flatten": lambda call: change_list(call.subject, _flatten),
    "join": _join,
    **dict.fromkeys(("count", "length"), lambda call: apply(_count, call.subject)),
    **dict.fromkeys(("sort", "shuffle"), _sort),
    **dict.fromkeys(("min", "max"), _pick_extreme),
    **dict.fromkeys(("union", "intersect", "difference"), _combine_sets),
    **dict.fromkeys(("items", "keys", "values"), _list_fields),
}
