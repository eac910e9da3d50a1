"""Build branching steps, without the branches that cannot be taken or that do nothing."""

from collections.abc import Sequence
from typing import Any

from smarthome.automations.actions.logic import all_of, any_of, is_always, is_never, negate
from smarthome.automations.conditions import read_conditions
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, ActionStep, AutomationCondition
from smarthome.work_budget import spend

Branch = tuple[AutomationCondition, list[ActionStep]]

# To say exactly when each of n overlapping alternatives applies takes conditions of size n squared.
MAX_EXACT_ALTERNATIVES = 6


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
    distinct = _join_equal_alternatives([(reading.read_condition(when), steps) for when, steps in alternatives])
    if not distinct:
        return []
    branches = []
    for position, (condition, steps) in enumerate(distinct[:-1]):
        later = [other for other, _steps in distinct[position + 1 :]]
        branches.append((_leave_room(condition, later), steps))
    last_condition, last_steps = distinct[-1]
    if len(distinct) <= MAX_EXACT_ALTERNATIVES:
        return build_choice(branches, last_steps)
    return build_choice([*branches, (last_condition, last_steps)], [])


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


def _leave_room(condition: AutomationCondition, later: list[AutomationCondition]) -> AutomationCondition:
    """Narrow an alternative's condition, so that a later one can still be taken where both could apply."""
    if later == [negate(condition)]:
        return condition
    if len(later) >= MAX_EXACT_ALTERNATIVES or ALWAYS in later:
        return all_of([condition, EITHER])
    return all_of([condition, any_of([EITHER, negate(any_of(later))])])
