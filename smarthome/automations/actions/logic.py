"""Join and negate conditions."""

from collections.abc import Iterable

from smarthome.automations.structure import ALWAYS, NEVER, AutomationCondition, StateTest


def is_always(condition: AutomationCondition) -> bool:
    return condition == ALWAYS


def is_never(condition: AutomationCondition) -> bool:
    return condition == NEVER


def has_state(entity: str, state: str) -> AutomationCondition:
    return AutomationCondition(kind="state", entity=entity, test=StateTest(states=(state,)))


def negate(condition: AutomationCondition) -> AutomationCondition:
    return AutomationCondition(kind="none", parts=(condition,))


def all_of(conditions: Iterable[AutomationCondition]) -> AutomationCondition:
    return AutomationCondition(kind="all", parts=tuple(part for part in conditions if part != ALWAYS))


def any_of(conditions: Iterable[AutomationCondition]) -> AutomationCondition:
    return AutomationCondition(kind="any", parts=tuple(conditions))


def both(first: AutomationCondition, second: AutomationCondition) -> AutomationCondition:
    return all_of([first, second])
