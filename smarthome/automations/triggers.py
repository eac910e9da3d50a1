"""Read an automation's triggers. One that names several entities or times becomes several triggers."""

from typing import Any

from smarthome.automations import field_values
from smarthome.automations.field_values import MAX_ID_LENGTH, domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import Source, StateTest, Trigger
from smarthome.automations.targets import read_entities
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts, get_first
from smarthome.jinja.meanings import Meaning
from smarthome.work_budget import spend_per_item

SOURCES: dict[str, Source] = {
    "time_pattern": "time",
    "conversation": "voice",
    "tag": "person",
    "calendar": "account",
    "geo_location": "internet",
    "mqtt": "device",
    "homeassistant": "device",
    "persistent_notification": "device",
}


def read_triggers(given: Any, reading: Reading) -> list[Trigger]:
    found = []
    for position, raw in enumerate(_flatten(given)):
        name = str(as_mapping(raw).get("id", position))[:MAX_ID_LENGTH]
        minutes = field_values.parse_duration(as_mapping(raw).get("for", 0))
        for trigger in spend_per_item(_read_trigger(raw, reading) or _note_unknown_trigger(reading), 2):
            found.append(trigger.with_changes(id=name, minutes=minutes))
    return found


def read_trigger_variables(given: Any, reading: Reading) -> dict[str, Meaning]:
    return {}


def _flatten(given: Any) -> list[Any]:
    flat = []
    for entry in field_values.drop_disabled(given):
        if "triggers" in as_mapping(entry):
            flat += _flatten(entry["triggers"])
        else:
            flat.append(entry)
    return flat


def _note_unknown_trigger(reading: Reading) -> list[Trigger]:
    reading.obstacles = reading.obstacles or {"form"}
    return [Trigger(source="device", is_unknown=True)]


def _read_trigger(given: Any, reading: Reading) -> list[Trigger]:
    raw = as_mapping(given) | as_mapping(as_mapping(given).get("options"))
    kind = str(get_first(raw, "platform", "trigger"))
    fields = (raw.get(key) for key in ("to", "from", "above", "below"))
    if reading.note_templates(given, *fields) or (kind != "mqtt" and reading.note_templates(raw.get("value_template"))):
        return []
    match kind:
        case "state" | "numeric_state":
            return [
                _read_entity_trigger(field_values.resolve_attribute(entity, raw), raw, reading)
                for entity in read_entities(raw, reading)
            ]
        case "time":
            return [
                _build_time_trigger(raw, field_values.parse_minute(time))
                for time in spend_per_item(as_list(raw.get("at")))
            ]
        case "sun":
            state = "above_horizon" if raw.get("event") == "sunrise" else "below_horizon"
            return [Trigger(source="entity", entity="sun.sun", after=StateTest(states=(state,)))]
        case "zone":
            zone = str(raw.get("zone")).removeprefix("zone.")
            side = "before" if raw.get("event") == "leave" else "after"
            people = read_entities(raw, reading)
            return [
                Trigger.read(
                    {"source": "entity", "entity": person, side: StateTest(states=reading.read_states(person, zone))}
                )
                for person in people
            ]
        case "webhook":
            return [Trigger(source="internet" if field_values.is_false(raw.get("local_only")) else "device")]
        case "event":
            return [
                Trigger(source=load_vocabulary().find_event_source(name))
                for name in spend_per_item(as_texts(raw.get("event_type")))
            ]
        case "device":
            return _read_device_trigger(str(raw.get("domain")), str(raw.get("type")), raw, reading)
    if kind in SOURCES:
        return [Trigger(source=SOURCES[kind])]
    domain, _dot, change = kind.partition(".")
    return _read_device_trigger(domain, change, raw, reading) if change else []


def _build_time_trigger(raw: Raw, minute: int | None) -> Trigger:
    """Build a trigger at one minute of the day or, if that is not known, at any."""
    start, end = (0, 24 * 60) if minute is None else (minute, minute + 1)
    return Trigger(source="time", hours=field_values.read_hours(raw, start, end))


def _read_entity_trigger(entity: str, raw: Raw, reading: Reading) -> Trigger:
    before, after = (
        StateTest(
            states=reading.read_states(entity, raw.get(key)), never=reading.read_states(entity, raw.get(f"not_{key}"))
        )
        for key in ("from", "to")
    )
    return Trigger(
        source="entity",
        entity=entity,
        before=before,
        after=after if "above" not in raw and "below" not in raw else field_values.read_limits(entity, raw),
    )


def _read_device_trigger(domain: str, change: str, raw: Raw, reading: Reading) -> list[Trigger]:
    vocabulary = load_vocabulary()
    if vocabulary.is_button(change):
        return [Trigger(source="button")]
    found = []
    for entity in read_entities(raw, reading, domain if domain in vocabulary.states else "binary_sensor"):
        state = vocabulary.find_state(domain_of(entity), change)
        after = StateTest(states=(state,)) if state else field_values.read_limits(entity, raw)
        found.append(Trigger(source="entity", entity=entity, after=after))
    return found
