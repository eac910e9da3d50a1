"""Write the tables in this folder from Home Assistant's installed package.

Run it with Home Assistant's own Python, as `make home-assistant-tables` does. It starts no Home Assistant and needs
no network. A folder may be given, to write the tables there.
"""

import asyncio
import json
import logging
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import AsyncMock, MagicMock, patch

import yaml

Row = dict[str, Any]

CREDIT = "Facts taken from Home Assistant Core, by the Home Assistant Authors, under the Apache License 2.0."
VENDOR_TYPES = ("hub", "device", "service")
COMMON_OPTIONS = {"behavior", "for"}
# The domains whose devices' triggers, conditions and actions are about one entity.
DEVICE_DOMAINS = (
    "alarm_control_panel", "binary_sensor", "button", "climate", "cover", "device_tracker", "fan", "humidifier",
    "light", "lock", "media_player", "number", "remote", "select", "switch", "text", "update", "vacuum", "water_heater",
)  # fmt: skip
# The constants that list the types which are named after a state.
STATE_TYPE_LISTS = {
    "alarm_control_panel": "{}_TYPES",
    "cover": "STATE_{}_TYPES",
    "lock": "{}_TYPES",
    "media_player": "{}_TYPES",
    "vacuum": "{}_TYPES",
}


def write_tables(folder: Path) -> None:
    components = Path(str(import_module("homeassistant").__file__)).parent / "components"
    integrations = read_integrations(components)
    tables: dict[str, Row] = {
        "integrations": integrations,
        "triggers": read_purposes(components, integrations, "trigger"),
        "conditions": read_purposes(components, integrations, "condition"),
        "device_triggers": read_device_states("trigger", on_list="TURNED_ON", off_list="TURNED_OFF"),
        "device_conditions": read_device_states("condition", on_list="IS_ON", off_list="IS_OFF"),
        "device_actions": read_device_actions(),
    }
    for name, rows in tables.items():
        (folder / f"{name}.json").write_text(format_table(rows), encoding="utf-8")


def format_table(rows: dict[str, Any]) -> str:
    """Write one row to a line, so that a new release gives a readable diff."""
    version = import_module("homeassistant.const").__version__
    lines = [f"{json.dumps(key)}: {json.dumps(rows[key], ensure_ascii=False)}" for key in sorted(rows)]
    body = ",\n".join(lines)
    return f'{{"version": "{version}", "credit": "{CREDIT}", "rows": {{\n{body}\n}}}}\n'


def read_integrations(components: Path) -> dict[str, Row]:
    rows = {}
    for path in components.glob("*/manifest.json"):
        manifest = json.loads(path.read_text(encoding="utf-8"))
        services = {}
        for name, description in sorted(read_descriptions(path.parent / "services.yaml").items()):
            services[name] = list_target_domains(description)
        row = {
            "name": manifest["name"],
            "iot_class": manifest.get("iot_class"),
            "integration_type": manifest.get("integration_type", "hub"),
            "services": services,
        }
        rows[manifest["domain"]] = drop_empty(row)
    return rows


def read_descriptions(path: Path) -> dict[str, Row]:
    """Read a file that describes services, triggers or conditions. A key with a leading dot only holds anchors."""
    if not path.exists():
        return {}
    descriptions = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader) or {}
    return {name: description or {} for name, description in descriptions.items() if not name.startswith(".")}


def list_target_domains(description: Row) -> list[str] | None:
    """List the domains that a service acts on. The list is empty for any domain, and None if it takes no entity."""
    if "target" in description:
        filters = (description["target"] or {}).get("entity")
    elif "entity_id" in (description.get("fields") or {}):
        selector = (description["fields"]["entity_id"].get("selector") or {}).get("entity") or {}
        filters = selector.get("filter", selector)
    else:
        return None
    domains = set()
    for entity_filter in as_list(filters):
        domains.update(as_list(entity_filter.get("domain")))
    return sorted(domains)


def read_purposes(components: Path, integrations: dict[str, Row], kind: str) -> dict[str, Row]:
    """Read the purpose-specific triggers or conditions. Of a vendor's own, only the names are kept."""
    rows = {}
    for path in sorted(components.glob(f"*/{kind}s.yaml")):
        domain = path.parent.name
        classes: dict[str, type] = {}
        if integrations[domain]["integration_type"] not in VENDOR_TYPES or not needs_libraries(path.parent):
            classes = getattr(import_platform(domain, kind), f"{kind.upper()}S", {})
        for name, description in read_descriptions(path).items():
            if not name.startswith("_"):
                rows[f"{domain}.{name}"] = describe_class(classes.get(name), description)
    return rows


