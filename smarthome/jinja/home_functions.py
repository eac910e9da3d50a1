"""Home Assistant's functions that read states, groups, the registries and the clock."""

from collections.abc import Iterator

from slugify import slugify

from smarthome.configuration.contents import Configuration
from smarthome.jinja import clock
from smarthome.jinja.calls import Call, Handler
from smarthome.jinja.cases import apply, blur_values, from_condition
from smarthome.jinja.comparisons import compare
from smarthome.jinja.constants import from_plain
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import OUTAGES, find_entity, name_as_source, read_attribute, read_state, split_states
from smarthome.jinja.logic import any_of, both, is_always
from smarthome.jinja.sequences import as_items, list_unknown
from smarthome.jinja.unknowns import blur, guess, make_text, print_atom
from smarthome.jinja.values import (
    GAP,
    UNDEFINED,
    AllStates,
    Atom,
    Doubt,
    Entry,
    Items,
    Moment,
    StateObject,
    Unknown,
    Value,
    add_sources,
    gather_sources,
    known,
    make_list,
)

ANY_ENTITY = known(Unknown(Doubt.HARMLESS, f"{GAP}.{GAP}"))


def _read_states(call: Call) -> Value:
    return apply(lambda atom: read_state(StateObject(find_entity(atom)), call.configuration), call.subject)


def _read_attribute(call: Call) -> Value:
    def read(entity: Atom, name: Atom) -> Value:
        return read_attribute(StateObject(find_entity(entity)), name, call.configuration)

    return apply(read, call.subject, call.find(1, "name") or UNDEFINED)


def _test_state(call: Call) -> Value:
    state = _read_states(call)

    def test(wanted: Atom) -> Atom:
        return compare("in" if isinstance(wanted, Items) else "eq", state, known(wanted))

    outcome = apply(test, call.find(1, "state") or UNDEFINED)
    return Value(outcome.cases, gather_sources([state, outcome]))


def _test_attribute(call: Call) -> Value:
    attribute = _read_attribute(call)
    wanted = call.find(2, "value") or UNDEFINED
    return from_condition(compare("eq", attribute, wanted), gather_sources([attribute, wanted]))


def _has_value(call: Call) -> Value:
    state = _read_states(call)
    return from_condition(compare("notin", state, from_plain(OUTAGES)), state.sources)


def _describe_entity(call: Call) -> Value:
    """Return a value that is not known, and carries the data of the entities that are named."""
    sources: list[str] = []
    for value in call.arguments:
        for case in value.cases:
            sources.extend(name_as_source(find_entity(case.atom)))
    doubt = Doubt.SAFEGUARD if call.name in ("distance", "closest") else Doubt.HARMLESS
    return known(Unknown(doubt), gather_sources([*call.arguments, Value((), tuple(sources))]))


def _expand(call: Call) -> Value:
    def expand(*atoms: Atom) -> Value:
        entries: dict[str, Entry] = {}
        for entity, entry in _find_members(Items(tuple(Entry(known(atom)) for atom in atoms)), call.configuration, ()):
            earlier = entries.get(entity)
            when = any_of([earlier.when, entry.when]) if earlier else entry.when
            is_repeated = entry.is_repeated or (earlier is not None and GAP in entity)
            entries[entity] = Entry(known(StateObject(entity), name_as_source(entity)), when, is_repeated)
        # A group whose members are not known is all that can be named.
        groups = [entity for entity in map(find_entity, atoms) if entity.startswith("group.")]
        unknown_groups = [group for group in groups if group not in call.configuration.definitions.groups]
        return add_sources(make_list(entries.values()), Value((), tuple(unknown_groups)))

    return apply(expand, *call.arguments)


