"""Find the addresses and the files in a shell command. It is only searched, and never run."""

import re

from smarthome.jinja.meanings import GAP

MAX_COMMAND_LENGTH = 4000
TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
WEB_CLIENT = re.compile(r"(?<![\w-])(curl|wget)\s")
COPIER = re.compile(r"(?<![\w-])(scp|sftp|rsync|rclone)\s")
URL = re.compile(r"[a-z]{3,6}://[^\s\"']+")
REMOTE_PATH = re.compile(r"\s(?:[\w.-]{1,64}@)?([\w.-]{1,253}):(?!//)")
UPLOADED_FILE = re.compile(r"(?:[=\s\"']@|\s(?:-T|--upload-file)\s+|--post-file[= ])[\"']?([^\s\"';]+)")
PICTURE_PATH = re.compile(r"(?<![^\s\"'=>])(?!\w+://)[^\s\"'=>@]{0,300}\.(?:jpe?g|png|gif|mp4|mkv)\b")
SEPARATOR = re.compile(r";|&&|\||`|\$\(|\n\s*\S")
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


def hide_templates(command: str) -> str:
    return TEMPLATE.sub(GAP, command[:MAX_COMMAND_LENGTH])


def is_transfer(command: str) -> bool:
    """Say whether a command speaks to another machine, by a program that is known to."""
    command = hide_templates(command)
    return bool(WEB_CLIENT.search(command) or COPIER.search(command))


def is_one_program(command: str) -> bool:
    unquoted = QUOTED.sub("", hide_templates(command).replace("\\\n", " "))
    return not SEPARATOR.search(unquoted)


def list_remote_addresses(command: str) -> list[str]:
    command = hide_templates(command)
    addresses = URL.findall(command)
    if COPIER.search(command):
        # The names of rclone's remotes look like hosts at home, and may be anywhere.
        addresses += [GAP] if "rclone" in command else REMOTE_PATH.findall(command)
    return addresses


def list_uploaded_files(command: str) -> list[str]:
    command = command[:MAX_COMMAND_LENGTH]
    if COPIER.search(command):
        words = command.replace('"', " ").replace("'", " ").split()
        return [word for word in words[:-1] if word.startswith("/")]
    return UPLOADED_FILE.findall(command)


def find_saved_picture(command: str) -> str:
    """Return the picture that a command writes, which is the last that it names and does not upload, or ""."""
    uploaded = list_uploaded_files(command)
    paths = [path for path in PICTURE_PATH.findall(command[:MAX_COMMAND_LENGTH]) if path not in uploaded]
    writes = re.search(r"(?<![\w-])(curl|wget|ffmpeg|cp|mv)\s", command[:MAX_COMMAND_LENGTH])
    return paths[-1] if paths and writes else ""
