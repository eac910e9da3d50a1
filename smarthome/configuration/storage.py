"""Read what lies beside the YAML: the files in `.storage`, macros, and custom integrations' manifests."""

import json
import posixpath
from typing import Any

from recommender.base.language import gettext as _
from smarthome.configuration.includes import FileLoader, UnreadFile, decode_configuration_text, naming_file
from smarthome.configuration.limits import MAX_FILE_BYTES, MAX_STORAGE_BYTES
from smarthome.configuration.written_values import Raw, as_list, as_mapping

CONFIG_ENTRIES = "core.config_entries"
# No other file of `.storage` is opened: they hold passwords, tokens and past states.
STORAGE_FILES = (
    "core.entity_registry",
    "core.device_registry",
    "core.area_registry",
    "core.floor_registry",
    "core.label_registry",
    "core.analytics",
    "assist_pipeline.pipelines",
    "homeassistant.exposed_entities",
    "input_select",
    "person",
    CONFIG_ENTRIES,
)
# An integration's entry holds its credentials, so only these fields are taken.
FIELDS_OF_AN_ENTRY = ("entry_id", "domain", "disabled_by", "source")
# A helper that was made in the editor has its definition in `options`, and its name in `title`.
HELPER_DOMAINS = ("template", "group", "switch_as_x", "threshold", "tod")
FIELDS_OF_A_HELPER = ("title", "options")
MACRO_FOLDER = "custom_templates"
INTEGRATION_FOLDER = "custom_components"


def read_storage(loader: FileLoader) -> dict[str, Raw]:
    """Return the `data` of each file of `.storage` that is there, by its name."""
    storage = {}
    for name in STORAGE_FILES:
        if data := as_mapping(_read_json(loader, f".storage/{name}").get("data")):
            storage[name] = data
    if CONFIG_ENTRIES in storage:
        entries = as_list(storage[CONFIG_ENTRIES].get("entries"))
        storage[CONFIG_ENTRIES] = {"entries": [_drop_credentials(as_mapping(entry)) for entry in entries]}
    return storage


def read_macros(loader: FileLoader) -> dict[str, str]:
    """Return the text of each file that templates can import, by the name that they use for it."""
    macros = {}
    for path in loader.folder.list_files(MACRO_FOLDER):
        if path.endswith(".jinja"):
            with naming_file(loader.prefix + path):
                content = loader.folder.read(path, MAX_FILE_BYTES) or b""
                loader.tally.count_text(len(content))
                macros[path.removeprefix(f"{MACRO_FOLDER}/")] = decode_configuration_text(content)
    return macros


def read_manifests(loader: FileLoader) -> dict[str, Raw]:
    """Return each custom integration's manifest, by its domain."""
    manifests = {}
    for path in loader.folder.list_files(INTEGRATION_FOLDER, depth=2):
        directory, name = posixpath.split(path)
        if name == "manifest.json":
            manifests[posixpath.basename(directory)] = _read_json(loader, path)
    return manifests


def _drop_credentials(entry: Raw) -> Raw:
    fields: tuple[str, ...] = FIELDS_OF_AN_ENTRY
    if entry.get("domain") in HELPER_DOMAINS:
        fields += FIELDS_OF_A_HELPER
    return {field: entry.get(field) for field in fields}


def _read_json(loader: FileLoader, path: str) -> Raw:
    with naming_file(loader.prefix + path):
        content = loader.folder.read(path, MAX_STORAGE_BYTES)
        if content is None:
            return {}
        loader.tally.count_storage(len(content))
    try:
        value: Any = json.loads(content)
    except (ValueError, RecursionError):
        loader.unread.append(UnreadFile(file=loader.prefix + path, reason=_("The file is not valid JSON.")))
        return {}
    return as_mapping(value)
