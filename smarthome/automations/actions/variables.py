"""Keep track of what a run's variables stand for.

Since Home Assistant 2025.4, a variable that is set in a branch or a loop keeps its value after it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from smarthome.automations.actions.lookups import walk_texts
from smarthome.automations.field_values import is_template
from smarthome.automations.structure import AutomationCondition, walk_conditions
from smarthome.configuration.written_values import Hidden, as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import all_of
from smarthome.jinja.meanings import GAP, UNSET, Meaning, Option, Scope
from smarthome.work_budget import spend, spend_per_item

Variables = Mapping[str, Meaning]

# A name in a template that is neither an attribute nor a function's.
FREE_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*\b(?!\s*\()")
PROVIDED_NAMES = {"states", "this", "trigger", "context", "repeat", "wait"}
MAX_OPTIONS = 24
ANY_VALUE = Hidden("any value")  # For steps that Privet writes, where a value is not known.
NOT_SET = Meaning(options=(Option(UNSET),))


def describe_value(value: Any) -> Meaning:
    """Return the meaning of a value that Home Assistant itself provides."""
    return Meaning(options=(Option(value),))


def describe_this(entity: str) -> Meaning:
    """Return the meaning of `this`, which is the state of the automation, script or entity that runs."""
    unknown = dict.fromkeys(("state", "attributes", "name", "context", "last_changed", "last_updated"), GAP)
    domain, _dot, object_id = entity.partition(".")
    return describe_value(unknown | {"entity_id": entity or GAP, "domain": domain, "object_id": object_id or GAP})


def assign_variables(written: Any, scope: Scope, kept: Iterable[str] = ()) -> Scope:
    """Set variables one after another, except those that are `kept`."""
    kept_names = set(kept)
    for name, value in as_mapping(written).items():
        spend(1 + len(scope.variables) // 20)
        if name not in kept_names:
            scope = scope.with_variables({name: interpret(value, scope)})
    return scope


def assume_any_variables(written: Any) -> dict[str, Meaning]:
    """Return variables for steps that may be given any: each name in their templates stands for an unknown value."""
    names: set[str] = set()
    for text in spend_per_item(walk_texts(written)):
        if is_template(text):
            spend(len(text) // 20)
            names.update(FREE_NAME.findall(text))
    return dict.fromkeys(sorted(names - PROVIDED_NAMES), Meaning())


def read_passed_variables(written: Any, scope: Scope) -> dict[str, Meaning] | None:
    """Work out the variables that a call passes. Return None if their names are not known."""
    if written is None or isinstance(written, dict):
        passed = {name: interpret(value, scope) for name, value in spend_per_item(as_mapping(written).items())}
        return None if any("{" in name for name in passed) else passed

    whole = interpret(written, scope)
    names: dict[str, None] = {}
    for option in whole.options:
        if not isinstance(option.value, dict) or GAP in str(list(option.value)):
            return None
        names |= dict.fromkeys(option.value)
    passed = {}
    for name in spend_per_item(names, len(whole.options)):
        options = tuple(Option(option.value.get(name, UNSET), option.when) for option in whole.options)
        passed[str(name)] = Meaning(options=options, sources=whole.sources)
    return passed


def join_variables(ways: Sequence[tuple[AutomationCondition, Variables]]) -> Variables:
    """Return the variables at a point where several ways meet. Each way has a condition that holds on it."""
    first = ways[0][1]
    if all(variables is first for _condition, variables in ways):
        return first
    names: dict[str, None] = {}
    for _condition, variables in ways:
        spend(1 + len(variables) // 5)
        names |= dict.fromkeys(variables)
    joined = {}
    for name in names:
        joined[name] = join_meanings([(condition, variables.get(name, NOT_SET)) for condition, variables in ways])
    return joined


def join_meanings(ways: Sequence[tuple[AutomationCondition, Meaning]]) -> Meaning:
    """Return the meaning of a value that comes by one of several ways."""
    first = ways[0][1]
    if all(meaning is first for _condition, meaning in ways):
        return first
    options = []
    sources: dict[str, None] = {}
    outdated: frozenset[str] = frozenset()
    for condition, meaning in ways:
        for option in spend_per_item(meaning.options):
            options.append(Option(option.value, all_of([condition, option.when])))
        sources |= dict.fromkeys(meaning.sources)
        outdated |= meaning.outdated
        # The value tells which way was taken, and goes out of date with what decided that.
        for part in spend_per_item(walk_conditions(condition)):
            if part.kind == "state":
                sources[part.entity] = None
    if len(options) > MAX_OPTIONS:
        return Meaning(sources=tuple(sources))
    return Meaning(options=tuple(options), sources=tuple(sources), outdated=outdated)


def forget_values(variables: Variables, names: Iterable[str]) -> Variables:
    """Let some variables have any value. They still carry the data that they did."""
    forgotten = {name: Meaning(sources=variables.get(name, NOT_SET).sources) for name in names}
    return {**variables, **forgotten}
