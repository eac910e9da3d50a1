"""Note what automations do, and what Home Assistant complains of."""

import logging
from collections import Counter
from typing import Any

from homeassistant.core import Context, Event, HomeAssistant, callback
from services import HELPER_DOMAINS
from virtual_clock import Clock

MAX_CALLS_IN_A_MINUTE = 2000
# Template sensors complain of each value that a pretend device lacks, which would drown these.
TELLING_LOGGERS = ("homeassistant.components.automation", "homeassistant.components.script", "homeassistant.setup")
MAX_COMPLAINTS = 50
MAX_COMPLAINT_LENGTH = 300


class Journal(logging.Handler):
    def __init__(self, aliases: dict[str, str]) -> None:
        super().__init__(logging.ERROR)
        self.complaints: dict[str, None] = {}
        self.is_endless = False
        self._aliases = aliases
        # Each with its context, whose run may be announced only after it.
        self._deeds: list[tuple[Context | None, dict[str, str]]] = []
        self._automations: dict[str, str] = {}  # By the context of their runs.
        self._calls_by_minute: Counter[float] = Counter()

    def listen(self, hass: HomeAssistant) -> None:
        hass.bus.async_listen("automation_triggered", self._note_run)
        hass.bus.async_listen("state_changed", self._note_change)

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith(TELLING_LOGGERS) and len(self.complaints) < MAX_COMPLAINTS:
            message = record.getMessage().partition(" Got ")[0]  # What follows quotes the configuration.
            self.complaints[message[:MAX_COMPLAINT_LENGTH]] = None

    def note_call(self, service: str, data: dict[str, Any], context: Context | None) -> None:
        """Note a service and its targets. Its other data, such as a message or a code, is left out."""
        minute = Clock.seconds // 60
        self._calls_by_minute[minute] += 1
        if self._calls_by_minute[minute] > MAX_CALLS_IN_A_MINUTE:
            self.is_endless = True
            raise RuntimeError("Automations go round in a circle.")
        targets = data.get("entity_id") or ""
        for entity in targets if isinstance(targets, list) else [targets]:
            self._note(context, service=service, entity=str(entity))

    def note_command(self, entity: str, state: str, context: Context | None) -> None:
        self._note(context, entity=entity, state=state)

    def take_deeds(self) -> list[dict[str, str]]:
        """Return what automations have done since the last time, each thing once."""
        deeds = {}
        for context, deed in self._deeds:
            if context and context.id in self._automations:
                deed["automation"] = self._automations[context.id]
                deeds[str(deed)] = deed
        self._deeds = []
        return list(deeds.values())

    def _note(self, context: Context | None, **deed: str) -> None:
        self._deeds.append((context, deed))

    @callback
    def _note_run(self, event: Event) -> None:
        self._automations[event.context.id] = self._aliases.get(event.data["entity_id"], "")

    @callback
    def _note_change(self, event: Event) -> None:
        state = event.data["new_state"]
        if state and state.domain in HELPER_DOMAINS:
            self.note_command(state.entity_id, state.state, event.context)
