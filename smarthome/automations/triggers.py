"""Read an automation's triggers. One that names several entities or times becomes several triggers."""

from dataclasses import replace
from typing import Any

from smarthome.automations import daylight, entity_triggers, event_triggers
from smarthome.automations.clock_times import read_time_pattern, read_time_triggers
from smarthome.automations.conditions import is_disabled
from smarthome.automations.durations import read_minutes
from smarthome.automations.event_triggers import NOT_UNDERSTOOD
from smarthome.automations.field_values import ENTITY, MAX_ID_LENGTH, is_template
from smarthome.automations.helper_definitions import add_definitions, find_implication
from smarthome.automations.purposes import gather_fields
from smarthome.automations.reading import Reading
from smarthome.automations.state_tests import list_watched, read_numeric_watches
from smarthome.automations.structure import ALWAYS, AutomationCondition, Source, StateTest, Trigger
from smarthome.automations.template_triggers import read_template_triggers
from smarthome.configuration.written_values import Raw, as_list, as_mapping, find_place, get_first
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import any_of, both
from smarthome.jinja.meanings import Meaning, Option
from smarthome.tables.generated import load_purposes
from smarthome.work_budget import spend, spend_per_item

# The integrations whose triggers are about no entity's state. A timer is started by the home, and ends at any time.
SOURCES: dict[str, Source] = {
    "calendar": "account",
    "conversation": "voice",
    "geo_location": "internet",
    "homeassistant": "device",
    "litejet": "button",
    "moon": "time",
    "persistent_notification": "device",
    "timer": "device",
    "todo": "account",
}
# These fire when somebody switches a television on in Home Assistant.
TURN_ON_TRIGGERS = ("lg_netcast.turn_on", "philips_js.turn_on", "samsungtv.turn_on", "webostv.turn_on")


def read_triggers(given: Any, reading: Reading) -> list[Trigger]:
    triggers = []
    for trigger_id, written in _list_enabled_triggers(given, reading):
        raw = gather_fields(written, "trigger")
        kind = str(get_first(raw, "platform", "trigger"))
        minutes = read_minutes(raw.get("for"), reading)
        place = find_place(written)
        for trigger in spend_per_item(_read_trigger(kind, raw, reading), 2):
            platform = "" if trigger.is_unknown else kind[:MAX_ID_LENGTH]
            lasting = trigger.minutes + minutes  # One about the sun has its offset there already.
            trigger = trigger.with_changes(id=trigger_id, platform=platform, minutes=lasting, place=place)
            triggers.append(_see_through_helpers(trigger, reading))
    return triggers


