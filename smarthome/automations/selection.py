"""Work out which entities a target comes to, as Home Assistant's `helpers/target.py` does."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from smarthome.automations.field_values import ENTITY, REGISTRY_KEYS, UNNAMED, domain_of
from smarthome.automations.named_entities import list_named_entities, split_names
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_mapping, as_texts
from smarthome.jinja.meanings import GAP
from smarthome.work_budget import spend, spend_per_item

# In these domains it changes no finding which entity is meant, so an unnamed one is known well enough.
OF_ONE_KIND = (
    "alarm_control_panel", "assist_satellite", "calendar", "climate", "counter", "fan", "humidifier", "input_datetime",
    "input_number", "input_text", "lawn_mower", "light", "media_player", "number", "sensor", "binary_sensor", "text",
    "timer", "todo", "update", "vacuum", "weather",
)  # fmt: skip
# Until 2020, Home Assistant kept a group of all the entities of each of these domains.
BUILT_IN_GROUPS = {
    "group.all_automations": "automation",
    "group.all_covers": "cover",
    "group.all_fans": "fan",
    "group.all_lights": "light",
    "group.all_locks": "lock",
    "group.all_switches": "switch",
}
MAX_STAND_IN_LENGTH = 8


@dataclass(frozen=True)
class Filter:
    """Which entities a service, a trigger or a condition takes."""

    domains: tuple[str, ...] = ()  # Empty means any. An entity that cannot be named is taken to be of the first.
    device_classes: Mapping[str, str] = field(default_factory=dict)  # By domain.
    expands_groups: bool = True
    takes_secondary: bool = False
    takes_hidden: bool = False
    takes_any_named: bool = False  # An entity that is named outright may be of any domain.


class Selection:
    """The entities of one target whose templates have been worked out, so that its texts may have gaps."""

    def __init__(self, target: Raw, configuration: Configuration, wanted: Filter) -> None:
        self._configuration = configuration
        self._filter = wanted
        self._found: dict[str, None] = {}
        self._seen_groups: set[str] = set()
        self.is_complete = True  # It holds no entity that matters but those that are listed.

        self._excluded: set[str] = set()
        if exclude := as_mapping(target.get("exclude")):
            everything = replace(wanted, device_classes={}, takes_secondary=True, takes_hidden=True)
            exclusion = Selection(exclude | {"exclude": None}, configuration, everything)
            self._excluded = {*exclusion.entities, *exclusion._seen_groups}

        for name in split_names(target.get("entity_id")):
            self._add_name(name)
        for key in REGISTRY_KEYS:
            for value in as_texts(target.get(key)):
                self._add_registry_id(key, value)

    @property
    def entities(self) -> tuple[str, ...]:
        return tuple(self._found)

    def _add_name(self, name: str) -> None:
        domain, dot, rest = name.partition(".")
        if name == "all":
            self._add_all(self._filter.domains)
        elif ENTITY.fullmatch(name):
            self._add_named_entity(name)
        elif registered := self._configuration.registry.find_entity(name):
            self._add_entity(registered)
        elif dot and GAP in rest and GAP not in domain and domain != "group":
            if self._takes_named(domain):
                self._add_unnamed(rest, domain)
        elif name != "none":
            self._add_unnamed(name)

    def _add_named_entity(self, entity: str) -> None:
        waiting = [entity]
        while waiting:
            spend()
            entity = waiting.pop()
            if not self._is_expanded(entity):
                if self._takes_named(domain_of(entity)):
                    self._add_entity(entity)
            elif entity not in self._seen_groups:
                self._seen_groups.add(entity)
                waiting.extend(reversed(self._open_group(entity)))

    def _is_expanded(self, entity: str) -> bool:
        if not self._filter.expands_groups:
            return False
        if domain_of(entity) == "group":
            return "group" not in self._filter.domains
        # A group of lights is as good as a light.
        return domain_of(entity) != "light" and entity in self._configuration.definitions.groups

    def _open_group(self, entity: str) -> tuple[str, ...]:
        """Return a group's members. If they are not written anywhere, add what stands for them."""
        group = self._configuration.definitions.groups.get(entity)
        if group is None and entity in BUILT_IN_GROUPS:
            self._add_all((BUILT_IN_GROUPS[entity],))
        elif group is None or not all(map(ENTITY.fullmatch, group.members)):
            self._add_unnamed(entity.partition(".")[2])
        return group.members if group else ()

    def _add_all(self, domains: tuple[str, ...]) -> None:
        if not domains:
            self.is_complete = False
        registry = self._configuration.registry
        has_registry = bool(registry.entities)
        for domain in domains:
            named = [] if domain in OF_ONE_KIND else list_named_entities(self._configuration, domain)
            remaining = [entity for entity in named if entity not in self._excluded]
            for entity in remaining:
                if not registry.is_disabled(entity):
                    self._add_entity(entity)
            needs_stand_in = not named if has_registry else not (remaining and self._configuration.is_whole)
            if needs_stand_in:
                # An unnamed entity may be any one, which is untrue of all but some.
                self._add_entity(f"{domain}.all_others" if self._excluded else f"{domain}.{UNNAMED}all")
            if not has_registry and domain not in (*OF_ONE_KIND, "lock"):
                self.is_complete = False

    def _add_registry_id(self, key: str, value: str) -> None:
        if value in ("none", ""):
            return
        registry = self._configuration.registry
        selected = registry.select((key, value), self._filter.takes_secondary, self._filter.takes_hidden)
        if selected is None:
            self._add_unnamed(value)
            return
        for entity in spend_per_item(selected):
            domain = domain_of(entity)
            device_class = self._filter.device_classes.get(domain)
            if self._takes(domain) and device_class in (None, registry.find_device_class(entity)):
                self._add_named_entity(entity)

    def _add_unnamed(self, key: str, domain: str = "") -> None:
        """Add a stand-in for what cannot be looked up. The same key always gives the same one."""
        domains = (domain,) if domain else self._filter.domains
        if not domains or not set(domains) <= set(OF_ONE_KIND):
            self.is_complete = False
        if domains:
            letters = re.sub("[^a-z0-9]", "", key.lower())
            self._add_entity(f"{domains[0]}.{UNNAMED}{letters[:MAX_STAND_IN_LENGTH]}")

    def _add_entity(self, entity: str) -> None:
        # One that is named outright counts even while it is disabled, since one click brings it back.
        if ENTITY.fullmatch(entity) and entity not in self._excluded:
            self._found[entity] = None

    def _takes(self, domain: str) -> bool:
        return not self._filter.domains or domain in self._filter.domains

    def _takes_named(self, domain: str) -> bool:
        return self._filter.takes_any_named or self._takes(domain)
