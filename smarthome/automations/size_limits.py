"""Keep automations small enough to store, though scripts are written out wherever they are called."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from smarthome.automations.reading import TooLarge
from smarthome.automations.structure import ActionStep, Automation, AutomationCondition, Trigger, walk_steps
from smarthome.work_budget import spend

MAX_DEPTH = 60  # Of what is written.
# Of steps and conditions together. Each takes two levels of JSON, of which pydantic's parser reads 200.
MAX_STORED_DEPTH = 90
MAX_STEPS_OF_ONE = 10_000
MAX_CALLED_STEPS = 25_000  # In a whole home. With many more, it would be refused for its size.


def cut_largest_calls(automations: list[Automation]) -> list[Automation]:
    """Leave the scripts that take most room unfollowed, if there is not room for all."""
    sizes = Counter[str]()
    for automation in automations:
        _count_called_steps(automation.steps, sizes)
    excess = sizes.total() - MAX_CALLED_STEPS
    cut = set()
    for entity, size in sizes.most_common():
        if excess > 0:
            cut.add(entity)
            excess -= size
    if not cut:
        return automations

    fitting = []
    for automation in automations:
        steps = _cut_calls(automation.steps, cut)
        if steps != automation.steps:
            automation = automation.with_changes(steps=steps, obstacles=sorted({*automation.obstacles, "size"}))
        fitting.append(automation)
    return fitting


def _count_called_steps(steps: Sequence[ActionStep], sizes: Counter[str]) -> None:
    for step in steps:
        if step.kind == "call":
            sizes[step.entity] += len(list(walk_steps(step.then)))
        else:
            _count_called_steps((*step.then, *step.otherwise), sizes)


def _cut_calls(steps: Sequence[ActionStep], cut: set[str]) -> tuple[ActionStep, ...]:
    kept = []
    for step in steps:
        if step.kind == "call" and step.entity in cut:
            step = ActionStep(kind="unknown", service=step.service, place=step.place)
        elif step.kind != "call" and (step.then or step.otherwise):
            step = step.with_changes(then=_cut_calls(step.then, cut), otherwise=_cut_calls(step.otherwise, cut))
        kept.append(step)
    return tuple(kept)


def require_storable(steps: list[ActionStep], triggers: Sequence[Trigger]) -> None:
    """Give up on an automation that its scripts make too large or too deep to be stored and read back."""
    level: list[ActionStep | Trigger | AutomationCondition] = [*steps, *triggers]
    step_count = 0
    for _depth in range(MAX_STORED_DEPTH):
        spend(len(level) // 5)
        below: list[ActionStep | Trigger | AutomationCondition] = []
        for part in level:
            if isinstance(part, AutomationCondition):
                below += part.parts
                continue
            if part.condition.parts:
                below.append(part.condition)
            if isinstance(part, ActionStep):
                step_count += 1
                below += (*part.then, *part.otherwise, *part.until)
        if step_count > MAX_STEPS_OF_ONE:
            break
        if not below:
            return
        level = below
    raise TooLarge


def require_shallow(value: Any) -> None:
    """Give up on an automation that is written with too many levels."""
    level = [value]
    for _depth in range(MAX_DEPTH):
        spend(len(level) // 5)
        below: list[Any] = []
        for part in level:
            if isinstance(part, dict):
                below += part.values()
            elif isinstance(part, list):
                below += part
        if not below:
            return
        level = below
    raise TooLarge
