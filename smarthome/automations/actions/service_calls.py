"""Read a call of a service: work out its name and its data, what it sends, and what it gives back."""

from collections.abc import Sequence

from smarthome.automations.actions import scripts
from smarthome.automations.actions.acts import is_spoken_command, read_acts
from smarthome.automations.actions.branches import build_alternatives
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.service_names import is_dictated, list_services
from smarthome.automations.actions.variables import ANY_VALUE, join_variables
from smarthome.automations.field_values import ENTITY, is_template
from smarthome.automations.reading import Reading, SequenceReader, copy_place
from smarthome.automations.structure import ActionStep, walk_steps
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import Hidden, Raw, as_mapping, find_place, get_first
from smarthome.flows.carrying_steps import read_carrying_steps, read_handed_data
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Meaning
from smarthome.tables.generated import load_device_types
from smarthome.work_budget import spend_per_item

SCRIPT_SERVICES = ("turn_on", "turn_off", "toggle", "reload")
CARRYING_DOMAINS = ("notify", "tts", "telegram_bot")  # Whichever of their services is called, it only sends.


def read_service_call(raw: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    written = get_first(raw, "action", "service", "service_template")
    data = _gather_data(raw, reading)
    before = reading.scope
    alternatives = []
    ways_out = []
    names = list_services(written, reading)
    is_ever_valid = any(ENTITY.fullmatch(option.value) for option in names)
    for option in spend_per_item(names, 3):
        reading.scope = before
        call = ServiceCall(option.value, data, raw)
        if GAP in call.service:
            steps = _read_unnamed_service(call, written, reading)
        elif ENTITY.fullmatch(call.service):
            steps = _read_named_service(call, reading, read_steps)
        elif is_ever_valid:
            steps = []  # Home Assistant refuses it, as when a template's `if` has no `else`.
        else:
            steps = [reading.note_unknown("template" if is_template(written) else "form", raw)]
        alternatives.append((option.when, steps))
        ways_out.append((option.when, reading.scope.variables))
    if ways_out:
        reading.set_variables(join_variables(ways_out))
    return build_alternatives(alternatives, reading)


def read_device_action(raw: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read a device's action as the call that it stands for."""
    action = f"{raw.get('domain')}.{raw.get('type')}"
    fields = dict(raw)
    if action == "cover.set_tilt_position":
        fields["tilt_position"] = fields.pop("position", None)
    if action == "mobile_app.notify":
        action = "notify.mobile_app"
    fields["action"] = load_device_types("actions").get(action, action)
    return read_service_call(copy_place(raw, fields), reading, read_steps)


def _gather_data(raw: Raw, reading: Reading) -> Raw:
    """Gather a call's fields. Of data that is one template, those are taken that are the same whatever it comes to."""
    data = {}
    if "device_id" in raw and "type" in raw:
        data = {key: value for key, value in raw.items() if key != "action"}
    for key in ("data", "data_template"):
        written = raw.get(key)
        if not isinstance(written, str):
            data |= as_mapping(written)
            continue
        values = [as_mapping(option.value) for option in interpret(written, reading.scope).options]
        for value in spend_per_item(values):
            for name, field in value.items():
                is_fixed = GAP not in str(field) and all(other.get(name) == field for other in values)
                data[str(name)] = field if is_fixed else ANY_VALUE
        data["data_template"] = written
    return data


def _read_unnamed_service(call: ServiceCall, written: object, reading: Reading) -> list[ActionStep]:
    """Read a call whose name has gaps."""
    reading.note_response(call.raw, Meaning())
    if call.domain in CARRYING_DOMAINS and (carrying := _read_carried(call, reading)) is not None:
        return carrying
    reach = [call.domain] if call.domain in load_vocabulary().states else []
    step = reading.note_unknown("placeholder" if isinstance(written, Hidden) else "template", call.raw, reach)
    return [step.with_changes(is_dictated=is_dictated(call.service, written, reading))]


def _read_named_service(call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    if call.domain == "script" and call.name not in SCRIPT_SERVICES:
        return scripts.read_script_call(call.service, call.written_fields, call, reading, read_steps)

    steps = _read_carried(call, reading)
    if steps is None:
        steps = read_acts(call, reading, read_steps)
        steps += _place_steps(read_handed_data(call.service, call.data, call.raw, reading), call)
    elif is_spoken_command(call, reading):
        steps += call.note_unknown(reading, "command")
    if "response_variable" in call.raw:
        reading.note_response(call.raw, _describe_response(call, steps, reading))
    return steps


def _read_carried(call: ServiceCall, reading: Reading) -> list[ActionStep] | None:
    steps = read_carrying_steps(call.service, call.data, call.raw, reading)
    return None if steps is None else _place_steps(steps, call)


def _place_steps(steps: Sequence[ActionStep], call: ServiceCall) -> list[ActionStep]:
    placed = []
    for step in steps:
        changes = {
            "service": step.service or ("" if GAP in call.service else call.service),
            "place": step.place if step.place.line else find_place(call.raw),
            "then": tuple(_place_steps(step.then, call)),
            "otherwise": tuple(_place_steps(step.otherwise, call)),
        }
        placed.append(step.model_copy(update=changes))
    return placed


def _describe_response(call: ServiceCall, steps: list[ActionStep], reading: Reading) -> Meaning:
    """Describe what a service gives back. It carries the data of its targets, and all that it was handed."""
    sources = list(interpret(call.data, reading.scope).sources)
    for step in walk_steps(steps):
        sources.extend(step.shares)
        if step.kind in ("use", "save"):
            sources.append(step.entity)
    return Meaning(sources=tuple(dict.fromkeys(filter(None, sources))))
