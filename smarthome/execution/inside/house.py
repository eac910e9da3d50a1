"""One Home Assistant, from its start through a list of steps to its end. It has no web server and no integration."""

import json
import logging
from types import SimpleNamespace
from typing import Any

from devices import Devices
from homeassistant import auth, bootstrap, config_entries, core, core_config, loader
from homeassistant.components import webhook
from homeassistant.helpers import config_validation, template
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.setup import async_setup_component
from homeassistant.util.aiohttp import MockRequest
from journal import Journal
from registries import Registries
from services import HELPER_DOMAINS, GuardedServices
from virtual_clock import Clock, sleep_until

# On the equator at this longitude, the sun rises within the minute 06:00 and sets within 18:07.
PLACE = {"latitude": 0, "longitude": -1.86, "elevation": 0, "time_zone": "UTC"}
# A step comes after the triggers for its minute, and after the delays of whole minutes that earlier steps began.
SECOND_OF_FIRST_STEP = 2
SECONDS_BETWEEN_STEPS = 0.01
SECOND_OF_AUTOMATIONS = 55  # In the minute before the first step, when all else has settled.
SECOND_OF_READING = 59.9


class House:
    def __init__(self, request: dict[str, Any], folder: str) -> None:
        self._request = request
        self._folder = folder
        self._journal = Journal(request["aliases"])
        Clock.seconds = request["minute"] * 60 + SECOND_OF_FIRST_STEP

    async def play(self) -> dict[str, Any]:
        self._hass = core.HomeAssistant(self._folder)
        logging.getLogger().addHandler(self._journal)
        try:
            await self._start_core()
            await self._furnish()
            first_states = self._read_states()
            readings = []
            for number, step in enumerate(self._request["steps"]):
                readings.append(await self._take_step(step, number))
            return {
                "first_states": first_states,
                "readings": readings,
                "refused": self._list_refused(),
                "complaints": list(self._journal.complaints),
                "is_endless": self._journal.is_endless,
            }
        finally:
            await self._hass.async_stop(force=True)
            logging.getLogger().removeHandler(self._journal)

    async def _start_core(self) -> None:
        hass = self._hass
        hass.services = GuardedServices(hass, self._journal.note_call)
        hass.config.skip_pip = True
        loader.async_setup(hass)
        hass.config_entries = config_entries.ConfigEntries(hass, {})
        await bootstrap.async_load_base_functionality(hass)
        hass.auth = await auth.auth_manager_from_config(hass, [], [])
        hass.http = SimpleNamespace(register_view=lambda view: None)
        hass.config.components.add("http")
        await async_setup_component(hass, "homeassistant", {})
        await core_config.async_process_ha_core_config(hass, PLACE)
        template._get_hass_loader(hass).sources = self._request["macros"]
        self._journal.listen(hass)

    async def _furnish(self) -> None:
        """Set everything up, and the automations last, so that the first states set none of them off."""
        hass = self._hass
        request = self._request
        registries = Registries(hass, request["registries"])
        self._registries = registries
        self._devices = Devices(hass, request["devices"], request["attributes"])
        for entity, (platform, unique_id) in request["defined"].items():
            registries.register(entity, platform, unique_id)
        await async_setup_component(hass, "group", request["sections"])
        await self._devices.add(registries, self._journal.note_command, request["sections"])
        registries.describe_again()
        self._devices.add_actions(registries)

        sections = registries.translate(request["sections"])
        for domain in ("zone", "webhook", *HELPER_DOMAINS, "template", "scene", "script"):
            await async_setup_component(hass, domain, sections)
        await hass.async_start()
        registries.describe_again()
        await self._set_states(request["helper_states"])
        self._devices.show_attributes()
        await sleep_until(request["minute"] * 60 + SECOND_OF_AUTOMATIONS)
        switched = [change for change in request["overruled"] if change[0].startswith("automation.")]
        await self._set_states([change for change in request["overruled"] if change not in switched])
        await async_setup_component(hass, "automation", sections)
        await self._set_states(switched)

    async def _take_step(self, step: dict[str, Any], number: int) -> dict[str, Any]:
        await sleep_until(step["minute"] * 60 + SECOND_OF_FIRST_STEP + number * SECONDS_BETWEEN_STEPS)
        await self._set_states(step["changes"])
        if signal := step["signal"]:
            await self._send(self._registries.translate(signal))
        await sleep_until(step["minute"] * 60 + SECOND_OF_READING)
        return {"states": self._read_states(), "deeds": self._journal.take_deeds()}

    def _read_states(self) -> dict[str, str]:
        states = {}
        for entity in self._request["watched"]:
            if state := self._hass.states.get(entity):
                states[entity] = state.state
        return states

    async def _set_states(self, changes: list[list[str]]) -> None:
        for entity, state in changes:
            await self._devices.set_state(entity, state)
            await sleep_until(Clock.seconds + SECONDS_BETWEEN_STEPS / 100)  # All that follows at once comes first.

    async def _send(self, signal: dict[str, Any]) -> None:
        hass = self._hass
        if signal["event"]:
            hass.bus.async_fire(signal["event"], signal["data"])
        elif signal["webhook"]:
            headers = {"Content-Type": "application/json"} if signal["data"] else {}
            body = json.dumps(signal["data"]["json"]).encode() if signal["data"] else b""
            request = MockRequest(body, "Privet", signal["method"], headers=headers, remote="127.0.0.1")
            await webhook.async_handle_webhook(hass, signal["webhook"], request)
        else:
            hass.async_create_task(self._tell_automation(signal))

    async def _tell_automation(self, signal: dict[str, Any]) -> None:
        automation = self._hass.data[DATA_INSTANCES]["automation"].get_entity(signal["automation"])
        if automation and automation.is_on:
            written = config_validation.SCRIPT_VARIABLES_SCHEMA(signal["variables"])
            await automation.async_trigger(written.async_render(self._hass, {"trigger": signal["data"]}))

    def _list_refused(self) -> list[str]:
        refused = []
        for entity in self._request["defined"]:
            state = self._hass.states.get(entity)
            if entity.startswith(("automation.", "script.")) and (state is None or state.state == "unavailable"):
                refused.append(entity)
        return refused
