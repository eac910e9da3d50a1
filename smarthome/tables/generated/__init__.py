"""Facts about Home Assistant, which `generate.py` takes from its package and writes into the files beside this one."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal


@dataclass(frozen=True)
class Integration:
    name: str
    integration_type: str  # Such as `hub`, `device`, `service`, `helper`, `entity`, `system` or `virtual`.
    iot_class: str = ""  # Such as `cloud_polling`, `local_push` or `calculated`.
    # The domains that each service acts on. The list is empty for any domain, and None if it takes no entity.
    services: Mapping[str, list[str] | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Tracked:
    """What a purpose-specific trigger or condition looks at in the entities of one domain."""

    device_class: str = ""  # It takes only entities of this class.
    attribute: str = ""  # It looks at this, and not at the state.
    states: tuple[str, ...] = ()  # The values that pass. There are none if its options say which.


@dataclass(frozen=True)
class Purpose:
    """A purpose-specific trigger or condition, such as `door.opened` or `lock.is_locked`."""

    domains: Mapping[str, Tracked]  # Empty if it is not about the state of its targets.
    from_states: tuple[str, ...] = ()
    never_from: tuple[str, ...] = ()
    behavior: str = ""  # What it does with several targets, unless its options say otherwise.
    options: tuple[str, ...] = ()  # Beside `behavior` and `for`.
    takes_secondary: bool = False  # An area or a device gives it config and diagnostic entities too.


@cache
def load_integrations() -> dict[str, Integration]:
    """Return Home Assistant's own integrations, by their domains."""
    return {domain: Integration(**row) for domain, row in _read_rows("integrations").items()}


def is_service(service: str) -> bool:
    """Say whether one of Home Assistant's own integrations describes a service, such as `lock.unlock`."""
    domain, _dot, name = service.partition(".")
    integration = load_integrations().get(domain)
    return integration is not None and name in integration.services


def find_target_domains(service: str) -> list[str] | None:
    """List the domains that a service acts on: none for any. Return None if it takes no entity, or is not known."""
    domain, _dot, name = service.partition(".")
    return load_integrations()[domain].services[name] if is_service(service) else None


@cache
def load_purposes(kind: Literal["triggers", "conditions"]) -> dict[str, Purpose]:
    purposes = {}
    for name, row in _read_rows(kind).items():
        domains = {domain: Tracked(**_freeze(tracked)) for domain, tracked in row.pop("domains", {}).items()}
        purposes[name] = Purpose(domains, **_freeze(row))
    return purposes


@cache
def load_device_types(kind: Literal["triggers", "conditions", "actions"]) -> dict[str, str]:
    """Return the state that each `domain.type` of a device stands for or, for an action, the service that it calls."""
    return _read_rows(f"device_{kind}")


def _read_rows(name: str) -> dict[str, Any]:
    rows: dict[str, Any] = json.loads(files(__name__).joinpath(f"{name}.json").read_bytes())["rows"]
    return rows


def _freeze(row: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}
