"""The entities that a configuration itself defines: scripts, scenes, groups and template helpers, by their ids."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from slugify import slugify

from smarthome.configuration.storage import CONFIG_ENTRIES
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts, get_first

if TYPE_CHECKING:
    from smarthome.configuration.contents import Configuration

MAX_NAME_LENGTH = 255
# The domains that can have template or group entities, each with the key under which the old syntax lists them.
OLD_TEMPLATE_KEYS = {
    "alarm_control_panel": "panels",
    "binary_sensor": "sensors",
    "button": "",
    "cover": "covers",
    "event": "",
    "fan": "fans",
    "image": "",
    "light": "lights",
    "lock": "",
    "media_player": "",
    "notify": "",
    "number": "",
    "select": "",
    "sensor": "sensors",
    "switch": "switches",
    "vacuum": "vacuums",
    "valve": "",
}


@dataclass(frozen=True)
class Group:
    members: tuple[str, ...]  # They may be groups too.
    needs_all: bool  # It is on only while all of them are, and not while any is.


@dataclass(frozen=True)
class TemplateEntity:
    """An entity whose state or actions are written in the configuration."""

    written: Raw  # With its actions under keys such as `turn_on`, `open_cover`, `unlock` and `press`.
    block: Raw  # What it is listed in, which may have `triggers`, `actions` and `variables`.

    @property
    def state(self) -> Any:
        """Its template, or None if it keeps the state that it was last given."""
        return get_first(self.written, "state", "value_template")

    @property
    def is_triggered(self) -> bool:
        """Whether its state is worked out only when a trigger fires, and so may be out of date."""
        return get_first(self.block, "trigger", "triggers") is not None


class Definitions:
    def __init__(self, configuration: "Configuration") -> None:
        self._configuration = configuration

    @cached_property
    def scripts(self) -> dict[str, Any]:
        """Each script under the name of its service, and under its entity's id if the owner changed that."""
        scripts = {}
        for key, script in self._configuration.merge_entries("script").items():
            scripts[f"script.{key}"] = script
            scripts[self.name_entity("script", "script", key, key)] = script
        return scripts

    @cached_property
    def scenes(self) -> dict[str, Raw]:
        scenes = {}
        for scene in map(as_mapping, self._configuration.list_entries("scene")):
            if "entities" in scene:
                scenes[self.name_entity("scene", "homeassistant", scene.get("id"), scene.get("name"))] = scene
        return scenes

    @cached_property
    def groups(self) -> dict[str, Group]:
        """The groups of entities. A group of notify services is no entity, and is in the section `notify`."""
        groups = {}
        for key, group in self._configuration.merge_entries("group").items():
            entity = self.name_entity("group", "group", None, key)
            groups[entity] = _read_group(group if isinstance(group, dict) else {"entities": group})
        for domain, entry in self._list_platform_entries("group"):
            if "entities" in entry:
                entity = self.name_entity(domain, "group", entry.get("unique_id"), entry.get("name"))
                groups[entity] = _read_group(entry)
        for entity, options in self._list_editor_helpers("group", type_key="group_type"):
            groups[entity] = _read_group(options)
        return groups

    @cached_property
    def templates(self) -> dict[str, TemplateEntity]:
        templates: dict[str, TemplateEntity] = {}
        for domain, entry in self._list_platform_entries("template"):
            templates.update(self._read_old_templates(domain, entry))
        for block in map(as_mapping, self._configuration.list_entries("template")):
            for domain in OLD_TEMPLATE_KEYS:
                for written in map(as_mapping, as_list(block.get(domain))):
                    name = str(written.get("default_entity_id") or "").partition(".")[2] or written.get("name")
                    entity = self.name_entity(domain, "template", _join_unique_ids(block, written), name)
                    templates[entity] = TemplateEntity(written, block)
        for entity, options in self._list_editor_helpers("template", type_key="template_type"):
            templates[entity] = TemplateEntity(options, {})
        return templates

    def name_entity(self, domain: str, platform: str, unique_id: object, name: object) -> str:
        """Return the id that the registry has for an entity, or else the one that Home Assistant makes of its name."""
        registered = self._registered.get((domain, platform, str(unique_id)))
        return registered or f"{domain}.{slugify(str(name or '')[:MAX_NAME_LENGTH], separator='_')}"

    @cached_property
    def _registered(self) -> dict[tuple[str, str, str], str]:
        registered = {}
        for entity, entry in self._configuration.registry.entities.items():
            domain = entity.partition(".")[0]
            registered[domain, str(entry.get("platform")), str(entry.get("unique_id"))] = entity
        return registered

    def _list_platform_entries(self, platform: str) -> Iterator[tuple[str, Raw]]:
        for domain in OLD_TEMPLATE_KEYS:
            for entry in map(as_mapping, self._configuration.list_entries(domain)):
                if entry.get("platform") == platform:
                    yield domain, entry

    def _read_old_templates(self, domain: str, entry: Raw) -> Iterator[tuple[str, TemplateEntity]]:
        list_key = OLD_TEMPLATE_KEYS[domain]
        by_name = as_mapping(entry.get(list_key)) if list_key else {str(entry.get("name")): entry}
        for name, written in by_name.items():
            entity = self.name_entity(domain, "template", as_mapping(written).get("unique_id"), name)
            yield entity, TemplateEntity(as_mapping(written), entry)

    def _list_editor_helpers(self, platform: str, type_key: str) -> Iterator[tuple[str, Raw]]:
        for entry in as_list(self._configuration.storage.get(CONFIG_ENTRIES, {}).get("entries")):
            options = as_mapping(entry.get("options"))
            if entry.get("domain") == platform and type_key in options:
                name = options.get("name") or entry.get("title")
                yield self.name_entity(str(options[type_key]), platform, entry.get("entry_id"), name), options


def _read_group(written: Raw) -> Group:
    members: list[str] = []
    for text in as_texts(written.get("entities")):
        members.extend(member.strip().lower() for member in text.split(","))
    return Group(tuple(members), needs_all=str(written.get("all")).lower() in ("true", "yes", "on"))


def _join_unique_ids(block: Raw, written: Raw) -> str:
    """Return a template entity's unique id, which begins with that of its block."""
    return "-".join(as_texts([block.get("unique_id"), written.get("unique_id")]))
