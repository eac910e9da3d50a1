"""The fields of `.storage` that a check reads. The browser sends no others, such as a lock's code or a serial number.

True takes a whole value. A mapping takes those fields of a value, or of each item of a list, and "*" is any field.
"""

from typing import Any


def _take(*fields: str) -> dict[str, Any]:
    return dict.fromkeys(fields, True)


EXPOSURES = {"*": _take("should_expose")}
ENTITY = {
    **_take("entity_id", "id", "unique_id", "platform", "device_id", "area_id", "labels", "disabled_by", "hidden_by"),
    **_take("name", "original_name", "has_entity_name", "translation_key"),
    **_take("device_class", "original_device_class", "entity_category"),
    "capabilities": _take("options"),
    "options": EXPOSURES,
}
DEVICE = _take("id", "parent_device_id", "composite_device_id", "area_id", "labels", "name", "name_by_user", "model")
FIELDS_BY_FILE = {
    "core.entity_registry": {"entities": ENTITY},
    "core.device_registry": {"devices": DEVICE, "child_devices": DEVICE},
    "core.area_registry": {"areas": _take("id", "name", "floor_id", "labels")},
    "core.floor_registry": {"floors": _take("floor_id", "name")},
    "core.label_registry": {"labels": _take("label_id", "name")},
    "core.analytics": _take("preferences"),
    "assist_pipeline.pipelines": {"items": _take("stt_engine", "conversation_engine", "tts_engine")},
    "homeassistant.exposed_entities": {"exposed_entities": {"*": {"assistants": EXPOSURES}}},
    "input_select": {"items": _take("id", "name", "options")},
    "person": {"items": _take("id", "name", "device_trackers")},
}
# An entity's unique id is often a serial number or an address. It is needed only to find the entity's definition:
# for these platforms and for helpers, and where the YAML has that id.
PLATFORMS_FOUND_BY_ID = ("automation", "script", "homeassistant", "person", "input_select")
