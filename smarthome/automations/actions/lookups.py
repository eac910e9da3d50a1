"""What steps can refer to beside a configuration's definitions, looked up once for all of its automations."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from smarthome.automations.field_values import ENTITY
from smarthome.configuration.contents import Configuration
from smarthome.configuration.definitions import TemplateEntity
from smarthome.configuration.storage import CONFIG_ENTRIES
from smarthome.configuration.written_values import Raw, as_list, as_mapping, as_texts

SWITCHING_NAMES = ("turn_on", "turn_off")
MQTT_DOMAINS = (
    "alarm_control_panel", "binary_sensor", "button", "climate", "cover", "device_tracker", "fan", "light", "lock",
    "number", "select", "sensor", "siren", "switch", "text", "vacuum", "valve",
)  # fmt: skip


class Lookups:
    """Indexes of one configuration. Each takes one pass over what was loaded, whose size has its own limit."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self._definitions = configuration.definitions

    @cached_property
    def automations(self) -> list[tuple[str, Any]]:
        """Each entry of `automation`, after its entity. That is "" if it cannot be worked out."""
        named = []
        uses: dict[str, int] = defaultdict(int)
        for given in self._configuration.list_entries("automation"):
            raw = as_mapping(given)
            entity = self._definitions.name_entity("automation", "automation", raw.get("id"), raw.get("alias"))
            uses[entity] += 1
            if not ENTITY.fullmatch(entity):
                entity = ""
            elif uses[entity] > 1:
                entity = f"{entity}_{uses[entity]}"
            named.append((entity, given))
        return named

    @cached_property
    def automations_by_entity(self) -> dict[str, Any]:
        return dict(self.automations)

    @cached_property
    def created_scenes(self) -> dict[str, list[Raw]]:
        """The data of each call of `scene.create`, by the scene that it creates."""
        return self._index_calls("scene.create", "scene_id", "scene")

    @cached_property
    def changed_groups(self) -> dict[str, list[Raw]]:
        """The data of each call of `group.set`, by the group whose members it sets."""
        return self._index_calls("group.set", "object_id", "group")

    @cached_property
    def mqtt_topics(self) -> dict[str, list[tuple[str, str, Raw]]]:
        """For each topic, the entities that have it, with the key that it is under and their settings."""
        topics = defaultdict(list)
        for domain, written in self._list_mqtt_entities():
            name = written.get("object_id") or written.get("name")
            entity = self._definitions.name_entity(domain, "mqtt", written.get("unique_id"), name)
            for key, topic in written.items():
                if key.endswith("_topic") and isinstance(topic, str) and ENTITY.fullmatch(entity):
                    topics[topic].append((entity, key, written))
        return topics

    @cached_property
    def mqtt_subscriptions(self) -> list[str]:
        """The topics that triggers listen to, which may have wildcards."""
        topics = set()
        for raw in walk_mappings([self._configuration.sections.get(name) for name in ("automation", "template")]):
            if "mqtt" in (raw.get("trigger"), raw.get("platform")):
                topics.update(as_texts((raw | as_mapping(raw.get("options"))).get("topic")))
        return sorted(topics)

    @cached_property
    def own_actions(self) -> dict[str, Raw]:
        """The settings of the entities that run steps of the owner's, with those steps under their services' names."""
        actions = {}
        for entity, template in self._definitions.templates.items():
            actions[entity] = template.written
        for entry in map(as_mapping, self._configuration.list_entries("switch")):
            if entry.get("platform") == "wake_on_lan":
                actions[self._definitions.name_entity("switch", "wake_on_lan", None, entry.get("name"))] = entry
        for entry in map(as_mapping, self._configuration.list_entries("media_player")):
            if "commands" in entry or "turn_on_action" in entry:
                platform = str(entry.get("platform"))
                entity = self._definitions.name_entity(
                    "media_player", platform, entry.get("unique_id"), entry.get("name")
                )
                actions[entity] = {"turn_on": entry.get("turn_on_action")} | as_mapping(entry.get("commands"))
        for entity, switch in self._list_wrapped_switches():
            actions[entity] = {name: {"action": f"switch.{name}", "entity_id": switch} for name in SWITCHING_NAMES}
        return actions

    @cached_property
    def sensors_by_block(self) -> dict[int, list[tuple[str, TemplateEntity]]]:
        """The template sensors that a trigger updates, by the identity of the block that lists them."""
        sensors = defaultdict(list)
        for entity, template in self._definitions.templates.items():
            if template.is_triggered and entity.startswith(("sensor.", "binary_sensor.")):
                sensors[id(template.block)].append((entity, template))
        return sensors

    @cached_property
    def select_options(self) -> dict[str, list[str]]:
        options = {}
        for item in map(as_mapping, as_list(self._configuration.storage.get("input_select", {}).get("items"))):
            entity = self._definitions.name_entity("input_select", "input_select", item.get("id"), item.get("name"))
            options[entity] = as_texts(item.get("options"))
        for key, written in self._configuration.merge_entries("input_select").items():
            options[f"input_select.{key}"] = as_texts(as_mapping(written).get("options"))
        return options

    @cached_property
    def domains_by_integration(self) -> dict[str, dict[str, None]]:
        """The domains of the entities that each integration has in the registry."""
        domains: dict[str, dict[str, None]] = defaultdict(dict)
        for entity, entry in self._configuration.registry.entities.items():
            if ENTITY.fullmatch(entity):
                domains[str(entry.get("platform"))][entity.partition(".")[0]] = None
        return domains

    @cached_property
    def times_of_day(self) -> dict[str, Raw]:
        """The `after` and `before` of each time-of-day sensor that has no offset, in the YAML or from the editor."""
        written = []
        for entry in map(as_mapping, self._configuration.list_entries("binary_sensor")):
            if entry.get("platform") == "tod" and not entry.keys() & {"after_offset", "before_offset"}:
                written.append(entry)
        for entry in map(as_mapping, as_list(self._configuration.storage.get(CONFIG_ENTRIES, {}).get("entries"))):
            if entry.get("domain") == "tod":
                options = as_mapping(entry.get("options"))
                times = {"after": options.get("after_time"), "before": options.get("before_time")}
                written.append({"name": entry.get("title"), "unique_id": entry.get("entry_id"), **times})

        periods = {}
        for entry in written:
            entity = self._definitions.name_entity("binary_sensor", "tod", entry.get("unique_id"), entry.get("name"))
            if entry.get("after") and entry.get("before"):
                periods[entity] = {"after": entry["after"], "before": entry["before"]}
        return periods

    def may_set_time(self, helper: str) -> bool:
        return helper in self._set_times or "" in self._set_times

    @cached_property
    def _set_times(self) -> set[str]:
        """The `input_datetime` helpers that steps set. The empty name stands for any that a step does not name."""
        helpers = set()
        for step in self._service_calls.get("input_datetime.set_datetime", ()):
            targets = [entity for part in walk_mappings(step) for entity in as_texts(part.get("entity_id"))]
            helpers.update([entity if ENTITY.fullmatch(entity) else "" for entity in targets] or [""])
        return helpers

    def _list_wrapped_switches(self) -> Iterator[tuple[str, Any]]:
        """Yield each light or fan that is a switch under another name, with that switch."""
        for entry in map(as_mapping, self._configuration.list_entries("light")):
            if entry.get("platform") == "switch":
                yield self._definitions.name_entity("light", "switch", None, entry.get("name")), entry.get("entity_id")
        for entry in as_list(self._configuration.storage.get(CONFIG_ENTRIES, {}).get("entries")):
            options = as_mapping(entry.get("options"))
            domain = str(options.get("target_domain"))
            if entry.get("domain") == "switch_as_x" and domain in ("fan", "light"):
                entity = self._definitions.name_entity(domain, "switch_as_x", entry.get("entry_id"), entry.get("title"))
                yield entity, options.get("entity_id")

    def _list_mqtt_entities(self) -> Iterator[tuple[str, Raw]]:
        for domain in MQTT_DOMAINS:
            for block in map(as_mapping, self._configuration.list_entries("mqtt")):
                for written in map(as_mapping, as_list(block.get(domain))):
                    yield domain, written
            for written in map(as_mapping, self._configuration.list_entries(domain)):
                if written.get("platform") == "mqtt":
                    yield domain, written

    def _index_calls(self, service: str, name_field: str, domain: str) -> dict[str, list[Raw]]:
        calls = defaultdict(list)
        for step in self._service_calls.get(service, ()):
            data = as_mapping(step.get("data")) | as_mapping(step.get("data_template"))
            calls[f"{domain}.{data.get(name_field)}"].append(data)
        return calls

    @cached_property
    def _service_calls(self) -> dict[str, list[Raw]]:
        calls = defaultdict(list)
        sections = [self._configuration.sections.get(name) for name in ("automation", "script", "template")]
        for step in walk_mappings(sections):
            service = step.get("action") or step.get("service")
            if isinstance(service, str):
                calls[service].append(step)
        return calls


def walk_mappings(value: Any) -> Iterator[Raw]:
    return (part for part in _walk(value) if isinstance(part, dict))


def walk_texts(value: Any) -> Iterator[str]:
    return (part for part in _walk(value) if isinstance(part, str))


def _walk(value: Any) -> Iterator[Any]:
    """Yield a written value, and each value in it at any depth."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, dict):
            waiting.extend(part.values())
        elif isinstance(part, list):
            waiting.extend(part)
