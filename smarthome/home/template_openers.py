"""Find the relays and buttons with which a template garage door or lock opens."""

from collections.abc import Iterator
from typing import Any

from smarthome.automations.actions.lookups import walk_mappings
from smarthome.automations.field_values import domain_of
from smarthome.configuration.definitions import Definitions
from smarthome.configuration.written_values import Raw, as_mapping, as_texts, get_first
from smarthome.work_budget import spend_per_item

OPENING_ACTIONS = ("open_cover", "unlock", "open")
PULSES = ("switch.turn_on", "switch.toggle", "button.press", "homeassistant.turn_on", "homeassistant.toggle")


def list_openers(template: Raw, definitions: Definitions) -> Iterator[str]:
    """Yield what a template entity switches on or presses to open, itself or through a script."""
    for service, targets in _list_calls([template.get(key) for key in OPENING_ACTIONS]):
        calls = [(service, targets)]
        for script in (service, *targets):
            calls.extend(_list_calls(definitions.scripts.get(script)))
        for inner_service, entities in calls:
            if inner_service in PULSES:
                yield from (entity for entity in entities if domain_of(entity) in ("switch", "button"))


def _list_calls(steps: Any) -> Iterator[tuple[str, list[str]]]:
    for step in spend_per_item(list(walk_mappings(steps))):
        service = get_first(step, "action", "service")
        if isinstance(service, str):
            fields = step | as_mapping(step.get("data")) | as_mapping(step.get("target"))
            yield service, as_texts(fields.get("entity_id"))
