"""Stand-ins for the paths of pictures, by which a file that is saved can be recognised when it is sent.

A stand-in has a short hash for each word of the path, and a star for each part that a template fills in. One file gets
the same stand-in whether it is named by its path, by its URL or as a media source.
"""

import hashlib
import posixpath
import re

from smarthome.jinja.meanings import GAP

ANY_FILE = "*"
# It stands for an address that is plainly a camera's or a recorder's, though it names no entity.
CAMERA_ADDRESS = "camera"
# These take the place of a camera in a step that saves. As a `camera`, each would be taken for one that is indoors.
UNNAMED_CAMERA = "image.unnamed_camera"
DOUBTFUL_CAMERA = "image.unnamed_picture"  # Something at home serves a photo, and may be a camera.
COPIED_FILE = "image.unnamed_file"  # It is a camera's picture only if a camera has saved the original.

MAX_PATH_LENGTH = 300
HASH_LENGTH = 4  # So many words share each hash that none can be told from it.
MEDIA_FOLDER = re.compile(r"media-source://media_source/\w+/|/media/local/|/media/")
PUBLIC_FOLDER = re.compile(rf"(?:^|/config/|/\.?homeassistant/|/hass/|{GAP}/?)www(?:/|$)")
PUBLIC_URL = re.compile(r"(?<!/usr)(?<!/media)(?<!/media_source)/local/")
WORD = re.compile(rf"[\w{GAP}]+")


def is_public_path(path: str) -> bool:
    """Say whether a file lies under `www`, which Home Assistant serves without sign-in."""
    return bool(PUBLIC_FOLDER.search(_normalise(path)))


def is_served(path: str) -> bool:
    """Say whether a path or a URL names a file under `www`."""
    return is_public_path(path) or bool(PUBLIC_URL.search(path))


def is_own_file(path: str) -> bool:
    """Say whether a path or a URL names a file that Home Assistant itself has."""
    return "://" not in path or path.startswith("media-source://media_source/") or bool(PUBLIC_URL.search(path))


def make_stand_in(path: str) -> str:
    path = _normalise(path)[:MAX_PATH_LENGTH].partition("?")[0]
    if public := PUBLIC_FOLDER.search(path) or PUBLIC_URL.search(path):
        path = f"www/{path[public.end() :]}"
    elif media := MEDIA_FOLDER.search(path):
        path = f"media/{path[media.end() :]}"
    else:
        path = path.removeprefix("/config/").removeprefix("/homeassistant/")
    words = WORD.findall(path.replace("_", " "))
    return " ".join(map(_hash_word, words)) or ANY_FILE


def is_photo_file(stand_in: str) -> bool:
    return stand_in.rpartition(" ")[2] in map(_hash_word, ("jpg", "jpeg", "mp4"))


def _normalise(path: str) -> str:
    """Work out the dots and the doubled slashes in a path. A URL stays as it is."""
    path = path.strip()
    return path if "://" in path or not path else posixpath.normpath(path)


def _hash_word(word: str) -> str:
    if GAP in word:
        return ANY_FILE
    return hashlib.sha256(word.encode(errors="replace")).hexdigest()[:HASH_LENGTH]


def may_be_same_file(first: str, second: str) -> bool:
    """Say whether two stand-ins can be filled in alike, as far as their beginnings and their ends tell."""
    if ANY_FILE not in first + second:
        return first == second
    if ANY_FILE not in first:
        return may_be_same_file(second, first)
    first_parts = first.split(ANY_FILE)
    second_parts = second.split(ANY_FILE)
    begins_alike = second_parts[0].startswith(first_parts[0])
    ends_alike = second_parts[-1].endswith(first_parts[-1])
    if ANY_FILE in second:
        begins_alike = begins_alike or first_parts[0].startswith(second_parts[0])
        ends_alike = ends_alike or first_parts[-1].endswith(second_parts[-1])
    return begins_alike and ends_alike