def read_trigger_variables(given: Any, reading: Reading) -> dict[str, Meaning]:
    """Work out the variables that triggers set. The scope must already have the triggers."""
    by_name: dict[str, list[tuple[AutomationCondition, Meaning]]] = {}
    triggers = _list_enabled_triggers(given, reading)
    for trigger_id, written in triggers:
        raw = gather_fields(written, "trigger")
        if variables := _list_fixed_data(raw) | as_mapping(raw.get("variables")):
            spend(len(reading.scope.triggers) // 4)
            own_triggers = tuple(trigger for trigger in reading.scope.triggers if trigger.id == trigger_id)
            scope = replace(reading.scope, triggers=own_triggers)
            has_fired = AutomationCondition(kind="trigger", test=StateTest(states=(trigger_id,)))
            for name, value in spend_per_item(variables.items()):
                meaning = interpret(value, scope)
                scope = scope.with_variables({name: meaning})
                by_name.setdefault(name, []).append((has_fired, meaning))
    return {name: _merge_meanings(cases, len(triggers)) for name, cases in by_name.items()}


def _list_fixed_data(raw: Raw) -> Raw:
    """Return what a trigger's own filters say of the data that it gives, by the path that a template uses."""
    data = {f"trigger.event.data.{key}": value for key, value in as_mapping(raw.get("event_data")).items()}
    if "value_template" not in raw:
        data["trigger.payload"] = raw.get("payload")
    entities = as_list(raw.get("entity_id"))
    if raw.get("attribute") and len(entities) == 1 and ENTITY.fullmatch(str(entities[0])):
        data["trigger.entity_id"] = entities[0]
    return {path: value for path, value in data.items() if isinstance(value, str) and not is_template(value)}


def _merge_meanings(cases: list[tuple[AutomationCondition, Meaning]], trigger_count: int) -> Meaning:
    """Return the meaning of a variable that has one value for each trigger that sets it."""
    if trigger_count == 1:
        return cases[0][1]
    options = []
    sources: list[str] = []
    for has_fired, meaning in cases:
        sources.extend(meaning.sources)
        for option in spend_per_item(meaning.options):
            options.append(Option(option.value, both(has_fired, option.when)))
    if len(cases) < trigger_count:
        setters = any_of(has_fired for has_fired, _meaning in cases)
        options.append(Option(None, AutomationCondition(kind="none", parts=(setters,))))
    return Meaning(options=tuple(options), sources=tuple(dict.fromkeys(sources)))


def _list_enabled_triggers(given: Any, reading: Reading) -> list[tuple[str, Any]]:
    """List the triggers with their ids. One without an id has its position, in which disabled ones count too."""
    enabled = []
    for position, written in enumerate(_flatten(given)):
        if not is_disabled(written, reading):
            trigger_id = str(as_mapping(written).get("id", position))
            enabled.append((trigger_id[:MAX_ID_LENGTH], written))
    return enabled


def _flatten(given: Any) -> list[Any]:
    flat = []
    for entry in as_list(given):
        if isinstance(entry, list):
            flat.extend(_flatten(entry))
        elif "triggers" in as_mapping(entry):
            flat.extend(_flatten(entry["triggers"]))
        elif entry is not None:
            flat.append(entry)
    return flat


def _read_trigger(kind: str, raw: Raw, reading: Reading) -> list[Trigger]:
    if kind == "template":
        return read_template_triggers(raw.get("value_template"), reading)
    purpose = load_purposes("triggers").get(kind)
    if purpose and purpose.domains and kind.partition(".")[0] not in SOURCES:
        return entity_triggers.read_purpose_triggers(kind, purpose, raw, reading)
    return _read_plain_trigger(kind, raw, reading) or [NOT_UNDERSTOOD]


def _read_plain_trigger(kind: str, raw: Raw, reading: Reading) -> list[Trigger]:
    match kind:
        case "state":
            return entity_triggers.read_state_triggers(raw, reading)
        case "numeric_state":
            return entity_triggers.build_triggers(read_numeric_watches(raw, reading), reading)
        case "zone":
            return entity_triggers.read_zone_triggers(raw, reading)
        case "device":
            return entity_triggers.read_device_triggers(raw, reading)
        case "time":
            return read_time_triggers(raw, reading)
        case "time_pattern":
            return [read_time_pattern(raw)]
        case "sun":
            return daylight.read_sun_triggers(str(raw.get("event")).lower(), raw)
        case "event":
            return _read_event_trigger(raw, reading)
        case "webhook":
            return [event_triggers.read_webhook_trigger(raw)]
        case "tag":
            return [event_triggers.read_tag_trigger(raw)]
        case "mqtt":
            return [event_triggers.read_mqtt_trigger(raw, reading)]
    return _read_integration_trigger(kind, raw, reading)


def _read_event_trigger(raw: Raw, reading: Reading) -> list[Trigger]:
    entity = as_mapping(raw.get("event_data")).get("entity_id")
    if raw.get("event_type") == "state_changed" and entity:
        return entity_triggers.read_state_triggers({"entity_id": entity}, reading)
    return event_triggers.read_event_triggers(raw, reading)


def _read_integration_trigger(name: str, raw: Raw, reading: Reading) -> list[Trigger]:
    """Read a trigger that is named after its integration, and watches no state."""
    integration, _dot, change = name.partition(".")
    if name == event_triggers.TIMER_FINISHED:
        timers = list_watched(raw | as_mapping(raw.get("target")), reading, "timer") or [""]
        return [Trigger(source="device", event=name, timer=timer) for timer in timers]
    if integration in SOURCES:
        return [Trigger(source=SOURCES[integration], event=name if name in load_purposes("triggers") else "")]
    if name in TURN_ON_TRIGGERS:
        return [Trigger(source="button")]
    if name not in load_purposes("triggers"):
        return []
    if integration == "sun":
        return daylight.read_sun_triggers(change, raw)
    return [event_triggers.build_event_trigger(name, as_mapping(raw.get("event_data")))]


def _see_through_helpers(trigger: Trigger, reading: Reading) -> Trigger:
    if trigger.condition != ALWAYS:
        return trigger.with_changes(condition=add_definitions(trigger.condition, reading))
    if not trigger.entity:
        return trigger
    test = trigger.after
    if test == StateTest() and len(trigger.before.states) == 1:
        test = StateTest(never=trigger.before.states)
    return entity_triggers.add_condition(trigger, find_implication(trigger.entity, test, reading))
