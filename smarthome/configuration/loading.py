"""Turn a folder, a zip or some chosen files into a `Configuration`."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import join_words
from smarthome.configuration import storage
from smarthome.configuration.blueprints import Blueprints
from smarthome.configuration.contents import Configuration
from smarthome.configuration.folders import SECRET_FILES, DiskFolder, Folder, MemoryFolder, Subfolder, ZipFolder
from smarthome.configuration.includes import FileLoader, NamedRefusal, UnreadFile, naming_file
from smarthome.configuration.limits import MAX_AUTOMATIONS, MAX_FILE_BYTES, Tally
from smarthome.configuration.sections import Sections, add_sections, as_package
from smarthome.configuration.written_values import Hidden, as_mapping

MAIN_FILE = "configuration.yaml"
YAML_ENDINGS = (".yaml", ".yml")
MAX_DEPTH_OF_MAIN_FILE = 4
# Other programs, such as Zigbee2MQTT, also have a configuration.yaml, which has none of these.
SIGNS_OF_HOME_ASSISTANT = (b"default_config", b"automation", b"packages")
MAX_FILES_NAMED = 3


def load_paths(paths: Sequence[Path]) -> Configuration:
    """Load what is named on a command line: one folder, one zip, or any number of YAML files."""
    for path in paths:
        if path.is_dir() or _is_zip(path.name):
            _require_alone(str(path), len(paths))
    first = paths[0]
    if first.is_dir():
        return load_folder(DiskFolder(first), str(first))
    if _is_zip(first.name):
        with first.open("rb") as file, naming_file(str(first)):
            return load_folder(ZipFolder(file), str(first))

    tally = Tally()
    loaders: dict[Path, FileLoader] = {}
    chosen = []
    for path in dict.fromkeys(paths):
        if path.parent not in loaders:
            prefix = str(path).removesuffix(path.name)
            loaders[path.parent] = FileLoader(DiskFolder(path.parent), tally, prefix, is_whole=False)
        with path.open("rb") as file:
            chosen.append((loaders[path.parent], path.name, file.read(MAX_FILE_BYTES + 1)))
    return _load_chosen(chosen)


def load_files(contents: Mapping[str, bytes]) -> Configuration:
    """Load uploaded files by their names: one zip, or any number of YAML files."""
    for name, content in contents.items():
        if _is_zip(name):
            _require_alone(name, len(contents))
            with naming_file(name):
                return load_folder(ZipFolder(BytesIO(content)), name)
    loader = FileLoader(MemoryFolder(contents), Tally(), is_whole=False)
    return _load_chosen([(loader, name, content) for name, content in contents.items()])


def load_folder(folder: Folder, name: str) -> Configuration:
    """Load a folder from its configuration.yaml, which may lie deeper. Without one, all its YAML files are loaded."""
    main_file = find_main_file(folder)
    if main_file is None:
        return _load_without_main_file(folder, name)

    loader = FileLoader(Subfolder(folder, posixpath.dirname(main_file)), Tally())
    content = loader.folder.read(MAIN_FILE, MAX_FILE_BYTES) or b""
    sections: Sections = defaultdict(list)
    add_sections(sections, loader.load_given(MAIN_FILE, content))
    return _complete(sections, [loader], Blueprints(loader), is_whole=True)


def find_main_file(folder: Folder) -> str | None:
    for depth in range(1, MAX_DEPTH_OF_MAIN_FILE + 1):
        found = [path for path in folder.list_files("", depth) if posixpath.basename(path) == MAIN_FILE]
        if depth > 1:
            found = [path for path in found if _is_of_home_assistant(folder, path)]
        if len(found) > 1:
            message = _("There are several configurations here: %(files)s. Choose the folder of one.")
            raise InputError(message % {"files": join_words(found, _("and"), MAX_FILES_NAMED)})
        if found:
            return found[0]
    return None


def _is_of_home_assistant(folder: Folder, path: str) -> bool:
    content = folder.read(path, MAX_FILE_BYTES) or b""
    return any(sign in content for sign in SIGNS_OF_HOME_ASSISTANT)


def _load_without_main_file(folder: Folder, name: str) -> Configuration:
    loader = FileLoader(folder, Tally())
    paths = [path for path in folder.list_files("") if path.endswith(YAML_ENDINGS)]
    if not paths:
        raise InputError(_("%(name)s holds no configuration.yaml, and no other YAML file.") % {"name": name})
    return _combine_files([(loader, path, loader.load(path)) for path in paths])


def _load_chosen(chosen: Sequence[tuple[FileLoader, str, bytes]]) -> Configuration:
    loaded = []
    for loader, path, content in chosen:
        value = None if _is_secrets_file(path) else loader.load_given(path, content)
        loaded.append((loader, path, value))
    return _combine_files(loaded)


def _combine_files(loaded: Sequence[tuple[FileLoader, str, Any]]) -> Configuration:
    """Combine files that no configuration.yaml ties together. What each one is follows from its shape and name."""
    loaders = list(dict.fromkeys(loader for loader, _path, _value in loaded))
    blueprints = Blueprints(loaders[0])
    sections: Sections = defaultdict(list)
    filled_files = []
    for loader, path, value in loaded:
        if value:
            filled_files.append(loader.prefix + path)
        if "blueprint" in as_mapping(value):
            blueprints.chosen[posixpath.basename(path)] = value
        elif path not in loader.included:
            add_sections(sections, as_package(path, value))
    if filled_files and "automation" not in sections:
        message = _("%(files)s: this holds no automations. Choose the whole folder, or its automations.yaml.")
        raise InputError(message % {"files": join_words(filled_files, _("and"), MAX_FILES_NAMED)})
    return _complete(sections, loaders, blueprints, is_whole=False)


def _complete(sections: Sections, loaders: list[FileLoader], blueprints: Blueprints, is_whole: bool) -> Configuration:
    """Fill in the blueprints, and add what lies beside the YAML."""
    configuration = Configuration(sections=dict(sections), is_whole=is_whole)
    if len(configuration.list_entries("automation")) > MAX_AUTOMATIONS:
        raise InputError(_("There are more than the limit of %(limit)d automations.") % {"limit": MAX_AUTOMATIONS})
    for domain in ("automation", "template"):
        if domain in sections:
            entries = configuration.list_entries(domain)
            configuration.sections[domain] = [[blueprints.fill_in(domain, entry) for entry in entries]]
    if "script" in sections:
        scripts = configuration.merge_entries("script")
        configuration.sections["script"] = [{key: blueprints.fill_in("script", scripts[key]) for key in scripts}]

    configuration.storage = storage.read_storage(loaders[0])
    configuration.macros = storage.read_macros(loaders[0])
    configuration.manifests = storage.read_manifests(loaders[0])
    unread: list[UnreadFile] = []
    for loader in loaders:
        configuration.files += loader.list_loaded()
        unread += loader.unread
    configuration.unread = list(dict.fromkeys(unread))
    _drop_unread_automations(configuration)
    return configuration


def _drop_unread_automations(configuration: Configuration) -> None:
    """Take out what stands for an unread file of automations, and refuse the configuration if that leaves none."""
    reasons = {entry.file: entry.reason for entry in configuration.unread}
    kept = []
    unread_files = []
    for entry in configuration.list_entries("automation"):
        if isinstance(entry, Hidden) and entry.name in reasons:
            unread_files.append(entry.name)
        else:
            kept.append(entry)
    if unread_files and not kept:
        raise NamedRefusal(f"{unread_files[0]}: {reasons[unread_files[0]]}")
    if unread_files:
        configuration.sections["automation"] = [kept]


def _is_secrets_file(name: str) -> bool:
    return name.endswith(YAML_ENDINGS) and bool(SECRET_FILES.search(name))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _require_alone(name: str, count: int) -> None:
    if count > 1:
        raise InputError(_("%(name)s is a whole configuration, so choose nothing beside it.") % {"name": name})
