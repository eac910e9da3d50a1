"""Read a call of a service: work out its name and its targets, and hand it to the reader for its kind."""

from collections.abc import Sequence

from smarthome.automations.actions import scenes, scripts
from smarthome.automations.actions.branches import build_alternatives
from smarthome.automations.actions.effects import read_effect, read_new_state
from smarthome.automations.actions.mqtt import read_publication
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.service_names import list_services
from smarthome.automations.actions.services import load_services
from smarthome.automations.actions.template_entities import is_unnamed, read_own_actions
from smarthome.automations.actions.variables import ANY_VALUE, join_variables
from smarthome.automations.field_values import ENTITY, domain_of, find_entities, is_template
from smarthome.automations.reading import Reading, SequenceReader, copy_place
from smarthome.automations.structure import ActionStep, walk_steps
from smarthome.automations.targets import Target, read_targets
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import Hidden, Raw, as_mapping, find_place, get_first
from smarthome.flows.carrying_steps import read_carrying_steps, read_handed_data
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Meaning
from smarthome.tables.generated import find_target_domains, is_service, load_device_types, load_integrations
from smarthome.work_budget import spend_per_item

RUNS_STEPS = ("automation.trigger", "scene.turn_on", "script.toggle", "script.turn_on")
SCRIPT_SERVICES = ("turn_on", "turn_off", "toggle", "reload")
# Until 2019, a service of these domains that was given no target acted on all of its entities.
TAKES_ALL = ("alarm_control_panel", "automation", "camera", "climate", "cover", "fan", "light", "lock", "switch")


