"""Which entities each voice assistant can see.

An entity has a flag for each assistant, which Privet can change. A `filter:` in the YAML outranks the flags of Alexa
or Google, though they still read back as they were set.
"""

from collections.abc import Iterable

from smarthome.configuration.written_values import Raw, as_mapping
from smarthome.flows.assistant_links import EXPOSABLE_DOMAINS, YAML_KEYS, EntityFilter
from smarthome.homeassistant.connection import Connection

ASSIST = "conversation"
ASSISTANT_NAMES = {"cloud.alexa": "Alexa", "cloud.google_assistant": "Google Assistant", ASSIST: "Assist"}
# Where the reply to `cloud/status` has each assistant's filter.
FILTER_FIELDS = {"cloud.alexa": "alexa_entities", "cloud.google_assistant": "google_entities"}


class Exposures:
    """What a Home Assistant shows to each assistant now."""

    def __init__(self, connection: Connection) -> None:
        self._flags = _fetch_flags(connection)
        self.filters = {assistant: EntityFilter(written) for assistant, written in _fetch_filters(connection).items()}

    def is_exposed(self, entity: str, assistant: str) -> bool:
        if assistant in self.filters:
            return entity.partition(".")[0] in EXPOSABLE_DOMAINS and self.filters[assistant].passes(entity)
        return bool(self._flags.get(entity, {}).get(assistant))

    def list_assistants(self, entity: str, among: Iterable[str]) -> tuple[str, ...]:
        return tuple(assistant for assistant in among if self.is_exposed(entity, assistant))


def fetch_cloud_section(connection: Connection) -> Raw:
    """Fetch the filters as the section `cloud:` has them."""
    section: Raw = {key: {} for key in YAML_KEYS.values()}
    for assistant, written in _fetch_filters(connection).items():
        section[YAML_KEYS[assistant]] = {"filter": written}
    return section


def fetch_stored_flags(connection: Connection) -> Raw:
    """Fetch the flags as the file `homeassistant.exposed_entities` has them."""
    entities = {}
    for entity, flags in _fetch_flags(connection).items():
        entities[entity] = {"assistants": {assistant: {"should_expose": flags[assistant]} for assistant in flags}}
    return {"exposed_entities": entities}


def _fetch_flags(connection: Connection) -> dict[str, dict[str, bool]]:
    flags: dict[str, dict[str, bool]] = connection.ask("homeassistant/expose_entity/list")["exposed_entities"]
    return flags


def _fetch_filters(connection: Connection) -> dict[str, Raw]:
    """Fetch the filters that are not empty. The reply has the account's details too, and none of those is kept."""
    status = connection.ask_if_offered("cloud/status")
    filters = {assistant: as_mapping(status.get(field)) for assistant, field in FILTER_FIELDS.items()}
    return {assistant: written for assistant, written in filters.items() if any(written.values())}
