"""Find the addresses and the files in a shell command. It is only searched, and never run."""

import posixpath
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
LOCAL_COPY = re.compile(r"(?<![\w-])(cp|mv|ln|install|rsync|cat|convert|magick|ffmpeg)\s([^;&|\n]+)")
FILE_WITH_ENDING = re.compile(r".*\.\w{2,4}")
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


def hide_templates(command: str) -> str:
    return TEMPLATE.sub(GAP, command[:MAX_COMMAND_LENGTH])


def is_transfer(command: str) -> bool:
    """Say whether a command speaks to another machine, by a program that is known to."""
    command = hide_templates(command)
    return bool(WEB_CLIENT.search(command) or (COPIER.search(command) and not _is_local_rsync(command)))


def _is_local_rsync(command: str) -> bool:
    return COPIER.findall(command) == ["rsync"] and ":" not in command and GAP not in command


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


def list_copies(command: str) -> list[tuple[str, str]]:
    """List each file that a command copies, moves, links or converts on the same machine, with the path of its copy."""
    copies = []
    for _program, arguments in LOCAL_COPY.findall(command[:MAX_COMMAND_LENGTH]):
        words = re.sub(r"[\"'>]", " ", arguments).replace("*", GAP).split()
        paths = [word for word in words if "/" in word or GAP in word or PICTURE_PATH.fullmatch(word)]
        if len(paths) < 2 or any(":" in path for path in paths):
            continue
        *originals, target = paths
        for original in originals:
            if not FILE_WITH_ENDING.fullmatch(original) and not original.endswith(GAP):
                original = posixpath.join(original, GAP)  # It is a folder.
            is_file = FILE_WITH_ENDING.fullmatch(target) or target.endswith(GAP)
            copies.append((original, target if is_file else posixpath.join(target, posixpath.basename(original))))
    return copies


def find_saved_picture(command: str) -> str:
    """Return the picture that a command writes, which is the last that it names and does not upload, or ""."""
    uploaded = list_uploaded_files(command)
    paths = [path for path in PICTURE_PATH.findall(command[:MAX_COMMAND_LENGTH]) if path not in uploaded]
    writes = re.search(r"(?<![\w-])(curl|wget|ffmpeg)\s", command[:MAX_COMMAND_LENGTH])
    return paths[-1] if paths and writes else ""
