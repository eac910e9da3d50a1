"""The names that a template has set so far, and how two branches come together again."""

from collections.abc import Callable
from dataclasses import dataclass, field

from jinja2 import nodes

from smarthome.automations.structure import AutomationCondition
from smarthome.jinja.cases import choose, collect
from smarthome.jinja.effort import exert
from smarthome.jinja.logic import all_of, any_of, is_always, is_never, negate
from smarthome.jinja.values import Undefined, Value, add_sources

# A namespace or a loop, and one of its attributes.
Slot = tuple[object, str]


class Failures:
    """When a template ends in an error, which makes a condition fail and a step do nothing."""

    def __init__(self) -> None:
        self._conditions: list[AutomationCondition] = []
        self._path: list[AutomationCondition] = []  # All that holds at this point of the template.

    @property
    def condition(self) -> AutomationCondition:
        return any_of(self._conditions)

    def run_while(self, condition: AutomationCondition, run: Callable[[], Value]) -> Value:
        self._path.append(condition)
        result = run()
        self._path.pop()
        return result

    def require_defined(self, value: Value) -> Value:
        """Return a value without the cases in which it is undefined, and note those as errors.

        One that is always undefined is left, since Privet may only have missed where it is set.
        """
        defined = [case for case in value.cases if not isinstance(case.atom, Undefined)]
        if not defined or len(defined) == len(value.cases):
            return value
        is_undefined = any_of(case.when for case in value.cases if isinstance(case.atom, Undefined))
        self._conditions.append(all_of([*self._path, is_undefined]))
        return collect(defined, value.sources)


@dataclass
class Frame:
    """The names of one template, macro or turn of a loop."""

    find_outside: Callable[[str], Value]
    names: dict[str, Value] = field(default_factory=dict)
    slots: dict[Slot, Value] = field(default_factory=dict)  # Shared with the frames inside this one.
    failures: Failures = field(default_factory=Failures)  # Shared too.

    def find(self, name: str) -> Value:
        return self.names.get(name) or self.find_outside(name)

    def enter(self, names: dict[str, Value]) -> "Frame":
        return Frame(self.find, names, self.slots, self.failures)

    def branch(
        self, condition: AutomationCondition, decider: Value, run: Callable[[], Value], run_other: Callable[[], Value]
    ) -> Value:
        """Go one way while a condition holds and the other while it does not, and return what they print."""
        if is_always(condition) or is_never(condition):
            return add_sources(run() if is_always(condition) else run_other(), decider)
        exert((len(self.names) + len(self.slots)) // 4)
        names_before = dict(self.names)
        slots_before = dict(self.slots)
        printed = self.failures.run_while(condition, run)
        chosen_names = self.names
        chosen_slots = dict(self.slots)
        self.names = names_before
        self.slots.clear()
        self.slots.update(slots_before)
        other_printed = self.failures.run_while(negate(condition), run_other)

        def merge(chosen: Value, other: Value) -> Value:
            return chosen if chosen is other else add_sources(choose(condition, chosen, other), decider)

        for name in {**chosen_names, **self.names}:
            self.names[name] = merge(chosen_names.get(name) or self.find_outside(name), self.find(name))
        for slot, chosen in chosen_slots.items():
            self.slots[slot] = merge(chosen, self.slots.get(slot, chosen))
        return add_sources(merge(printed, other_printed), decider)


@dataclass(frozen=True, eq=False)
class Macro:
    node: nodes.Macro
    frame: Frame  # Where it is defined.
