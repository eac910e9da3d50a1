"""Work out whose data a message holds, and whether a picture is in it. None of its text is kept."""

import re
from dataclasses import dataclass, field
from typing import Any

from smarthome.automations.field_values import ENTITY, domain_of, is_template
from smarthome.automations.structure import ActionStep
from smarthome.configuration.written_values import Hidden
from smarthome.flows.camera_addresses import find_defined_cameras, name_recorded_cameras
from smarthome.flows.picture_files import CAMERA_ADDRESS, is_own_file, is_served, make_stand_in
from smarthome.flows.picture_signs import (
    CAMERA_API,
    CAMERA_ENTITY,
    PICTURE_ATTRIBUTES,
    PICTURE_DOMAINS,
    Role,
    find_role,
    guess_origin,
    has_artwork,
    has_camera_words,
    is_camera,
    is_decoration,
    may_be_picture,
)
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Scope
from smarthome.work_budget import spend, spend_per_item

MAX_KEY_LENGTH = 60
MAX_DEPTH = 12
MAX_TEXT_LENGTH = 4000  # Of each text, only so much is searched for pictures.

# These say where a message goes and how it looks, or hold a link that only a tap opens.
ADDRESSING_KEYS = re.compile(
    r"target|chat_id|device_id|area_id|media_player_entity_id|media_players?|config_entry(_id)?|agent_id|tag|group"
    r"|channel|message_id|message_tag|callback_query_id|apns_headers|actions|action_data|clickaction|uri|sound"
    r"|(inline_)?keyboard|volume(_level)?|ttl|priority|importance|color|headers|authentication|username|password"
)
ADDRESS_IN_TEXT = re.compile(r"(?<![^\s\"'<>()@=,;])[^\s\"'<>()@=,;/]*/[^\s\"'<>(),;]+")
# Each stands for any entities of a domain that a template picks. As a person, it would count as a resident.
UNNAMED_SOURCES = {
    "person": "sensor.unnamed_whereabouts",
    "device_tracker": "sensor.unnamed_whereabouts",
    "calendar": "calendar.unnamed_calendar",
}
# These hold the way to a picture or a service, which says nothing about the home.
ADDRESS_HELPER = re.compile(r"(input_text|sensor)\.(\w+_)?(url|uri|hostname|domain|token|api_key)")
NAMES_A_PICTURE = re.compile(r"snapshot|image|photo|picture|clip|video")
# These hold words for people to read. A file's path among them hands nobody the file.
PROSE_KEYS = ("message", "title", "caption", "subject")


@dataclass
class Contents:
    """What one message holds. The dictionaries are sets that keep their order."""

    sources: dict[str, None] = field(default_factory=dict)  # A camera is among them only for its picture.
    files: dict[str, None] = field(default_factory=dict)
    has_picture: bool = False
    has_event_data: bool = False

    @property
    def cameras(self) -> list[str]:
        return [entity for entity in self.sources if domain_of(entity) in PICTURE_DOMAINS]

    def add_cameras(self, cameras: list[str]) -> None:
        self.sources.update(dict.fromkeys(cameras))
        self.has_picture = True
        if not cameras:
            self.files[CAMERA_ADDRESS] = None

    def send_through(self, channel: str) -> ActionStep:
        spend(1 + len(self.sources))
        return ActionStep(
            kind="send",
            entity=channel,
            shares=tuple(self.sources),
            files=tuple(self.files),
            has_picture=self.has_picture,
            has_event_data=self.has_event_data,
        )


def read_contents(written: Any, scope: Scope, contents: Contents | None = None) -> Contents:
    """Read a call's data. What it holds is added to `contents`, if they are given."""
    reader = _ContentReader(scope, contents or Contents())
    reader.read(written, ("",))
    return reader.contents


def list_texts(written: Any, scope: Scope) -> list[str]:
    """List the texts that one written value can come to, with gaps for what is not known."""
    if written is None:
        return []
    if not is_template(written):
        return [str(written)]
    return [str(option.value) for option in interpret(written, scope).options if option.value is not None]


