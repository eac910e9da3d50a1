"""Note what passes data on inside a home: helpers, template sensors, events, and commands that copy a file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from smarthome.automations.field_values import domain_of, name_event
from smarthome.automations.reading import Reading
from smarthome.automations.targets import list_entities, read_targets
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, get_first
from smarthome.flows.connections import Relay
from smarthome.flows.event_pictures import note_firing
from smarthome.flows.message_contents import read_contents
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Scope
from smarthome.work_budget import Budget, spend

# These keep whatever they are handed.
KEEPING_SERVICES = (
    "input_text.set_value", "input_number.set_value", "input_select.select_option", "input_select.set_options",
    "input_datetime.set_datetime", "counter.set_value", "var.set", "variable.update_sensor",
)  # fmt: skip
MAX_RELAYS = 1000
MAX_SOURCES = 20  # Of each relay.
STEPS_FOR_RELAYS = 100_000  # If they run out, the remaining helpers go by their own kinds.


@dataclass
class RelayNotes:
    """What was met while a configuration's steps were read."""

    kept: defaultdict[str, list[Relay]] = field(default_factory=lambda: defaultdict(list))  # By helper or event.
    copies: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # Originals, by their copy.


def get_relay_notes(configuration: Configuration) -> RelayNotes:
    return configuration.compute_once("relay notes", RelayNotes)


def name_event_relay(event: str) -> str:
    """Return the key of the relay for an event, which is like no entity's id."""
    return f"event:{event}"


def note_kept_data(service: str, given: Raw, raw: Raw, reading: Reading) -> None:
    """Note whose data a call writes into helpers."""
    if service not in KEEPING_SERVICES:
        return
    written = [value for key, value in given.items() if key != "entity_id"]
    relay = _read_relay(written, reading.scope)
    if relay != Relay():
        for helper in list_entities(read_targets(raw, reading, [domain_of(service)])):
            get_relay_notes(reading.configuration).kept[helper].append(relay)


def note_event_data(raw: Raw, reading: Reading) -> None:
    """Note whose data a step puts into the event that it fires."""
    note_firing(raw, reading)
    relay = _read_relay([get_first(raw, "event_data", "event_data_template")], reading.scope)
    if relay.sources:
        get_relay_notes(reading.configuration).kept[name_event_relay(name_event(str(raw["event"])))].append(relay)


def read_relays(configuration: Configuration, shared: Iterable[str]) -> dict[str, tuple[Relay, ...]]:
    """Return what is put into each event and each of these entities, and into whatever those are filled from."""
    kept = get_relay_notes(configuration).kept
    waiting = list(dict.fromkeys([*shared, *(key for key in kept if key.startswith(name_event_relay("")))]))
    seen = set(waiting)
    relays: dict[str, tuple[Relay, ...]] = {}
    with Budget(STEPS_FOR_RELAYS):
        while waiting and len(relays) < MAX_RELAYS:
            spend()
            key = waiting.pop()
            found = [*kept.get(key, ()), *_read_template_sensor(key, configuration)]
            if found:
                relays[key] = tuple(dict.fromkeys(found))[:MAX_SOURCES]
            for relay in relays.get(key, ()):
                waiting.extend(source for source in relay.sources if source not in seen)
                seen.update(relay.sources)
    return relays


def read_copies(configuration: Configuration) -> dict[str, tuple[str, ...]]:
    copies = list(get_relay_notes(configuration).copies.items())[:MAX_RELAYS]
    return {copy: tuple(dict.fromkeys(originals))[:MAX_SOURCES] for copy, originals in copies}


def _read_template_sensor(entity: str, configuration: Configuration) -> list[Relay]:
    template = configuration.definitions.templates.get(entity)
    if template is None or domain_of(entity) != "sensor":
        return []
    relay = _read_relay([template.state], Scope(configuration))
    return [] if relay == Relay() else [relay]


def _read_relay(written: list[object], scope: Scope) -> Relay:
    contents = read_contents(written, scope)
    sources = [source for source in contents.sources if source not in contents.cameras]
    pictures = Relay(cameras=tuple(contents.cameras)[:MAX_SOURCES], files=tuple(contents.files)[:MAX_SOURCES])
    if not sources:
        return pictures
    is_verbatim = any(GAP in str(option.value) for option in interpret(written, scope).options)
    return pictures.with_changes(sources=tuple(sources[:MAX_SOURCES]), is_verbatim=is_verbatim)
