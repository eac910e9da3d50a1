"""Read the steps that give an entity a text or a number. No policy is about those, but they can set automations off."""

from smarthome.automations.actions.branches import build_alternatives, build_choice
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.services import load_services
from smarthome.automations.actions.variables import assign_variables
from smarthome.automations.field_values import ENTITY, domain_of
from smarthome.automations.reading import STAND_IN, Reading
from smarthome.automations.structure import (
    ALWAYS,
    EITHER,
    UNKNOWN,
    ActionStep,
    AutomationCondition,
    parse_number,
    walk_conditions,
)
from smarthome.configuration.written_values import Raw, find_place
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Meaning
from smarthome.jinja.unknowns import judge_entities
from smarthome.jinja.values import Doubt
from smarthome.work_budget import spend_per_item

MAX_VALUES = 6  # A template that can come to more is taken to give any.


def writes_value(entity: str, call: ServiceCall) -> bool:
    return call.name in load_services().value_services.get(domain_of(entity), ())


def read_written_value(entity: str, call: ServiceCall, reading: Reading) -> list[ActionStep]:
    step = call.build_step("use", entity)
    if "value" not in call.data:
        return [mark_as_write(step, EITHER)]  # It counts on from a number that is not known, or sets a time.
    return _write(step, interpret(call.data["value"], reading.scope), reading)


def read_sensor_updates(block: Raw, reading: Reading) -> list[ActionStep]:
    """Read the states that a template block gives its sensors when its trigger fires."""
    steps = []
    for entity, template in spend_per_item(reading.lookups.sensors_by_block.get(id(block), ())):
        if not ENTITY.fullmatch(entity):
            continue
        step = ActionStep(kind="use", entity=entity, place=find_place(template.written))
        meaning = interpret(template.state, assign_variables(template.written.get("variables"), reading.scope))
        if domain_of(entity) == "binary_sensor":
            turning_on = [mark_as_write(step, ALWAYS, "on")]
            turning_off = [mark_as_write(step, ALWAYS, "off")]
            steps += build_choice([(reading.read_condition(meaning.on_condition), turning_on)], turning_off)
        else:
            steps += _write(step, meaning, reading)
    return steps


def mark_as_write(step: ActionStep, condition: AutomationCondition, value: str = "") -> ActionStep:
    return step.with_changes(is_write=True, value=value, condition=condition)


def guess_value(meaning: Meaning) -> AutomationCondition:
    """Return when a value that is not known is any given one. That is unknown if it may depend on a safeguard."""
    is_opaque = any(part.kind == "unknown" for part in walk_conditions(meaning.condition))
    return UNKNOWN if is_opaque or judge_entities(meaning.sources) == Doubt.SAFEGUARD else EITHER


def _write(step: ActionStep, meaning: Meaning, reading: Reading) -> list[ActionStep]:
    any_value = mark_as_write(step, guess_value(meaning))
    if len(meaning.options) > MAX_VALUES:
        return [any_value]
    alternatives = []
    for option in meaning.options:
        if GAP in str(option.value):
            alternatives.append((option.when, [any_value]))
        else:
            value = _write_as_state(step.entity, option.value, reading)
            alternatives.append((option.when, [mark_as_write(step, ALWAYS if value else EITHER, value)]))
    return build_alternatives(alternatives, reading)


def _write_as_state(entity: str, value: object, reading: Reading) -> str:
    """Return the state that a value gives an entity, or "" if it may not be kept."""
    text = str(value).strip()
    number = parse_number(text)
    if number is not None and domain_of(entity) in ("input_number", "number"):
        text = str(number)
    (state,) = reading.read_states(entity, [text])
    # A stand-in could not be held against a limit.
    return "" if number is not None and STAND_IN.fullmatch(state) else state
