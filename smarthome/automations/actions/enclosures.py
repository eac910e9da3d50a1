"""Note what is written around steps, where that decides how a guard must be put on them."""

from collections.abc import Sequence

from smarthome.automations.structure import ActionStep, AutomationCondition, Enclosure, walk_conditions, walk_steps
from smarthome.work_budget import spend


def mark_enclosed(steps: Sequence[ActionStep], enclosure: Enclosure) -> list[ActionStep]:
    """Return the steps with their innermost enclosure. Those of a script that they call are written elsewhere."""
    spend(len(steps) // 10)
    marked = []
    for step in steps:
        if not step.enclosure:
            changes: dict[str, object] = {"enclosure": enclosure}
            if step.kind != "call":
                changes["then"] = tuple(mark_enclosed(step.then, enclosure))
                changes["otherwise"] = tuple(mark_enclosed(step.otherwise, enclosure))
            step = step.model_copy(update=changes)
        marked.append(step)
    return marked


def mark_retries(steps: list[ActionStep], loop_condition: AutomationCondition) -> list[ActionStep]:
    """Mark the steps of a loop as retries, if its condition tests an entity that they change."""
    tested = {part.entity for part in walk_conditions(loop_condition)}
    if any(step.changes_state and step.entity in tested for step in walk_steps(steps)):
        return mark_enclosed(steps, "retry")
    return steps
