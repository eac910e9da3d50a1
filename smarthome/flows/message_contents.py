"""Work out whose data a message holds, and whether a picture is in it. None of its text is kept."""

import re
from dataclasses import dataclass, field
from typing import Any

from smarthome.automations.field_values import domain_of, is_template
from smarthome.automations.structure import ActionStep
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Hidden
from smarthome.flows.picture_files import ANY_FILE, CAMERA_ADDRESS, is_own_file, is_public_path, make_stand_in
from smarthome.flows.recipients import DYNAMIC_NAMES, find_host, is_private
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Scope
from smarthome.work_budget import spend

PICTURE_DOMAINS = ("camera", "image")
MAX_DEPTH = 12
MAX_TEXT_LENGTH = 4000  # Of each text, only so much is searched for pictures.

# These say where a message goes and how it looks, or hold a link that only a tap opens.
ADDRESSING_KEYS = re.compile(
    r"target|chat_id|device_id|area_id|media_player_entity_id|media_players?|config_entry(_id)?|agent_id|tag|group"
    r"|channel|message_id|message_tag|callback_query_id|apns_headers|actions|action_data|clickaction|uri|sound"
    r"|(inline_)?keyboard|volume(_level)?|ttl|priority|importance|color|headers|authentication|username|password"
)
PICTURE_KEYS = re.compile(
    r"(\w+_)?(image|photo|picture|video|snapshot|thumbnail|attach|attachment|animation|camera)s?(_\w+)?|media_?urls?"
)
FILE_KEYS = re.compile(r"file(_?name|_?path|_url)?s?|paths?|urls|document|media|remote_files?")
NOT_PICTURE_KEYS = re.compile(r".*(_name|_type|content-type|caption|title|hide.thumbnail|_warning|expose_images)")

PICTURE_ENDING = re.compile(r"\.(jpe?g|png|gif|webp|bmp|mp4|mkv|mov|avi|m3u8|mjpe?g)\b")
PHOTO_ENDING = re.compile(r"\.(jpe?g|mp4|mkv|mov|avi|m3u8|mjpe?g)\b")
OTHER_ENDING = re.compile(r"\.(txt|log|csv|json|ya?ml|pdf|zip|tar|gz|db|mp3|wav|ogg|svg|ico)\b")
CAMERA_ENTITY = re.compile(
    rf"(?<![\w.@])(?<!//)(?:camera|image)\.(?!(?:jpe?g|png|gif|mp4|cgi)\b)[a-z0-9_]{{1,190}}(?![\w.{GAP}])"
)
# Whoever has one of these addresses has the picture, wherever in a message it stands.
CAMERA_API = re.compile(
    r"/api/(camera_proxy|image_proxy|unifiprotect/(thumbnail|video|snapshot)|frigate/|events/\S*(snapshot|thumbnail|clip))"
    r"|media-source://(camera|image|frigate|reolink|unifiprotect|nest)/|rtsp://"
)
CAMERA_WORDS = re.compile(
    r"(?<![a-z])((ip|web)?cam(era)?s?|kamera|snap(shot)?s?|still|nvr|dvr|cctv|frigate|doorbell|blue ?iris|motion(eye)?"
    r"|deepstack|doods|isapi|onvif|mjpe?g|reolink|arlo|blink|unifi|surveillance|thumbnail|clip|recording)(?![a-z])"
)
DECORATION_WORDS = re.compile(
    r"(?<![a-z])(icons?|logos?|favicon|avatar|emoji|stickers?|memes?|giphy|tenor|banner|wallpaper|poster|artwork|album"
    r"|weather|\w*radar|forecast|meteo\w*|satellite|maps?|staticmap|floorplan|charts?|graphs?|grafana|qr|qrcode)(?![a-z])"
)
# The attributes in which an entity has the address of a picture.
PICTURE_ATTRIBUTES = re.compile(r"entity_picture|access_token|video_url|thumbnail|snapshot|last_image")
ADDRESS_IN_TEXT = re.compile(r"[^\s\"'<>()@=,;]{0,300}/[^\s\"'<>(),;]{1,300}")


@dataclass
class Contents:
    """What one message holds. The dictionaries are sets that keep their order."""

    sources: dict[str, None] = field(default_factory=dict)  # A camera is among them only for its picture.
    files: dict[str, None] = field(default_factory=dict)
    has_picture: bool = False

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
        )


def is_decoration(text: str) -> bool:
    """Say whether a name or an address is that of an icon, a map or a chart."""
    return bool(DECORATION_WORDS.search(text.lower()))