class _ContentReader:
    def __init__(self, scope: Scope, contents: Contents) -> None:
        self._scope = scope
        self.contents = contents

    def read(self, value: Any, keys: tuple[str, ...], is_written: bool = True) -> None:
        """Read a value under these keys. What a template came to is not written, and holds no further template."""
        spend()
        if len(keys) > MAX_DEPTH:
            return
        if isinstance(value, dict):
            for key, inner in value.items():
                name = str(key)[:MAX_KEY_LENGTH].lower()
                if not ADDRESSING_KEYS.fullmatch(name):
                    self.read(inner, (*keys, name), is_written)
        elif isinstance(value, list | tuple):
            for inner in value:
                self.read(inner, (*keys, keys[-1]), is_written)
        elif isinstance(value, Hidden):
            self._read_secret(value, keys)
        elif isinstance(value, str) and is_written and is_template(value):
            self._read_template(value, keys)
        elif isinstance(value, str):
            self._read_text(value, keys)

    def _read_secret(self, secret: Hidden, keys: tuple[str, ...]) -> None:
        if not find_role(keys) or is_decoration(secret.name):
            return
        if cameras := find_defined_cameras(secret, self._scope.configuration):
            self._add_pictured(cameras)
        elif has_camera_words(secret.name):
            self.contents.add_cameras([])
        else:
            self._read_text(GAP, keys)

    def _read_template(self, template: str, keys: tuple[str, ...]) -> None:
        meaning = interpret(template, self._scope)
        spend(len(meaning.sources) + len(template) // 200)
        role = find_role(keys)
        is_entity_field = keys[-1] == "entity_id"
        pictured = [entity for entity in meaning.sources if domain_of(entity) in PICTURE_DOMAINS]
        asks_for_picture = bool(PICTURE_ATTRIBUTES.search(template))
        # A person's portrait or an album's cover tells nothing of where they are or what they do.
        is_artwork = bool(role) and asks_for_picture and any(map(has_artwork, meaning.sources))
        if not (is_entity_field or is_artwork):
            self._add_sources([entity for entity in meaning.sources if entity not in pictured])
            if "event" in template and any(trigger.event for trigger in self._scope.triggers):
                self.contents.has_event_data = True

        if pictured and (role or is_entity_field or asks_for_picture):
            self._add_pictured(pictured)
        elif role and asks_for_picture and has_camera_words(template):
            self.contents.add_cameras([])
        if is_artwork or (role and pictured):
            return
        for option in meaning.options:
            self.read(option.value, keys, is_written=False)

    def _add_sources(self, entities: list[str]) -> None:
        for entity in entities:
            source = entity if ENTITY.fullmatch(entity) else UNNAMED_SOURCES.get(domain_of(entity))
            if source and (not ADDRESS_HELPER.fullmatch(source) or NAMES_A_PICTURE.search(source)):
                self.contents.sources[source] = None

    def _add_pictured(self, entities: list[str]) -> None:
        """Add the pictures of these entities, or of a camera that is not named if there are none."""
        cameras = [entity for entity in entities if is_camera(entity, self._scope.configuration)]
        if cameras or not entities:
            self.contents.add_cameras([camera for camera in cameras if ENTITY.fullmatch(camera)])

    def _read_text(self, text: str, keys: tuple[str, ...]) -> None:
        text = text.strip()[:MAX_TEXT_LENGTH]
        spend(len(text) // 100)
        role = find_role(keys)
        if role or keys[-1] == "entity_id":
            named = CAMERA_ENTITY.findall(text)
            if named or (text.startswith("camera.") and GAP in text):
                self._add_pictured(named)
            elif role:
                for line in spend_per_item(text.splitlines()):  # Some services take one file a line.
                    self._read_address(line.strip(), role)
        elif "/" in text:
            for address in spend_per_item(ADDRESS_IN_TEXT.findall(text)):
                is_path = "://" not in address and not is_served(address) and not CAMERA_API.search(address)
                if not (is_path and keys[-1] in PROSE_KEYS):
                    self._read_address(address, role="")

    def _read_address(self, address: str, role: Role) -> None:
        if cameras := find_defined_cameras(address, self._scope.configuration):
            self._add_pictured(cameras)
            return
        if CAMERA_API.search(address):
            self._add_pictured(CAMERA_ENTITY.findall(address) or name_recorded_cameras(address, self._scope))
            return
        if not may_be_picture(address, role):
            return
        if is_own_file(address):
            self.contents.files[make_stand_in(address)] = None
        origin = guess_origin(address, role)
        if origin == "camera":
            self.contents.add_cameras([])
        elif origin == "unknown":
            self.contents.has_picture = True
