"""Read a sequence of steps as Home Assistant's `helpers/script.py` runs it."""

from typing import Any

from smarthome.automations import field_values
from smarthome.automations.actions import choices, loops, waits
from smarthome.automations.actions.branches import build_block, build_choice, read_test
from smarthome.automations.actions.service_calls import read_device_action, read_service_call
from smarthome.automations.actions.variables import (
    Variables,
    assign_variables,
    join_variables,
)
from smarthome.automations.conditions import read_wait_template
from smarthome.automations.event_data import read_fired_data
from smarthome.automations.reading import Reading, TooLarge, copy_place
from smarthome.automations.structure import ALWAYS, NEVER, ActionStep, walk_steps
from smarthome.configuration.written_values import Hidden, Raw, as_list, as_mapping, find_place
from smarthome.flows.relays import note_event_data
from smarthome.jinja.assumptions import assume_passed
from smarthome.jinja.logic import any_of, negate
from smarthome.jinja.meanings import Meaning
from smarthome.work_budget import spend_per_item

# The key that says what a step is. If it has several, the first of these counts.
STEP_KEYS = (
    "delay", "wait_template", "condition", "and", "or", "not", "event", "device_id", "scene", "repeat", "choose",
    "wait_for_trigger", "variables", "if", "action", "service", "service_template", "stop", "parallel", "sequence",
    "set_conversation_response", "conditions",
)  # fmt: skip
MAX_NESTING = 40  # Of sequences, scripts' included.
MAX_STEPS_OF_A_SEQUENCE = 5000  # What it does before that is still checked.
LONG_WAIT = 30  # Minutes, after which a variable no longer says how the home is.


def read_steps(given: Any, reading: Reading) -> list[ActionStep]:
    """Read a sequence. Afterwards, the reading's scope has the variables that it has set."""
    if reading.depth >= MAX_NESTING:
        raise TooLarge
    reading.depth += 1
    steps = _read_sequence(as_list(given), reading)
    reading.depth -= 1
    return steps


def _read_sequence(written: list[Any], reading: Reading) -> list[ActionStep]:
    steps: list[ActionStep] = []
    at_exits: list[Variables] = []  # The variables at each point where the sequence may end.
    size = 0
    for given in spend_per_item(written, 2):
        if size > MAX_STEPS_OF_A_SEQUENCE:
            steps.append(reading.note_unknown("size", given))
            break
        new_steps = _read_enabled_step(given, reading)
        steps += new_steps
        at_any_depth = list(walk_steps(new_steps))
        size += len(at_any_depth)
        _forget_what_changed(at_any_depth, reading)
        if new_steps and new_steps[-1].kind == "check":
            at_exits.append(reading.scope.variables)
            if "enabled" not in as_mapping(given):
                reading.scope = assume_passed(given, reading.scope)
        if new_steps and _ends_sequence(new_steps[-1]):
            break
    at_exits.append(reading.scope.variables)
    reading.set_variables(join_variables([(ALWAYS, variables) for variables in at_exits]))
    while steps and steps[-1].kind == "check":
        steps.pop()
    return steps


def _ends_sequence(step: ActionStep) -> bool:
    return step.kind == "stop" or (step.kind == "check" and step.condition == NEVER)


def _forget_what_changed(steps: list[ActionStep], reading: Reading) -> None:
    if not reading.scope.variables:
        return
    changed = set()
    has_waited = False
    for step in steps:
        if step.changes_state:
            changed.add(step.entity)
        has_waited |= step.kind == "wait" and step.minutes >= LONG_WAIT
    if has_waited:
        reading.scope = reading.scope.forget_states()
    elif changed:
        reading.scope = reading.scope.forget_states(changed)


def _read_enabled_step(given: Any, reading: Reading) -> list[ActionStep]:
    """Read a step, unless it is disabled. Whether it is may be a template."""
    enabled = as_mapping(given).get("enabled")
    if not field_values.is_template(enabled):
        return [] if field_values.is_false(enabled) else _read_step(given, reading)

    condition = read_wait_template(enabled, reading)
    if condition == NEVER:
        return []
    before = reading.scope.variables
    steps = _read_step(given, reading)
    if condition == ALWAYS:
        return steps
    reading.set_variables(join_variables([(condition, reading.scope.variables), (negate(condition), before)]))
    if len(steps) == 1 and steps[0].kind == "check":
        return [steps[0].with_changes(condition=any_of([negate(condition), steps[0].condition]))]
    return build_choice([(condition, steps)], [])


def _read_step(given: Any, reading: Reading) -> list[ActionStep]:
    if given is None:
        return []
    if isinstance(given, list):
        return build_block(read_steps(given, reading))
    if isinstance(given, Hidden):
        return [reading.note_unknown("placeholder")]

    raw = as_mapping(given)
    match next((key for key in STEP_KEYS if key in raw), None):
        case "delay":
            return waits.read_delay(raw, reading)
        case "wait_template" | "wait_for_trigger":
            return waits.read_wait(raw, reading)
        case "condition" | "conditions" | "and" | "or" | "not":
            return _read_check(raw, reading)
        case "event":
            return _read_event(raw, reading)
        case "device_id" if "domain" in raw:
            return read_device_action(raw, reading, read_steps)
        case "scene":
            call = copy_place(raw, {"action": "scene.turn_on", "entity_id": raw["scene"]})
            return read_service_call(call, reading, read_steps)
        case "repeat":
            return loops.read_loop(as_mapping(raw["repeat"]), reading, read_steps)
        case "choose":
            return choices.read_choice(as_list(raw["choose"]), raw.get("default"), reading, read_steps)
        case "if":
            option = {"conditions": raw["if"], "sequence": raw.get("then")}
            return choices.read_choice([option], raw.get("else"), reading, read_steps)
        case "parallel":
            return choices.read_parallel(as_list(raw["parallel"]), reading, read_steps)
        case "sequence":
            return build_block(read_steps(raw["sequence"], reading))
        case "variables" if isinstance(raw["variables"], Hidden):
            return [reading.note_unknown("placeholder", raw)]
        case "variables":
            reading.scope = assign_variables(raw["variables"], reading.scope)
            return []
        case "action" | "service" | "service_template" | "device_id":
            return read_service_call(raw, reading, read_steps)
        case "stop":
            return _read_stop(raw, reading)
        case "set_conversation_response":
            return []
    return [reading.note_unknown("form", raw)]


def _read_check(raw: Raw, reading: Reading) -> list[ActionStep]:
    test = {key: value for key, value in raw.items() if key != "enabled"}
    condition = read_test(test, reading)
    return [] if condition == ALWAYS else [ActionStep(kind="check", condition=condition, place=find_place(raw))]


def _read_event(raw: Raw, reading: Reading) -> list[ActionStep]:
    note_event_data(raw, reading)
    event = field_values.name_event(str(raw["event"]))
    return [ActionStep(kind="fire", state=event, data=read_fired_data(raw, reading), place=find_place(raw))]


def _read_stop(raw: Raw, reading: Reading) -> list[ActionStep]:
    if "response_variable" in raw:
        reading.responses.append(reading.scope.variables.get(str(raw["response_variable"]), Meaning()))
    return [ActionStep(kind="stop")]
