"""Hand the pictures, paths and cameras in an event's data to the automations that listen for it.

They become variables such as `trigger.event.data.path`, so a listener is read as if it had them written in its steps.
No other field is handed on: anything else can fire the same event, and what a listener does must not depend on ours.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from smarthome.automations.event_data import may_hear, read_fired_data
from smarthome.automations.field_values import domain_of, name_event
from smarthome.automations.reading import Reading
from smarthome.automations.structure import EITHER, ActionStep, Trigger
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_mapping
from smarthome.flows.picture_signs import (
    CAMERA_API,
    CAMERA_ENTITY,
    PICTURE_DOMAINS,
    PICTURE_ENDING,
    find_role,
    has_camera_words,
)
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Meaning, Option
from smarthome.work_budget import spend_per_item

MAX_FIRINGS = 100  # Of each event.
MAX_VALUES = 40  # Of each field.
MAX_TEXT_LENGTH = 2000
NOT_TOLD = None  # As a value, it leaves the field as unknown as it is without a variable.


class Field(NamedTuple):
    values: list[Any]
    sources: tuple[str, ...] = ()


class Firing(NamedTuple):
    """One way in which an event is fired, with those of its fields that are about pictures."""

    step: ActionStep
    fields: dict[str, Field]


def note_firing(raw: Raw, reading: Reading) -> None:
    fields = {}
    written = as_mapping(raw.get("event_data")) | as_mapping(raw.get("event_data_template"))
    for name, value in spend_per_item(written.items()):
        meaning = interpret(value, reading.scope)
        if _is_about_pictures(str(name), meaning):
            values = [NOT_TOLD if option.value == GAP else option.value for option in meaning.options]
            fields[str(name)] = Field(values, meaning.sources)
    firings = _get_firings(reading.configuration)[name_event(str(raw["event"]))]
    firing = Firing(ActionStep(kind="fire", data=read_fired_data(raw, reading)), fields)
    if len(firings) < MAX_FIRINGS and firing not in firings:
        firings.append(firing)


def read_handed_pictures(triggers: Sequence[Trigger], configuration: Configuration) -> dict[str, Meaning]:
    """Return a variable for each field about pictures in the events that these triggers hear, as far as noted."""
    heard: list[dict[str, Field]] = []
    for trigger in triggers:
        firings = spend_per_item(_get_firings(configuration).get(trigger.event, []))
        own = [firing.fields for firing in firings if may_hear(trigger, firing.step)]
        heard.extend(own or [{}])

    variables = {}
    for fields in heard:
        for name in fields:
            path = f"trigger.event.data.{name}"
            if path not in variables:
                variables[path] = _join_fields([other.get(name, Field([NOT_TOLD])) for other in heard])
    return variables


def _join_fields(fields: list[Field]) -> Meaning:
    options = {}
    sources: list[str] = []
    for field in spend_per_item(fields):
        sources.extend(field.sources)
        for value in spend_per_item(field.values):
            options[repr(value)] = Option(value, EITHER)
    return Meaning(options=tuple(options.values())[:MAX_VALUES], sources=tuple(dict.fromkeys(sources)))


def _is_about_pictures(name: str, meaning: Meaning) -> bool:
    if any(domain_of(entity) in PICTURE_DOMAINS for entity in meaning.sources):
        return True
    is_named_so = bool(find_role((name.lower(),))) or has_camera_words(name)
    for option in spend_per_item(meaning.options):
        text = str(option.value)[:MAX_TEXT_LENGTH]
        if is_named_so and text != GAP:
            return True
        if PICTURE_ENDING.search(text) or CAMERA_API.search(text) or CAMERA_ENTITY.search(text):
            return True
    return False


def _get_firings(configuration: Configuration) -> defaultdict[str, list[Firing]]:
    return configuration.compute_once("firings", lambda: _list_watched_folders(configuration))


def _list_watched_folders(configuration: Configuration) -> defaultdict[str, list[Firing]]:
    """Begin the notes with Folder Watcher, which fires an event for each new file in a folder."""
    firings: defaultdict[str, list[Firing]] = defaultdict(list)
    for entry in map(as_mapping, configuration.list_entries("folder_watcher")[:MAX_FIRINGS]):
        if isinstance(folder := entry.get("folder"), str):
            fields = {"path": Field([f"{folder}/{GAP}"]), "folder": Field([folder, f"{folder}/{GAP}"])}
            firings["folder_watcher"].append(Firing(ActionStep(kind="fire"), fields))
    return firings
