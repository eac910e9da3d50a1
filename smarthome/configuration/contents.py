"""A whole configuration in memory. It holds whatever secrets its files do, so it is never stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from smarthome.configuration.definitions import Definitions
from smarthome.configuration.includes import UnreadFile
from smarthome.configuration.registry import Registry
from smarthome.configuration.written_values import Raw, as_list, as_mapping

Result = TypeVar("Result")


@dataclass
class Configuration:
    """What a configuration's files say, with includes followed, packages merged and blueprints filled in."""

    # Each integration's blocks. `script:`, `script old:` and a package's `script:` are three blocks of "script".
    sections: dict[str, list[Any]] = field(default_factory=dict)
    storage: dict[str, Raw] = field(default_factory=dict)  # The `data` of files in `.storage`, by their names.
    macros: dict[str, str] = field(default_factory=dict)  # The files in `custom_templates`.
    manifests: dict[str, Raw] = field(default_factory=dict)  # Of custom integrations, by their domains.
    files: list[str] = field(default_factory=list)  # The YAML files that were read.
    unread: list[UnreadFile] = field(default_factory=list)
    is_whole: bool = False  # It was read from a folder's configuration.yaml, and not from some of its files.
    _shared_results: dict[str, object] = field(default_factory=dict, init=False)

    def compute_once(self, key: str, work: Callable[[], Result]) -> Result:
        """Return what `work` computes, and keep it under `key` for the other readers of this configuration."""
        if key not in self._shared_results:
            self._shared_results[key] = work()
        return cast(Result, self._shared_results[key])

    def list_entries(self, integration: str) -> list[Any]:
        """List the entries of an integration that is written as a list, such as `automation` or `notify`."""
        entries = []
        for block in self.sections.get(integration, ()):
            for entry in as_list(block):
                entries.extend(as_list(entry))  # An included file may hold one entry or several.
        return entries

    def merge_entries(self, integration: str) -> Raw:
        """Return the entries of an integration that is written as a mapping, such as `script` or `group`."""
        entries: Raw = {}
        for block in self.list_entries(integration):
            entries.update(as_mapping(block))
        return entries

    @cached_property
    def registry(self) -> Registry:
        return Registry(self.storage)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self)
