"""Gather what a configuration and its registries say about entities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from smarthome.automations.field_values import ENTITY, UNNAMED, domain_of, is_template
from smarthome.automations.structure import Automation
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_list, as_mapping, get_first
from smarthome.home.devices import guess_device
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.helper_definitions import HelperDefinitions
from smarthome.home.kind_rules import Evidence
from smarthome.home.name_words import find_meanings
from smarthome.home.surroundings import find_car_names, get_first_word
from smarthome.home.template_openers import list_openers
from smarthome.home.unnamed_cameras import describe_unnamed_cameras
from smarthome.work_budget import Budget, spend, spend_per_item

MAX_TEXT_LENGTH = 60
MAX_WATCHED = 300
STEPS_FOR_FACTS = 1_000_000  # If they run out, the remaining entities go by their names.
WATCHED_DOMAINS = ("lock", "cover", "camera", "alarm_control_panel", "person")
WATCHED_KINDS = ("lock", "garage", "camera", "outdoor_camera", "alarm", "person")
# Integrations that are set up in YAML list their entities under these domains, or under their own name.
YAML_DOMAINS = (*WATCHED_DOMAINS[:-1], "binary_sensor", "button", "image", "sensor", "switch", "valve")
YAML_INTEGRATIONS = ("mqtt", "command_line", "rest", "knx")
# What a device can be, by its model's name or by the domains of its entities.
WHOLES_BY_MODEL = frozenset({"car", "doorbell", "vacuum", "printer_3d", "stove", "household_appliance", "pet"})
WHOLES_BY_OPENED_KIND = {"garage": "garage", "lock": "door_opener"}
WHOLES_BY_DOMAIN = {
    "camera": "camera",
    "lock": "lock",
    "vacuum": "vacuum",
    "lawn_mower": "vacuum",
    "climate": "heating",
}


def read_facts(
    configuration: Configuration, automations: Sequence[Automation], shared: Sequence[str] = ()
) -> dict[str, EntityFacts]:
    """Gather facts about the entities that the automations use, and about any other that a policy can be about.

    Those that are only `shared` with an integration are kept for their names, without what they are made of.
    """
    used: set[str] = set()
    for automation in automations:
        used.update(automation.entities)

    reader = FactReader(configuration)
    facts: dict[str, EntityFacts] = {}
    with Budget(STEPS_FOR_FACTS):
        for entity in reader.list_watched():
            facts[entity] = reader.read(entity).with_changes(is_watched=True)
        waiting = sorted(used | facts.keys())
        seen = set(waiting)
        while waiting:
            entity = waiting.pop()
            found = facts.get(entity) or reader.read(entity)
            if found != NO_FACTS:
                facts[entity] = found
            sources = found.sources - seen
            seen.update(sources)
            waiting.extend(sorted(sources))
        for entity in shared:
            if entity not in seen and (found := reader.read(entity)).name:
                facts[entity] = found.with_changes(members=(), on_while=None, states_while={})
    return facts


class FactReader:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self._registry = configuration.registry
        self._helpers = HelperDefinitions(configuration)
        self._wholes: dict[str, tuple[str, ...]] = {}  # By the device's id.

    def read(self, entity: str) -> EntityFacts:
        """Read one entity's facts. `customize` outranks the registry, which outranks the entity's own YAML."""
        spend(5)
        entry = self._registry.entities.get(entity, {})
        device_id = _pick_text(entry.get("device_id"))
        written = self._written.get(entity, {})
        customized = self._read_customized(entity)
        area = self._registry.areas.get(self._registry.find_area(entity), {})
        name = _pick_text(
            customized.get("friendly_name"),
            self._read_registered_name(entry),
            get_first(written, "friendly_name", "name"),
        )
        return EntityFacts(
            name=name,
            device_class=_pick_text(
                customized.get("device_class"), self._registry.find_device_class(entity), written.get("device_class")
            ),
            area=_pick_text(area.get("name")),
            platform=_pick_text(entry.get("platform"), written.get("platform")),
            translation_key=_pick_text(entry.get("translation_key")),
            part_of=self._list_wholes(entity, device_id),
            is_registered=bool(entry),
            is_setting=bool(_pick_text(entry.get("entity_category"), written.get("entity_category"))),
            **self._helpers.read(entity),
        )

    def list_watched(self) -> list[str]:
        """List the locks, garage doors, cameras, alarms and people that the configuration has."""
        watched: dict[tuple[str, str], str] = {}
        for entity in sorted({*self._registry.entities, *self._written, *self._helpers.people}):
            if domain_of(entity) not in WATCHED_DOMAINS or not ENTITY.fullmatch(entity):
                continue
            if self._registry.is_disabled(entity):
                continue
            if guess_device(entity, Evidence(self.read(entity))).kind in WATCHED_KINDS:
                # One camera often has many entities, for its streams and for what it last saw.
                device_id = _pick_text(self._registry.entities.get(entity, {}).get("device_id"))
                is_camera = domain_of(entity) == "camera"
                watched.setdefault((domain_of(entity), device_id if is_camera and device_id else entity), entity)
        return list(watched.values())[:MAX_WATCHED]

    def _read_registered_name(self, entry: Raw) -> str:
        if own_name := _pick_text(entry.get("name")):
            return own_name
        name = _pick_text(entry.get("original_name"))
        if entry.get("has_entity_name"):
            device = self._registry.devices.get(_pick_text(entry.get("device_id")), {})
            return f"{_pick_text(device.get('name_by_user'), device.get('name'))} {name}"
        return name

    def _list_wholes(self, entity: str, device_id: str) -> tuple[str, ...]:
        if get_first_word(entity) in self._car_names:
            return ("car",)
        if entity.startswith(f"camera.{UNNAMED}"):
            return self._unnamed_cameras.get(entity, ())
        if entity in self._thermostat_relays:
            return ("heating",)
        if entity in self._heater_thermostats:
            return (self._heater_thermostats[entity],)
        if domain_of(entity) in ("switch", "button") and entity in self._opened_kinds:
            return (WHOLES_BY_OPENED_KIND[self._opened_kinds[entity]],)
        return self._find_wholes(device_id)

    def _find_wholes(self, device_id: str) -> tuple[str, ...]:
        """Say what a device is, from its model and from what entities it has."""
        if device_id and device_id not in self._wholes:
            device = self._registry.devices.get(device_id, {})
            wholes = set(find_meanings(_pick_text(device.get("model"))) & WHOLES_BY_MODEL)
            for entity in spend_per_item(self._entities_by_device[device_id]):
                wholes.add(WHOLES_BY_DOMAIN.get(domain_of(entity), ""))
                key = _pick_text(self._registry.entities[entity].get("translation_key"))
                if "car_part" in find_meanings(f"{key} {entity.partition('.')[2]}") and "heating" not in wholes:
                    wholes.add("car")
            self._wholes[device_id] = tuple(sorted(wholes - {""}))
        return self._wholes.get(device_id, ())

    def _read_customized(self, entity: str) -> Raw:
        customized = dict(as_mapping(self._customize["customize_domain"].get(domain_of(entity))))
        for pattern, fields in spend_per_item(self._customize["customize_glob"].items()):
            if len(pattern) <= MAX_TEXT_LENGTH and fnmatchcase(entity, pattern):
                customized.update(as_mapping(fields))
        return customized | as_mapping(self._customize["customize"].get(entity))

    @cached_property
    def _opened_kinds(self) -> dict[str, str]:
        """The kind of the template garage door or lock that each relay opens."""
        definitions = self._configuration.definitions
        kinds: dict[str, str] = {}
        for entity, template in definitions.templates.items():
            if domain_of(entity) in ("cover", "lock"):
                device = guess_device(entity, Evidence(self.read(entity)))
                if device.kind in WHOLES_BY_OPENED_KIND and not device.is_doubtful:
                    kinds |= dict.fromkeys(list_openers(template.written, definitions), device.kind)
        return kinds

    @cached_property
    def _unnamed_cameras(self) -> dict[str, tuple[str, ...]]:
        return describe_unnamed_cameras(self._configuration)

    @cached_property
    def _thermostat_relays(self) -> set[str]:
        return {_pick_text(as_mapping(entry).get("heater")) for entry in self._configuration.list_entries("climate")}

    @cached_property
    def _heater_thermostats(self) -> dict[str, str]:
        """The thermostats whose relay is a portable heater, or may be one."""
        wholes = {}
        for entry in map(as_mapping, self._configuration.list_entries("climate")):
            relay = _pick_text(entry.get("heater"))
            if domain_of(relay) != "switch" or not ENTITY.fullmatch(relay) or entry.get("ac_mode"):
                continue
            device = guess_device(relay, Evidence(self.read(relay)))
            if device.kind == "heater":
                name = _pick_text(entry.get("name"), "Generic Thermostat")
                platform = _pick_text(entry.get("platform"))
                entity = self._configuration.definitions.name_entity("climate", platform, entry.get("unique_id"), name)
                wholes[entity] = "heater" if device.is_doubtful else "portable_heater"
        return wholes

    @cached_property
    def _car_names(self) -> set[str]:
        return find_car_names(entity for entity in self._written if entity not in self._registry.entities)

    @cached_property
    def _customize(self) -> dict[str, Raw]:
        merged: dict[str, Raw] = {"customize": {}, "customize_domain": {}, "customize_glob": {}}
        for block in self._configuration.list_entries("homeassistant"):
            for key, entries in merged.items():
                for name, fields in spend_per_item(as_mapping(as_mapping(block).get(key)).items()):
                    entries[name.lower()] = fields
        return merged

    @cached_property
    def _entities_by_device(self) -> dict[str, list[str]]:
        entities = defaultdict(list)
        for entity, entry in self._registry.entities.items():
            entities[_pick_text(entry.get("device_id"))].append(entity)
        return entities

    @cached_property
    def _written(self) -> dict[str, Raw]:
        """Each entity that is set up in YAML, with its platform among its fields."""
        definitions = self._configuration.definitions
        written = {}
        for domain, platform, entry in self._list_yaml_entities():
            name = _pick_text(entry.get("object_id"), entry.get("name"))
            if name and platform not in ("template", "group"):
                entity = definitions.name_entity(domain, platform, entry.get("unique_id"), name)
                written[entity] = entry | {"platform": platform}
        for entity, template in definitions.templates.items():
            written[entity] = template.written | {"platform": "template"}
        for domain in ("input_boolean", "input_select", "input_button", "group"):
            for key, entry in self._configuration.merge_entries(domain).items():
                written[f"{domain}.{key}"] = as_mapping(entry)
        return written

    def _list_yaml_entities(self) -> Iterator[tuple[str, str, Raw]]:
        """Yield each entity's domain, platform and fields, in the old syntax and in the new."""
        for domain in YAML_DOMAINS:
            for entry in map(as_mapping, self._configuration.list_entries(domain)):
                platform = _pick_text(entry.get("platform"))
                by_key = as_mapping(get_first(entry, "switches", "covers", "sensors", "devices"))
                for key, inner in spend_per_item(by_key.items()):
                    yield domain, platform, {"object_id": key} | as_mapping(inner)
                if not by_key:
                    yield domain, platform, entry
        for integration in YAML_INTEGRATIONS:
            for block in map(as_mapping, self._configuration.list_entries(integration)):
                for domain in YAML_DOMAINS:
                    for entry in as_list(block.get(domain)):
                        yield domain, integration, as_mapping(entry)


def _pick_text(*values: Any) -> str:
    """Return the first of these that is plain text. A template is not, and nor is a secret."""
    for value in values:
        if isinstance(value, str) and value.strip() and not is_template(value):
            return value.strip()[:MAX_TEXT_LENGTH]
    return ""
