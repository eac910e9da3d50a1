"""Read what a call of a service does in the home, and say so wherever not all of that is known."""

from smarthome.automations.actions import scenes, scripts
from smarthome.automations.actions.branches import build_alternatives
from smarthome.automations.actions.effects import read_effect, read_new_state
from smarthome.automations.actions.mqtt import read_publication
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.services import load_services
from smarthome.automations.actions.template_entities import read_own_actions
from smarthome.automations.actions.variables import ANY_VALUE
from smarthome.automations.field_values import ENTITY, domain_of, find_entities, holds_template, is_template
from smarthome.automations.reading import Reading, SequenceReader
from smarthome.automations.state_tests import is_unnamed
from smarthome.automations.structure import ActionStep
from smarthome.automations.targets import Target, read_targets
from smarthome.configuration.written_values import as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.tables.generated import find_target_domains, is_service, load_integrations
from smarthome.work_budget import spend_per_item

RUNS_STEPS = ("automation.trigger", "scene.turn_on", "script.toggle", "script.turn_on")
FOR_ANY_DOMAIN = ("homeassistant.toggle", "homeassistant.turn_off", "homeassistant.turn_on")
# Until 2019, a service of these domains that was given no target acted on all of its entities.
TAKES_ALL = (
    "alarm_control_panel", "automation", "camera", "climate", "cover", "fan", "light", "lock", "media_player", "switch",
    "vacuum",
)  # fmt: skip
# A custom service with one of these fields runs the steps that it is given.
FIELDS_WITH_STEPS = {"action", "actions", "sequence", "service"}
OWN_AGENTS = ("homeassistant", "conversation.home_assistant")


def read_acts(call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    match call.service:
        case "scene.apply":
            return scenes.read_applied_scene(call, reading, read_steps)
        case "mqtt.publish":
            return read_publication(call, reading)
        case "device_tracker.see":
            return _read_sighting(call, reading)
    runs_given_steps = call.domain not in load_integrations() and call.data.keys() & FIELDS_WITH_STEPS
    if runs_given_steps or load_services().is_unbounded(call.service) or is_spoken_command(call, reading):
        return call.note_unknown(reading, "command")
    if _changes_nothing(call):
        return []

    domains = _find_domains(call)
    targets = read_targets(call.raw, reading, domains, call.service)
    if not targets[0].is_given and call.domain in TAKES_ALL:
        targets = read_targets({"entity_id": "all"}, reading, domains)
    alternatives = []
    for target in targets:
        steps = []
        for entity in spend_per_item(target.entities):
            steps += _read_entity(entity, call, reading, read_steps)
        steps += _note_what_is_unknown(target, domains, call, reading)
        alternatives.append((target.when, steps))
    if _is_misspelt(call, reading):
        return build_alternatives(alternatives, reading) + call.note_unknown(reading, "template", domains)
    return build_alternatives(alternatives, reading)


def is_spoken_command(call: ServiceCall, reading: Reading) -> bool:
    """Say whether a call hands an assistant words that it may carry out on any device."""
    if call.service == "conversation.process":
        # A model whose answer is used is being asked something. Home Assistant's own agent only knows commands.
        return "response_variable" not in call.raw or call.data.get("agent_id", OWN_AGENTS[0]) in OWN_AGENTS
    if call.service != "media_player.play_media":
        return False
    media = call.data | as_mapping(call.data.get("media"))
    options = interpret(media.get("media_content_type"), reading.scope).options
    return any(option.value in load_services().command_media_types for option in options)


def _changes_nothing(call: ServiceCall) -> bool:
    """Say whether a call only does housekeeping. A response needs its targets, whose data it carries."""
    return load_services().is_housekeeping(call.service) and "response_variable" not in call.raw


def _find_domains(call: ServiceCall) -> tuple[str, ...]:
    """Find the domains that a service acts on. There are none if it may act on any."""
    if is_service(call.service):
        return tuple(find_target_domains(call.service) or ())
    # An older service of a domain of entities, such as `fan.set_speed`, took only those.
    integration = load_integrations().get(call.domain)
    return (call.domain,) if integration and integration.integration_type == "entity" else ()


def _read_entity(entity: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    domain = domain_of(entity)
    if call.service in FOR_ANY_DOMAIN and not _can_be_switched(domain, call.name):
        return []  # Home Assistant passes it over. A lock, for one, cannot be turned on.
    if is_unnamed(entity) and call.service in RUNS_STEPS:
        return []  # The target's obstacle says all that there is to say.
    if domain == "script" and call.name in ("turn_on", "toggle"):
        return scripts.read_script_call(entity, call.data.get("variables"), call, reading, read_steps)
    if domain == "scene" and call.name == "turn_on":
        return scenes.read_scene_call(entity, call, reading, read_steps)
    if call.service == "automation.trigger":
        return scripts.read_automation_call(entity, call, reading, read_steps)
    return read_own_actions(entity, call, reading, read_steps) + read_effect(entity, call, reading)


def _can_be_switched(domain: str, name: str) -> bool:
    has_service = is_service(f"{domain}.{name}") or name in load_services().list_states(domain)
    return has_service or domain not in load_integrations()


def _note_what_is_unknown(
    target: Target, domains: tuple[str, ...], call: ServiceCall, reading: Reading
) -> list[ActionStep]:
    """Return a step for what a call may act on beside the entities that its target is known to have."""
    if load_services().is_housekeeping(call.service):
        return []
    if not target.is_given:
        # All that it can reach are its own integration's entities.
        return call.note_unknown(reading, "command", tuple(reading.lookups.domains_by_integration.get(call.domain, ())))
    reach = () if call.service in RUNS_STEPS else domains
    if target.obstacle:
        return call.note_unknown(reading, target.obstacle, reach)
    if reading.lookups.changed_groups and reading.lookups.changed_groups.keys() & _list_named(call, reading):
        return call.note_unknown(reading, "ids", reach)
    return []


def _list_named(call: ServiceCall, reading: Reading) -> list[str]:
    """List the entities that a call's target names, before groups are opened."""
    named = call.written_entities
    if holds_template(named):
        named = [option.value for option in interpret(named, reading.scope).options]
    return find_entities(str(named).lower())


def _is_misspelt(call: ServiceCall, reading: Reading) -> bool:
    """Say whether an automation's own target is a template that never comes to anything, as an unset name does."""
    if reading.calls or not is_template(call.written_entities):
        return False
    return all(option.value == "" for option in interpret(call.written_entities, reading.scope).options)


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
