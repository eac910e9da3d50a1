"""Home Assistant's entity, device and area registries. An entry may be of any release, so any field may be missing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts, get_first
from smarthome.work_budget import spend

Selector = tuple[str, str]  # A target's key and one of its values, such as ("area_id", "kitchen").


class Registry:
    """The registries' entries as Home Assistant stores them. It is empty where they were not given."""

    def __init__(self, storage: Mapping[str, Raw]) -> None:
        self.entities = _index(storage, "core.entity_registry", "entities", key="entity_id")
        self.devices = _index(storage, "core.device_registry", "devices", key="id")
        self.devices |= _index(storage, "core.device_registry", "child_devices", key="id")
        self.areas = _index(storage, "core.area_registry", "areas", key="id")
        self._has_devices = "core.device_registry" in storage
        self._floors = _index(storage, "core.floor_registry", "floors", key="floor_id")
        self._labels = _index(storage, "core.label_registry", "labels", key="label_id")

    def find_entity(self, registry_id: str) -> str | None:
        """Return the entity that has this id in the registry, by which the editor names it in a device's action."""
        return self._entities_by_id.get(registry_id.lower())

    def is_disabled(self, entity: str) -> bool:
        return bool(self.entities.get(entity, {}).get("disabled_by"))

    def find_device_class(self, entity: str) -> str:
        """Return the class that the owner gave an entity, or else the one that its integration did."""
        return str(get_first(self.entities.get(entity, {}), "device_class", "original_device_class") or "")

    def find_area(self, entity: str) -> str:
        """Return the id of an entity's own area, or else of its device's, or else of that device's parent's."""
        entry = self.entities.get(entity, {})
        for place in (entry, *self._list_devices(entry)):
            if area := _get_text(place, "area_id"):
                return area
        return ""

    def select(self, selector: Selector, takes_secondary: bool = False, takes_hidden: bool = False) -> list[str] | None:
        """List the entities of a device, an area, a floor or a label. Return None if the registries cannot tell.

        Secondary entities are those for a device's configuration and diagnosis.
        """
        if not self._can_tell(selector):
            return None
        selected = []
        for entity in self._entities_by_selector.get(selector, ()):
            spend()
            entry = self.entities[entity]
            if entry.get("disabled_by") or (entry.get("hidden_by") and not takes_hidden):
                continue
            has_own_label = selector in _list_labels(entry)
            if takes_secondary or has_own_label or not entry.get("entity_category"):
                selected.append(entity)
        return selected

    def _can_tell(self, selector: Selector) -> bool:
        """Say whether all that a selector needs is here. An id that is missing may be newer than these files."""
        key, value = selector
        if not self.entities or not (key == "device_id" or self._has_devices):
            return False
        listed = {"device_id": self.devices, "area_id": self.areas, "floor_id": self._floors, "label_id": self._labels}
        return selector in self._entities_by_selector or value in listed[key]

    @cached_property
    def _entities_by_id(self) -> dict[str, str]:
        return {_get_text(entry, "id").lower(): entity for entity, entry in self.entities.items() if "id" in entry}

    @cached_property
    def _entities_by_selector(self) -> dict[Selector, list[str]]:
        entities = defaultdict(list)
        for entity in self.entities:
            for selector in set(self._list_selectors(entity)):
                entities[selector].append(entity)
        return dict(entities)

    def _list_selectors(self, entity: str) -> Iterable[Selector]:
        """Yield all that a target can name to reach an entity."""
        entry = self.entities[entity]
        yield "device_id", _get_text(entry, "device_id")
        yield from _list_labels(entry)
        for device in self._list_devices(entry):
            yield "device_id", _get_text(device, "id")
            # A device that several integrations shared was split, and its parts still answer to its id.
            yield "device_id", _get_text(device, "composite_device_id")
            yield from _list_labels(device)
        area_id = self.find_area(entity)
        area = self.areas.get(area_id, {})
        yield "area_id", area_id
        yield "floor_id", _get_text(area, "floor_id")
        yield from _list_labels(area)

    def _list_devices(self, entry: Raw) -> list[Raw]:
        """List an entity's device and, if that is a part of another, that one too."""
        device = self.devices.get(_get_text(entry, "device_id"), {})
        parent = self.devices.get(_get_text(device, "parent_device_id"), {})
        return [found for found in (device, parent) if found]


def _index(storage: Mapping[str, Raw], file: str, field: str, key: str) -> dict[str, Raw]:
    entries = map(as_mapping, as_list(storage.get(file, {}).get(field)))
    return {entry[key]: entry for entry in entries if _get_text(entry, key)}


def _get_text(entry: Raw, field: str) -> str:
    value = entry.get(field)
    return value if isinstance(value, str) else ""


def _list_labels(entry: Raw) -> list[Selector]:
    return [("label_id", label) for label in as_texts(entry.get("labels"))]
