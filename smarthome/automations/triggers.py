"""Read triggers."""

from typing import Any

from smarthome.automations import values
from smarthome.automations.parts import Source, Test, Trigger
from smarthome.automations.values import Raw, Reading, domain_of, either, mapping, texts
from smarthome.automations.vocabulary import vocabulary
from smarthome.budget import paying

SOURCES: dict[str, Source] = {
    **{"time_pattern": "time", "conversation": "voice", "tag": "person", "calendar": "account"},
    **{"geo_location": "internet", "mqtt": "device", "homeassistant": "device", "persistent_notification": "device"},
}


def read_triggers(given: Any, reading: Reading) -> list[Trigger]:
    found = []
    for position, raw in enumerate(_flat(given)):
        name = str(mapping(raw).get("id", position))[:60]
        minutes = values.duration(mapping(raw).get("for", 0))
        for trigger in paying(_read(raw, reading) or _unknown(reading), 2):
            found.append(trigger.but(id=name, minutes=minutes))
    return found


def _flat(given: Any) -> list[Any]:
    return [
        inner
        for one in values.enabled(given)
        for inner in (_flat(one["triggers"]) if "triggers" in mapping(one) else [one])
    ]


def _unknown(reading: Reading) -> list[Trigger]:
    reading.obstacles = reading.obstacles or {"form"}
    return [Trigger(source="device", is_unknown=True)]


def _read(given: Any, reading: Reading) -> list[Trigger]:
    raw = mapping(given) | mapping(mapping(given).get("options"))
    kind, fields = str(either(raw, "platform", "trigger")), (raw.get(key) for key in ("to", "from", "above", "below"))
    if reading.is_open(given, *fields) or (kind != "mqtt" and reading.is_open(raw.get("value_template"))):
        return []
    match kind:
        case "state" | "numeric_state":
            return [_of_entity(values.attribute_of(one, raw), raw, reading) for one in reading.entities(raw)]
        case "time":
            return [_at(raw, values.minute_of(one)) for one in paying(values.listed(raw.get("at")))]
        case "sun":
            state = "above_horizon" if raw.get("event") == "sunrise" else "below_horizon"
            return [Trigger(source="entity", entity="sun.sun", after=Test(states=(state,)))]
        case "zone":
            zone = str(raw.get("zone")).removeprefix("zone.")
            side, people = "before" if raw.get("event") == "leave" else "after", reading.entities(raw)
            return [
                Trigger.read({"source": "entity", "entity": one, side: Test(states=reading.states(one, zone))})
                for one in people
            ]
        case "webhook":
            return [Trigger(source="internet" if values.is_false(raw.get("local_only")) else "device")]
        case "event":
            return [Trigger(source=vocabulary().source_of_event(name)) for name in paying(texts(raw.get("event_type")))]
        case "device":
            return _of_device(str(raw.get("domain")), str(raw.get("type")), raw, reading)
    if kind in SOURCES:
        return [Trigger(source=SOURCES[kind])]
    domain, _dot, change = kind.partition(".")
    return _of_device(domain, change, raw, reading) if change else []


def _at(raw: Raw, minute: int | None) -> Trigger:
    start, end = (0, 24 * 60) if minute is None else (minute, minute + 1)
    return Trigger(source="time", hours=values.hours(raw, start, end))


def _of_entity(entity: str, raw: Raw, reading: Reading) -> Trigger:
    before, after = (
        Test(states=reading.states(entity, raw.get(key)), never=reading.states(entity, raw.get(f"not_{key}")))
        for key in ("from", "to")
    )
    return Trigger(
        source="entity",
        entity=entity,
        before=before,
        after=after if "above" not in raw and "below" not in raw else values.limits(entity, raw),
    )


def _of_device(domain: str, change: str, raw: Raw, reading: Reading) -> list[Trigger]:
    words = vocabulary()
    if words.is_button(change):
        return [Trigger(source="button")]
    found = []
    for entity in reading.entities(raw, domain if domain in words.states else "binary_sensor"):
        state = words.state_after(domain_of(entity), change)
        after = Test(states=(state,)) if state else values.limits(entity, raw)
        found.append(Trigger(source="entity", entity=entity, after=after))
    return found
