"""The file in which an owner corrects a check's guesses and dismisses its findings, for the terminal."""

from collections.abc import Mapping, Sequence
from typing import Literal

import yaml
from pydantic import model_validator

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from smarthome.configuration.includes import decode_configuration_text
from smarthome.flows.recipients import may_be_local
from smarthome.home.devices import HomeDevice, load_catalogue
from smarthome.home.document import Home
from smarthome.home.imports import check_policies
from smarthome.home.policies import Policy, load_built_in_policies

HEADING = "# Give this file to: privet home check FOLDER --corrections FILE\n"


class DeviceCorrection(Document):
    kind: str
    room: str = ""  # Empty leaves the room as it was guessed.


class Corrections(Document):
    version: Literal[1] = 1
    devices: dict[str, str | DeviceCorrection] = {}  # A text is a kind.
    integrations: dict[str, Literal["cloud", "local"]] = {}
    policies_off: tuple[str, ...] = ()
    own_policies: tuple[Policy, ...] = ()
    dismissed: tuple[str, ...] = ()  # The keys of findings.
    reviewed: tuple[str, ...] = ()  # Unchecked automations and unread files that the owner vouches for.

    @model_validator(mode="before")
    @classmethod
    def _check_sections(cls, given: object) -> object:
        """Name the sections in any error about them. Allow one with nothing under it, which is read as a text."""
        if not isinstance(given, dict) or not given.keys() <= cls.model_fields.keys():
            raise ValueError(_("The file can have only these sections: %s") % ", ".join(cls.model_fields))
        return {key: value for key, value in given.items() if value != ""}


def read_corrections(content: bytes) -> Corrections:
    text = decode_configuration_text(content)
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    return Corrections.from_yaml(text) if lines else Corrections()


def apply_corrections(home: Home, corrections: Corrections) -> Home:
    """Return the home as its owner corrects it. A kind, a room or a policy that does not exist is refused."""
    catalogue = load_catalogue()
    stated = dict(home.stated)
    for entity, given in corrections.devices.items():
        correction = DeviceCorrection(kind=given) if isinstance(given, str) else given
        _require_known(correction.kind, list(catalogue.kinds_by_key), entity)
        guessed = home.devices.get(entity)
        room = correction.room or (guessed.room if guessed else catalogue.rooms[-1].key)
        _require_known(room, [known.key for known in catalogue.rooms], entity)
        stated[entity] = HomeDevice(kind=correction.kind, room=room)

    for integration, place in corrections.integrations.items():
        if place == "local":
            require_possibly_local(home, integration)

    policies = (*load_built_in_policies().policies, *corrections.own_policies)
    for key in corrections.policies_off:
        _require_known(key, [policy.key for policy in policies], "policies_off")
    home = home.with_changes(
        stated=stated,
        uses_cloud={domain: place == "cloud" for domain, place in corrections.integrations.items()},
        switched_off=corrections.policies_off,
        own_policies=corrections.own_policies,
        dismissed=corrections.dismissed,
    )
    check_policies(home)
    return home


def require_possibly_local(home: Home, integration: str) -> None:
    """Refuse to take a service that always needs the internet for local. One that Privet asks about may be either."""
    recipients = [*home.connections.recipients.values(), *(link.recipient for link in home.connections.links)]
    is_asked_about = any(known.integration == integration and known.destination == "unknown" for known in recipients)
    if not is_asked_about and not may_be_local(integration):
        raise InputError(_("%(name)s always works through a cloud.") % {"name": quoted(integration)})


def write_corrections(home: Home, descriptions: Mapping[str, str] | None = None) -> str:
    """Write what a person has said about their home as the text of a corrections file.

    `descriptions` says by its key what each dismissed finding is, for a comment.
    """
    guesses = home.with_changes(stated={}).devices
    devices: dict[str, str | DeviceCorrection] = {}
    for entity, said in home.stated.items():
        is_room_guessed = entity in guesses and guesses[entity].room == said.room
        devices[entity] = said.kind if is_room_guessed else DeviceCorrection(kind=said.kind, room=said.room)
    corrections = Corrections(
        devices=devices,
        integrations={domain: "cloud" if uses else "local" for domain, uses in home.uses_cloud.items()},
        policies_off=home.switched_off,
        own_policies=home.own_policies,
    )
    fields = {"version": corrections.version, **corrections.model_dump(mode="json", exclude_defaults=True)}
    text = HEADING + yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)
    return text + _write_dismissed(home.dismissed, descriptions or {})


def _write_dismissed(keys: Sequence[str], descriptions: Mapping[str, str]) -> str:
    lines = ["dismissed:\n"] if keys else []
    for key in keys:
        comment = "".join(filter(str.isprintable, descriptions.get(key, "")))
        entry = yaml.safe_dump([key]).rstrip()
        lines.append(f"{entry}  # {comment}\n" if comment else f"{entry}\n")
    return "".join(lines)


def _require_known(key: str, known: list[str], where: str) -> None:
    if key not in known:
        message = _("%(where)s: %(key)s is none of %(known)s.")
        raise InputError(message % {"where": where, "key": quoted(key), "known": ", ".join(known)})
