"""Describe where entities are, so that Home Assistant finds the targets of areas, devices and labels itself."""

import re
from collections.abc import Sequence
from typing import Any

from smarthome.automations.actions.lookups import walk_mappings
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.configuration.registry import Registry
from smarthome.configuration.written_values import Raw, as_texts

ENTITY_FIELDS = ("id", "device_id", "area_id", "entity_category", "hidden_by")


def describe_registries(registry: Registry, entities: Sequence[str], steps: list[Any]) -> Raw:
    described = {entity: _pick(registry.entities.get(entity, {}), *ENTITY_FIELDS) for entity in entities}
    for written in walk_mappings(steps):
        _place_named_entities(written, described)

    devices = {}
    for entry in described.values():
        if device_id := entry["device_id"]:
            devices[device_id] = _pick(registry.devices.get(device_id, {}), "area_id")
    areas = {}
    for entry in (*described.values(), *devices.values()):
        if area_id := entry["area_id"]:
            areas[area_id] = _pick(registry.areas.get(area_id, {}), "floor_id")
    return {"entities": described, "devices": devices, "areas": areas}


def _pick(entry: Raw, *fields: str) -> Raw:
    picked: Raw = {field: str(entry.get(field) or "") for field in fields}
    return picked | {"labels": as_texts(entry.get("labels"))}


def _place_named_entities(written: Raw, described: dict[str, Raw]) -> None:
    """Without the owner's registries, give an entity the ids by which a step or a trigger refers to it."""
    device_id = next(iter(as_texts(written.get("device_id"))), "")
    for name in as_texts(written.get("entity_id")) if device_id and "domain" in written else ():
        entity = name if name in described else _find_stand_in(name, written["domain"], described)
        entity = entity or _find_stand_in(device_id, written["domain"], described)
        if entity:
            described[entity]["device_id"] = described[entity]["device_id"] or device_id
            if entity != name:
                described[entity]["id"] = name
    for key in ("area_id", "device_id"):
        for name in as_texts(written.get(key)):
            if entity := _find_stand_in(name, "", described):
                described[entity][key] = name


def _find_stand_in(name: str, domain: str, described: dict[str, Raw]) -> str:
    letters = re.sub("[^a-z0-9]", "", name.lower())
    for entity in described:
        own_letters = entity.partition(f".{UNNAMED}")[2].partition("_")[0]
        if own_letters and letters.startswith(own_letters) and domain in ("", domain_of(entity)):
            return entity
    return ""
