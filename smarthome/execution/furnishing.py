"""Describe a home to the throwaway Home Assistant: automations, scripts, scenes, groups, helpers and pretend devices.

Nothing else of a configuration is passed on, so no integration, command or address in it can be used.
"""

from collections.abc import Mapping
from typing import Any

from smarthome.automations.actions.lookups import Lookups, walk_mappings, walk_texts
from smarthome.automations.field_values import ENTITY, domain_of, find_entities, is_false, resolve_attribute
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_mapping, as_texts
from smarthome.execution.registries import describe_registries
from smarthome.execution.rewriting import rewrite
from smarthome.execution.signals import Signal, build_signal
from smarthome.execution.timelines import Start
from smarthome.home.entity_facts import NO_FACTS
from smarthome.simulation.inventory import Inventory
from smarthome.tables.generated import is_service

# What each helper is set up with, where the configuration does not say.
HELPERS: dict[str, Raw] = {
    "counter": {},
    "input_boolean": {},
    "input_button": {},
    "input_datetime": {"has_time": True},
    "input_number": {"min": -(10**9), "max": 10**9},
    "input_select": {},
    "input_text": {"max": 255},
    "timer": {"duration": 24 * 3600},
}
KEPT_HELPER_FIELDS = ("step", "duration", "has_date", "has_time", "options", "minimum", "maximum")
GROUP_DOMAINS = ("binary_sensor", "cover", "fan", "group", "light", "lock", "media_player", "switch")
SENSOR_DOMAINS = ("binary_sensor", "sensor")
# Home Assistant makes these itself, or they are no entities.
DOMAINS_WITHOUT_TWINS = ("automation", "notify", "scene", "script", "zone", *HELPERS)
TEMPLATE_ACTIONS = (
    "arm_away", "arm_home", "arm_night", "arm_vacation", "close_cover", "disarm", "lock", "open", "open_cover", "press",
    "select_option", "set_cover_position", "stop_cover", "turn_off", "turn_on", "unlock",
)  # fmt: skip


