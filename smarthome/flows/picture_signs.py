"""The signs by which a camera's picture is told from an icon, a map or another file."""

import re
from typing import Literal

from smarthome.automations.field_values import domain_of
from smarthome.configuration.contents import Configuration
from smarthome.flows.picture_files import is_own_file, is_served
from smarthome.flows.recipients import DYNAMIC_NAMES, find_host, is_private
from smarthome.jinja.meanings import GAP

# What its key says that a value is: a picture, a file of any type, or neither.
Role = Literal["picture", "file", ""]

PICTURE_DOMAINS = ("camera", "image")
PICTURE_KEYS = re.compile(
    r"(\w+_)?(image|photo|picture|video|snapshot|thumbnail|attach|attachment|animation|camera)s?(_\w+)?|media_?urls?"
)
FILE_KEYS = re.compile(r"file(_?name|_?path|_url)?s?|paths?|urls|document|media|remote_files?")
NOT_PICTURE_KEYS = re.compile(r".*(_name|_type|content-type|caption|title|hide.thumbnail|expose_images|metadata)")

PICTURE_ENDING = re.compile(r"\.(jpe?g|png|gif|webp|bmp|mp4|mkv|mov|avi|m3u8|mjpe?g)\b", re.IGNORECASE)
PHOTO_ENDING = re.compile(r"\.(jpe?g|mp4|mkv|mov|avi|m3u8|mjpe?g)\b", re.IGNORECASE)
OTHER_ENDING = re.compile(r"\.(txt|log|csv|json|ya?ml|pdf|zip|tar|gz|db|mp3|wav|ogg|svg|ico)\b", re.IGNORECASE)

# Neither a host such as `//camera.example` nor a file such as `image.jpg` is an entity.
CAMERA_ENTITY = re.compile(
    rf"(?<![\w.@])(?<!//)(?:camera|image)\.(?!(?:jpe?g|png|gif|mp4|cgi|php)\b)[a-z0-9_]{{1,190}}(?![\w.{GAP}])"
)
# Whoever has one of these addresses has the picture, wherever in a message it stands.
CAMERA_API = re.compile(
    r"/api/(camera_proxy|image_proxy|unifiprotect/(thumbnail|video|snapshot)|frigate/"
    r"|events/[^/]{1,80}/(snapshot|thumbnail|clip)|frame\.jpeg|[^/]{1,80}/latest\.(jpg|webp|png))"
    r"|media-source://(camera|image|frigate|reolink|unifiprotect|nest)/|rtsp://"
)
# The attributes in which an entity has the address of a picture.
PICTURE_ATTRIBUTES = re.compile(r"entity_picture|access_token|video_url|thumbnail|snapshot|last_image")
CAMERA_WORDS = re.compile(
    r"(?<![a-z])([a-z]{0,12}cam|cams|cameras?|kamera|snap(shot)?s?|still|nvr|dvr|cctv|frigate|doorbell|blue ?iris"
    r"|motion(eye)?|deepstack|doods|isapi|onvif|mjpe?g|reolink|arlo|blink|surveillance|event_thumbnail)(?![a-z])"
)
DECORATION_WORDS = re.compile(
    r"(?<![a-z])(icons?|logos?|favicon|avatar|emoji|stickers?|memes?|giphy|tenor|banner|wallpaper|poster|artwork|album"
    r"|weather|[a-z]{0,12}radar|forecast|meteo[a-z]{0,12}|satellite|maps?|staticmap|floorplan|charts?|graphs?|grafana"
    r"|qr|qrcode)(?![a-z])"
)


def find_role(keys: tuple[str, ...]) -> Role:
    if NOT_PICTURE_KEYS.fullmatch(keys[-1]) and not FILE_KEYS.fullmatch(keys[-1]):
        return ""
    if any(PICTURE_KEYS.fullmatch(key) for key in keys):
        return "picture"
    if any(FILE_KEYS.fullmatch(key) for key in keys):
        return "file"
    return ""


def has_camera_words(text: str) -> bool:
    return bool(CAMERA_WORDS.search(text.lower()))


def is_decoration(text: str) -> bool:
    """Say whether a name or an address is that of an icon, a map or a chart."""
    return bool(DECORATION_WORDS.search(text.lower()))


def is_camera(entity: str, configuration: Configuration) -> bool:
    """Say whether a camera or an image entity shows the home, and not a map or a chart."""
    entry = configuration.registry.entities.get(entity, {})
    return not is_decoration(f"{entity} {entry.get('platform', '')}")


def has_artwork(entity: str) -> bool:
    """Say whether an entity's picture is a portrait, an album's cover or the like."""
    return domain_of(entity) in ("person", "device_tracker", "media_player", "weather", "update")


def may_be_picture(address: str, role: Role) -> bool:
    if PICTURE_ENDING.search(address):
        return True
    is_address = "/" in address or GAP in address
    return bool(role) and is_address and not OTHER_ENDING.search(address)


def guess_origin(address: str, role: Role) -> Literal["camera", "unknown", "other"]:
    """Guess from a picture's path or URL alone whether a camera took it."""
    if is_decoration(address):
        return "other"
    host = "" if is_own_file(address) else find_host(address)
    is_strangers = bool(host) and not is_private(host) and not DYNAMIC_NAMES.search(host)
    # People keep fixed pictures under `www`. One that a camera saves there is recognised by its stand-in.
    is_fixed = is_served(address) and GAP not in address.rpartition("/")[2].partition("?")[0]
    is_photo = bool(PHOTO_ENDING.search(address))
    is_drawing = bool(PICTURE_ENDING.search(address)) and not is_photo

    if has_camera_words(address):
        if is_drawing and (is_fixed or is_strangers):
            return "other"
        return "camera" if role or is_photo else "other"
    if is_drawing or is_fixed or is_strangers:
        return "other"
    return "unknown" if role == "picture" or (role and is_photo) else "other"
