"""What a template can come to, and what the names in it stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from smarthome.automations.structure import ALWAYS, UNKNOWN, AutomationCondition, Trigger
from smarthome.configuration.contents import Configuration

# It stands for a piece of text that is not known, as in f"lock.{GAP}_door". Alone, it is a value that is not known.
GAP = "\N{OBJECT REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class Option:
    """One value that a template can have, and what holds whenever it does."""

    value: Any  # A text, a number, a truth value, None, or a list or a mapping of those. A text may have gaps.
    when: AutomationCondition = ALWAYS


@dataclass(frozen=True)
class Meaning:
    """All that is known about a value without running anything."""

    options: tuple[Option, ...] = (Option(GAP),)  # It always has one of them.
    condition: AutomationCondition = UNKNOWN  # When it counts as true.
    sources: tuple[str, ...] = ()  # The entities whose data it carries.


@dataclass(frozen=True)
class Scope:
    """What the names in a template mean at one point of an automation or a script."""

    configuration: Configuration  # For macros, groups and the registries.
    variables: Mapping[str, Meaning] = field(default_factory=dict)  # Any other name is undefined.
    triggers: tuple[Trigger, ...] = ()  # `trigger` is one of these.

    def with_variables(self, variables: Mapping[str, Meaning]) -> "Scope":
        return replace(self, variables={**self.variables, **variables})
