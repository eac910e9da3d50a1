"""Read how people, groups, selects and templates are defined, as far as that tells who is home."""

import re
from functools import cached_property
from typing import Any

from smarthome.automations.field_values import ENTITY, HOLDS_SECRETS, LOOKS_SECRET, domain_of, is_template
from smarthome.automations.structure import EITHER, AutomationCondition, walk_conditions
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts
from smarthome.home.name_words import find_meanings
from smarthome.home.presence_signs import interpret_option
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Meaning, Scope
from smarthome.work_budget import Budget, spend_per_item

MAX_MEMBERS = 40
MAX_OPTIONS = 30
MAX_CONDITION_PARTS = 60
STEPS_FOR_A_TEMPLATE = 5000
# Only these can show who is home, or that it is night.
TELLING_DOMAINS = (
    "alarm_control_panel", "binary_sensor", "device_tracker", "group", "input_boolean", "input_select", "person",
    "sensor", "sun", "zone",
)  # fmt: skip
# Interpreting takes time, so a template without any of these is left alone.
MAY_TELL = re.compile(r"person|device_tracker|zone\.|group\.|input_(boolean|select)|alarm_control|sun\.|now\(|bed|home")
# A template may also join detectors of one of these kinds. Each is also a meaning of their names.
DETECTOR_KINDS = frozenset({"leak", "smoke", "co", "glass"})
BINARY_SENSOR = re.compile(r"binary_sensor\.(\w{1,200})")
UNTELLING_GROUPS = ("light", "media_player", "fan", "notify")


class HelperDefinitions:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self._definitions = configuration.definitions

    def read(self, entity: str) -> dict[str, Any]:
        """Return those fields of `EntityFacts` that an entity's definition gives."""
        if entity in self._definitions.groups and domain_of(entity) not in UNTELLING_GROUPS:
            return {"members": self._list_members(entity), "needs_all": self._definitions.groups[entity].needs_all}
        if entity in self._definitions.templates and domain_of(entity) in ("binary_sensor", "sensor", "switch"):
            with Budget(STEPS_FOR_A_TEMPLATE):
                return self._read_template(entity)
            return {}
        if domain_of(entity) in ("input_select", "select"):
            return {"options": self._list_options(entity)}
        return {"person": self._owners.get(entity, "")}

    @cached_property
    def people(self) -> dict[str, Raw]:
        """The people of the YAML and those of the editor, by their entities."""
        people = {}
        for person in map(as_mapping, self._configuration.list_entries("person") + self._list_stored("person")):
            people[self._definitions.name_entity("person", "person", person.get("id"), person.get("name"))] = person
        return people

    @cached_property
    def _owners(self) -> dict[str, str]:
        owners: dict[str, str] = {}
        for entity, person in self.people.items():
            for tracker in as_texts(person.get("device_trackers")):
                owners.setdefault(tracker, entity)
        return owners

    @cached_property
    def _selects(self) -> dict[str, Raw]:
        selects = {}
        for key, select in self._configuration.merge_entries("input_select").items():
            selects[self._definitions.name_entity("input_select", "input_select", key, key)] = as_mapping(select)
        for select in map(as_mapping, self._list_stored("input_select")):
            key = str(select.get("id"))
            selects[self._definitions.name_entity("input_select", "input_select", key, key)] = select
        return selects

    def _list_stored(self, file: str) -> list[Any]:
        return as_list(self._configuration.storage.get(file, {}).get("items"))

    def _list_members(self, group: str) -> list[str]:
        """List a group's members, with inner groups opened up. Nothing is said of one that is too large to judge."""
        members = []
        waiting = [group]
        seen = {group}
        while waiting:
            for member in spend_per_item(self._definitions.groups[waiting.pop()].members):
                if member in seen or not ENTITY.fullmatch(member):
                    continue
                seen.add(member)
                if member in self._definitions.groups:
                    waiting.append(member)
                else:
                    members.append(member)
            if len(members) > MAX_MEMBERS:
                return []
        return members

    def _list_options(self, entity: str) -> list[str]:
        capabilities = as_mapping(self._configuration.registry.entities.get(entity, {}).get("capabilities"))
        options = as_texts(self._selects.get(entity, capabilities).get("options"))
        if len(options) > MAX_OPTIONS or not _can_be_kept(entity, options):
            return []
        return options if any(map(interpret_option, options)) else []

    def _read_template(self, entity: str) -> dict[str, Any]:
        template = self._definitions.templates[entity]
        if template.is_triggered or not is_template(template.state):
            return {}
        if not MAY_TELL.search(template.state) and not _names_detector(template.state):
            return {}
        meaning = interpret(template.state, Scope(self._configuration))
        if domain_of(entity) != "sensor":
            return {"on_while": _reduce_if_telling(meaning.on_condition)}
        if any(GAP in str(option.value) for option in meaning.options):
            return self._read_open_ended(meaning)

        conditions: dict[str, list[AutomationCondition]] = {}
        for option in meaning.options:
            conditions.setdefault(str(option.value).strip(), []).append(option.when)
        states = list(conditions)
        if len(states) > MAX_OPTIONS or not _can_be_kept(entity, states):
            return {}
        states_while = {}
        for state, alternatives in conditions.items():
            reduced = _reduce_if_telling(AutomationCondition(kind="any", parts=tuple(alternatives)))
            states_while[state] = reduced or EITHER
        return {"states_while": states_while if set(states_while.values()) != {EITHER} else {}}

    def _read_open_ended(self, meaning: Meaning) -> dict[str, Any]:
        """Read a sensor whose states cannot be listed. It may pass on where somebody is, or count who is home."""
        scope = Scope(self._configuration).with_variables({"value": meaning})
        at_home = _reduce_if_telling(interpret("{{ value == 'home' }}", scope).condition)
        if at_home and domain_of(at_home.entity) in ("person", "device_tracker", "group"):
            return {"states_while": {"home": at_home, "not_home": AutomationCondition(kind="none", parts=(at_home,))}}
        return {"on_while": _reduce_if_telling(interpret("{{ value | int(0) > 0 }}", scope).condition)}


def _names_detector(template: str) -> bool:
    names = spend_per_item(BINARY_SENSOR.findall(template))
    return any(DETECTOR_KINDS & find_meanings(name) for name in names)


def _can_be_kept(entity: str, states: list[str]) -> bool:
    is_secret = any(LOOKS_SECRET.search(state) or is_template(state) for state in states)
    return not is_secret and not HOLDS_SECRETS.search(entity)


def _reduce_if_telling(condition: AutomationCondition) -> AutomationCondition | None:
    reduced = _reduce(condition)
    kinds = [part.kind for part in walk_conditions(reduced)]
    is_telling = "state" in kinds or "time" in kinds
    return reduced if is_telling and len(kinds) <= MAX_CONDITION_PARTS else None


def _reduce(condition: AutomationCondition) -> AutomationCondition:
    """Keep of a condition only what can bear on presence and holds nothing secret."""
    if condition.kind in ("all", "any", "none"):
        return AutomationCondition(kind=condition.kind, parts=tuple(map(_reduce, spend_per_item(condition.parts))))
    if condition.kind == "state" and domain_of(condition.entity) in TELLING_DOMAINS:
        states = [*condition.test.states, *condition.test.never]
        return condition if _can_be_kept(condition.entity, states) else EITHER
    return condition if condition.kind == "time" else EITHER
