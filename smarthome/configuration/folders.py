"""A configuration's files, wherever they are: on disk, in a zip, or in an upload.

A path is relative to the folder, and has "/" between its parts. Nothing outside the folder can be reached.
"""

import os
import posixpath
import re
import stat
import sys
import zipfile
import zlib
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from smarthome.configuration.limits import MAX_LISTED, Refusal

# Privet never opens these, whatever includes them. An included JSON file is as a rule a service's key.
SECRET_FILES = re.compile(r"(^|/)secrets?\.ya?ml$|(^|/)\.(storage|cloud)/|\.(json|pem|key|db)$", re.IGNORECASE)
# Python's zipfile unpacks the other methods without a limit on what a few bytes become.
SAFE_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Folder(ABC):
    @abstractmethod
    def read(self, path: str, limit: int) -> bytes | None:
        """Return a file's content up to one byte past the limit, or None if there is no such file."""

    @abstractmethod
    def has_directory(self, path: str) -> bool: ...

    @abstractmethod
    def is_link(self, path: str) -> bool: ...

    def refuse_links(self, path: str) -> None:
        """Refuse a path of which any part is a link, since that could lead anywhere."""
        part = path
        while part:
            if self.is_link(part):
                raise Refusal(_("%(path)s is a link. Put what it leads to in its place.") % {"path": quoted(part)})
            part = posixpath.dirname(part)

    @abstractmethod
    def list_files(self, directory: str, depth: int | None = None) -> list[str]:
        """List the files under a directory in order, down to so many levels. "" is the folder itself.

        As in Home Assistant, whatever begins with a dot is left out.
        """


class DiskFolder(Folder):
    def __init__(self, root: Path) -> None:
        self._root = root
        self._listed = 0

    def read(self, path: str, limit: int) -> bytes | None:
        self.refuse_links(path)
        file = self._root / path
        if not file.is_file():
            return None
        with file.open("rb") as opened:
            return opened.read(limit + 1)

    def list_files(self, directory: str, depth: int | None = None) -> list[str]:
        self.refuse_links(directory)
        return sorted(self._walk(directory, depth)) if self.has_directory(directory) else []

    def has_directory(self, path: str) -> bool:
        return (self._root / path).is_dir()

    def _walk(self, directory: str, depth: int | None) -> Iterator[str]:
        waiting = [(directory, 1)]
        while waiting:
            parent, level = waiting.pop()
            for entry in os.scandir(self._root / parent):
                self._listed += 1
                _require_few_enough(self._listed)
                if entry.name.startswith("."):
                    continue
                path = posixpath.join(parent, entry.name)
                if not entry.is_dir(follow_symlinks=False):
                    yield path
                elif depth is None or level < depth:
                    waiting.append((path, level + 1))

    def is_link(self, path: str) -> bool:
        return (self._root / path).is_symlink()


class ListedFolder(Folder):
    """A folder whose paths are all known beforehand."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = sorted(paths)  # That of a directory by itself ends in "/".

    def has_directory(self, path: str) -> bool:
        return bool(self._list_paths(f"{path}/"))

    def list_files(self, directory: str, depth: int | None = None) -> list[str]:
        self.refuse_links(directory)
        prefix = f"{directory}/" if directory else ""
        found = []
        for path in self._list_paths(prefix):
            parts = path.removeprefix(prefix).split("/")
            is_hidden = any(part.startswith(".") for part in parts)
            is_too_deep = depth is not None and len(parts) > depth
            if not (is_hidden or is_too_deep or path.endswith("/")):
                found.append(path)
        return found

    def _list_paths(self, prefix: str) -> list[str]:
        # The paths are sorted, so those with one beginning lie together.
        first = bisect_left(self._paths, prefix)
        after_last = bisect_left(self._paths, prefix + chr(sys.maxunicode))
        return self._paths[first:after_last]


class MemoryFolder(ListedFolder):
    def __init__(self, contents: Mapping[str, bytes]) -> None:
        _require_few_enough(len(contents))
        self._contents = {_clean_path(path): content for path, content in contents.items()}
        super().__init__(self._contents)

    def read(self, path: str, limit: int) -> bytes | None:
        return self._contents.get(path)

    def is_link(self, path: str) -> bool:
        return False


class ZipFolder(ListedFolder):
    """A zip, of which only the files that are asked for are unpacked."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
            raise InputError(_("This zip is damaged. Make it again.")) from None
        _require_few_enough(len(self._archive.infolist()))
        self._members: dict[str, zipfile.ZipInfo] = {}
        for member in self._archive.infolist():
            path = _clean_path(member.filename)
            is_directory = member.filename.endswith(("/", "\\"))
            self._members[f"{path}/" if is_directory else path] = member
        super().__init__(self._members)

    def read(self, path: str, limit: int) -> bytes | None:
        self.refuse_links(path)
        member = self._members.get(path)
        if member is None:
            return None
        if member.compress_type not in SAFE_COMPRESSIONS:
            raise Refusal(_("The zip is packed in an unusual way. Make it again, with the ordinary settings."))
        try:
            with self._archive.open(member) as opened:
                return opened.read(limit + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
            raise Refusal(_("The zip is damaged, or has a password. Make it again, without one.")) from None

    def is_link(self, path: str) -> bool:
        member = self._members.get(path)
        return member is not None and stat.S_ISLNK(member.external_attr >> 16)  # The upper half is the file's mode.


class Subfolder(Folder):
    """One directory of a folder, as a folder of its own."""

    def __init__(self, folder: Folder, directory: str) -> None:
        self._folder = folder
        self._prefix = f"{directory}/" if directory else ""

    def read(self, path: str, limit: int) -> bytes | None:
        return self._folder.read(self._prefix + path, limit)

    def is_link(self, path: str) -> bool:
        return self._folder.is_link(self._prefix + path)

    def has_directory(self, path: str) -> bool:
        return self._folder.has_directory(self._prefix + path)

    def list_files(self, directory: str, depth: int | None = None) -> list[str]:
        paths = self._folder.list_files((self._prefix + directory).rstrip("/"), depth)
        return [path.removeprefix(self._prefix) for path in paths]


def escapes(path: str) -> bool:
    """Say whether a normalised path leads out of its folder."""
    return path == ".." or path.startswith(("../", "/")) or bool(re.match(r"[A-Za-z]:/", path))


def _clean_path(name: str) -> str:
    path = posixpath.normpath(name.replace("\\", "/"))
    if escapes(path):
        raise Refusal(_("The path %(path)s leads out of the folder.") % {"path": quoted(name)})
    return path


def _require_few_enough(count: int) -> None:
    if count > MAX_LISTED:
        raise Refusal(_("The folder holds more than the limit of %(limit)s files.") % {"limit": f"{MAX_LISTED:,}"})
