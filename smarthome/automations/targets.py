"""The entities that a trigger, a condition or a step is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from smarthome.automations.field_values import REGISTRY_KEYS, holds_template
from smarthome.automations.reading import Reading
from smarthome.automations.selection import Filter, Selection
from smarthome.automations.structure import ALWAYS, AutomationCondition, Obstacle
from smarthome.configuration.written_values import PLACEHOLDER, Raw, as_list, as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Option, SomeOf
from smarthome.tables.generated import find_target_domains
from smarthome.work_budget import spend_per_item

TARGET_KEYS = ("entity_id", *REGISTRY_KEYS)
MAX_ALTERNATIVES = 64


@dataclass(frozen=True)
class Target:
    """One of the things that a target can come to."""

    entities: tuple[str, ...] = ()
    when: AutomationCondition = ALWAYS
    obstacle: Obstacle | None = None  # Why it may hold more that matters than these entities.
    is_given: bool = True  # Some target is written.


def read_targets(raw: Raw, reading: Reading, domains: Sequence[str] = (), service: str = "") -> list[Target]:
    """List the alternatives for what a step acts on, of which one applies. Without domains, it acts on any."""
    return select_targets(raw, reading, Filter(tuple(domains)), service)


def list_entities(targets: Sequence[Target]) -> list[str]:
    entities: list[str] = []
    for target in targets:
        entities.extend(target.entities)
    return list(dict.fromkeys(entities))


def select_targets(raw: Raw, reading: Reading, wanted: Filter, service: str = "") -> list[Target]:
    """List the alternatives for the entities that pass a filter."""
    written = _gather_fields(raw, reading, service)
    if not written.keys() & {*TARGET_KEYS, "target"}:
        return [Target(is_given=False)]
    targets = []
    for option in spend_per_item(_list_alternatives(written, reading)):
        selection = Selection(option.value, reading.configuration, wanted)
        obstacle = None if selection.is_complete else _name_obstacle(written, option.value)
        targets.append(Target(selection.entities, reading.read_condition(option.when), obstacle))
    return targets


def _gather_fields(raw: Raw, reading: Reading, service: str) -> Raw:
    """Gather a target's fields from each place where they may be. A whole target's template is kept as `target`."""
    takes_entities = not service or find_target_domains(service) is not None
    # In the data of a service that takes no entities, an id is the integration's own.
    data_keys = (*TARGET_KEYS, "exclude") if takes_entities else ("entity_id",)
    fields: Raw = {}
    for key in ("data_template", "data"):
        fields |= _pick(raw.get(key), data_keys)
    fields |= _pick(raw.get("target"), (*TARGET_KEYS, "exclude"))
    fields |= _pick(raw, TARGET_KEYS)
    if "entity_id" in raw and "domain" in raw:
        fields.pop("device_id", None)  # A device's trigger or action names both its device and its entity.

    if isinstance(raw.get("target"), str) and holds_template(raw["target"]):
        fields["target"] = raw["target"]
    elif not fields and takes_entities and isinstance(raw.get("data"), str):
        fields["target"] = raw["data"]
    return fields


def _pick(value: object, keys: Sequence[str]) -> Raw:
    mapping = as_mapping(value)
    return {key: mapping[key] for key in keys if mapping.get(key) is not None}


def _list_alternatives(written: Raw, reading: Reading) -> list[Option]:
    """List what the fields can come to together, each time as a mapping without templates."""
    if not holds_template(written):
        return [Option(written)]
    choices = [_list_choices(key, value, reading) for key, value in written.items()]
    if prod(map(len, choices)) > MAX_ALTERNATIVES:
        # So many are not told apart, and each is taken to apply.
        choices = [[Option(_merge([option.value for option in options]))] for options in choices]
    alternatives = []
    for combination in product(*choices):
        guards = tuple(option.when for option in combination if option.when != ALWAYS)
        when = guards[0] if len(guards) == 1 else AutomationCondition(kind="all", parts=guards)
        alternatives.append(Option(_merge([option.value for option in combination]), when))
    return alternatives


def _list_choices(key: str, value: Any, reading: Reading) -> list[Option]:
    options = interpret(value, reading.scope).options
    if key == "exclude" and (len(options) > 1 or _has_doubtful_items(options[0].value)):
        return [Option({})]  # What is not surely excluded is taken to be included.
    if key != "target":
        return [Option({key: option.value}, option.when) for option in options]
    choices = []
    for option in options:
        target = option.value if isinstance(option.value, dict) else {"entity_id": GAP}
        choices.append(Option(_pick(target, (*TARGET_KEYS, "exclude")), option.when))
    return choices


def _has_doubtful_items(target: object) -> bool:
    return any(isinstance(value, SomeOf) for value in as_mapping(target).values())


def _merge(targets: Sequence[Raw]) -> Raw:
    merged: Raw = {}
    for target in spend_per_item(targets):
        for key, value in target.items():
            if key == "exclude":
                merged[key] = value
            else:
                merged.setdefault(key, []).extend(_flatten(value))
    return merged


def _flatten(value: object) -> list[Any]:
    """List a field's items. An item that was a template may have come to a list."""
    items = []
    for item in as_list(value):
        items.extend(as_list(item))
    return items


def _name_obstacle(written: Raw, worked_out: Raw) -> Obstacle:
    if PLACEHOLDER in str(written):
        return "placeholder"
    return "template" if GAP in str(worked_out) else "ids"
