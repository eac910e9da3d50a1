"""Follow a scene. It is read as the calls with which Home Assistant brings each entity into its state."""

from functools import partial
from typing import Any

from smarthome.automations.actions.branches import build_alternatives
from smarthome.automations.actions.called_steps import build_call, follow_call
from smarthome.automations.actions.enclosures import mark_enclosed
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.services import load_services
from smarthome.automations.actions.variables import ANY_VALUE
from smarthome.automations.field_values import domain_of, is_template
from smarthome.automations.reading import Reading, SequenceReader, copy_place
from smarthome.automations.structure import ALWAYS, ActionStep, parse_number
from smarthome.configuration.written_values import Hidden, Raw, as_list, as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP
from smarthome.work_budget import spend_per_item

# A scene can hold a state on the way to another, and YAML's words for true and false.
SETTLED_STATES = {"opening": "open", "closing": "closed", "locking": "locked", "unlocking": "unlocked"}
SETTLED_STATES |= {"true": "on", "yes": "on", "false": "off", "no": "off"}
# The service, and its field, that takes any state.
VALUE_SERVICES = {
    "climate": ("set_hvac_mode", "hvac_mode"),
    "input_number": ("set_value", "value"),
    "input_select": ("select_option", "option"),
    "input_text": ("set_value", "value"),
    "number": ("set_value", "value"),
    "select": ("select_option", "option"),
    "text": ("set_value", "value"),
    "water_heater": ("set_operation_mode", "operation_mode"),
}
# A scene passes over any other entity, such as a device's sensors and buttons. Until 2019, it could start a script.
SETTABLE_DOMAINS = (
    *VALUE_SERVICES, "alarm_control_panel", "automation", "cover", "fan", "group", "humidifier", "input_boolean",
    "light", "lock", "media_player", "remote", "script", "switch", "timer", "vacuum",
)  # fmt: skip
# These integrations' scenes are kept in a hub for lights.
LIGHTING_HUBS = ("hue", "lifx_cloud", "nanoleaf", "wiz")


def read_scene_call(entity: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    scene = reading.configuration.definitions.scenes.get(entity)
    creations = reading.lookups.created_scenes.get(entity)
    if scene is not None:
        read_body = partial(_read_states, scene["entities"], scene, read_steps)
    elif creations:
        read_body = partial(_read_creations, creations, read_steps)
    elif reading.configuration.registry.entities.get(entity, {}).get("platform") in LIGHTING_HUBS:
        return [call.build_step("use", entity)]
    else:
        return call.note_unknown(reading, "script")
    return build_call(entity, call, follow_call(entity, {}, reading, read_body))


def read_applied_scene(call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read `scene.apply`, which holds its scene."""
    written = call.data.get("entities")
    if isinstance(written, dict):
        return mark_enclosed(_read_states(written, call.raw, read_steps, reading), "scene")
    alternatives = []
    for option in spend_per_item(interpret(written, reading.scope).options):
        alternatives.append((option.when, _read_states(option.value, call.raw, read_steps, reading)))
    return mark_enclosed(build_alternatives(alternatives, reading), "scene")


def _read_creations(creations: list[Raw], read_steps: SequenceReader, reading: Reading) -> list[ActionStep]:
    """Read a scene that calls of `scene.create` make. A snapshot brings back whatever state an entity had."""
    alternatives = []
    for data in spend_per_item(creations):
        states = data.get("entities") or {}
        # The variables of the call that made it are not known here.
        if is_template(str(data.get("snapshot_entities"))) or is_template(str(states)):
            return [reading.note_unknown("template", data)]
        for text in as_list(data.get("snapshot_entities")):
            states = dict.fromkeys(str(text).replace(" ", "").split(","), GAP) | as_mapping(states)
        alternatives.append((ALWAYS, _read_states(states, data, read_steps, reading)))
    return build_alternatives(alternatives, reading)


def _read_states(states: Any, scene: Raw, read_steps: SequenceReader, reading: Reading) -> list[ActionStep]:
    if not isinstance(states, dict):
        return [reading.note_unknown("placeholder" if isinstance(states, Hidden) else "template", scene)]
    steps = []
    for entity, written in spend_per_item(states.items()):
        if is_template(entity) or GAP in str(entity):
            steps.append(reading.note_unknown("template", scene))
            continue
        attributes = written if isinstance(written, dict) else {"state": written}
        alternatives = []
        for option in interpret(attributes.get("state"), reading.scope).options:
            for call in _list_calls(str(entity).lower(), str(option.value), attributes):
                placed = copy_place(written if isinstance(written, dict) else scene, call)
                alternatives.append((option.when, read_steps(placed, reading)))
        steps += build_alternatives(alternatives, reading)
    return steps


def _list_calls(entity: str, state: str, attributes: Raw) -> list[Raw]:
    """List the calls that may bring an entity into a state. There are several only if the state is not known."""
    domain = domain_of(entity)
    if domain not in SETTABLE_DOMAINS:
        return []
    services_by_state = _list_services(domain)
    settled = SETTLED_STATES.get(state.lower(), state.lower())
    if domain == "lock" and settled == "open":
        settled = "unlocked"
    if domain == "cover" and parse_number(attributes.get("current_position")) == 0:
        settled = "closed"

    if settled in services_by_state:
        return [{"action": services_by_state[settled], "entity_id": entity}]
    if domain in VALUE_SERVICES and settled not in ("unavailable", "unknown"):
        name, field = VALUE_SERVICES[domain]
        value = ANY_VALUE if GAP in state else state
        return [{"action": f"{domain}.{name}", "entity_id": entity, "data": {field: value}}]
    if GAP in state:
        return [{"action": service, "entity_id": entity} for service in services_by_state.values()]
    return []


def _list_services(domain: str) -> dict[str, str]:
    """Return the service that brings an entity of the domain into each state."""
    if domain == "group":
        return {"on": "homeassistant.turn_on", "off": "homeassistant.turn_off"}
    if domain == "script":
        return {"on": "script.turn_on"}
    services: dict[str, str] = {}
    for name, state in load_services().list_states(domain).items():
        services.setdefault(state, f"{domain}.{name}")
    return services
