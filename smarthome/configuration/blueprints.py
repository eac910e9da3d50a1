"""Fill in a local blueprint with the inputs that an automation, a script or a template entity gives it."""

import posixpath
from typing import Any

from recommender.base.language import gettext as _
from smarthome.configuration.folders import escapes
from smarthome.configuration.includes import FileLoader, UnreadFile
from smarthome.configuration.limits import CHARACTERS_IN_A_VALUE, MAX_VALUES
from smarthome.configuration.written_values import BlueprintInput, Raw, WrittenMapping, as_mapping, find_place


class TooManyValues(Exception):
    """The blueprints that were filled in have reached the limit."""


class FilledBlueprint(WrittenMapping):
    """What a use of a blueprint stands for. Its place is that of the use."""

    __slots__ = ("blueprint_file",)

    def __init__(self, file: str, line: int, blueprint_file: str) -> None:
        super().__init__(file, line)
        self.blueprint_file = blueprint_file


class Blueprints:
    """The blueprints in a folder, and those among files that were chosen one by one."""

    def __init__(self, loader: FileLoader) -> None:
        self._loader = loader
        self._copied_values = 0
        self._found: dict[str, Raw] = {}  # By the path.
        self.chosen: dict[str, Raw] = {}  # By the file's name.

    def fill_in(self, domain: str, user: Any) -> Any:
        """Return what a use of a blueprint stands for.

        Anything else is left as it is. So is a use of a missing blueprint, and any past the limit, which a home can
        reach honestly: popular blueprints have thousands of lines.
        """
        use = as_mapping(as_mapping(user).get("use_blueprint"))
        blueprint = self._find(domain, str(use.get("path"))) if use else {}
        if "blueprint" not in blueprint:
            return user

        inputs = _collect_defaults(as_mapping(blueprint["blueprint"]).get("input"))
        inputs.update(as_mapping(use.get("input")))
        place = find_place(user)
        filled = FilledBlueprint(place.file, place.line, find_place(blueprint).file)
        try:
            for key, value in blueprint.items():
                if key != "blueprint":
                    filled[key] = self._substitute(value, inputs)
        except TooManyValues:
            reason = _("With each use of a blueprint written out, there are more than %(limit)s values.")
            file = find_place(blueprint).file
            self._loader.unread.append(UnreadFile(file=file, reason=reason % {"limit": f"{MAX_VALUES:,}"}))
            return user
        filled.update(user)
        del filled["use_blueprint"]
        return filled

    def _find(self, domain: str, name: str) -> Raw:
        if chosen := self.chosen.get(posixpath.basename(name)):
            return chosen
        name = posixpath.normpath(name)
        if escapes(name) or not self._loader.can_be_path(name):
            return {}
        path = f"blueprints/{domain}/{name}"
        if path not in self._found:
            self._found[path] = as_mapping(self._loader.load(path))
        return self._found[path]

    def _substitute(self, value: Any, inputs: Raw) -> Any:
        """Copy a value with each input in its place."""
        self._copied_values += 1
        if isinstance(value, str):
            self._copied_values += len(value) // CHARACTERS_IN_A_VALUE
        if self._copied_values > MAX_VALUES:
            raise TooManyValues

        if isinstance(value, BlueprintInput) and value.name in inputs:
            return self._substitute(inputs[value.name], {})
        if isinstance(value, list):
            return [self._substitute(item, inputs) for item in value]
        if isinstance(value, WrittenMapping):
            copy = WrittenMapping(value.file, value.line)
            for key, inner in value.items():
                copy[key] = self._substitute(inner, inputs)
            return copy
        return value


def _collect_defaults(declared: Any) -> Raw:
    """Collect the inputs' default values. Inputs can be grouped in sections."""
    defaults = {}
    for name, declaration in as_mapping(declared).items():
        settings = as_mapping(declaration)
        if "input" in settings:
            defaults.update(_collect_defaults(settings["input"]))
        elif "default" in settings:
            defaults[name] = settings["default"]
    return defaults
