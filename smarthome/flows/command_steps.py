"""Read the calls of a `rest_command` or a `shell_command`, with the call's data filled into its templates."""

import re

from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep
from smarthome.configuration.written_values import Raw, as_mapping
from smarthome.flows import shell_commands
from smarthome.flows.channel_definitions import name_channel
from smarthome.flows.channels import get_channels
from smarthome.flows.message_contents import Contents, list_texts, read_contents
from smarthome.flows.picture_files import COPIED_FILE, is_public_path, make_stand_in
from smarthome.flows.picture_signs import OTHER_ENDING
from smarthome.flows.relays import get_relay_notes
from smarthome.flows.saving_steps import build_saving_steps, list_pictured_cameras
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import Scope
from smarthome.work_budget import spend, spend_per_item

# A call with one of these hands over text for somebody to read, and commands no device.
MESSAGE_KEYS = {"message", "msg", "text", "title", "caption", "content", "prompt"}


def read_rest_command(service: str, given: Raw, reading: Reading) -> list[ActionStep]:
    channels = get_channels(reading.configuration)
    command = as_mapping(channels.commands.get(service))
    sent = [command.get("url"), command.get("payload"), list(as_mapping(command.get("headers")).values())]
    # What the command's templates do not name is not sent. A secret or a missing command may send anything.
    is_hidden = not command or "placeholder" in str(sent[:2])
    used = given if is_hidden else _pick_used(given, str(sent))
    contents = read_contents(used, reading.scope)
    read_contents(sent, _build_scope(used, reading), contents)

    is_fetch = not is_hidden and not used and _only_fetches(command)
    steps = [contents.send_through(name_channel(service)).with_changes(is_fetch=is_fetch)]
    is_message = bool(MESSAGE_KEYS & used.keys()) or contents.has_picture
    if channels.identify(service).destination in ("home", "unknown") and not is_message:
        steps.append(_note_unknown_effect(reading))
    return steps


def read_shell_command(service: str, given: Raw, reading: Reading) -> list[ActionStep] | None:
    """Read a command that sends data or saves a picture. Return None for any other."""
    channels = get_channels(reading.configuration)
    command = channels.commands.get(service)
    if not isinstance(command, str):
        return None
    spend(len(command) // 20)
    used = _pick_used(given, command)
    scope = _build_scope(used, reading)
    texts = list_texts(command, scope)

    steps = []
    for text in spend_per_item(texts, 1 + len(command) // 20):
        steps.extend(_read_saved_picture(text, reading))
        steps.extend(_read_copies(text, reading))
    is_transfer = shell_commands.is_transfer(command)
    if is_transfer and (not steps or shell_commands.list_uploaded_files(command)):
        contents = read_contents(used, reading.scope)
        read_contents(command, scope, contents)
        _add_uploads(texts, scope, contents)
        steps.append(contents.send_through(name_channel(service)))
    if not steps:
        return None

    only_saves = all(step.kind == "save" for step in steps)
    is_outside = channels.identify(service).destination not in ("home", "unknown")
    if not (shell_commands.is_one_program(command) and (only_saves or is_outside)):
        steps.append(_note_unknown_effect(reading))
    return steps


def _only_fetches(command: Raw) -> bool:
    parameters = re.findall(r"[?&](\w+)=", str(command.get("url")).lower())
    is_get = str(command.get("method", "get")).lower() == "get"
    return is_get and not command.get("payload") and MESSAGE_KEYS.isdisjoint(parameters)


def _pick_used(given: Raw, command: str) -> Raw:
    spend(len(command) // 100)
    names = set(re.findall(r"\w+", command))
    return {key: value for key, value in given.items() if key in names or key == "data_template"}


def _build_scope(given: Raw, reading: Reading) -> Scope:
    """Make the scope of a command's templates, in which only the call's data is defined."""
    variables = {key: interpret(value, reading.scope) for key, value in given.items()}
    return Scope(reading.configuration, variables)


def _add_uploads(texts: list[str], scope: Scope, contents: Contents) -> None:
    for text in texts:
        read_contents({"files": shell_commands.list_uploaded_files(text)}, scope, contents)


def _read_saved_picture(command: str, reading: Reading) -> list[ActionStep]:
    path = shell_commands.find_saved_picture(command)
    if not path:
        return []
    origins = shell_commands.list_remote_addresses(command)
    if not origins and is_public_path(path) and not shell_commands.list_copies(command):
        origins = [command.replace(path, "")]  # Its other words may say that it asks a camera.
    return build_saving_steps(list_pictured_cameras(origins, reading), [path])


def _read_copies(command: str, reading: Reading) -> list[ActionStep]:
    steps = []
    for original, copy in spend_per_item(shell_commands.list_copies(command), 5):
        if OTHER_ENDING.search(original):
            continue
        get_relay_notes(reading.configuration).copies[make_stand_in(copy)].append(make_stand_in(original))
        if is_public_path(copy):
            # Where no step saves the original, its name may still say that it is a camera's.
            cameras = list_pictured_cameras(original, reading)
            steps.extend(build_saving_steps(cameras or [COPIED_FILE], [copy]))
    return steps


def _note_unknown_effect(reading: Reading) -> ActionStep:
    reading.obstacles.add("command")
    return ActionStep(kind="unknown")
