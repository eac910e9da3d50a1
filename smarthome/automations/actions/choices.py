"""Read the steps that hold several sequences: `choose`, `if` and `parallel`."""

from typing import Any

from smarthome.automations import field_values
from smarthome.automations.actions.branches import Branch, build_block, build_choice, read_test
from smarthome.automations.actions.enclosures import mark_enclosed
from smarthome.automations.actions.variables import Variables, join_variables
from smarthome.automations.reading import Reading, SequenceReader
from smarthome.automations.structure import ALWAYS, NEVER, ActionStep, AutomationCondition
from smarthome.configuration.written_values import Hidden, as_mapping
from smarthome.jinja.assumptions import assume_passed
from smarthome.jinja.logic import all_of, negate
from smarthome.work_budget import spend_per_item

MAX_EARLIER_CONDITIONS = 4  # That a variable's value is tied to. With more, it is only less exact.


def read_choice(options: list[Any], default: Any, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read options, of which the first whose conditions hold is taken. Those that never are stay unread."""
    before = reading.scope
    branches: list[Branch] = []
    ways_out: list[tuple[AutomationCondition, Variables]] = []
    failed: list[AutomationCondition] = []
    for given in spend_per_item([*options, {"sequence": default}], 2):
        option = {"conditions": given, "sequence": given} if isinstance(given, Hidden) else as_mapping(given)
        reading.scope = before
        condition = read_test(option.get("conditions"), reading)
        if condition == NEVER or field_values.is_false(option.get("enabled")):
            continue
        reading.scope = assume_passed(option.get("conditions"), before)
        steps = read_steps(option.get("sequence"), reading)
        branches.append((condition, steps))
        if not steps or steps[-1].kind != "stop" or any(step.kind == "check" for step in steps):
            ways_out.append((all_of([*failed, condition]), reading.scope.variables))
        if condition == ALWAYS:
            break
        if len(failed) < MAX_EARLIER_CONDITIONS:
            failed.append(negate(condition))
    if ways_out:
        reading.set_variables(join_variables(ways_out))
    return build_choice(branches, [])


def read_parallel(written: list[Any], reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read sequences that run side by side. They start in their order, and share their variables."""
    branches = []
    for given in spend_per_item(written):
        if steps := read_steps(given, reading):
            branches.append(mark_enclosed(steps, "parallel"))
    if len(branches) <= 1:
        return build_block(branches[0]) if branches else []
    return [ActionStep(kind="parallel", then=tuple(map(_join_steps, branches)))]


def _join_steps(steps: list[ActionStep]) -> ActionStep:
    return steps[0] if len(steps) == 1 else ActionStep(kind="first", otherwise=tuple(steps))
