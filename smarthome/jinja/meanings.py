"""What a template can come to, and what the names in it stand for."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from smarthome.automations.structure import ALWAYS, UNKNOWN, AutomationCondition, Trigger
from smarthome.configuration.contents import Configuration
from smarthome.jinja.values import GAP as GAP
from smarthome.jinja.values import Undefined, Value
from smarthome.work_budget import spend

UNSET = Undefined()  # The value of an option in which a variable is not defined.


class SomeOf(list[Any]):
    """A list that may lack any of these items. An item with a gap stands for any number of such items."""

    def __init__(self, items: Iterable[Any], conditions: Iterable[AutomationCondition]) -> None:
        super().__init__(items)
        self.conditions = tuple(conditions)  # When each item is there.


@dataclass(frozen=True)
class Option:
    """One value that a template can have, and what holds whenever it does."""

    value: Any  # A text, a number, a truth value, None, or a list or a mapping of those. A text may have gaps.
    when: AutomationCondition = ALWAYS


class Detail(NamedTuple):
    """What later templates see of a variable, which is more than its options say. It lapses if they are replaced."""

    options: tuple[Option, ...]
    value: Value


@dataclass(frozen=True)
class Meaning:
    """All that is known about a value without running anything."""

    options: tuple[Option, ...] = (Option(GAP),)  # It has exactly one of them, unless it ends in an error.
    condition: AutomationCondition = UNKNOWN  # When it passes as a template condition, by printing "true".
    sources: tuple[str, ...] = ()  # The entities whose data it carries.
    on_condition: AutomationCondition = UNKNOWN  # When a trigger or a binary sensor takes it as true, as "on" and 1.
    detail: Detail | None = field(default=None, compare=False, repr=False)
    outdated: frozenset[str] = frozenset()  # Entities that may have changed since. A gap stands for all, and the time.

    @property
    def is_constant(self) -> bool:
        value = self.options[0].value
        has_gap = isinstance(value, list | dict) or (isinstance(value, str) and GAP in value)
        return len(self.options) == 1 and not self.sources and not has_gap


@dataclass(frozen=True)
class Scope:
    """What the names in a template mean at one point of an automation or a script."""

    configuration: Configuration  # For macros, groups and the registries.
    variables: Mapping[str, Meaning] = field(default_factory=dict)  # Any other name is undefined.
    triggers: tuple[Trigger, ...] = ()  # `trigger` is one of these.

    def with_variables(self, variables: Mapping[str, Meaning]) -> "Scope":
        return replace(self, variables={**self.variables, **variables})

    def forget_states(self, entities: Collection[str] = (GAP,)) -> "Scope":
        """Note that these entities, or else all and the time, may have changed since the variables were set."""
        spend(len(self.variables) // 4)
        changed = {}
        for name, meaning in self.variables.items():
            is_touched = GAP in entities or any(entity in meaning.sources for entity in entities)
            if is_touched and GAP not in meaning.outdated and not meaning.is_constant:
                changed[name] = replace(meaning, outdated=meaning.outdated.union(entities))
        return self.with_variables(changed) if changed else self
