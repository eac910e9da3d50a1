"""Follow a template's statements, and work out what it prints."""

from collections.abc import Callable, Sequence

from jinja2 import nodes

from smarthome.configuration.contents import Configuration
from smarthome.jinja.calls import Call
from smarthome.jinja.cases import blur_values
from smarthome.jinja.comparisons import find_truth
from smarthome.jinja.effort import exert
from smarthome.jinja.expressions import Expressions
from smarthome.jinja.frames import Frame, Macro
from smarthome.jinja.loops import IS_LEFT, IS_SKIPPED, NOTHING, Loop
from smarthome.jinja.members import read_member
from smarthome.jinja.parsing import parse_template
from smarthome.jinja.texts import print_pieces, to_text
from smarthome.jinja.values import (
    ANYTHING,
    UNDEFINED,
    AllStates,
    Namespace,
    Value,
    get_only_atom,
    known,
    make_mapping,
)

MAX_MACRO_DEPTH = 6


def find_global(name: str) -> Value:
    """Return what a name means that no variable has."""
    return known(AllStates()) if name == "states" else UNDEFINED


class Statements:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self.expressions = Expressions(configuration, self._run_macro)
        self._depth = 0
        self._loops: list[Loop] = []

    def run(self, body: Sequence[nodes.Node], frame: Frame) -> Value:
        """Return what some statements print."""
        pieces: list[Value] = []
        for position, node in enumerate(body):
            exert()
            if isinstance(node, nodes.Output):
                pieces.extend(self.expressions.evaluate(part, frame) for part in node.nodes)
                continue
            if printed := self._run_statement(node, frame):
                pieces.append(printed)
            is_skipped = frame.slots.get((self._loops[-1], IS_SKIPPED)) if self._loops else None
            if is_skipped and get_only_atom(is_skipped) is not False:
                pieces.append(self._loops[-1].run_unless(IS_SKIPPED, frame, self._prepare(body[position + 1 :], frame)))
                break
        return print_pieces(pieces)

    def _prepare(self, body: Sequence[nodes.Node], frame: Frame) -> Callable[[], Value]:
        return lambda: self.run(body, frame)

    def _run_statement(self, node: nodes.Node, frame: Frame) -> Value | None:
        evaluate = self.expressions.evaluate
        match node:
            case nodes.If():
                return self._run_branches([node, *node.elif_], node.else_, frame)
            case nodes.Assign():
                self._assign(node.target, evaluate(node.node, frame), frame)
            case nodes.For():
                return self._run_loop(node, frame)
            case nodes.Macro():
                frame.names[node.name] = known(Macro(node, frame))
            case nodes.AssignBlock():
                self._assign(node.target, self._run_block(node.body, node.filter, frame), frame)
            case nodes.FilterBlock():
                return self._run_block(node.body, node.filter, frame)
            case nodes.With():
                inner = frame.enter({})
                for target, value in zip(node.targets, node.values, strict=True):
                    self._assign(target, evaluate(value, frame), inner)
                return self.run(node.body, inner)
            case nodes.Import() | nodes.FromImport():
                self._import(node, frame)
            case nodes.ExprStmt():
                evaluate(node.node, frame)
            case nodes.Break() | nodes.Continue() if self._loops:
                frame.slots[self._loops[-1], IS_SKIPPED] = known(True)
                if isinstance(node, nodes.Break):
                    frame.slots[self._loops[-1], IS_LEFT] = known(True)
            case _:
                return ANYTHING
        return None

    def _run_branches(self, branches: Sequence[nodes.If], otherwise: Sequence[nodes.Node], frame: Frame) -> Value:
        if not branches:
            return self.run(otherwise, frame)
        test = self.expressions.evaluate(branches[0].test, frame)
        run_first = self._prepare(branches[0].body, frame)
        return frame.branch(
            find_truth(test), test, run_first, lambda: self._run_branches(branches[1:], otherwise, frame)
        )

    def _run_block(self, body: Sequence[nodes.Node], block_filter: nodes.Filter | None, frame: Frame) -> Value:
        text = to_text(self.run(body, frame.enter({})))
        return self.expressions.apply_filter(block_filter, text, frame) if block_filter else text

    def _run_loop(self, node: nodes.For, frame: Frame) -> Value:
        def enter(item: Value) -> Frame:
            inner = frame.enter({})
            self._assign(node.target, item, inner)
            return inner

        def test_item(item: Value) -> Value:
            return self.expressions.evaluate(node.test, enter(item)) if node.test else known(True)

        def run_turn(item: Value, about_loop: Value) -> Value:
            inner = enter(item)
            inner.names["loop"] = about_loop
            self._loops.append(loop)
            printed = self.run(node.body, inner)
            self._loops.pop()
            return printed

        loop = Loop(frame, test_item, run_turn)
        run_if_empty = self._prepare(node.else_, frame.enter({})) if node.else_ else lambda: NOTHING
        return loop.run(self.expressions.evaluate(node.iter, frame), run_if_empty)

    def _assign(self, target: nodes.Node, value: Value, frame: Frame) -> None:
        match target:
            case nodes.Name():
                frame.names[target.name] = value
            case nodes.NSRef():
                namespace = get_only_atom(frame.find(target.name))
                if isinstance(namespace, Namespace):
                    frame.slots[namespace, target.attr] = value
                else:
                    frame.names[target.name] = blur_values(frame.find(target.name), value)
            case nodes.Tuple():
                for position, part in enumerate(target.items):
                    self._assign(part, read_member(value, known(position), self._configuration), frame)

    def _run_macro(self, macro: Macro, call: Call, caller: Frame) -> Value:
        if self._depth >= MAX_MACRO_DEPTH:
            return blur_values(ANYTHING, *call.all_values)
        frame = Frame(macro.frame.find, {}, caller.slots, caller.failures)
        parameters = macro.node.args
        defaults = dict(zip(reversed(range(len(parameters))), reversed(macro.node.defaults), strict=False))
        for position, parameter in enumerate(parameters):
            value = call.find(position, parameter.name)
            if value is None and position in defaults:
                value = self.expressions.evaluate(defaults[position], frame)
            frame.names[parameter.name] = value or UNDEFINED
        for name in ("varargs", "kwargs", "caller"):
            frame.names.setdefault(name, blur_values(ANYTHING, *call.all_values))
        return to_text(self._run_apart(macro.node.body, frame))

    def _run_apart(self, body: Sequence[nodes.Node], frame: Frame) -> Value:
        """Run a macro or a file of macros, which is inside none of the caller's loops."""
        outer_loops = self._loops
        self._loops = []
        self._depth += 1
        printed = self.run(body, frame)
        self._depth -= 1
        self._loops = outer_loops
        return printed

    def _import(self, node: nodes.Import | nodes.FromImport, frame: Frame) -> None:
        file = get_only_atom(self.expressions.evaluate(node.template, frame))
        text = self._configuration.macros.get(file) if isinstance(file, str) else None
        tree = parse_template(text, self._configuration) if text and self._depth < MAX_MACRO_DEPTH else None
        module = Frame(frame.find if node.with_context else find_global, {}, frame.slots, frame.failures)
        if tree:
            self._run_apart(tree.body, module)
        if isinstance(node, nodes.Import):
            frame.names[node.target] = make_mapping(module.names) if tree else ANYTHING
            return
        for imported in node.names:
            name, alias = imported if isinstance(imported, tuple) else (imported, imported)
            frame.names[alias] = module.names.get(name, ANYTHING)