def is_camera(entity: str, configuration: Configuration) -> bool:
    """Say whether a camera or an image entity shows the home, and not a map or a chart."""
    entry = configuration.registry.entities.get(entity, {})
    return not is_decoration(f"{entity} {entry.get('platform', '')}")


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
                if not ADDRESSING_KEYS.fullmatch(str(key).lower()):
                    self.read(inner, (*keys, str(key).lower()), is_written)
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
        if _find_role(keys) and not is_decoration(secret.name):
            if CAMERA_WORDS.search(secret.name.lower()):
                self.contents.add_cameras([])
            else:
                self._read_text(GAP, keys)

    def _read_template(self, template: str, keys: tuple[str, ...]) -> None:
        meaning = interpret(template, self._scope)
        spend(len(meaning.sources) + len(template) // 200)
        pictured = [entity for entity in meaning.sources if domain_of(entity) in PICTURE_DOMAINS]
        cameras = [entity for entity in pictured if self._is_camera(entity)]
        role = _find_role(keys)
        if keys[-1] != "entity_id":
            others = [entity for entity in meaning.sources if domain_of(entity) not in PICTURE_DOMAINS]
            self.contents.sources.update(dict.fromkeys(others))

        is_artwork = bool(meaning.sources) and all(map(self._has_only_artwork, meaning.sources))
        if cameras and (role or keys[-1] == "entity_id" or PICTURE_ATTRIBUTES.search(template)):
            self.contents.add_cameras(cameras)
        elif role and not pictured and _is_camera_attribute(template):
            self.contents.add_cameras([])
        elif role and is_artwork and (pictured or "entity_picture" in template):
            return
        for option in meaning.options:
            self.read(option.value, keys, is_written=False)

    def _read_text(self, text: str, keys: tuple[str, ...]) -> None:
        text = text.strip()[:MAX_TEXT_LENGTH]
        spend(len(text) // 100)
        role = _find_role(keys)
        if role or keys[-1] == "entity_id":
            named = CAMERA_ENTITY.findall(text)
            if named or (text.startswith("camera.") and GAP in text):
                self._add_named(named)
            elif role:
                self._read_address(text, role)
        elif "/" in text:
            for address in ADDRESS_IN_TEXT.findall(text):
                self._read_address(address, role="")

    def _add_named(self, named: list[str]) -> None:
        cameras = [entity for entity in named if self._is_camera(entity)]
        if cameras or not named:
            self.contents.add_cameras(cameras)

    def _read_address(self, address: str, role: str) -> None:
        """Read a path or a URL. Its role is "picture" or "file" by its key, or "" if it stands in other text."""
        lowered = address.lower()
        if CAMERA_API.search(lowered):
            self._add_named(CAMERA_ENTITY.findall(lowered))
            return
        has_ending = bool(PICTURE_ENDING.search(lowered))
        if not (role or has_ending) or OTHER_ENDING.search(lowered):
            return
        if not (has_ending or "/" in address or GAP in address):
            return  # It is no address, as in `attach: true`.

        is_own = is_own_file(address)
        if is_own:
            self.contents.files[make_stand_in(address)] = None
        if is_decoration(address):
            return
        if CAMERA_WORDS.search(lowered) and (role or PHOTO_ENDING.search(lowered)):
            self.contents.add_cameras([])
        elif role and _may_be_from_camera(lowered, role, is_own):
            self.contents.has_picture = True

    def _is_camera(self, entity: str) -> bool:
        return is_camera(entity, self._scope.configuration)

    def _has_only_artwork(self, entity: str) -> bool:
        """Say whether an entity's picture is a portrait, an album's cover, a map or the like."""
        if domain_of(entity) in PICTURE_DOMAINS:
            return not self._is_camera(entity)
        return domain_of(entity) in ("person", "device_tracker", "media_player", "weather", "update")


def _find_role(keys: tuple[str, ...]) -> str:
    """Say whether a value under these keys is a "picture", a "file" of any type, or neither."""
    if NOT_PICTURE_KEYS.fullmatch(keys[-1]) and not FILE_KEYS.fullmatch(keys[-1]):
        return ""
    if any(PICTURE_KEYS.fullmatch(key) for key in keys):
        return "picture"
    if any(FILE_KEYS.fullmatch(key) for key in keys):
        return "file"
    return ""


def _is_camera_attribute(template: str) -> bool:
    return bool(PICTURE_ATTRIBUTES.search(template) and CAMERA_WORDS.search(template.lower()))


def _may_be_from_camera(address: str, role: str, is_own: bool) -> bool:
    """Say whether an address, which does not say so itself, may be that of a camera's picture."""
    is_photo = bool(PHOTO_ENDING.search(address))
    if not is_photo and (role == "file" or PICTURE_ENDING.search(address)):
        return False
    if not is_own:
        host = find_host(address)
        return not host or is_private(host) or bool(DYNAMIC_NAMES.search(host))
    # People keep fixed pictures under `www`. One that a camera saves there is recognised by its stand-in.
    is_served = is_public_path(address) or "/local/" in address
    return ANY_FILE in make_stand_in(address) or not is_served
