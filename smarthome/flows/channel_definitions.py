"""The channels that a configuration defines: notify services, commands, engines and Assist's pipelines.

A channel is an entity that a message goes through, such as `notify.family` or `tts.piper`. A service that is none is
given such a name: `rest_command.log` becomes `notify.rest_command_log`.
"""

import re
from collections import deque
from functools import cache, cached_property
from typing import Any

from slugify import slugify

from smarthome.configuration.contents import Configuration
from smarthome.configuration.storage import CONFIG_ENTRIES
from smarthome.configuration.written_values import Raw, as_list, as_mapping, get_first
from smarthome.jinja.meanings import GAP
from smarthome.work_budget import spend

MAX_NAME_LENGTH = 190


def name_channel(service: str) -> str:
    """Return the channel of a service. A gap in its name becomes the word "any"."""
    name = service.removeprefix("notify.").replace(".", "_").replace(GAP, "any")
    return f"notify.{re.sub('[^a-z0-9_]', '_', name)[:MAX_NAME_LENGTH]}"


class ChannelDefinitions:
    """The channels that one configuration defines."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self.get_settings = cache(configuration.merge_entries)  # Of an integration, by its domain.

    @cached_property
    def notifiers(self) -> dict[str, Raw]:
        """The entries under `notify:`, by their services."""
        notifiers = {}
        for entry in map(as_mapping, self._configuration.list_entries("notify")):
            if "platform" in entry:
                name = slugify(str(entry.get("name") or "notify")[:MAX_NAME_LENGTH], separator="_")
                notifiers[f"notify.{name}"] = entry
        return notifiers

    @cached_property
    def commands(self) -> dict[str, Any]:
        """Each `rest_command` and `shell_command`, by its service."""
        commands = {}
        for domain in ("rest_command", "shell_command"):
            for name, command in self._configuration.merge_entries(domain).items():
                commands[f"{domain}.{name}".lower()] = command
        return commands

    @cached_property
    def image_processors(self) -> dict[str, tuple[Raw, str]]:
        """Each entity under `image_processing:`, with its entry and its camera."""
        processors = {}
        for entry in map(as_mapping, self._configuration.list_entries("image_processing")):
            for source in map(as_mapping, as_list(entry.get("source"))):
                camera = str(source.get("entity_id")).lower()
                name = source.get("name") or f"{entry.get('platform')} {camera.partition('.')[2]}"
                slug = slugify(str(name)[:MAX_NAME_LENGTH], separator="_")
                processors[f"image_processing.{slug}"] = (entry, camera)
        return processors

    @cached_property
    def entries(self) -> dict[str, str]:
        """The domain of each integration that was set up in the editor and is enabled, by its entry's id."""
        entries = {}
        for entry in map(as_mapping, as_list(self._configuration.storage.get(CONFIG_ENTRIES, {}).get("entries"))):
            if not entry.get("disabled_by") and entry.get("source") != "ignore":
                entries[str(entry.get("entry_id")).lower()] = str(entry.get("domain"))
        return entries

    @cached_property
    def platforms(self) -> set[str]:
        """The integrations that the editor's entries and the registry know."""
        registered = {str(entry.get("platform")) for entry in self._configuration.registry.entities.values()}
        return registered.union(self.entries.values())

    @cached_property
    def pipelines(self) -> list[Raw]:
        stored = self._configuration.storage.get("assist_pipeline.pipelines", {})
        return [as_mapping(pipeline) for pipeline in as_list(stored.get("items"))]

    @cached_property
    def speech_services(self) -> dict[str, str]:
        """The platform of each entry under `tts:`, by its service."""
        services = {}
        for entry in map(as_mapping, self._configuration.list_entries("tts")):
            platform = str(entry.get("platform"))
            services[f"tts.{entry.get('service_name') or f'{platform}_say'}"] = platform
        return services

    def expand(self, service: str) -> list[tuple[str, list[Any]]]:
        """List the notify services that one stands for, each with the data that its groups add to a message."""
        members = []
        waiting: deque[tuple[str, list[Any]]] = deque([(service, [])])
        met = {service}
        while waiting:
            name, added = waiting.popleft()
            spend(1 + len(added))
            entry = self.notifiers.get(name, {})
            if entry.get("platform") != "group" or not isinstance(entry.get("services"), list):
                members.append((name, added))
                continue
            for member in map(as_mapping, as_list(entry["services"])):
                inner = name_channel(str(get_first(member, "action", "service")).lower())
                if inner not in met:
                    met.add(inner)
                    waiting.append((inner, [*added, member["data"]] if "data" in member else added))
        return members
