"""All the entities that a configuration is known to have, which is what a target of `all` comes to."""

from typing import Any

from smarthome.automations.field_values import ENTITY, domain_of
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_texts
from smarthome.work_budget import spend

ENTITY_KEYS = ("entity_id", "entities")
VALUES_FOR_A_STEP = 20


def list_named_entities(configuration: Configuration, domain: str) -> list[str]:
    """List a domain's entities that the registry has, or that the configuration defines or names."""
    by_domain = configuration.compute_once("named entities", lambda: _index_by_domain(configuration))
    entities = by_domain.get(domain, [])
    spend(len(entities))
    return entities


def _index_by_domain(configuration: Configuration) -> dict[str, list[str]]:
    definitions = configuration.definitions
    names = [*configuration.registry.entities, *definitions.templates, *definitions.scripts, *definitions.scenes]
    for value in collect_fields(configuration, ENTITY_KEYS):
        # A scene has its entities as the keys of a mapping.
        names.extend(map(str, value) if isinstance(value, dict) else split_names(value))
    by_domain: dict[str, list[str]] = {}
    for name in sorted(set(filter(ENTITY.fullmatch, names))):
        by_domain.setdefault(domain_of(name), []).append(name)
    return by_domain


def split_names(value: object) -> list[str]:
    """List the names in a field that takes a list of them, or a text with commas."""
    names: list[str] = []
    for text in as_texts(value):
        spend(1 + text.count(","))
        names.extend(name.strip().lower() for name in text.split(","))
    return [name for name in names if name]


def collect_fields(configuration: Configuration, keys: tuple[str, ...]) -> list[Any]:
    """Collect the values under some keys, wherever in a configuration they are."""
    found: list[Any] = []
    for mapping in collect_mappings(configuration, keys):
        found.extend(mapping[key] for key in keys if key in mapping)
    return found


def collect_mappings(configuration: Configuration, keys: tuple[str, ...]) -> list[Raw]:
    """Collect the mappings that have any of these keys, wherever in a configuration they are."""
    found: list[Raw] = []
    level: list[Any] = [configuration.sections]
    while level:
        spend(len(level) // VALUES_FOR_A_STEP)
        below: list[Any] = []
        for value in level:
            if isinstance(value, list):
                below.extend(value)
            elif isinstance(value, dict):
                below.extend(value.values())
                if not value.keys().isdisjoint(keys):
                    found.append(value)
        level = below
    return found