def _find_members(items: Items, configuration: Configuration, path: tuple[str, ...]) -> Iterator[tuple[str, Entry]]:
    """Yield the entities in a list, with each group replaced by its members."""
    for entry in items.entries:
        for atom, case_when in entry.value.cases:
            exert()
            when = both(entry.when, case_when)
            entity = find_entity(atom)
            group = configuration.definitions.groups.get(entity)
            if entity in path:
                continue
            if isinstance(atom, Items | AllStates):
                inner = _find_members(as_items(atom), configuration, path)
            elif group:
                inner = _find_members(from_plain(group.members).cases[0].atom, configuration, (*path, entity))
            elif entity.startswith(("group.", "zone.")) or "." not in entity:
                anything = f"person.{GAP}" if entity.startswith("zone.") else f"{GAP}.{GAP}"
                inner = iter([(anything, Entry(UNDEFINED, guess(StateObject(entity)), is_repeated=True))])
            else:
                inner = iter([(entity, Entry(UNDEFINED))])
            for member, found in inner:
                member_when = found.when if is_always(when) else both(when, found.when)
                yield member, Entry(UNDEFINED, member_when, entry.is_repeated or found.is_repeated)


def _list_registered(call: Call) -> Value:
    def look_up(atom: Atom) -> Value:
        entities = _select_registered(call.name, atom, call.configuration) if isinstance(atom, str) else None
        return make_list(list_unknown(ANY_ENTITY).entries) if entities is None else from_plain(entities)

    return apply(look_up, split_states(call.subject))


def _select_registered(function: str, name: str, configuration: Configuration) -> list[str] | None:
    registry = configuration.registry
    exert(len(registry.entities) // 50)
    if function == "integration_entities":
        entities = [entity for entity, entry in registry.entities.items() if entry.get("platform") == name]
        return [entity for entity in entities if not registry.is_disabled(entity)] or None
    kind = function.removesuffix("_entities")
    ids = [name, slugify(name[:255], separator="_")]
    if kind == "area":
        ids[1:1] = [key for key, area in registry.areas.items() if str(area.get("name")).lower() == name.lower()]
    for registry_id in ids:
        selected = registry.select((f"{kind}_id", registry_id), takes_secondary=True, takes_hidden=True)
        if selected is not None and kind == "label":
            # Unlike a target, the function leaves out what only the device or the area has the label of.
            return [entity for entity in selected if registry_id in (registry.entities[entity].get("labels") or ())]
        if selected is not None:
            return selected
    return None


def _look_up_in_registry(call: Call) -> Value:
    """Return what `area_id` or `device_id` gives."""

    def look_up(atom: Atom) -> Atom:
        registry = call.configuration.registry
        entity = print_atom(atom)
        found = (
            registry.find_area(entity) if call.name == "area_id" else registry.entities.get(entity, {}).get(call.name)
        )
        return make_text(str(found or GAP), Doubt.HARMLESS)

    return apply(look_up, call.subject)


def _convert_moment(call: Call) -> Value:
    return apply(lambda atom: atom if isinstance(atom, Moment) else blur(atom), call.subject)


def _format_moment(call: Call) -> Value:
    def format_moment(atom: Atom, pattern: Atom, is_local: Atom) -> Atom:
        is_understood = isinstance(atom, Moment) and is_local is True
        return clock.format_moment(atom, pattern) if is_understood else blur(atom, pattern)

    return apply(format_moment, call.subject, call.find(1) or UNDEFINED, call.find(2, "local") or known(True))


def _describe_harmlessly(call: Call) -> Value:
    return known(Unknown(Doubt.HARMLESS), blur_values(*call.all_values).sources)


HOME_FUNCTIONS: dict[str, Handler] = {
    "states": _read_states,
    "state_attr": _read_attribute,
    "is_state": _test_state,
    "is_state_attr": _test_attribute,
    "has_value": _has_value,
    "expand": _expand,
    "now": lambda call: known(Moment(is_now=True)),
    "utcnow": lambda call: known(clock.SOME_TIME),
    "today_at": lambda call: apply(clock.find_time_today, *call.all_values[:1]),
    "strftime": _format_moment,
    "timestamp_custom": _format_moment,
    **dict.fromkeys(("as_timestamp", "as_local", "as_datetime"), _convert_moment),
    **dict.fromkeys(("area_id", "device_id"), _look_up_in_registry),
    **dict.fromkeys(("state_translated", "state_attr_translated", "distance", "closest"), _describe_entity),
    **dict.fromkeys(("area_name", "device_name", "device_attr", "floor_name", "label_name"), _describe_harmlessly),
    **dict.fromkeys(
        ("area_entities", "device_entities", "floor_entities", "label_entities", "integration_entities"),
        _list_registered,
    ),
}
