"""Fetch a running Home Assistant's configuration, in the shape that its files would have.

Its replies have secrets in clear, so the result is never stored.
"""

from collections import defaultdict
from typing import Any

from smarthome.automations.field_values import domain_of
from smarthome.configuration.contents import Configuration
from smarthome.configuration.storage import CONFIG_ENTRIES, FIELDS_OF_AN_ENTRY
from smarthome.configuration.written_values import Hidden, Raw, as_mapping, as_texts
from smarthome.homeassistant import exposures
from smarthome.homeassistant.connection import Connection, Json

# The API does not tell what a template entity does when it is switched, so each of these stands for anything.
TEMPLATE_ACTIONS = {
    "alarm_control_panel": ("arm_away", "arm_home", "arm_night", "arm_vacation", "disarm", "trigger"),
    "button": ("press",),
    "cover": ("open_cover", "close_cover", "stop_cover", "set_cover_position"),
    "fan": ("turn_on", "turn_off"),
    "light": ("turn_on", "turn_off"),
    "lock": ("lock", "unlock", "open"),
    "number": ("set_value",),
    "select": ("select_option",),
    "switch": ("turn_on", "turn_off"),
}


def fetch_configuration(connection: Connection, states: dict[str, Json]) -> Configuration:
    entries = _fetch_entity_entries(connection, states)
    sections: dict[str, list[Any]] = defaultdict(list)
    for entity, state in states.items():
        for section, block in _fetch_blocks(connection, state, entries[entity]):
            sections[section].append(block)
    sections["cloud"].append(exposures.fetch_cloud_section(connection))
    return Configuration(sections=dict(sections), storage=_fetch_storage(connection, entries), is_whole=True)


def _fetch_entity_entries(connection: Connection, states: dict[str, Json]) -> dict[str, Raw]:
    """Fetch the entity registry, and make up an entry for each entity that is not in it."""
    entries = {entry["entity_id"]: entry for entry in connection.ask("config/entity_registry/list")}
    sources = connection.ask_if_offered("entity/source")
    for entity, state in states.items():
        platform = sources.get(entity, {}).get("domain") or domain_of(entity)
        entry = entries.setdefault(entity, {"entity_id": entity, "platform": platform, "is_made_up": True})
        entry.setdefault("unique_id", entity)
        entry["name"] = state["attributes"].get("friendly_name")
        entry["device_class"] = state["attributes"].get("device_class")
    return entries


def _fetch_storage(connection: Connection, entity_entries: dict[str, Raw]) -> dict[str, Raw]:
    areas = [area | {"id": area["area_id"]} for area in connection.ask("config/area_registry/list")]
    integrations = []
    for entry in connection.ask_if_offered("config_entries/get"):
        integrations.append({field: entry.get(field) for field in FIELDS_OF_AN_ENTRY})
    pipelines = connection.ask_if_offered("assist_pipeline/pipeline/list").get("pipelines")
    return {
        "core.entity_registry": {"entities": list(entity_entries.values())},
        "core.device_registry": {"devices": connection.ask("config/device_registry/list")},
        "core.area_registry": {"areas": areas},
        "core.analytics": connection.ask_if_offered("analytics"),
        "assist_pipeline.pipelines": {"items": pipelines},
        "homeassistant.exposed_entities": exposures.fetch_stored_flags(connection),
        CONFIG_ENTRIES: {"entries": integrations},
    }


def _fetch_blocks(connection: Connection, state: Json, entry: Raw) -> list[tuple[str, Any]]:
    """Return what would define an entity in YAML, with the section that it would be in."""
    entity = state["entity_id"]
    domain, _dot, object_id = entity.partition(".")
    attributes = state["attributes"]
    members = as_texts(attributes.get("entity_id"))
    unique_id = entry["unique_id"]
    match domain:
        case "automation" if state["state"] != "unavailable":
            written = _fetch_written(connection, "automation/config", entity)
            named = {"alias": attributes.get("friendly_name") or entity, **written}
            return [(domain, named | {"id": unique_id, "initial_state": state["state"]})]
        case "script":
            key = object_id if entry.get("is_made_up") else unique_id
            written = _fetch_written(connection, "script/config", entity)
            return [(domain, {key: written})] if written else []
        case "scene" if members:
            entities = _fetch_scene_states(connection, attributes.get("id"), members)
            return [(domain, {"id": unique_id, "name": object_id, "entities": entities})]
        case "group":
            return [(domain, {object_id: {"entities": members}})]
        case "input_select":
            return [(domain, {object_id: {"options": as_texts(attributes.get("options"))}})]
        case "person":
            return [(domain, {"name": object_id, "device_trackers": as_texts(attributes.get("device_trackers"))})]
    if entry["platform"] == "group":
        return [(domain, {"platform": "group", "unique_id": unique_id, "name": object_id, "entities": members})]
    if entry["platform"] == "template" and domain in TEMPLATE_ACTIONS:
        actions = {key: [Hidden(entity)] for key in TEMPLATE_ACTIONS[domain]}
        return [("template", {domain: {"unique_id": unique_id, "name": object_id, **actions}})]
    return []


def _fetch_written(connection: Connection, request: str, entity: str) -> Raw:
    """Fetch an automation or a script, with its blueprint filled in. It is empty if that is refused."""
    reply = connection.ask_if_offered(request, entity_id=entity)
    return as_mapping(_turn_scalars_into_text(reply.get("config")))


def _fetch_scene_states(connection: Connection, scene_id: object, members: list[str]) -> Raw:
    """Fetch the states that a scene sets. Only one that was made in the editor tells them; any other may set any."""
    written = connection.fetch_json(f"/api/config/scene/config/{scene_id}") if scene_id else {}
    states = as_mapping(_turn_scalars_into_text(written.get("entities")))
    return {member: states.get(member, Hidden(member)) for member in members}


def _turn_scalars_into_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _turn_scalars_into_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_turn_scalars_into_text(item) for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value)
