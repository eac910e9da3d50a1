"""Tell where a camera is that only a device's id names, from the entities that are written beside that id."""

from smarthome.automations.field_values import UNNAMED
from smarthome.automations.named_entities import collect_mappings
from smarthome.automations.selection import MAX_STAND_IN_LENGTH
from smarthome.configuration.contents import Configuration
from smarthome.home.name_words import find_meanings
from smarthome.work_budget import spend_per_item

OUTDOORS = frozenset({"doorbell", "outside", "outer_door", "gate"})
MAX_ID_LENGTH = 255


def describe_unnamed_cameras(configuration: Configuration) -> dict[str, tuple[str, ...]]:
    """Say what the device behind each camera's stand-in is, where a device trigger, condition or action tells."""
    wholes: dict[str, tuple[str, ...]] = {}
    for mapping in spend_per_item(collect_mappings(configuration, ("device_id",))):
        device_id = mapping["device_id"]
        entity = mapping.get("entity_id")
        if not ("domain" in mapping and isinstance(device_id, str) and isinstance(entity, str)):
            continue
        if find_meanings(entity[:MAX_ID_LENGTH].partition(".")[2]) & OUTDOORS:
            wholes[f"camera.{UNNAMED}{device_id[:MAX_STAND_IN_LENGTH]}"] = ("outside",)
    return wholes
