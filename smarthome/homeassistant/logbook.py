"""People's commands, from the logbook. One stream gives the past, any gap, and then each command as it happens."""

import time
from datetime import UTC, datetime
from typing import NamedTuple

from smarthome.automations.field_values import domain_of
from smarthome.homeassistant.connection import Connection, Json
from smarthome.homeassistant.on_off_commands import SERVICES, action_of
from smarthome.homeassistant.snapshot import HomeSnapshot

STARTABLE_DOMAINS = ("script", "scene")  # Starting one is a command. What it then does is not.
FOLLOWED_DOMAINS = (*SERVICES, *STARTABLE_DOMAINS)
# Of the call behind a heater's entry: the thermostat's own, or the person's call to the thermostat.
CONTROLLERS_DOMAINS = ("homeassistant", "climate", "humidifier")
RENEWAL_SECONDS = 20
CATCH_UP_SECONDS = 120  # A month of a large logbook can take that long on a small computer.
SAME_TIME_SECONDS = 0.001


class LogbookEntry(NamedTuple):
    """A command that a person gave."""

    time: datetime
    entity: str
    action: str  # on or off.
    user: str  # Home Assistant's id for them.


class LogbookStream:
    """A subscription to the logbook that renews itself.

    Home Assistant ends one without a word when 2,048 events are waiting, and nothing tells that from a quiet house.
    A renewal begins where the last subscription is known to be complete, so it brings whatever was missed.
    """

    def __init__(self, connection: Connection, snapshot: HomeSnapshot, since: datetime) -> None:
        self._connection = connection
        self._has_controllers = any(details.is_controller for details in snapshot.things.values())
        self._entities = []
        for entity, details in snapshot.things.items():
            # A group's state only echoes its members'.
            if domain_of(entity) in FOLLOWED_DOMAINS and not details.members:
                self._entities.append(entity)
        self._complete_until = since.timestamp()  # By Home Assistant's clock.
        self._subscription: int | None = None
        self._renewal_time = 0.0
        self.is_catching_up = False  # The past is still coming, in parts that are not in order.

    def wait_for_commands(self, seconds: float) -> list[LogbookEntry]:
        """Return the next commands, or none if none come in time. One may be returned again after a renewal."""
        if self._entities and time.monotonic() >= self._renewal_time:
            self._renew()
        event = self._connection.next_event(seconds)
        if event is None:
            return []
        self._note_progress(event)
        if self._has_controllers:
            event = self._drop_controllers_entries(event)
        return extract_commands(event)

    def _renew(self) -> None:
        if self._subscription is not None:
            self._connection.ask_if_offered("unsubscribe_events", subscription=self._subscription)
            self._connection.drop_queued_events()
        start_time = datetime.fromtimestamp(self._complete_until, UTC).isoformat()
        self._subscription = self._connection.subscribe(
            "logbook/event_stream", start_time=start_time, entity_ids=self._entities
        )
        self.is_catching_up = True
        self._renewal_time = time.monotonic() + CATCH_UP_SECONDS

    def _note_progress(self, event: Json) -> None:
        if event.get("partial"):
            return
        if self.is_catching_up:
            self.is_catching_up = False
            self._renewal_time = time.monotonic() + RENEWAL_SECONDS
        times = [entry["when"] for entry in event.get("events", ())]
        self._complete_until = max([self._complete_until, event.get("end_time", 0), *times])

    def _drop_controllers_entries(self, event: Json) -> Json:
        """Leave out what a thermostat may have switched by itself.

        The logbook credits that to the user who last set the thermostat. It calls `homeassistant.turn_on`, as a person
        can too. Only the state tells them apart, since it has no user of its own, and only until it changes again.
        """
        entries = event.get("events", ())
        if not any(entry.get("context_domain") in CONTROLLERS_DOMAINS for entry in entries):
            return event
        states = self._connection.states()
        kept = []
        for entry in entries:
            may_be_controlled = entry.get("context_domain") in CONTROLLERS_DOMAINS
            is_called_directly = entry.get("context_domain") == domain_of(entry.get("entity_id", ""))
            if is_called_directly or not may_be_controlled or _has_own_user(entry, states):
                kept.append(entry)
        return {"events": kept}


def _has_own_user(entry: Json, states: dict[str, Json]) -> bool:
    state = states.get(entry.get("entity_id", ""))
    if state is None:
        return False
    is_same_change = abs(datetime.fromisoformat(state["last_changed"]).timestamp() - entry["when"]) < SAME_TIME_SECONDS
    return is_same_change and bool(state["context"]["user_id"])


def extract_commands(event: Json) -> list[LogbookEntry]:
    """Pick people's commands out of one event of the stream, which holds many entries."""
    commands = []
    for entry in event.get("events", ()):
        if "state" not in entry or not _is_by_a_person(entry):
            continue
        action = action_of(entry["state"])
        if action:
            when = datetime.fromtimestamp(entry["when"], UTC)
            commands.append(LogbookEntry(when, entry["entity_id"], action, entry["context_user_id"]))
    return commands


def _is_by_a_person(entry: Json) -> bool:
    # What an automation or a script does carries the user who set that off, so the user alone does not tell.
    if not entry.get("context_user_id"):
        return False
    if entry.get("context_event_type") == "automation_triggered":
        return False
    domain = domain_of(entry["entity_id"])
    if domain in STARTABLE_DOMAINS:
        has_ended = entry["state"] == "off"
        return entry.get("context_domain") == domain and not has_ended
    return entry.get("context_domain") not in STARTABLE_DOMAINS
