"""Fill Home Assistant's registries, so that it resolves areas, floors, labels and devices itself."""

from types import MappingProxyType
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry, device_registry, entity_registry, floor_registry, label_registry


class Registries:
    """Home Assistant gives each entry an id of its own choice, so `new_ids` has those by the owner's."""

    def __init__(self, hass: HomeAssistant, described: dict[str, Any]) -> None:
        self.new_ids: dict[str, str] = {}
        self._hass = hass
        self._described = described
        self._entry = _add_config_entry(hass)
        for area_id, area in described["areas"].items():
            floor = self._find_floor(area["floor_id"])
            labels = self._find_labels(area["labels"])
            created = area_registry.async_get(hass).async_create(area_id, floor_id=floor, labels=labels)
            self.new_ids[area_id] = created.id
        for device_id, device in described["devices"].items():
            self._add_device(device_id, device)

    def register(self, entity: str, platform: str, unique_id: str) -> None:
        """Keep an id for the entity that a platform is about to add, and put it where the owner's registry has it."""
        domain, _dot, name = entity.partition(".")
        registry = entity_registry.async_get(self._hass)
        created = registry.async_get_or_create(
            domain, platform, unique_id, suggested_object_id=name, original_name=name
        )
        self._describe(entity, created)

    def describe_again(self) -> None:
        """Adding an entity resets its device and its category."""
        registry = entity_registry.async_get(self._hass)
        for entity in self._described["entities"]:
            if entry := registry.async_get(entity):
                self._describe(entity, entry)

    def translate(self, value: Any) -> Any:
        """Return a part of the configuration with the new ids in place of the owner's."""
        if isinstance(value, list):
            return [self.translate(item) for item in value]
        if isinstance(value, dict):
            return {key: self.translate(item) for key, item in value.items()}
        return self.new_ids.get(value, value)

    def _describe(self, entity: str, entry: entity_registry.RegistryEntry) -> None:
        described = self._described["entities"].get(entity)
        if not described:
            return
        if described["id"]:
            self.new_ids[described["id"]] = entry.id
        category = described["entity_category"]
        entity_registry.async_get(self._hass).async_update_entity(
            entry.entity_id,
            area_id=self.new_ids.get(described["area_id"]),
            device_id=self.new_ids.get(described["device_id"]),
            labels=self._find_labels(described["labels"]),
            entity_category=EntityCategory(category) if category in tuple(EntityCategory) else None,
            hidden_by=entity_registry.RegistryEntryHider.USER if described["hidden_by"] else None,
        )

    def _add_device(self, device_id: str, device: dict[str, Any]) -> None:
        registry = device_registry.async_get(self._hass)
        identifiers = {("pretend", device_id)}
        created = registry.async_get_or_create(config_entry_id=self._entry.entry_id, identifiers=identifiers)
        labels = self._find_labels(device["labels"])
        registry.async_update_device(created.id, area_id=self.new_ids.get(device["area_id"]), labels=labels)
        self.new_ids[device_id] = created.id

    def _find_floor(self, name: str) -> str | None:
        if not name:
            return None
        registry = floor_registry.async_get(self._hass)
        floor_id: str = (registry.async_get_floor_by_name(name) or registry.async_create(name)).floor_id
        return floor_id

    def _find_labels(self, names: list[str]) -> set[str]:
        registry = label_registry.async_get(self._hass)
        return {(registry.async_get_label_by_name(name) or registry.async_create(name)).label_id for name in names}


def _add_config_entry(hass: HomeAssistant) -> ConfigEntry:
    """Add the entry that devices must belong to, without setting anything up."""
    entry = ConfigEntry(
        domain="pretend",
        title="Pretend devices",
        data={},
        options={},
        discovery_keys=MappingProxyType({}),
        subentries_data=None,
        source="user",
        unique_id=None,
        version=1,
        minor_version=1,
    )
    hass.config_entries._entries[entry.entry_id] = entry
    return entry
