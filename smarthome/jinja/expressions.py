"""Work out the value of an expression."""

from collections.abc import Callable

from jinja2 import nodes

from smarthome.automations.structure import AutomationCondition
from smarthome.configuration.contents import Configuration
from smarthome.jinja.calls import Call
from smarthome.jinja.cases import apply, blur_values, choose, from_condition
from smarthome.jinja.comparisons import compare, find_truth
from smarthome.jinja.effort import exert
from smarthome.jinja.frames import Frame, Macro
from smarthome.jinja.functions import call_function, call_method, call_test, is_function, operate, pick_true
from smarthome.jinja.identities import names_a_proof
from smarthome.jinja.logic import all_of, any_of, is_always, is_never, negate
from smarthome.jinja.members import read_member, read_slice
from smarthome.jinja.plain_functions import MAX_NUMBER
from smarthome.jinja.texts import concatenate
from smarthome.jinja.unknowns import make_text
from smarthome.jinja.values import (
    ANYTHING,
    GAP,
    UNDEFINED,
    Atom,
    Doubt,
    Entry,
    Fields,
    Items,
    Namespace,
    Undefined,
    Unknown,
    Value,
    add_sources,
    gather_sources,
    get_only_atom,
    is_constant,
    known,
    make_list,
    make_mapping,
)

MacroRunner = Callable[[Macro, Call, Frame], Value]


