"""The entities that a trigger, a condition or a step is about."""

import re

from smarthome.automations.field_values import ENTITY, OF_ONE_KIND, REGISTRY_KEYS, UNNAMED
from smarthome.automations.reading import Reading
from smarthome.configuration.written_values import Raw, as_mapping, as_texts
from smarthome.work_budget import spend_per_item


def read_entities(raw: Raw, reading: Reading, domain: str = "") -> list[str]:
    """List the targeted entities. An id that cannot be looked up gives one unnamed entity of the domain."""
    entities = []
    for place in (raw, *(as_mapping(raw.get(key)) for key in ("target", "data", "data_template"))):
        names: list[str] = []
        for text in _read_fixed_texts(place.get("entity_id"), reading):
            names.extend(name.strip().lower() for name in spend_per_item(text.split(",")))
        other_ids = []
        for name in names:
            if ENTITY.fullmatch(name):
                entities.append(name)
            elif name != "none":
                other_ids.append(name)
        # A device's trigger or action names both its device and its entity.
        if not (names and "domain" in place):
            for key in REGISTRY_KEYS:
                other_ids += _read_fixed_texts(place.get(key), reading)
        for other_id in other_ids:
            entities += _look_up(other_id, domain, reading)
    return list(dict.fromkeys(entities))


def _read_fixed_texts(value: object, reading: Reading) -> list[str]:
    return [text for text in as_texts(value) if not reading.note_templates(text)]


def _look_up(key: str, domain: str, reading: Reading) -> list[str]:
    if key != "all" or domain not in OF_ONE_KIND:
        reading.obstacles.add("ids")
    entity = f"{domain}.{UNNAMED}{re.sub('[^a-z0-9]', '', key.lower())[:8]}"
    return [entity] if ENTITY.fullmatch(entity) else []
