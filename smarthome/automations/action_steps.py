"""Read the steps that an automation takes: service calls, conditions, branches and waits."""

from typing import Any

from smarthome.automations import field_values
from smarthome.automations.conditions import JOINS, read_conditions
from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep, Obstacle, parse_number
from smarthome.automations.targets import read_entities
from smarthome.automations.triggers import read_triggers
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import Raw, as_list, as_mapping, get_first
from smarthome.flows.carrying_steps import read_carrying_steps
from smarthome.work_budget import spend, spend_per_item

WITHOUT_EFFECT = ("variables", "set_conversation_response", "event")


def read_steps(given: Any, reading: Reading) -> tuple[ActionStep, ...]:
    steps = []
    for raw in spend_per_item(field_values.drop_disabled(given)):
        steps += _read_step(raw, reading)
    return tuple(steps)


def _read_step(given: Any, reading: Reading) -> list[ActionStep]:
    raw = as_mapping(given)
    if isinstance(given, list):
        return [_read_block(given, reading)]
    if reading.note_templates(given):
        return [ActionStep(kind="unknown")]
    if service := get_first(raw, "action", "service", "service_template"):
        if reading.note_templates(service):
            return [ActionStep(kind="unknown")]
        return _read_service_call(str(service).strip().lower(), raw, reading)
    if "condition" in raw or raw.keys() & JOINS:
        return [ActionStep(kind="check", condition=read_conditions(raw, reading))]
    if "device_id" in raw and "type" in raw:
        return _read_service_call(f"{raw.get('domain')}.{raw['type']}", raw, reading)
    if (flow := _read_control_flow(raw, reading)) is not None:
        return flow
    if raw.keys() & WITHOUT_EFFECT:
        return []
    return _note_obstacle(reading, "script" if "scene" in raw else "form")


def _read_control_flow(raw: Raw, reading: Reading) -> list[ActionStep] | None:
    """Read a branch, a loop, a wait or a stop. Return None for any other step."""
    if "if" in raw:
        return _read_choice([{"conditions": raw["if"], "sequence": raw.get("then")}], raw.get("else"), reading)
    if "choose" in raw:
        return _read_choice(field_values.drop_disabled(raw["choose"]), raw.get("default"), reading)
    if "repeat" in raw:
        # One round shows everything that a loop can do.
        loop = as_mapping(raw["repeat"])
        return _read_choice([{"conditions": loop.get("while"), "sequence": loop.get("sequence")}], None, reading)
    if "parallel" in raw:
        return [_read_block(branch, reading) for branch in as_list(raw["parallel"])]
    if "sequence" in raw:
        return [_read_block(raw["sequence"], reading)]
    if "delay" in raw:
        return [ActionStep(kind="wait", minutes=field_values.parse_duration(raw["delay"]))]
    if "wait_for_trigger" in raw:
        goes_on = "timeout" in raw and not field_values.is_false(raw.get("continue_on_timeout"))
        return [
            ActionStep(kind="wait", until=tuple(read_triggers(raw["wait_for_trigger"], reading)), may_time_out=goes_on)
        ]
    if "wait_template" in raw:
        return [ActionStep(kind="check", condition=read_conditions(raw["wait_template"], reading))]
    return [ActionStep(kind="stop")] if "stop" in raw else None


def _read_block(given: Any, reading: Reading) -> ActionStep:
    spend()
    return ActionStep(kind="first", otherwise=read_steps(given, reading))


def _read_choice(options: list[Any], default: Any, reading: Reading) -> list[ActionStep]:
    branches = []
    for option in map(as_mapping, spend_per_item(options, 2)):
        condition = read_conditions(option.get("conditions"), reading)
        branches.append(
            ActionStep(kind="branch", condition=condition, then=read_steps(option.get("sequence"), reading))
        )
    return [ActionStep(kind="first", then=tuple(branches), otherwise=read_steps(default, reading))]


def _note_obstacle(reading: Reading, obstacle: Obstacle) -> list[ActionStep]:
    reading.obstacles.add(obstacle)
    return [ActionStep(kind="unknown")]


def _read_service_call(service: str, raw: Raw, reading: Reading) -> list[ActionStep]:
    vocabulary = load_vocabulary()
    domain, _dot, name = service.partition(".")
    data = raw | as_mapping(raw.get("data_template")) | as_mapping(raw.get("data"))
    if not field_values.ENTITY.fullmatch(service):
        return _note_obstacle(reading, "form")
    if (carrying := read_carrying_steps(service, data, raw, reading)) is not None:
        return carrying
    if obstacle := vocabulary.find_obstacle(service):
        return _note_obstacle(reading, obstacle)
    places = (as_mapping(raw.get("target")), data)
    has_template = reading.note_templates(
        raw.get("target"), raw.get("data"), *(place.get("entity_id") for place in places)
    )
    entities = read_entities(raw, reading, domain)
    if not entities and not has_template and domain in vocabulary.states:
        entities = read_entities({"entity_id": "all"}, reading, domain)
    steps = []
    for entity in entities:
        steps += _read_effect(entity, name, data, reading)
    if not (entities or has_template or vocabulary.is_harmless(service)):
        return _note_obstacle(reading, "command")
    if has_template:
        steps.append(ActionStep(kind="unknown"))
    return steps


def _read_effect(entity: str, name: str, data: Raw, reading: Reading) -> list[ActionStep]:
    """Work out what the service of this name does to one entity."""
    vocabulary = load_vocabulary()
    domain = domain_of(entity)
    if domain in ("script", "scene", "group", "homeassistant") and (
        name == "toggle" or vocabulary.find_state(domain, name)
    ):
        return _note_obstacle(reading, "script" if domain in ("script", "scene") else "ids")
    if domain == "automation" and name in ("turn_off", "toggle"):
        reading.obstacles.add("switching")
    if domain == "fan" and parse_number(data.get("percentage")) == 0:
        name = "turn_off"
    if name == "toggle":
        return [ActionStep(kind="toggle", entity=entity)]
    if state := vocabulary.find_state(domain, name):
        return [ActionStep(kind="set", entity=entity, state=state)]
    if domain == "camera" and name in ("snapshot", "record", "play_stream"):
        reading.cameras.append(entity)
        return [ActionStep(kind="use", entity=entity, state="on")]
    if (value := get_first(data, "option", "position", "tilt_position", "hvac_mode")) is not None:
        if reading.note_templates(value):
            return [ActionStep(kind="unknown")]
        if domain in ("cover", "valve"):
            value = "closed" if parse_number(value) == 0 else "open"
        return [
            ActionStep(kind="set", entity=entity, state=state)
            for state in spend_per_item(reading.read_states(entity, value))
        ]
    if domain in vocabulary.guarded and not vocabulary.is_harmless(f"{domain}.{name}"):
        return _note_obstacle(reading, "command")
    return [ActionStep(kind="use", entity=entity)]
