"""Work out what a written value means."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import prod
from typing import Any

from jinja2 import nodes

from smarthome.automations.structure import ALWAYS, NEVER, AutomationCondition
from smarthome.configuration.written_values import Hidden
from smarthome.jinja.effort import TooHard, limit_effort
from smarthome.jinja.frames import Frame
from smarthome.jinja.last_resort import find_mentions, guess_meaning
from smarthome.jinja.logic import both, is_always, negate
from smarthome.jinja.meanings import Detail, Meaning, Option, Scope
from smarthome.jinja.memory import get_memory
from smarthome.jinja.parsing import has_template, parse_template, prints_sentences
from smarthome.jinja.plain_functions import FAILURES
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

MAX_FAILURES = 3  # After so many, a template is given up at once, however often its script is called.


def interpret(written: Any, scope: Scope) -> Meaning:
    """Work out what a text, a list or a mapping can come to. It may hold templates at any depth, or none."""
    if isinstance(written, Hidden):
        return _describe(read_plain(written), (Option(GAP),))
    try:
        if isinstance(written, str):
            spend()
            return get_memory(scope.configuration).recall(written, scope) or _interpret_text(written, scope)
        if isinstance(written, list | dict):
            return _interpret_collection(written, scope)
        return _describe(read_plain(written), (Option(written),))
    except (TooHard, RecursionError):
        return guess_meaning(written, scope)


def _interpret_text(text: str, scope: Scope) -> Meaning:
    values_read: dict[str, Value] = {}

    def find_name(name: str) -> Value:
        if name not in values_read:
            values_read[name] = find_variable(name, scope)
        return values_read[name]

    if not has_template(text):
        meaning = _describe(read_plain(text), (Option(text),))
    elif followed := _try_template(text, scope, find_name):
        meaning = followed
    else:
        meaning = guess_meaning(text, scope)
        values_read |= dict.fromkeys(find_mentions(text, scope.configuration).names, ANYTHING)
    get_memory(scope.configuration).remember(text, scope, values_read, meaning)
    return meaning


def _try_template(text: str, scope: Scope, find_name: Callable[[str], Value]) -> Meaning | None:
    """Follow a template exactly if that is quick and worth it, or else roughly. Return None if both are too hard."""
    tree = parse_template(text, scope.configuration)
    if tree is None:
        return None
    memory = get_memory(scope.configuration)
    if text not in memory.is_message:
        memory.is_message[text] = prints_sentences(tree)
    for roughly in (False, True):
        is_worth_trying = roughly or not (memory.is_message[text] or memory.failures[text])
        if is_worth_trying and memory.failures[text] < MAX_FAILURES:
            # Home Assistant fails too on values that make no sense together.
            with suppress(TooHard, RecursionError, *FAILURES), limit_effort(roughly):
                return _follow_template(tree, scope, Frame(find_name))
            memory.failures[text] += 1
    return None


def _follow_template(tree: nodes.Template, scope: Scope, frame: Frame) -> Meaning:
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
