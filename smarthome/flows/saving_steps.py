"""Read the service calls that save a camera's picture into a file."""

import re

from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep
from smarthome.automations.targets import list_entities, read_targets
from smarthome.configuration.written_values import Raw, get_first
from smarthome.flows.message_contents import list_texts, read_contents
from smarthome.flows.picture_files import CAMERA_ADDRESS, DOUBTFUL_CAMERA, UNNAMED_CAMERA, is_public_path, make_stand_in
from smarthome.flows.picture_signs import PHOTO_ENDING, PICTURE_DOMAINS, is_camera
from smarthome.jinja.meanings import GAP
from smarthome.work_budget import spend

SAVERS = re.compile(r"camera\.(snapshot|record)|image\.snapshot")
# A vendor's service saves a picture if its name says so and it is given a file.
VENDORS_SAVERS = re.compile(r".*(snapshot|save_video|save_recent_clips|video_to_file|thumbnail|save_image).*")
FILE_KEYS = ("filename", "file_path", "file_name", "path")


def read_saving_steps(service: str, given: Raw, raw: Raw, reading: Reading) -> list[ActionStep] | None:
    """Read a call that saves a picture. Return None for any other call."""
    if service == "downloader.download_file":
        return _read_download(given, reading)
    written_path = get_first(given, *FILE_KEYS)
    if not (SAVERS.fullmatch(service) or (written_path and VENDORS_SAVERS.fullmatch(service))):
        return None

    domain = "image" if domain_of(service) == "image" else "camera"
    targeted = list_entities(read_targets(raw, reading, [domain]))
    pictured = [entity for entity in targeted if domain_of(entity) in PICTURE_DOMAINS] or [UNNAMED_CAMERA]
    cameras = [entity for entity in pictured if is_camera(entity, reading.configuration)]
    paths = list_texts(written_path, reading.scope) or [GAP]
    if service == "blink.save_recent_clips":
        paths = [f"{path}/{GAP}.mp4" for path in paths]
    return build_saving_steps(cameras, paths)


def build_saving_steps(cameras: list[str], paths: list[str]) -> list[ActionStep]:
    spend(len(cameras) * len(paths))
    files = tuple(dict.fromkeys(map(make_stand_in, paths)))
    is_public = any(map(is_public_path, paths))
    return [ActionStep(kind="save", entity=camera, files=files, is_public=is_public) for camera in cameras]


def list_pictured_cameras(written: object, reading: Reading) -> list[str]:
    """List the cameras whose picture is at an address. There are none if nothing says that it may be a camera's."""
    contents = read_contents({"picture": written}, reading.scope)
    if contents.cameras or CAMERA_ADDRESS in contents.files:
        return contents.cameras or [UNNAMED_CAMERA]
    is_photo_at_home = contents.has_picture and not contents.files and PHOTO_ENDING.search(str(written))
    return [DOUBTFUL_CAMERA] if is_photo_at_home else []


def _read_download(given: Raw, reading: Reading) -> list[ActionStep]:
    folder = str(reading.configuration.merge_entries("downloader").get("download_dir") or GAP)
    for subfolder in list_texts(given.get("subdir"), reading.scope)[:1]:
        folder = f"{folder}/{subfolder}"
    paths = []
    for name in list_texts(given.get("filename"), reading.scope) or [GAP]:
        paths.append(name if name.startswith("/") else f"{folder}/{name}")
    return build_saving_steps(list_pictured_cameras(given.get("url"), reading), paths)
