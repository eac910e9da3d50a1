"""Follow a call of a script, and one that triggers another automation."""

import re
from functools import partial
from typing import Any

from smarthome.automations import field_values
from smarthome.automations.actions.branches import build_choice, read_test
from smarthome.automations.actions.called_steps import build_call, follow_call
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.variables import (
    assign_variables,
    assume_any_variables,
    describe_this,
    describe_value,
    read_passed_variables,
)
from smarthome.automations.reading import Reading, SequenceReader
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, ActionStep, Obstacle, Trigger
from smarthome.configuration.written_values import Hidden, Raw, as_list, as_mapping
from smarthome.jinja.assumptions import assume_passed
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import Meaning

WHOLE_TRIGGER = re.compile(r"\s*\{\{-?\s*trigger\s*-?\}\}\s*")


def read_script_call(
    entity: str, fields: Any, call: ServiceCall, reading: Reading, read_steps: SequenceReader
) -> list[ActionStep]:
    """Follow a script with the fields that it is given. Only a call by the script's own name waits for it."""
    script: Any = reading.configuration.definitions.scripts.get(entity)
    if obstacle := _find_obstacle(script):
        reading.note_response(call.raw, Meaning())
        return call.note_unknown(reading, obstacle)

    passed = _read_fields(fields, script, reading)
    triggers: tuple[Trigger, ...] = ()
    if WHOLE_TRIGGER.fullmatch(str(as_mapping(fields).get("trigger"))) and reading.scope.triggers:
        triggers = reading.scope.triggers
        del passed["trigger"]
    outcome = follow_call(entity, passed, reading, partial(_read_script, entity, script, read_steps), triggers)
    reading.note_response(call.raw, outcome.response)
    steps = build_call(entity, call, outcome, is_detached=call.service != entity)
    # A toggle stops a script that is running.
    return build_choice([(EITHER, steps)], []) if call.name == "toggle" else steps


def read_automation_call(
    entity: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader
) -> list[ActionStep]:
    """Follow `automation.trigger`, which skips the automation's conditions unless it is told otherwise."""
    automation: Any = reading.lookups.automations_by_entity.get(entity)
    if obstacle := _find_obstacle(automation):
        return call.note_unknown(reading, obstacle)

    passed = _read_fields(call.data.get("variables"), automation, reading)
    passed["trigger"] = describe_value({"platform": None})
    tests_conditions = field_values.is_false(call.data.get("skip_condition"))
    read_body = partial(read_automation_body, entity, automation, tests_conditions, read_steps)
    outcome = follow_call(f"{entity} {tests_conditions}", passed, reading, read_body)
    return build_call(entity, call, outcome)


def read_automation_body(
    entity: str, raw: Raw, tests_conditions: bool, read_steps: SequenceReader, reading: Reading
) -> list[ActionStep]:
    """Read an automation's variables, then its conditions as a first step, and then its actions."""
    given = list(reading.scope.variables)
    reading.scope = reading.scope.with_variables({"this": describe_this(entity), "context": Meaning()})
    variables = as_mapping(raw.get("trigger_variables")) | as_mapping(raw.get("variables"))
    _note_hidden_variables(raw, reading)
    reading.scope = assign_variables(variables, reading.scope, kept=given)
    condition = read_test(get_section(raw, "condition"), reading) if tests_conditions else ALWAYS
    check = ActionStep(kind="check", condition=condition)
    if condition == NEVER:
        return [check]
    if tests_conditions:
        reading.scope = assume_passed(get_section(raw, "condition"), reading.scope)
    return [check, *read_steps(get_section(raw, "action"), reading)]


def get_section(raw: Raw, key: str) -> list[Any]:
    """Return what is under a key and under its plural, since Home Assistant accepts both."""
    return as_list(raw.get(key)) + as_list(raw.get(f"{key}s"))


def _find_obstacle(written: Any) -> Obstacle | None:
    if isinstance(written, Hidden):
        return "placeholder"
    if "use_blueprint" in as_mapping(written):
        return "blueprint"
    return None if as_mapping(written).keys() & {"sequence", "action", "actions"} else "script"


def _read_fields(fields: Any, called: Any, reading: Reading) -> dict[str, Meaning]:
    passed = read_passed_variables(fields, reading.scope)
    if passed is not None:
        return passed
    anything = Meaning(sources=interpret(fields, reading.scope).sources)
    return dict.fromkeys(assume_any_variables(called), anything)


def _read_script(entity: str, script: Raw, read_steps: SequenceReader, reading: Reading) -> list[ActionStep]:
    """Read a script. The `default` of a field only fills in the editor's form, and so plays no part."""
    given = list(reading.scope.variables)
    reading.scope = reading.scope.with_variables({"this": describe_this(entity), "context": Meaning()})
    _note_hidden_variables(script, reading)
    reading.scope = assign_variables(script.get("variables"), reading.scope, kept=given)
    return read_steps(script.get("sequence"), reading)


def _note_hidden_variables(raw: Raw, reading: Reading) -> None:
    """Let any name be a variable, if the variables are in a file that is missing."""
    if isinstance(raw.get("variables"), Hidden):
        reading.set_variables({**assume_any_variables(raw), **reading.scope.variables})
