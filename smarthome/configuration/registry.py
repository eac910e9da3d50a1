"""Home Assistant's entity, device and area registries."""

from collections.abc import Mapping

from smarthome.configuration.written_values import Raw, as_list, as_mapping


class Registry:
    """The registries' entries as Home Assistant stores them. It is empty where they were not given."""

    def __init__(self, storage: Mapping[str, Raw]) -> None:
        self.entities = _index(storage, "core.entity_registry", "entities", key="entity_id")
        self.devices = _index(storage, "core.device_registry", "devices", key="id")
        self.areas = _index(storage, "core.area_registry", "areas", key="id")


def _index(storage: Mapping[str, Raw], file: str, field: str, key: str) -> dict[str, Raw]:
    entries = map(as_mapping, as_list(storage.get(file, {}).get(field)))
    return {str(entry[key]): entry for entry in entries if key in entry}