class Expressions:
    def __init__(self, configuration: Configuration, run_macro: MacroRunner) -> None:
        self._configuration = configuration
        self._run_macro = run_macro

    def evaluate(self, node: nodes.Node | None, frame: Frame) -> Value:
        exert()
        match node:
            case None:
                return known(None)
            case nodes.TemplateData():
                return known(make_text(node.data, Doubt.HARMLESS))
            case nodes.Const():
                return _read_constant(node.value)
            case nodes.Name():
                return _apply_assumptions(frame.find(node.name), frame)
            case nodes.Getattr():
                return self._read_member(self.evaluate(node.node, frame), known(node.attr), frame)
            case nodes.Call():
                return self._call(node, frame)
            case nodes.Filter():
                return self.apply_filter(node, ANYTHING, frame)
            case nodes.Test():
                return call_test(self._prepare(node.name, [self.evaluate(node.node, frame)], node, frame))
            case nodes.Compare():
                return self._compare(node, frame)
            case nodes.And() | nodes.Or():
                return self._join_logically(node, frame)
            case nodes.Not():
                value = self.evaluate(node.node, frame)
                return from_condition(negate(find_truth(value)), value.sources)
            case nodes.CondExpr():
                return self._choose(node, frame)
            case nodes.Getitem(arg=nodes.Slice() as bounds):
                values = [self.evaluate(part, frame) for part in (node.node, bounds.start, bounds.stop, bounds.step)]
                return read_slice(*values)
            case nodes.Getitem():
                return self._read_member(self.evaluate(node.node, frame), self.evaluate(node.arg, frame), frame)
            case nodes.Concat():
                return concatenate([self.evaluate(part, frame) for part in node.nodes])
            case nodes.BinExpr():
                return operate(node.operator, self.evaluate(node.left, frame), self.evaluate(node.right, frame))
            case nodes.UnaryExpr():
                return operate(node.operator, known(0), self.evaluate(node.node, frame))
            case nodes.List() | nodes.Tuple():
                return make_list(Entry(self.evaluate(item, frame)) for item in node.items)
            case nodes.Dict():
                return self._build_mapping(node, frame)
        return ANYTHING

    def apply_filter(self, node: nodes.Filter, block: Value, frame: Frame) -> Value:
        """Apply a filter. The first of a chain in `{% filter %}` or `{% set %}` is applied to the block."""
        if isinstance(node.node, nodes.Filter):
            subject = self.apply_filter(node.node, block, frame)
        else:
            subject = block if node.node is None else self.evaluate(node.node, frame)
        return call_function(self._prepare(node.name, [subject], node, frame))

    def _read_member(self, holder: Value, key: Value, frame: Frame) -> Value:
        only = get_only_atom(holder)
        if isinstance(only, Namespace):
            name = get_only_atom(key)
            return frame.slots.get((only, name), UNDEFINED) if isinstance(name, str) else ANYTHING
        found = read_member(frame.failures.require_defined(holder), key, self._configuration)
        return _apply_assumptions(found, frame)

    def _prepare(
        self, name: str, first: list[Value], node: nodes.Call | nodes.Filter | nodes.Test, frame: Frame
    ) -> Call:
        arguments = first + [self.evaluate(argument, frame) for argument in node.args]
        named = {str(keyword.key): self.evaluate(keyword.value, frame) for keyword in node.kwargs}
        spread = [self.evaluate(part, frame) for part in (node.dyn_args, node.dyn_kwargs) if part]
        if spread and name != "dict":
            # Which arguments are which is not known, so it is a call of nothing known.
            return Call("", [*arguments, *spread, ANYTHING], self._configuration, named)
        return Call(name, arguments + spread, self._configuration, named)

    def _call(self, node: nodes.Call, frame: Frame) -> Value:
        callee = node.node
        if isinstance(callee, nodes.Getattr):
            subject = frame.failures.require_defined(self.evaluate(callee.node, frame))
            module = get_only_atom(subject)
            macro = get_only_atom(module.by_key.get(callee.attr, UNDEFINED)) if isinstance(module, Fields) else None
            if not isinstance(macro, Macro):
                result = call_method(self._prepare(callee.attr, [subject], node, frame))
                return _apply_assumptions(result, frame) if callee.attr == "get" else result
            return self._run_macro(macro, self._prepare(callee.attr, [], node, frame), frame)
        name = callee.name if isinstance(callee, nodes.Name) else ""
        call = self._prepare(name, [], node, frame)
        macros = self.evaluate(callee, frame)
        if all(isinstance(case.atom, Macro) for case in macros.cases) and call.name == name:
            return apply(lambda macro: self._run_macro(macro, call, frame), macros)
        if call.name == "namespace":
            return self._open_namespace(call, frame)
        result = call_function(call)
        return result if is_function(call.name) else blur_values(result, ANYTHING)

    def _open_namespace(self, call: Call, frame: Frame) -> Value:
        fields = get_only_atom(call_function(Call("dict", call.arguments, self._configuration, call.named)))
        if not isinstance(fields, Fields) or fields.is_open:
            return blur_values(*call.all_values)
        namespace = Namespace()
        for name, value in fields.by_key.items():
            frame.slots[namespace, name] = value
        return known(namespace)

    def _compare(self, node: nodes.Compare, frame: Frame) -> Value:
        values = [self.evaluate(node.expr, frame)]
        conditions = []
        for operand in node.ops:
            values.append(self.evaluate(operand.expr, frame))
            conditions.append(compare(operand.op, values[-2], values[-1]))
        return from_condition(conditions[0] if len(conditions) == 1 else all_of(conditions), gather_sources(values))

    def _join_logically(self, node: nodes.And | nodes.Or, frame: Frame) -> Value:
        is_and = isinstance(node, nodes.And)
        left = self.evaluate(node.left, frame)
        truth = find_truth(left)
        if is_never(truth) if is_and else is_always(truth):
            return left
        right = self._evaluate_while(truth if is_and else negate(truth), node.right, frame)
        if all(isinstance(case.atom, bool) for case in left.cases + right.cases):
            join = all_of if is_and else any_of
            return from_condition(join([truth, find_truth(right)]), gather_sources([left, right]))
        if not is_and:
            return pick_true(left, right)
        return apply(lambda atom: choose(find_truth(known(atom)), right, _as_false(atom)), left)

    def _choose(self, node: nodes.CondExpr, frame: Frame) -> Value:
        test = self.evaluate(node.test, frame)
        truth = find_truth(test)
        chosen = self._evaluate_while(truth, node.expr1, frame)
        other = self._evaluate_while(negate(truth), node.expr2, frame)
        return add_sources(choose(truth, chosen, other), test)

    def _evaluate_while(self, condition: AutomationCondition, node: nodes.Node | None, frame: Frame) -> Value:
        if node is None or is_never(condition):
            return UNDEFINED
        return frame.failures.run_while(condition, lambda: self.evaluate(node, frame))

    def _build_mapping(self, node: nodes.Dict, frame: Frame) -> Value:
        by_key = {}
        unplaced = []  # Keys that are not known, and their values.
        for pair in node.items:
            key = self.evaluate(pair.key, frame)
            value = self.evaluate(pair.value, frame)
            if is_constant(get_only_atom(key)):
                by_key[get_only_atom(key)] = value
            else:
                unplaced.extend([key, value])
        return add_sources(make_mapping(by_key, is_open=bool(unplaced)), *unplaced)


def _apply_assumptions(value: Value, frame: Frame) -> Value:
    """Fill in what the triggers, or the conditions that have passed, say of a trigger's data."""

    def is_open(atom: Atom) -> bool:
        if not isinstance(atom, Unknown) or "." not in atom.path or atom.is_changed or GAP in atom.path:
            return False
        return frame.find(atom.path) is not UNDEFINED and not names_a_proof(atom.path)

    def fill_in(atom: Atom) -> Atom:
        if not is_open(atom):
            return atom
        return apply(lambda assumed: atom if assumed in (None, Undefined()) else assumed, frame.find(atom.path))

    return apply(fill_in, value) if any(is_open(case.atom) for case in value.cases) else value


def _read_constant(constant: object) -> Value:
    if isinstance(constant, str):
        return known(make_text(constant, Doubt.HARMLESS))
    return ANYTHING if isinstance(constant, int | float) and not abs(constant) < MAX_NUMBER else known(constant)


def _as_false(atom: object) -> Value:
    """Return an atom that is known to count as false."""
    return known(atom if is_constant(atom) or isinstance(atom, Undefined | Items) else False)
