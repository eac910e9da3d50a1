"""Fill in a local blueprint with the inputs that an automation, a script or a template entity gives it."""

import posixpath
from typing import Any

from smarthome.configuration.folders import escapes
from smarthome.configuration.includes import FileLoader
from smarthome.configuration.limits import CHARACTERS_IN_A_VALUE, Tally
from smarthome.configuration.written_values import BlueprintInput, Raw, WrittenMapping, as_mapping, find_place


class Blueprints:
    """The blueprints in a folder, and those among files that were chosen one by one."""

    def __init__(self, loader: FileLoader) -> None:
        self._loader = loader
        self.chosen: dict[str, Raw] = {}  # By the file's name.

    def fill_in(self, domain: str, user: Any) -> Any:
        """Return what a use of a blueprint stands for. Anything else, and a use of a missing one, is left as it is."""
        use = as_mapping(as_mapping(user).get("use_blueprint"))
        blueprint = self._find(domain, str(use.get("path"))) if use else {}
        if "blueprint" not in blueprint:
            return user

        inputs = _collect_defaults(as_mapping(blueprint["blueprint"]).get("input"))
        inputs.update(as_mapping(use.get("input")))
        place = find_place(user)
        filled = WrittenMapping(place.file, place.line)
        for key, value in blueprint.items():
            if key != "blueprint":
                filled[key] = _substitute(value, inputs, self._loader.tally)
        filled.update(user)
        del filled["use_blueprint"]
        return filled

    def _find(self, domain: str, name: str) -> Raw:
        if chosen := self.chosen.get(posixpath.basename(name)):
            return chosen
        name = posixpath.normpath(name)
        if escapes(name) or not self._loader.can_be_path(name):
            return {}
        return as_mapping(self._loader.load(f"blueprints/{domain}/{name}"))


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


def _substitute(value: Any, inputs: Raw, tally: Tally) -> Any:
    """Copy a value with each input in its place."""
    tally.count_repeated_values(1)
    if isinstance(value, BlueprintInput) and value.name in inputs:
        return _substitute(inputs[value.name], {}, tally)
    if isinstance(value, list):
        return [_substitute(item, inputs, tally) for item in value]
    if isinstance(value, WrittenMapping):
        copy = WrittenMapping(value.file, value.line)
        for key, inner in value.items():
            copy[key] = _substitute(inner, inputs, tally)
        return copy
    if isinstance(value, str):
        tally.count_repeated_values(len(value) // CHARACTERS_IN_A_VALUE)
    return value
