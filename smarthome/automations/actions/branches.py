"""Build branching steps, without the branches that cannot be taken or that do nothing."""

from collections.abc import Sequence
from typing import Any

from smarthome.automations.conditions import read_conditions
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, ActionStep, AutomationCondition
from smarthome.jinja.logic import OPEN_KINDS, all_of, any_of, is_always, is_never, negate
from smarthome.work_budget import spend, spend_per_item

Branch = tuple[AutomationCondition, list[ActionStep]]

# To say exactly when each of n overlapping alternatives applies takes conditions of size n squared.
MAX_EXACT_RIVALS = 5


def read_test(given: Any, reading: Reading) -> AutomationCondition:
    """Read conditions. Those that constants decide come to exactly ALWAYS or NEVER."""
    return _fold_constants(read_conditions(given, reading))


def build_block(steps: list[ActionStep]) -> list[ActionStep]:
    """Return steps that are a sequence of their own, so that a failing check among them ends nothing else."""
    if any(step.kind == "check" for step in steps):
        return [ActionStep(kind="first", otherwise=tuple(steps))]
    return steps


def build_choice(branches: Sequence[Branch], otherwise: list[ActionStep]) -> list[ActionStep]:
    """Return steps that take the first branch whose condition holds."""
    kept = []
    for condition, steps in branches:
        if condition == ALWAYS:
            otherwise = steps
            break
        if condition != NEVER:
            kept.append(ActionStep(kind="branch", condition=condition, then=tuple(steps)))
    while kept and list(kept[-1].then) == otherwise:
        kept.pop()
    if not kept:
        return build_block(otherwise)
    return [ActionStep(kind="first", then=tuple(kept), otherwise=tuple(otherwise))]


def build_alternatives(alternatives: Sequence[Branch], reading: Reading) -> list[ActionStep]:
    """Return steps that take exactly one alternative. Each has a condition that holds whenever it is taken."""
    if len(alternatives) == 1:
        return alternatives[0][1]
    storable = [(reading.read_condition(condition), steps) for condition, steps in alternatives]
    distinct = _join_equal_alternatives(storable)
    if not distinct:
        return []
    branches = []
    always_takes_one = True
    for position, (condition, steps) in enumerate(distinct):
        later = [other for other, _steps in distinct[position + 1 :]]
        rivals = [other for other in spend_per_item(later) if _may_overlap(condition, other)]
        # Where a later one can apply as well, room is left for it.
        if len(rivals) > MAX_EXACT_RIVALS:
            condition = all_of([condition, EITHER])
            always_takes_one &= ALWAYS in rivals
        elif rivals:
            condition = all_of([condition, any_of([EITHER, negate(any_of(rivals))])])
        branches.append((condition, steps))
    if always_takes_one:
        return build_choice(branches[:-1], branches[-1][1])
    return build_choice(branches, [])


def _fold_constants(condition: AutomationCondition) -> AutomationCondition:
    if condition.kind not in ("all", "any", "none"):
        return condition
    parts = [_fold_constants(part) for part in condition.parts]
    if condition.kind == "all":
        if any(map(is_never, parts)):
            return NEVER
        parts = [part for part in parts if not is_always(part)]
    else:
        if any(map(is_always, parts)):
            return ALWAYS if condition.kind == "any" else NEVER
        parts = [part for part in parts if not is_never(part)]
    if not parts:
        return NEVER if condition.kind == "any" else ALWAYS
    if len(parts) == 1 and condition.kind != "none":
        return parts[0]
    return AutomationCondition(kind=condition.kind, parts=tuple(parts))


def _join_equal_alternatives(alternatives: Sequence[Branch]) -> list[Branch]:
    distinct: list[Branch] = []
    for condition, steps in alternatives:
        spend(1 + len(distinct))
        for position, (other_condition, other_steps) in enumerate(distinct):
            if other_steps == steps:
                distinct[position] = (any_of([other_condition, condition]), steps)
                break
        else:
            if condition != NEVER:
                distinct.append((condition, steps))
    return distinct


def _may_overlap(first: AutomationCondition, second: AutomationCondition) -> bool:
    """Say whether the first condition can hold for certain while the second does too."""
    is_open = first.kind in OPEN_KINDS or (first.kind == "all" and any(part.kind in OPEN_KINDS for part in first.parts))
    return not is_open and second != negate(first) and not is_never(all_of([first, second]))
