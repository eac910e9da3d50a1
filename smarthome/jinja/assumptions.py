"""What a passed condition says of a trigger's data, such as which commands a chat message can be.

It is kept as a variable that is named by the data's path, such as `trigger.event.data.command`.
"""

from collections.abc import Iterator
from typing import Any

from jinja2 import nodes

from smarthome.automations.structure import ALWAYS, EITHER
from smarthome.configuration.written_values import as_list, as_mapping
from smarthome.jinja.cases import MAX_CASES
from smarthome.jinja.constants import NotConstant, to_plain
from smarthome.jinja.effort import TooHard, limit_effort
from smarthome.jinja.frames import Frame
from smarthome.jinja.meanings import Meaning, Option, Scope
from smarthome.jinja.parsing import has_template, parse_template
from smarthome.jinja.statements import Statements
from smarthome.jinja.values import Unknown, get_only_atom
from smarthome.jinja.variables import find_variable


def assume_passed(conditions: Any, scope: Scope) -> Scope:
    """Return the scope for the steps that run only if all these written conditions have passed."""
    for condition in as_list(conditions):
        for comparison in _find_comparisons(condition, scope):
            try:
                with limit_effort():
                    scope = _assume(comparison, scope)
            except (NotConstant, TooHard, RecursionError):
                continue
    return scope


def _find_comparisons(condition: Any, scope: Scope) -> Iterator[nodes.Compare]:
    """Yield the comparisons that must all hold for a template condition to pass."""
    raw = as_mapping(condition)
    text = condition
    if raw and "enabled" not in raw:
        text = raw.get("value_template") if raw.get("condition") == "template" else raw.get("condition")
    tree = parse_template(text, scope.configuration) if isinstance(text, str) and has_template(text) else None
    if not tree or len(tree.body) != 1 or not isinstance(tree.body[0], nodes.Output):
        return
    waiting = [node for node in tree.body[0].nodes if not isinstance(node, nodes.TemplateData)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.And):
            waiting.extend([node.left, node.right])
        elif isinstance(node, nodes.Compare) and len(node.ops) == 1 and node.ops[0].op in ("eq", "in"):
            yield node


def _assume(comparison: nodes.Compare, scope: Scope) -> Scope:
    expressions = Statements(scope.configuration).expressions
    frame = Frame(lambda name: find_variable(name, scope))
    tested = get_only_atom(expressions.evaluate(comparison.expr, frame))
    if not isinstance(tested, Unknown) or not tested.path or tested.is_changed:
        return scope
    expected = to_plain(get_only_atom(expressions.evaluate(comparison.ops[0].expr, frame)))
    choices = [expected] if comparison.ops[0].op == "eq" else expected
    if not isinstance(choices, list) or not 0 < len(choices) <= MAX_CASES:
        return scope
    options = tuple(Option(choice, EITHER if len(choices) > 1 else ALWAYS) for choice in choices)
    return scope.with_variables({tested.path: Meaning(options)})
