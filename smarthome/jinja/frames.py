"""The names that a template has set so far, and how two branches come together again."""

from collections.abc import Callable
from dataclasses import dataclass, field

from jinja2 import nodes

from smarthome.automations.structure import AutomationCondition
from smarthome.jinja.cases import choose
from smarthome.jinja.effort import exert
from smarthome.jinja.logic import is_always, is_never
from smarthome.jinja.values import Value, add_sources

# A namespace or a loop, and one of its attributes.
Slot = tuple[object, str]


@dataclass
class Frame:
    """The names of one template, macro or turn of a loop."""

    find_outside: Callable[[str], Value]
    names: dict[str, Value] = field(default_factory=dict)
    slots: dict[Slot, Value] = field(default_factory=dict)  # Shared with the frames inside this one.

    def find(self, name: str) -> Value:
        return self.names.get(name) or self.find_outside(name)

    def enter(self, names: dict[str, Value]) -> "Frame":
        return Frame(self.find, names, self.slots)

    def branch(
        self, condition: AutomationCondition, decider: Value, run: Callable[[], Value], run_other: Callable[[], Value]
    ) -> Value:
        """Go one way while a condition holds and the other while it does not, and return what they print."""
        if is_always(condition) or is_never(condition):
            return add_sources(run() if is_always(condition) else run_other(), decider)
        exert((len(self.names) + len(self.slots)) // 4)
        names_before = dict(self.names)
        slots_before = dict(self.slots)
        printed = run()
        chosen_names = self.names
        chosen_slots = dict(self.slots)
        self.names = names_before
        self.slots.clear()
        self.slots.update(slots_before)
        other_printed = run_other()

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
