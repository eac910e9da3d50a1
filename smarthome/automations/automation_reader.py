"""Read a configuration's automations. No template is rendered."""

import re
from dataclasses import replace
from typing import Any

from recommender.base.language import gettext as _
from smarthome.automations.action_steps import read_steps
from smarthome.automations.actions.lookups import walk_mappings, walk_texts
from smarthome.automations.actions.new_values import read_sensor_updates
from smarthome.automations.actions.scripts import get_section, read_automation_body
from smarthome.automations.actions.variables import Variables, assign_variables, describe_this
from smarthome.automations.event_triggers import mark_any_taps
from smarthome.automations.field_values import (
    ENTITY,
    REGISTRY_KEYS,
    UNNAMED,
    domain_of,
    find_entities,
    is_false,
    is_template,
)
from smarthome.automations.reading import Reading
from smarthome.automations.self_acting import BLOCK_KEY, list_self_acting
from smarthome.automations.size_limits import cut_largest_calls, require_shallow, require_storable
from smarthome.automations.structure import ActionStep, Automation, Trigger
from smarthome.automations.triggers import read_trigger_variables, read_triggers
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.blueprints import FilledBlueprint
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Hidden, Raw, as_mapping, find_place, get_first
from smarthome.flows.event_pictures import read_handed_pictures
from smarthome.jinja.meanings import Scope
from smarthome.tables.generated import is_service, load_integrations
from smarthome.work_budget import Budget

MAX_NAME_LENGTH = 200
STEPS_FOR_READING = 800_000  # A large real home with long templates takes about 300,000.
STEPS_FOR_READING_ONE = 150_000
STEPS_FOR_LISTENERS = 100_000
ROUNDS_FOR_LISTENERS = 2  # A listener may hand a picture on in an event of its own.
OWN_KEYS = {"trigger", "triggers"}
MODES = ("single", "restart", "queued", "parallel")


def read_automations(configuration: Configuration) -> list[Automation]:
    """Read automations within a budget. One that is too large keeps only its name, so that the report can say so."""
    shared = Reading(configuration, Scope(configuration))
    entries = list(shared.lookups.automations)
    entries.extend(("", written) for written in list_self_acting(configuration))
    found = []
    with Budget(STEPS_FOR_READING) as whole:
        for number, ((entity, given), share) in enumerate(whole.split_among(entries, STEPS_FOR_READING_ONE), start=1):
            content: Raw = {"steps": (ActionStep(kind="unknown"),), "obstacles": ("size",)}
            with share:
                require_shallow(given)
                content = _read_content(given, entity, shared.begin(Scope(configuration)), handed={})
            found.append(Automation.read(_read_names(given, entity, number) | content))
    _read_listeners_again(found, entries, shared)
    return cut_largest_calls(_mark_switched_off(found, [given for _entity, given in entries], configuration))


def _read_listeners_again(found: list[Automation], entries: list[tuple[str, Any]], shared: Reading) -> None:
    """Replace each automation that an event hands a picture, now that the steps which fire events have been read."""
    configuration = shared.configuration
    last_handed: dict[int, object] = {}
    with Budget(STEPS_FOR_LISTENERS):
        for _round in range(ROUNDS_FOR_LISTENERS):
            for position, (entity, given) in enumerate(entries):
                handed = read_handed_pictures(found[position].triggers, configuration)
                if handed != last_handed.get(position, {}):
                    last_handed[position] = handed
                    content = _read_content(given, entity, shared.begin(Scope(configuration)), handed)
                    found[position] = Automation.read(_read_names(given, entity, position + 1) | content)


def _read_names(given: Any, entity: str, number: int) -> Raw:
    raw = as_mapping(given)
    place = find_place(given)
    unique_id = _read_text(raw.get("id"))
    alias = _read_text(raw.get("alias"))
    if not alias and unique_id:
        alias = _("Automation %(id)s") % {"id": unique_id}
    elif not alias and place.line:
        alias = _("Automation in %(file)s, line %(line)d") % {"file": _read_text(place.file), "line": place.line}
    return {
        "alias": alias or _("Automation %(number)d") % {"number": number},
        "file": place.file,
        "line": place.line,
        "blueprint_file": given.blueprint_file if isinstance(given, FilledBlueprint) else "",
        "id": entity,
        "unique_id": unique_id,
        "mode": raw["mode"] if raw.get("mode") in MODES else "single",
    }


