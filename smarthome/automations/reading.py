"""What is known and noted while one automation is read."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from smarthome.automations.actions.lookups import Lookups
from smarthome.automations.field_values import HOLDS_SECRETS, LOOKS_SECRET
from smarthome.automations.structure import EITHER, ActionStep, AutomationCondition, Obstacle, StateTest
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, WrittenMapping, as_texts, find_place
from smarthome.jinja.meanings import Meaning, Scope
from smarthome.work_budget import OutOfBudget, spend

STAND_IN = re.compile(r"hidden value \d+")


class TooLarge(OutOfBudget):
    """Raised where steps are nested too deeply. It ends the reading of an automation, as a spent budget does."""


@dataclass(frozen=True)
class Outcome:
    """What was read of a script, a scene or other called steps."""

    steps: tuple[ActionStep, ...] = ()
    obstacles: frozenset[Obstacle] = frozenset()
    response: Meaning = field(default_factory=Meaning)
    size: int = 0  # The number of steps, at any depth.


@dataclass
class Reading:
    """What is known and noted while one automation is read."""

    configuration: Configuration
    scope: Scope  # What the names in a template mean at this point.
    hidden: dict[str, str] = field(default_factory=dict)  # The stand-in for each state that looks like a secret.
    obstacles: set[Obstacle] = field(default_factory=set)

    # What was read of called steps, by their name and what they were passed. All automations share it, as `hidden`.
    outcomes: dict[Hashable, Outcome] = field(default_factory=dict)

    calls: tuple[tuple[str, Hashable], ...] = ()  # The calls that led here, each with what it passed.
    skipped_calls: set[str] = field(default_factory=set)  # What was called from within itself, and not read again.
    responses: list[Meaning] = field(default_factory=list)  # What the script's `stop` steps give back.
    depth: int = 0  # The number of sequences around this point.

    @property
    def lookups(self) -> Lookups:
        return self.configuration.compute_once("lookups", lambda: Lookups(self.configuration))

    def begin(self, scope: Scope) -> "Reading":
        """Begin to read other steps of the same configuration, with nothing noted yet."""
        return replace(self, scope=scope, obstacles=set(), skipped_calls=set(), responses=[])

    def set_variables(self, variables: Mapping[str, Meaning]) -> None:
        if variables is not self.scope.variables:
            self.scope = replace(self.scope, variables=variables)

    def note_response(self, step: Raw, response: Meaning) -> None:
        """Put what a call gives back into its `response_variable`, if it has one."""
        if "response_variable" in step:
            self.scope = self.scope.with_variables({str(step["response_variable"]): response})

    def note_unknown(self, obstacle: Obstacle, written: object = None, reach: Iterable[str] = ()) -> ActionStep:
        """Note why a step cannot be followed, and return the step that stands for it."""
        self.obstacles.add(obstacle)
        return ActionStep(kind="unknown", place=find_place(written), reach=tuple(dict.fromkeys(reach)))

    def read_states(self, entity: str, value: object) -> tuple[str, ...]:
        """List the states in a field. One that may be a code or a token is replaced by a numbered stand-in."""
        spend()
        states = []
        for state in as_texts(value):
            state = {"true": "on", "false": "off"}.get(state.lower(), state)
            is_plain = state in ("on", "off", "unknown", "unavailable") or STAND_IN.fullmatch(state)
            if not is_plain and (HOLDS_SECRETS.search(entity) or LOOKS_SECRET.search(state)):
                state = self.hidden.setdefault(state, f"hidden value {len(self.hidden) + 1}")
            states.append(state)
        return tuple(states)

    def read_condition(self, condition: AutomationCondition) -> AutomationCondition:
        """Return a template's condition as it may be stored, with stand-ins for the states that look secret."""
        if condition.parts:
            spend()
            parts = tuple(map(self.read_condition, condition.parts))
            return condition if parts == condition.parts else AutomationCondition(kind=condition.kind, parts=parts)
        if condition.kind not in ("state", "came_from"):
            return condition
        test = condition.test
        if test.above is not None or test.below is not None:
            return EITHER if HOLDS_SECRETS.search(condition.entity) else condition
        states = self.read_states(condition.entity, list(test.states))
        never = self.read_states(condition.entity, list(test.never))
        if states == test.states and never == test.never:
            return condition
        return condition.with_changes(test=StateTest(states=states, never=never))


# Reads a sequence. The readers of steps that hold other steps are given this, since it is what calls them.
SequenceReader = Callable[[Any, Reading], list[ActionStep]]


def copy_place(original: object, step: Raw) -> Raw:
    """Return a step that Privet has written, as if it stood where the original does."""
    place = find_place(original)
    placed = WrittenMapping(place.file, place.line)
    placed.update(step)
    return placed