def read_service_call(raw: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    written = get_first(raw, "action", "service", "service_template")
    data = _gather_data(raw, reading)
    before = reading.scope
    alternatives = []
    ways_out = []
    for option in spend_per_item(list_services(written, reading), 3):
        reading.scope = before
        call = ServiceCall(option.value, data, raw)
        if GAP in call.service:
            steps = _read_unnamed_service(call, isinstance(written, Hidden), reading)
        elif ENTITY.fullmatch(call.service):
            steps = _read_named_service(call, reading, read_steps)
        else:
            # Home Assistant refuses it, but it may as well be a template that Privet has misread.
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
    fields["action"] = load_device_types("actions").get(action, action)
    return read_service_call(copy_place(raw, fields), reading, read_steps)


def _gather_data(raw: Raw, reading: Reading) -> Raw:
    """Gather a call's fields. Of data that is one template, those are taken that are the same whatever it comes to."""
    data = dict(raw) if "device_id" in raw and "type" in raw else {}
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


def _read_unnamed_service(call: ServiceCall, is_hidden: bool, reading: Reading) -> list[ActionStep]:
    """Read a call whose name has gaps."""
    reading.note_response(call.raw, Meaning())
    if call.domain in ("notify", "tts", "telegram_bot") and (carrying := _read_carried(call, reading)) is not None:
        return carrying
    is_bounded = call.domain in load_vocabulary().states
    return [reading.note_unknown("placeholder" if is_hidden else "template", call.raw, [call.domain] * is_bounded)]


def _read_named_service(call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    if call.domain == "script" and call.name not in SCRIPT_SERVICES:
        return scripts.read_script_call(call.service, call.written_fields, call, reading, read_steps)

    steps = _read_carried(call, reading)
    if steps is None:
        steps = _read_acts(call, reading, read_steps)
        steps += _place_steps(read_handed_data(call.service, call.data, call.raw, reading), call)
    elif _is_spoken_command(call, reading):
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


def _read_acts(call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read what a call that carries no data does."""
    services = load_services()
    match call.service:
        case "scene.apply":
            return scenes.read_applied_scene(call, reading, read_steps)
        case "mqtt.publish":
            return read_publication(call, reading)
        case "device_tracker.see":
            return _read_sighting(call, reading)
    if services.is_unbounded(call.service) or _is_spoken_command(call, reading):
        return call.note_unknown(reading, "command")

    domains = _find_domains(call)
    targets = read_targets(call.raw, reading, domains, call.service)
    if not targets[0].is_given and call.domain in TAKES_ALL and call.name != "reload":
        targets = read_targets({"entity_id": "all"}, reading, domains)
    alternatives = []
    for target in targets:
        alternatives.append((target.when, _read_target(target, domains, call, reading, read_steps)))
    return build_alternatives(alternatives, reading)


def _find_domains(call: ServiceCall) -> tuple[str, ...]:
    """Find the domains that a service acts on. There are none if it may act on any."""
    if call.service == "hue.activate_scene" or is_service(call.service):
        return tuple(find_target_domains(call.service) or ())
    # An older service of a domain of entities, such as `fan.set_speed`, took only those.
    integration = load_integrations().get(call.domain)
    return (call.domain,) if integration and integration.integration_type == "entity" else ()


def _read_target(
    target: Target, domains: tuple[str, ...], call: ServiceCall, reading: Reading, read_steps: SequenceReader
) -> list[ActionStep]:
    services = load_services()
    is_harmless = services.is_harmless(call.service) and call.domain not in services.switchable
    if not target.is_given:
        return [] if is_harmless else call.note_unknown(reading, "command", _find_reach(call, reading))

    steps = []
    for entity in spend_per_item(target.entities):
        if is_unnamed(entity) and domain_of(entity) in ("scene", "script"):
            continue
        steps += _read_entity(entity, call, reading, read_steps)
    if target.obstacle and not is_harmless:
        runs_steps = call.service in RUNS_STEPS
        steps += call.note_unknown(reading, target.obstacle, () if runs_steps else domains)
    elif _names_changing_group(call, reading) and not is_harmless:
        steps += call.note_unknown(reading, "ids", domains)
    return steps


def _read_entity(entity: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    domain = domain_of(entity)
    is_general = call.domain == "homeassistant" and call.name in ("turn_on", "turn_off", "toggle")
    if is_general and domain in load_integrations() and not is_service(f"{domain}.{call.name}") and domain != "vacuum":
        return []  # Home Assistant passes it over. A lock, for one, cannot be turned on.
    if domain == "script" and call.name in ("turn_on", "toggle"):
        return scripts.read_script_call(entity, call.data.get("variables"), call, reading, read_steps)
    if domain == "scene" and call.name == "turn_on":
        return scenes.read_scene_call(entity, call, reading, read_steps)
    if call.service == "automation.trigger":
        return scripts.read_automation_call(entity, call, reading, read_steps)
    return read_own_actions(entity, call, reading, read_steps) + read_effect(entity, call, reading)


def _read_sighting(call: ServiceCall, reading: Reading) -> list[ActionStep]:
    """Read `device_tracker.see`, which tells Home Assistant where a tracker is."""
    places = interpret(call.data.get("location_name", ANY_VALUE), reading.scope).options
    alternatives = []
    for option in spend_per_item(interpret(call.data.get("dev_id", ANY_VALUE), reading.scope).options):
        entity = f"device_tracker.{option.value}".strip().lower()
        if ENTITY.fullmatch(entity):
            alternatives.append((option.when, read_new_state(entity, places, call, reading)))
        else:
            alternatives.append((option.when, call.note_unknown(reading, "template", ("device_tracker",))))
    return build_alternatives(alternatives, reading)


def _is_spoken_command(call: ServiceCall, reading: Reading) -> bool:
    """Say whether a call hands an assistant words that it may carry out on any device."""
    if call.service == "conversation.process":
        # A model whose answer is used is being asked something. Home Assistant's own agent only knows commands.
        agent = str(call.data.get("agent_id") or "homeassistant")
        return "response_variable" not in call.raw or agent in ("homeassistant", "conversation.home_assistant")
    if call.service != "media_player.play_media":
        return False
    media = call.data | as_mapping(call.data.get("media"))
    options = interpret(media.get("media_content_type"), reading.scope).options
    return any(option.value in load_services().command_media_types for option in options)


def _names_changing_group(call: ServiceCall, reading: Reading) -> bool:
    """Say whether a call's target is a group whose members some step sets."""
    if not reading.lookups.changed_groups:
        return False
    named = find_entities(str([call.raw.get("entity_id"), call.raw.get("target"), call.data.get("entity_id")]))
    return any(entity in reading.lookups.changed_groups for entity in named)


def _find_reach(call: ServiceCall, reading: Reading) -> tuple[str, ...]:
    """Find the domains that a service without a target can act on, which are those of its integration's entities."""
    return tuple(reading.lookups.domains_by_integration.get(call.domain, ()))