def needs_libraries(integration: Path) -> bool:
    return bool(json.loads((integration / "manifest.json").read_text(encoding="utf-8")).get("requirements"))


def import_platform(domain: str, platform: str) -> ModuleType:
    """Import a module of an integration. Home Assistant installs libraries on demand, so mocks stand in for them."""
    while True:
        try:
            return import_module(f"homeassistant.components.{domain}.{platform}")
        except ModuleNotFoundError as error:
            if not error.name or error.name.startswith("homeassistant"):
                raise
            sys.modules[error.name] = MagicMock(__path__=[], __spec__=None)


def describe_class(purpose: Any, description: Row) -> Row:
    states = getattr(purpose, "_to_states", None) or getattr(purpose, "_states", ())
    domains = {}
    for domain, spec in sorted(getattr(purpose, "_domain_specs", {}).items()):
        target_value = getattr(spec, "target_value", None)
        domains[domain] = drop_empty(
            {
                "device_class": spec.device_class if isinstance(spec.device_class, str) else None,
                "attribute": spec.value_source,
                "states": format_states(states if target_value is None else [target_value]),
            }
        )
    fields = description.get("fields") or {}
    row = {
        "domains": domains,
        "from_states": format_states(getattr(purpose, "_from_states", None) or getattr(purpose, "_from_state", [])),
        "never_from": format_states(getattr(purpose, "_excluded_from_states", ())),
        "behavior": (fields.get("behavior") or {}).get("default"),
        "options": sorted(fields.keys() - COMMON_OPTIONS),
        "takes_secondary": not getattr(purpose, "_primary_entities_only", True),
    }
    return drop_empty(row)


def format_states(states: Any) -> list[str]:
    listed = [states] if isinstance(states, str) else states
    return sorted(str(state).lower() for state in listed)


def read_device_states(kind: str, on_list: str, off_list: str) -> dict[str, str]:
    """Give the state that each type of a device's trigger or condition stands for."""
    rows = {}
    toggles = import_module("homeassistant.components.device_automation.toggle_entity")
    for domain in DEVICE_DOMAINS:
        module = import_device_platform(domain, kind)
        names = []
        if domain in STATE_TYPE_LISTS:
            names = list(getattr(module, STATE_TYPE_LISTS[domain].format(kind.upper())))
        elif hasattr(module, "toggle_entity") or domain == "fan":
            names = [entry["type"] for entry in getattr(toggles, f"ENTITY_{kind.upper()}S")]
        for name in names:
            state = name.removeprefix("is_").removeprefix("turned_")
            rows[f"{domain}.{name}"] = "open" if state == "opened" else state
        rows.update({f"{domain}.{name}": "on" for name in getattr(module, on_list, ())})
        rows.update({f"{domain}.{name}": "off" for name in getattr(module, off_list, ())})
    return rows


def import_device_platform(domain: str, kind: str) -> ModuleType | None:
    try:
        return import_platform(domain, f"device_{kind}")
    except ModuleNotFoundError:
        return None


def read_device_actions() -> dict[str, str]:
    """Give the service that each type of a device's action calls, by letting it call a mock."""
    rows = {}
    for domain in DEVICE_DOMAINS:
        module = import_device_platform(domain, "action")
        if module is None:
            continue
        for name in list_action_types(module):
            hass = MagicMock()
            hass.services.async_call = AsyncMock()
            config = MagicMock()
            config.__getitem__.side_effect = lambda key, name=name: name if key == "type" else "1"
            config.get.side_effect = lambda key, default=None: default
            with patch("homeassistant.helpers.entity_registry.async_resolve_entity_id"):
                asyncio.run(module.async_call_action_from_config(hass, config, {}, None))
            service_domain, service = hass.services.async_call.call_args.args[:2]
            rows[f"{domain}.{name}"] = f"{service_domain}.{service}"
    return rows


def list_action_types(module: ModuleType) -> list[str]:
    """List the values that the module's schemas accept as `type`."""
    names: set[str] = set()
    for constant, schema in vars(module).items():
        if constant.endswith("SCHEMA"):
            names.update(list_accepted_types(schema))
    return sorted(names)


def list_accepted_types(schema: Any) -> list[str]:
    names = []
    for alternative in getattr(schema, "validators", ()):
        names.extend(list_accepted_types(alternative))
    fields = getattr(schema, "schema", None)
    if isinstance(fields, dict) and "type" in fields:
        accepted = fields["type"]
        names.extend([accepted] if isinstance(accepted, str) else accepted.container)
    return names


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def drop_empty(row: Row) -> Row:
    return {key: value for key, value in row.items() if value}


if __name__ == "__main__":
    logging.disable()  # Some integrations complain of a missing library as they are imported.
    write_tables(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
