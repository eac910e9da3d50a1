"""Give each entity something that stands for it, and change its state as the world outside would."""

from contextlib import suppress
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.script import Script
from homeassistant.setup import async_setup_component
from homeassistant.util import slugify
from probatio import Invalid
from registries import Registries
from twins import TWINS, NoteCommand, Twin

SUN_ELEVATION = 30  # Degrees.
TRACKER_DOMAINS = ("person", "device_tracker")
# The service that gives a helper any state, and the field that takes the state.
SETTERS = {
    "counter": ("set_value", "value"),
    "input_number": ("set_value", "value"),
    "input_select": ("select_option", "option"),
    "input_text": ("set_value", "value"),
}
SERVICES_BY_STATE = {"on": "turn_on", "off": "turn_off", "active": "start", "paused": "pause", "idle": "cancel"}


class Devices:
    def __init__(self, hass: HomeAssistant, described: dict[str, Any], attributes: dict[str, list[str]]) -> None:
        self._hass = hass
        self._attributes = attributes  # The entity and the attribute that each of some states stands for.
        self._described = described
        self._twins: dict[str, Twin] = {}

    async def add(self, registries: Registries, note_command: NoteCommand, groups: dict[str, Any]) -> None:
        """Add a twin for each device that takes commands. One that only reports needs no more than a state.

        `groups` has the groups of lights and the like, by their domain.
        """
        for entity, described in self._described.items():
            domain = entity.partition(".")[0]
            registries.register(entity, domain, entity)
            if domain in TWINS:
                self._twins[entity] = TWINS[domain][0](entity, described, note_command)
            else:
                await self.set_state(entity, described["state"])
        for domain in (*TWINS, "binary_sensor"):
            twins = [twin for entity, twin in self._twins.items() if entity.startswith(f"{domain}.")]
            if twins or domain in groups:
                await async_setup_component(self._hass, domain, groups)
                await self._hass.data[DATA_INSTANCES][domain].async_add_entities(twins)

    def add_actions(self, registries: Registries) -> None:
        for entity, twin in self._twins.items():
            for name, written in self._described[entity]["actions"].items():
                with suppress(Invalid):
                    steps = config_validation.SCRIPT_SCHEMA(registries.translate(written))
                    twin.actions[name] = Script(self._hass, steps, entity, "template")

    async def set_state(self, entity: str, state: str) -> None:
        if entity in self._twins:
            self._twins[entity].show(state)
        elif not await self._ask_helper(entity, state):
            self._hass.states.async_set(entity, state, self._find_attributes(entity, state))
        if entity in self._attributes:
            self._show_attribute(entity, state)

    def show_attributes(self) -> None:
        for entity in self._attributes:
            if state := self._hass.states.get(entity):
                self._show_attribute(entity, state.state)

    def _show_attribute(self, stand_in: str, state: str) -> None:
        entity, name = self._attributes[stand_in]
        if twin := self._twins.get(entity):
            twin.extra_state_attributes[name] = state
            twin.show(twin.shown)
        elif old_state := self._hass.states.get(entity):
            self._hass.states.async_set(entity, old_state.state, {**old_state.attributes, name: state})

    async def _ask_helper(self, entity: str, state: str) -> bool:
        """Set a helper through its own service, so that it goes on from that state. Return whether it took it."""
        domain = entity.partition(".")[0]
        data = {"entity_id": entity}
        if domain in SETTERS:
            service, field = SETTERS[domain]
            data[field] = state
        elif domain in ("automation", "input_boolean", "timer") and state in SERVICES_BY_STATE:
            service = SERVICES_BY_STATE[state]
        else:
            return False
        try:
            await self._hass.services.async_call(domain, service, data, blocking=True)
        except (Invalid, HomeAssistantError):
            return False
        return True

    def _find_attributes(self, entity: str, state: str) -> dict[str, Any]:
        old_state = self._hass.states.get(entity)
        attributes = dict(old_state.attributes) if old_state else {}
        described = self._described.get(entity, {})
        if described.get("name"):
            attributes["friendly_name"] = described["name"]
        if described.get("device_class"):
            attributes["device_class"] = described["device_class"]
        if entity.partition(".")[0] in TRACKER_DOMAINS:
            is_in_a_zone = state not in ("not_home", "unavailable", "unknown")
            attributes["in_zones"] = [f"zone.{slugify(state)}"] if is_in_a_zone else []
        if entity == "sun.sun":
            attributes["elevation"] = SUN_ELEVATION if state == "above_horizon" else -SUN_ELEVATION
        return attributes
