"""Work out what a written value means."""

import re
from dataclasses import replace
from math import prod
from typing import Any

from smarthome.automations.structure import ALWAYS, NEVER, AutomationCondition
from smarthome.configuration.written_values import Hidden
from smarthome.jinja.effort import TooHard, limit_effort
from smarthome.jinja.frames import Frame
from smarthome.jinja.logic import both, is_always, negate
from smarthome.jinja.meanings import Detail, Meaning, Option, Scope
from smarthome.jinja.memory import get_memory
from smarthome.jinja.parsing import has_template, parse_template
from smarthome.jinja.results import (
    MAX_COMBINED_OPTIONS,
    combine_options,
    find_when_on,
    find_when_true,
    finish,
    list_options,
    list_some,
)
from smarthome.jinja.statements import Statements
from smarthome.jinja.values import ANYTHING, GAP, Entry, Value, make_list, make_mapping
from smarthome.jinja.variables import find_variable, read_plain
from smarthome.work_budget import spend

NAMED_ENTITY = re.compile(r"""(?:['"]|\bstates\.)([a-z][a-z0-9_]{0,60}\.[a-z0-9_]{1,190})""")
NAME = re.compile(r"\w+")


def interpret(written: Any, scope: Scope) -> Meaning:
    """Work out what a text, a list or a mapping can come to. It may hold templates at any depth, or none."""
    if isinstance(written, Hidden):
        return _describe(read_plain(written), (Option(GAP),))
    if isinstance(written, str):
        spend()
        return get_memory(scope.configuration).recall(written, scope) or _interpret_text(written, scope)
    try:
        if isinstance(written, list | dict):
            return _interpret_collection(written, scope)
        return _describe(read_plain(written), (Option(written),))
    except (TooHard, RecursionError):
        return _give_up(written, scope)


def _interpret_text(text: str, scope: Scope) -> Meaning:
    values_read: dict[str, Value] = {}

    def find_name(name: str) -> Value:
        if name not in values_read:
            values_read[name] = find_variable(name, scope)
        return values_read[name]

    try:
        with limit_effort():
            meaning = _follow_template(text, scope, Frame(find_name))
        names = list(values_read)
    except (TooHard, RecursionError):
        meaning = _give_up(text, scope)
        names = [*values_read, *_list_names(text)]
    get_memory(scope.configuration).remember(text, scope, names, meaning)
    return meaning


def _follow_template(text: str, scope: Scope, frame: Frame) -> Meaning:
    if not has_template(text):
        return _describe(read_plain(text), (Option(text),))
    tree = parse_template(text, scope.configuration)
    if tree is None:
        raise TooHard
    value = finish(Statements(scope.configuration).run(tree.body, frame))
    meaning = _describe(value, list_options(value))
    succeeds = negate(frame.failures.condition)
    return meaning if is_always(succeeds) else _require(succeeds, meaning)


def _require(condition: AutomationCondition, meaning: Meaning) -> Meaning:
    """Return the meaning of a template that only gives a value while a condition holds."""
    options = tuple(Option(option.value, both(condition, option.when)) for option in meaning.options)
    return replace(
        meaning,
        options=options,
        condition=both(condition, meaning.condition),
        on_condition=both(condition, meaning.on_condition),
        detail=meaning.detail and meaning.detail._replace(options=options),
    )


def _describe(value: Value, options: tuple[Option, ...]) -> Meaning:
    return Meaning(options, find_when_true(value), value.sources, find_when_on(value), Detail(options, value))


def _interpret_collection(written: list[Any] | dict[str, Any], scope: Scope) -> Meaning:
    """Interpret each part by itself, so that one that is too hard spoils no other."""
    spend(len(written))
    parts = [interpret(item, scope) for item in (written.values() if isinstance(written, dict) else written)]
    values = [part.detail.value if part.detail else Value(ANYTHING.cases, part.sources) for part in parts]
    all_options = [part.options for part in parts]
    keys = [_interpret_key(key, scope) for key in written] if isinstance(written, dict) else None
    with limit_effort():
        if keys is not None:
            value = make_mapping(dict(zip(keys, values, strict=True)), is_open=GAP in keys)
            combinations = combine_options(all_options, values)
            options = tuple(Option(dict(zip(keys, plain, strict=True)), when) for plain, when in combinations)
        elif prod(map(len, all_options)) > MAX_COMBINED_OPTIONS:
            value = make_list(map(Entry, values))
            options = (Option(list_some(all_options, [ALWAYS] * len(parts))),)
        else:
            value = make_list(map(Entry, values))
            options = tuple(Option(plain, when) for plain, when in combine_options(all_options, values))
    return Meaning(options, NEVER, value.sources, NEVER, Detail(options, value))


def _interpret_key(key: Any, scope: Scope) -> Any:
    if not isinstance(key, str) or not has_template(key):
        return key
    options = interpret(key, scope).options
    return options[0].value if len(options) == 1 and isinstance(options[0].value, str) else GAP


def _give_up(written: Any, scope: Scope) -> Meaning:
    """Return the meaning of a template that cannot be followed. It may carry the data of whatever it names."""
    sources: list[str] = []
    waiting = [written]
    while waiting:
        spend()
        part = waiting.pop()
        if isinstance(part, list | dict):
            waiting.extend(part.values() if isinstance(part, dict) else part)
        elif isinstance(part, str):
            sources.extend(_find_named_sources(part, scope))
    return Meaning(sources=tuple(dict.fromkeys(sources)))


def _find_named_sources(text: str, scope: Scope) -> list[str]:
    spend(len(text) // 50)
    sources = NAMED_ENTITY.findall(text)
    for name in _list_names(text):
        if name in scope.variables:
            sources.extend(scope.variables[name].sources)
        elif name == "trigger":
            sources.extend(trigger.entity for trigger in scope.triggers if trigger.entity)
    return sources


def _list_names(text: str) -> list[str]:
    return list(dict.fromkeys(NAME.findall(text)))
