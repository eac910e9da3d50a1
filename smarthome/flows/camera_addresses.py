"""Tell which camera is behind an address that names no entity, from the rest of the configuration."""

import re

from smarthome.automations.named_entities import list_named_entities
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Hidden, as_mapping
from smarthome.flows.picture_signs import CAMERA_ENTITY
from smarthome.jinja.meanings import Scope
from smarthome.work_budget import spend, spend_per_item

# The keys under which a camera in YAML is told where its pictures are.
SOURCE_KEYS = ("still_image_url", "stream_source", "mjpeg_url", "input")
LOGIN = re.compile(r"(?<=//)[^/@]{1,200}@")
WORD_IN_ADDRESS = re.compile(r"(?<=[/=.])[a-z0-9_-]{1,190}")
# Recorders have these in the address of any camera's picture.
RECORDERS_WORDS = ("api", "frigate", "events", "notifications", "snapshot", "thumbnail", "clip", "latest", "frame")
CAMERA_VARIABLE = re.compile(r"(.*\.)?(cam|camera)(_entity|_entity_id|_id|_name)?")


def find_defined_cameras(address: str, configuration: Configuration) -> list[str]:
    """List the cameras that are set up with this very address, or with this secret."""
    by_address = configuration.compute_once("camera addresses", lambda: _index_cameras(configuration))
    return by_address.get(_make_key(address), [])


def name_recorded_cameras(address: str, scope: Scope) -> list[str]:
    """List the cameras that a recorder's address is about: by a name in it, or else by a variable such as `camera`."""
    known = set(list_named_entities(scope.configuration, "camera"))
    path = address.lower().partition("//")[2].partition("/")[2] if "//" in address else address.lower()
    in_address = []
    for word in WORD_IN_ADDRESS.findall(f"/{path}"):
        camera = f"camera.{word.replace('-', '_')}"
        if camera in known and word not in RECORDERS_WORDS:
            in_address.append(camera)
    return in_address or _list_cameras_in_variables(scope, known)


def _list_cameras_in_variables(scope: Scope, known: set[str]) -> list[str]:
    spend(len(scope.variables) // 10)
    cameras = []
    for name, meaning in scope.variables.items():
        if not CAMERA_VARIABLE.fullmatch(str(name)):
            continue
        for option in spend_per_item(meaning.options):
            value = str(option.value)
            if CAMERA_ENTITY.fullmatch(value):
                cameras.append(value)
            elif f"camera.{value}" in known:
                cameras.append(f"camera.{value}")
    return cameras


def _index_cameras(configuration: Configuration) -> dict[str, list[str]]:
    cameras: dict[str, list[str]] = {}
    for entry in map(as_mapping, configuration.list_entries("camera")):
        if not isinstance(entry.get("name"), str):
            continue
        platform = str(entry.get("platform"))
        camera = configuration.definitions.name_entity("camera", platform, entry.get("unique_id"), entry["name"])
        for key in SOURCE_KEYS:
            if isinstance(entry.get(key), str) and CAMERA_ENTITY.fullmatch(camera):
                cameras.setdefault(_make_key(entry[key]), []).append(camera)
    return cameras


def _make_key(address: str) -> str:
    """Return what two ways of writing one address share. The query stays, as it often picks the channel."""
    if isinstance(address, Hidden):
        return f"!secret {address.name}"
    return LOGIN.sub("", address.strip())