class Furnishing:
    def __init__(self, configuration: Configuration, inventory: Inventory) -> None:
        self._configuration = configuration
        self._definitions = configuration.definitions
        self._inventory = inventory
        # The automations of the section `automation` come first in a home. Alerts and the like are not played.
        written = [as_mapping(given) for _entity, given in Lookups(configuration).automations]
        pairs = list(zip(inventory.home.automations, written, strict=False))
        self.written = {automation.alias: raw for automation, raw in pairs}
        self.entities_by_alias = {}
        for number, (automation, _raw) in enumerate(pairs):
            self.entities_by_alias[automation.alias] = automation.id or f"automation.number_{number}"

        # The simulator knows of an automation that starts switched off only if nothing can switch it on.
        self.starting_off = {automation.id for automation, raw in pairs if is_false(raw.get("initial_state"))}

        self._groups = [entity for entity in self._definitions.groups if domain_of(entity) in GROUP_DOMAINS]
        self._sensors = []
        for entity, template in self._definitions.templates.items():
            is_worked_out = isinstance(template.state, str) and not template.is_triggered
            if domain_of(entity) in SENSOR_DOMAINS and is_worked_out and ENTITY.fullmatch(entity):
                self._sensors.append(entity)
        # Home Assistant works out the states of these from other entities.
        self.derived = {*self._groups, *self._sensors}
        self.derived.update(entity for entity in inventory.home.entities if domain_of(entity) == "zone")
        self._steps: list[Any] = [written, self._definitions.scripts]
        self._entities = self._list_entities()

    def describe(self, first_states: Mapping[str, str]) -> Raw:
        """Describe all that is set up before the first step."""
        states = {entity: first_states.get(entity) or _find_resting_state(entity) for entity in self._entities}
        devices = {}
        for entity, state in states.items():
            if domain_of(entity) not in DOMAINS_WITHOUT_TWINS and entity not in self.derived:
                devices[entity] = self._describe_device(entity, state)
        helpers = [entity for entity in states if domain_of(entity) in HELPERS]
        sections = self._write_sections()
        for entity in helpers:
            domain, _dot, name = entity.partition(".")
            sections.setdefault(domain, {})[name] = self._write_helper(entity, states[entity])
        return {
            "sections": sections,
            "macros": self._configuration.macros,
            "defined": self._list_defined(helpers),
            "aliases": {entity: alias for alias, entity in self.entities_by_alias.items()},
            "devices": devices,
            "attributes": self._find_attributes(),
            "registries": describe_registries(self._configuration.registry, self._entities, self._steps),
            "helper_states": [(entity, states[entity]) for entity in helpers if entity in first_states],
        }

    def find_signal(self, start: Start) -> Signal | None:
        """Return what fires a trigger, unless its automation is not played."""
        alias = start.automation.alias
        if alias not in self.written:
            return None
        return build_signal(self.written[alias], self.entities_by_alias[alias], start)

    def _list_entities(self) -> list[str]:
        """List the home's entities, and those that only a template, a scene, a group or a target names."""
        entities = dict.fromkeys(self._inventory.home.entities)
        known_domains = {*load_vocabulary().states, *HELPERS}
        sensors = [self._definitions.templates[entity].state for entity in self._sensors]
        named = []
        for text in walk_texts([self._steps, sensors]):
            named.extend(find_entities(text))
        for scene in self._definitions.scenes.values():
            named.extend(as_mapping(scene["entities"]))
        for group in self._definitions.groups.values():
            named.extend(group.members)
        for entity in named:
            if domain_of(entity) in known_domains and not is_service(entity):
                entities[entity] = None
        return [entity for entity in entities if _is_valid_id(entity)]

    def _find_attributes(self) -> dict[str, tuple[str, str]]:
        """Find the entities of the simulator's that stand for an attribute of another."""
        attributes = {}
        for raw in walk_mappings(self._steps):
            for entity in as_texts(raw.get("entity_id")) if isinstance(raw.get("attribute"), str) else ():
                if resolve_attribute(entity, raw) != entity:
                    attributes[resolve_attribute(entity, raw)] = (entity, raw["attribute"])
        return attributes

    def _describe_device(self, entity: str, state: str) -> Raw:
        facts = self._inventory.home.facts.get(entity, NO_FACTS)
        template = self._definitions.templates.get(entity)
        written = template.written if template else {}
        return {
            "state": state,
            "states": self._list_states(entity, state),
            "name": facts.name,
            "device_class": facts.device_class or self._configuration.registry.find_device_class(entity),
            "actions": {key: rewrite(written[key]) for key in TEMPLATE_ACTIONS if key in written},
        }

    def _list_states(self, entity: str, first_state: str) -> list[str]:
        known = self._inventory.states(entity) if entity in self._inventory.devices else frozenset()
        return sorted(known | {first_state})

    def _write_helper(self, entity: str, state: str) -> Raw:
        domain, _dot, name = entity.partition(".")
        written = as_mapping(self._configuration.merge_entries(domain).get(name))
        helper = HELPERS[domain] | {key: rewrite(written[key]) for key in KEPT_HELPER_FIELDS if written.get(key)}
        if domain == "input_select":
            helper["options"] = list(dict.fromkeys(as_texts(helper.get("options")) or self._list_states(entity, state)))
        return helper

    def _write_sections(self) -> Raw:
        definitions = self._definitions
        sections: Raw = {"automation": [], "scene": [], "group": {}, "template": []}
        for alias, written in self.written.items():
            sections["automation"].append(rewrite(written | {"id": self.entities_by_alias[alias]}))
        sections["script"] = rewrite(self._configuration.merge_entries("script"))
        for entity, scene in definitions.scenes.items():
            sections["scene"].append({"id": entity, "name": entity, "entities": rewrite(scene["entities"])})
        for entity in self._groups:
            group = definitions.groups[entity]
            members = [member for member in group.members if _is_valid_id(member)]
            domain, _dot, name = entity.partition(".")
            fields = {"entities": members, "all": True} if group.needs_all else {"entities": members}
            if domain == "group":
                sections["group"][name] = fields
            else:
                sections.setdefault(domain, []).append({"platform": "group", "unique_id": entity, **fields})
        for entity in self._sensors:
            sensor = {"default_entity_id": entity, "state": rewrite(definitions.templates[entity].state)}
            sections["template"].append({domain_of(entity): [sensor]})
        sections["zone"] = self._write_zones()
        return sections

    def _write_zones(self) -> list[Raw]:
        """Make up each zone. A tracker is in one by its name, so where the owner's zones are does not matter."""
        names: set[str] = set()
        for text in walk_texts([self._steps, self._inventory.home.entities]):
            names.update(entity.partition(".")[2] for entity in find_entities(text) if domain_of(entity) == "zone")
        return [{"name": name, "latitude": 1, "longitude": 1} for name in sorted(names - {"home"})]

    def _list_defined(self, helpers: list[str]) -> dict[str, tuple[str, str]]:
        """Give the platform and the unique id of each entity that Home Assistant sets up from the sections."""
        defined = {entity: ("automation", entity) for entity in self.entities_by_alias.values()}
        for entity in self._definitions.scenes:
            defined[entity] = ("homeassistant", entity)
        for key in self._configuration.merge_entries("script"):
            defined[self._definitions.name_entity("script", "script", key, key)] = ("script", key)
        for entity in self._groups:
            if domain_of(entity) != "group":
                defined[entity] = ("group", entity)
        for entity in helpers:
            defined[entity] = (domain_of(entity), entity.partition(".")[2])
        return {entity: names for entity, names in defined.items() if _is_valid_id(entity)}


def _find_resting_state(entity: str) -> str:
    states = load_vocabulary().states.get(domain_of(entity))
    return states[0] if states else "unknown"


def _is_valid_id(entity: str) -> bool:
    return bool(ENTITY.fullmatch(entity)) and "__" not in entity and "._" not in entity and not entity.endswith("_")
