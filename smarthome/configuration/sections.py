"""Sort what YAML files hold into the sections of a configuration, one for each integration."""

import posixpath
import re
from typing import Any

from smarthome.configuration.written_values import PLACEHOLDER, Raw, as_list, as_mapping

Sections = dict[str, list[Any]]

AUTOMATION_KEYS = {"trigger", "triggers", "use_blueprint"}
# A template entity has triggers too, and one of these beside them.
TEMPLATE_ENTITY_KEYS = {"sensor", "binary_sensor", "image", "switch", "cover", "lock", "button", "select", "number"}
# A file that is named after one of these, as groups.yaml is, holds what goes under that key.
NAMED_SECTIONS = re.compile(
    r"(script|scene|group|notify|rest_command|shell_command|template|input_boolean|input_select|binary_sensor|sensor"
    r"|switch|cover|lock|alert|tts|intent_script)(s|es)?"
)


def add_sections(sections: Sections, package: Any) -> None:
    """Add the blocks of a configuration.yaml or of a package, and of any packages in it."""
    for key, block in as_mapping(package).items():
        integration = key.partition(" ")[0]  # A label may follow, as in `automation old:`.
        sections[integration].append(block)
        if integration == "homeassistant":
            for inner in as_mapping(as_mapping(block).get("packages")).values():
                add_sections(sections, inner)


def as_package(path: str, value: Any) -> Raw:
    """Return a file that was chosen by itself as a package, with its content under the key that it belongs to."""
    mapping = as_mapping(value)
    stem = posixpath.splitext(posixpath.basename(path))[0].lower()
    if any(_is_automation(entry) for entry in _flatten(value)) and not stem.startswith("script"):
        return {"automation": value}
    if _is_package(mapping):
        return mapping
    if any(_is_package(as_mapping(inner)) for inner in mapping.values()):
        return {"homeassistant": {"packages": mapping}}
    if "sequence" in mapping:
        return {"script": {stem: mapping}}
    if any("sequence" in as_mapping(inner) for inner in mapping.values()):
        return {"script": mapping}
    if named := NAMED_SECTIONS.fullmatch(stem):
        return mapping if named[1] in mapping else {named[1]: value}
    return mapping


def _flatten(value: Any) -> list[Any]:
    entries = []
    for entry in as_list(value):
        entries.extend(as_list(entry))
    return entries


def _is_automation(entry: Any) -> bool:
    keys = as_mapping(entry).keys()
    return bool(keys & AUTOMATION_KEYS and not keys & TEMPLATE_ENTITY_KEYS) or entry == PLACEHOLDER


def _is_package(mapping: Raw) -> bool:
    return any(key.partition(" ")[0] in ("automation", "script", "homeassistant") for key in mapping)
