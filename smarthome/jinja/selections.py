"""The filters that apply a test or another filter to each item of a list: `select`, `map` and their kin."""

import re
from collections.abc import Callable, Sequence

from smarthome.automations.structure import AutomationCondition
from smarthome.jinja.calls import Call, Handler
from smarthome.jinja.cases import blur_values
from smarthome.jinja.comparisons import find_truth
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import ANYBODY, SOMEBODY_IS_HOME, find_entity, name_as_source
from smarthome.jinja.logic import both, is_always, is_never, negate
from smarthome.jinja.members import read_path
from smarthome.jinja.sequences import change_list, fall_back
from smarthome.jinja.unknowns import judge, make_text
from smarthome.jinja.values import (
    GAP,
    Atom,
    Entry,
    Items,
    StateObject,
    Unknown,
    Value,
    add_sources,
    get_only_atom,
    known,
    make_list,
)

EQUALITY_TESTS = ("eq", "==", "equalto")
STARTS_WITH_DOMAINS = re.compile(r"\^?\(?(?:\?:)?([a-z_]+(?:\|[a-z_]+)*)\)?(\\?\.[\w.*$]*)?")
COMMON_DOMAINS = ("light", "switch", "lock", "cover", "fan", "camera", "climate", "media_player", "person", "sensor")


def select(call: Call, run_test: Handler) -> Value:
    """Apply `select`, `reject`, `selectattr` or `rejectattr`."""
    arguments = list(call.arguments[1:])
    path = get_only_atom(arguments.pop(0)) if call.name.endswith("attr") and arguments else None
    test = get_only_atom(arguments.pop(0)) if arguments else None
    keeps = call.name.startswith("select")
    tested = []

    def judge_item(item: Value) -> AutomationCondition:
        subject = item if path is None else read_path(item, path, call.configuration)
        outcome = subject if test is None else run_test(call.redirect(str(test), subject, *arguments))
        tested.append(outcome)
        return find_truth(outcome) if keeps else negate(find_truth(outcome))

    def filter_items(items: Items) -> Value:
        entries = []
        for entry in items.entries:
            exert()
            passes = judge_item(entry.value)
            if is_never(passes):
                continue
            if keeps and arguments and not is_always(passes):
                narrowed = _narrow(entry, path, test, arguments[0], passes)
                if narrowed is not None:
                    entries.extend(narrowed)
                    continue
            entries.append(entry._replace(when=both(entry.when, passes)))
        return make_list((entry for entry in entries if not is_never(entry.when)), items.is_shuffled)

    selected = change_list(call.subject, filter_items)
    return add_sources(selected, *tested, *arguments)


def map_items(call: Call, run_filter: Handler) -> Value:
    """Apply `map`."""
    convert: Callable[[Value], Value]
    if path := call.named.get("attribute"):

        def convert(item: Value) -> Value:
            found = read_path(item, get_only_atom(path), call.configuration)
            return fall_back(found, call.named["default"]) if "default" in call.named else found

    elif len(call.arguments) > 1:
        name = str(get_only_atom(call.arguments[1]))

        def convert(item: Value) -> Value:
            return run_filter(Call(name, [item, *call.arguments[2:]], call.configuration, call.named))

    else:
        return blur_values(*call.all_values)

    def convert_items(items: Items) -> Value:
        exert(len(items.entries))
        return make_list((entry._replace(value=convert(entry.value)) for entry in items.entries), items.is_shuffled)

    return change_list(call.subject, convert_items)


def _narrow(entry: Entry, path: Atom, test: Atom, argument: Value, passes: AutomationCondition) -> list[Entry] | None:
    """Say more of entities that are not known, now that they have passed a test. Return None if nothing is gained."""
    atom = get_only_atom(entry.value)
    wanted = get_only_atom(argument)
    if not isinstance(atom, StateObject | Unknown) or GAP not in find_entity(atom):
        return None
    if find_entity(atom) == ANYBODY and path == "state" and test in EQUALITY_TESTS and wanted == "home":
        return [entry._replace(when=SOMEBODY_IS_HOME)] if entry.is_repeated and is_always(entry.when) else None
    entities = _find_passing(find_entity(atom), path, test, wanted)
    if entities is None:
        return None
    entries = []
    for entity in entities:
        narrowed = StateObject(entity) if isinstance(atom, StateObject) else make_text(entity, judge(atom))
        value = known(narrowed, name_as_source(entity) if isinstance(atom, StateObject) else ())
        entries.append(Entry(value, both(entry.when, passes), entry.is_repeated and GAP in entity))
    return entries


def _find_passing(entity: str, path: Atom, test: Atom, wanted: Atom) -> Sequence[str] | None:
    """List what an entity with gaps can be, if it passes a test."""
    texts = _list_texts(wanted) if test == "in" else [wanted] if isinstance(wanted, str) else None
    is_exact = test == "in" or test in EQUALITY_TESTS
    if texts is None:
        return None
    if path in (None, "entity_id") and is_exact:
        return [text for text in texts if text.startswith((GAP, entity.partition(GAP)[0]))]
    if not entity.startswith(GAP):
        return None
    if path == "domain" and is_exact:
        return [f"{domain}.{GAP}" for domain in texts]
    match = STARTS_WITH_DOMAINS.fullmatch(texts[0]) if path in (None, "entity_id") and texts else None
    if not match or test not in ("match", "search", "contains"):
        return None
    domains = match[1].split("|")
    is_at_start = test == "match" or texts[0].startswith("^")
    has_dot = match[2] is not None
    # A word that is searched for anywhere can only be a domain if a dot follows it.
    if (has_dot and is_at_start) or ((has_dot or is_at_start) and set(domains) <= set(COMMON_DOMAINS)):
        return [f"{domain}.{GAP}" for domain in domains]
    return None


def _list_texts(atom: Atom) -> list[str] | None:
    if not isinstance(atom, Items):
        return None
    exert(len(atom.entries))
    texts: list[str] = []
    for entry in atom.entries:
        texts.extend(find_entity(case.atom) for case in entry.value.cases)
    return texts