def _read_text(written: Any) -> str:
    if not isinstance(written, str) or isinstance(written, Hidden):
        return ""
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", written[:2000])
    return " ".join(printable.split())[:MAX_NAME_LENGTH]


def _read_content(given: Any, entity: str, reading: Reading, handed: Variables) -> Raw:
    """Read an automation's triggers, steps and obstacles. `handed` is what is known of its events' data."""
    raw = as_mapping(given)
    if "use_blueprint" in raw:
        return _read_missing_blueprint(raw)
    if not raw.keys() & OWN_KEYS:
        step = reading.note_unknown("placeholder" if isinstance(given, Hidden) else "form", given)
        return {"steps": (step,), "obstacles": tuple(reading.obstacles)}

    written_triggers = get_section(raw, "trigger")
    empty_scope = reading.scope
    reading.scope = empty_scope.with_variables({"this": describe_this(entity)})
    reading.scope = assign_variables(raw.get("trigger_variables"), reading.scope)
    triggers = tuple(mark_any_taps(read_triggers(written_triggers, reading), raw))
    reading.scope = replace(reading.scope, triggers=triggers).with_variables(handed)
    reading.set_variables({**handed, **read_trigger_variables(written_triggers, reading)})

    steps = read_automation_body(entity, raw, True, read_steps, reading)
    if get_first(raw, "action", "actions") is None:
        steps.append(reading.note_unknown("form", raw))
    steps += read_sensor_updates(as_mapping(raw.get(BLOCK_KEY)), reading)
    require_storable(steps, triggers)
    return {"triggers": triggers, "steps": steps, "obstacles": sorted(reading.obstacles)}


def _read_missing_blueprint(raw: Raw) -> Raw:
    """Take a blueprint that is not there to react to any entity that it is given, and to act on any."""
    inputs = as_mapping(raw["use_blueprint"]).get("input")
    known_domains = (*load_vocabulary().states, "group")
    entities: dict[str, None] = {}
    for text in walk_texts(inputs):
        if is_template(text) or ENTITY.fullmatch(text):
            entities |= dict.fromkeys(find_entities(text))
    watched = [entity for entity in entities if domain_of(entity) in known_domains and not is_service(entity)]
    triggers = tuple(Trigger(source="entity", entity=entity, is_unknown=True) for entity in watched)

    reach = {domain_of(entity) for entity in entities if domain_of(entity) in load_integrations()}
    names_more = any(mapping.keys() & REGISTRY_KEYS for mapping in walk_mappings(inputs))
    if names_more or reach & {"automation", "group", "homeassistant", "scene", "script"}:
        reach = set()
    step = ActionStep(kind="unknown", place=find_place(raw), reach=tuple(sorted(reach)))
    return {"triggers": triggers, "steps": (step,), "obstacles": ("blueprint",)}


def _mark_switched_off(found: list[Automation], written: list[Any], configuration: Configuration) -> list[Automation]:
    """Mark the automations that are disabled, and those that start switched off and that no step switches on."""
    switched_on = set()
    may_be_any = False
    for automation in found:
        for step in automation.all_steps:
            if domain_of(step.entity) == "automation" and step.changes_state and step.state != "off":
                switched_on.add(step.entity)
                may_be_any |= UNNAMED in step.entity
    marked = []
    for automation, given in zip(found, written, strict=True):
        starts_off = is_false(as_mapping(given).get("initial_state"))
        stays_off = starts_off and automation.id not in switched_on and not may_be_any
        is_off = stays_off or configuration.registry.is_disabled(automation.id)
        marked.append(automation.with_changes(is_switched_off=True) if is_off else automation)
    return marked
