"""Read a configuration's automations. No template is rendered."""

import re
from typing import Any

from recommender.base.language import gettext as _
from smarthome.automations.action_steps import read_steps
from smarthome.automations.conditions import read_conditions
from smarthome.automations.field_values import domain_of, find_entities
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep, Automation, Trigger
from smarthome.automations.triggers import read_triggers
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import PLACEHOLDER, Raw, as_list, as_mapping, find_place, get_first
from smarthome.jinja.meanings import Scope
from smarthome.work_budget import Budget, spend

MAX_UNIQUE_ID_LENGTH = 200
MAX_DEPTH = 60
STEPS_FOR_READING = 1_500_000
STEPS_FOR_READING_ONE = 150_000
OWN_KEYS = {"trigger", "triggers", "use_blueprint"}


def read_automations(configuration: Configuration) -> list[Automation]:
    """Read automations within a budget. One that is too large keeps only its name, so that the report can say so."""
    hidden: dict[str, str] = {}  # Shared, so that one secret gets one stand-in in all automations.
    numbered = list(enumerate(configuration.list_entries("automation"), start=1))
    found = []
    with Budget(STEPS_FOR_READING) as whole:
        for (number, given), share in whole.split_among(numbered, STEPS_FOR_READING_ONE):
            alias = _read_alias(given) or _("Automation %(number)d") % {"number": number}
            automation = Automation(alias=alias, steps=(ActionStep(kind="unknown"),), obstacles=("size",))
            with share:
                if not _is_too_deep(given):
                    automation = _read_automation(given, alias, Reading(configuration, Scope(configuration), hidden))
            place = find_place(given)
            unique_id = str(as_mapping(given).get("id") or "")[:MAX_UNIQUE_ID_LENGTH]
            found.append(automation.with_changes(file=place.file, line=place.line, unique_id=unique_id))
    return found


def _read_alias(given: Any) -> str:
    alias = as_mapping(given).get("alias")
    if not isinstance(alias, str) or alias == PLACEHOLDER:
        return ""
    printable = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", alias[:2000])
    return " ".join(printable.split())[:200]


def _read_automation(given: Any, alias: str, reading: Reading) -> Automation:
    raw = as_mapping(given)
    if "use_blueprint" in raw:
        # It may react to any entity that it is given.
        inputs = find_entities(str(as_mapping(raw["use_blueprint"]).get("input")))
        watched = [
            entity for entity in dict.fromkeys(inputs) if domain_of(entity) in (*load_vocabulary().states, "group")
        ]
        triggers = tuple(Trigger(source="entity", entity=entity, is_unknown=True) for entity in watched)
        return Automation(alias=alias, triggers=triggers, steps=(ActionStep(kind="unknown"),), obstacles=("blueprint",))
    if not raw.keys() & OWN_KEYS:
        return Automation(alias=alias, obstacles=("placeholder" if given == PLACEHOLDER else "form",))
    triggers = tuple(read_triggers(_get_section(raw, "trigger"), reading))
    check = ActionStep(kind="check", condition=read_conditions(_get_section(raw, "condition"), reading))
    steps = (check, *read_steps(_get_section(raw, "action"), reading))
    if get_first(raw, "action", "actions") is None:
        reading.obstacles.add("form")
    return Automation(alias=alias, triggers=triggers, steps=steps, obstacles=tuple(sorted(reading.obstacles)))


def _get_section(raw: Raw, key: str) -> list[Any]:
    """Return what is under a key and under its plural, since Home Assistant accepts both."""
    return as_list(raw.get(key)) + as_list(raw.get(f"{key}s"))


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _depth in range(MAX_DEPTH):
        spend(len(level) // 5)
        below: list[Any] = []
        for part in level:
            if isinstance(part, dict):
                below += part.values()
            elif isinstance(part, list):
                below += part
        if not below:
            return False
        level = below
    return True
