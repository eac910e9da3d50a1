"""What `value.name`, `value[key]` and `value[start:end]` give."""

from datetime import timedelta

from smarthome.configuration.contents import Configuration
from smarthome.jinja import clock, entity_states, trigger_data
from smarthome.jinja.cases import apply, choose, choose_any
from smarthome.jinja.comparisons import compare, has_at_least
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import split_state, split_states
from smarthome.jinja.identities import SECRET
from smarthome.jinja.logic import is_always
from smarthome.jinja.plain_functions import call_plainly
from smarthome.jinja.unknowns import blur, guess, judge, make_text, print_atom
from smarthome.jinja.values import (
    GAP,
    UNDEFINED,
    AllStates,
    Atom,
    Attributes,
    Clock,
    Entry,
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
    make_list,
)

MAX_PATH_LENGTH = 200


def read_member(holder: Value, key: Value, configuration: Configuration) -> Value:
    only = get_only_atom(holder)
    if isinstance(only, Fields | Items) and is_constant(get_only_atom(key)) and not _has_own_sources(holder):
        # One part of a mapping or a list does not carry the data of the others.
        holder = Value(holder.cases)
    if isinstance(only, AllStates):
        holder = known(only)
    if isinstance(holder.cases[0].atom, FiredTrigger) and get_only_atom(key) not in trigger_data.TELLS_OF_ITS_ENTITY:
        holder = Value(holder.cases)
    return apply(lambda atom, name: _read_member(atom, name, configuration), holder, key)


def read_path(holder: Value, path: Atom, configuration: Configuration) -> Value:
    """Follow a path such as "attributes.device_class", as the filters `map` and `selectattr` do."""
    names = path.split(".") if isinstance(path, str) else [path]
    for name in names:
        is_position = isinstance(name, str) and name.isdecimal() and len(name) < 9
        holder = read_member(holder, known(int(name) if is_position else name), configuration)
    return holder


def read_slice(holder: Value, start: Value, stop: Value, step: Value) -> Value:
    return apply(_slice, split_states(holder), start, stop, step)


def pick_from_end(items: Items, is_last: bool) -> Value:
    """Return the first or the last item of a list."""
    if items.is_shuffled:
        return choose(has_at_least(items, 1), pick_any(items), UNDEFINED)
    picked = UNDEFINED
    for entry in items.entries if is_last else reversed(items.entries):
        picked = choose(entry.when, entry.value, picked)
    return picked


def pick_any(items: Items) -> Value:
    return choose_any([entry.value for entry in items.entries]) if items.entries else UNDEFINED


def take_some(items: Items, *reasons: Atom) -> Value:
    """Return a list of which nothing is known but that its items are among these."""
    doubt = guess(items, *reasons)
    return make_list(Entry(entry.value, doubt, entry.is_repeated) for entry in items.entries)


def _has_own_sources(holder: Value) -> bool:
    atom = holder.cases[0].atom
    parts = atom.by_key.values() if isinstance(atom, Fields) else [entry.value for entry in atom.entries]
    own = set(holder.sources)
    for part in parts if own else ():
        own.difference_update(part.sources)
    return bool(own)


def _read_member(atom: Atom, name: Atom, configuration: Configuration) -> Atom:
    match atom:
        case Fields():
            return _look_up(atom, name)
        case Items():
            return _pick(atom, name)
        case AllStates():
            text = print_atom(name).lower()
            if not atom.domain and isinstance(name, str) and "." not in name:
                return known(AllStates(text), entity_states.name_as_source(f"{text}.{GAP}"))
            entity = f"{atom.domain}.{text}" if atom.domain else text
            return known(StateObject(entity), entity_states.name_as_source(entity))
        case StateObject():
            return entity_states.read_member(atom, name if isinstance(name, str) else "state", configuration)
        case Attributes():
            return entity_states.read_attribute(atom.of, name, configuration)
        case FiredTrigger():
            return trigger_data.read_member(atom.trigger, name)
        case Moment():
            return clock.read_member(atom, name)
        case Unknown() if atom.path not in ("", SECRET) and len(atom.path) < MAX_PATH_LENGTH:
            return Unknown(atom.doubt, path=f"{atom.path}.{print_atom(name)[:MAX_PATH_LENGTH]}")
        case str() | timedelta() | Clock() if isinstance(name, int) or name in ("days", "seconds", "hour", "minute"):
            return call_plainly(_get_part, [atom, name], {})
        case Undefined():
            return Unknown()
    return Undefined() if is_constant(atom) and is_constant(name) else blur(atom, name)


def _get_part(whole: object, name: int | str) -> object:
    return whole[name] if isinstance(whole, str) and isinstance(name, int) else getattr(whole, str(name))


def _look_up(fields: Fields, key: Atom) -> Value:
    missing = known(blur(fields)) if fields.is_open else UNDEFINED
    if is_constant(key):
        found = fields.by_key.get(key)
        # YAML's keys are all text, whatever they were written as.
        return found or fields.by_key.get(str(key).lower() if isinstance(key, bool) else str(key)) or missing
    exert(len(fields.by_key))
    if isinstance(key, State) and split_state(key) is not key:
        return apply(lambda state: _look_up(fields, state), split_states(known(key)))
    if isinstance(key, State) and len(fields.by_key) <= 12:
        for name, value in fields.by_key.items():
            missing = choose(compare("eq", known(key), known(name)), value, missing)
        return missing
    return choose_any([*fields.by_key.values(), missing], guess(key))


def _pick(items: Items, position: Atom) -> Value:
    if isinstance(position, str):
        return UNDEFINED
    if not isinstance(position, int):
        return choose_any([entry.value for entry in items.entries] or [UNDEFINED], guess(position))
    if position in (0, -1):
        return pick_from_end(items, is_last=position == -1)
    passed = items.entries[: position + 1] if position > 0 else items.entries[position:]
    if items.is_shuffled or any(entry.is_repeated or not is_always(entry.when) for entry in passed):
        return choose_any([pick_any(items), UNDEFINED])
    return items.entries[position].value if -len(items.entries) <= position < len(items.entries) else UNDEFINED


def _slice(atom: Atom, start: Atom, stop: Atom, step: Atom) -> Atom:
    bounds = (start, stop, step)
    is_known = all(bound is None or isinstance(bound, int) for bound in bounds) and step != 0
    if isinstance(atom, Items):
        exert(len(atom.entries))
        is_known = is_known and atom.is_exact and not atom.is_shuffled
        return make_list(atom.entries[start:stop:step]) if is_known else take_some(atom, *bounds)
    runs_to_end = is_known and step is None and stop is None
    if isinstance(atom, Unknown) and runs_to_end and 0 <= (start or 0) <= atom.text.find(GAP):
        return make_text(atom.text[start:], judge(atom))
    return call_plainly(lambda text, *bounds: text[slice(*bounds)], [atom, *bounds], {})
