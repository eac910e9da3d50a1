"""Keep codes and tokens out of the conditions that come from templates."""

from smarthome.automations.reading import Reading
from smarthome.automations.structure import AutomationCondition
from smarthome.work_budget import spend


def hide_secret_states(condition: AutomationCondition, reading: Reading) -> AutomationCondition:
    """Return a condition with a stand-in for each state that may be a secret."""
    spend()
    if condition.kind in ("state", "came_from"):
        test = condition.test
        states = reading.read_states(condition.entity, list(test.states))
        never = reading.read_states(condition.entity, list(test.never))
        if (states, never) == (test.states, test.never):
            return condition
        return condition.with_changes(test=test.with_changes(states=states, never=never))
    return replace_parts(condition, [hide_secret_states(part, reading) for part in condition.parts])


def replace_parts(condition: AutomationCondition, parts: list[AutomationCondition]) -> AutomationCondition:
    """Return a condition with other parts, or the condition itself if they are the same."""
    if all(new is old for new, old in zip(parts, condition.parts, strict=True)):
        return condition
    return AutomationCondition(kind=condition.kind, parts=tuple(parts))
