"""Load one file of Home Assistant's YAML.

Values are built straight from libyaml's events. That is several times faster than PyYAML's loaders, keeps each
mapping's line, and lets the limits stop a file while it is being read.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from recommender.base.yaml_files import explaining_yaml_errors
from smarthome.configuration.limits import MAX_DEPTH, Refusal, Tally
from smarthome.configuration.written_values import BlueprintInput, Hidden, WrittenMapping, as_list, as_mapping

NULL_WORDS = ("", "~", "null", "Null", "NULL")
MERGE_KEY = "<<"
PYTHON_TAGS = "tag:yaml.org,2002:python"
# What these keys include only decides how Home Assistant looks, and can be most of a configuration.
KEYS_OF_LOOKS = ("frontend", "lovelace")


class Include(NamedTuple):
    """A tag such as `!include_dir_named packages`."""

    tag: str
    target: str
    file: str
    line: int
    depth: int


class Anchored(NamedTuple):
    value: Any
    size: int  # How many values it has.


class YamlLoader:
    """Loads one file. `follow` gives the value of each include."""

    def __init__(self, file: str, tally: Tally, follow: Callable[[Include], Any]) -> None:
        self._file = file
        self._tally = tally
        self._follow = follow
        self._anchors: dict[str, Anchored] = {}
        self._follows_includes = True

    def load(self, text: str, depth: int = 0) -> Any:
        """Return the file's value, which is None if it is empty. `depth` is that of the tag that includes it."""
        with explaining_yaml_errors():
            self._events = yaml.parse(text, yaml.CSafeLoader)
            documents = []
            for event in self._events:
                if isinstance(event, yaml.DocumentStartEvent):
                    documents.append(self._read_value(next(self._events), depth))
        filled = [document for document in documents if document is not None]
        if len(filled) > 1:
            raise InputError(_("It holds several YAML documents. Take out each line “---”, or make several files."))
        return filled[0] if filled else None

    def _read_value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._read_alias(event)
        if depth > MAX_DEPTH:
            raise Refusal(_("The file is nested too deeply."))
        if event.tag and event.tag.startswith(PYTHON_TAGS):
            raise InputError(_("This is not valid YAML. Line %(line)d names Python code.") % {"line": _line_of(event)})

        values_before = self._tally.values
        if isinstance(event, yaml.ScalarEvent):
            value = self._read_scalar(event, depth)
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._read_mapping(event, depth)
        else:
            value = self._read_sequence(depth)
        if event.anchor:
            self._anchors[event.anchor] = Anchored(value, self._tally.values - values_before)
        return value

    def _read_alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            message = _("This is not valid YAML. Line %(line)d: the alias %(name)s is not defined before it is used.")
            raise InputError(message % {"line": _line_of(event), "name": quoted(event.anchor)})
        anchored = self._anchors[event.anchor]
        self._tally.count_written_value()
        self._tally.count_repeated_values(anchored.size)
        return anchored.value

    def _read_scalar(self, event: Any, depth: int) -> Any:
        text = event.value
        self._tally.count_written_value(text)
        tag = event.tag or ""
        if tag == "!input":
            return BlueprintInput(text)
        if tag.startswith("!include") and self._follows_includes:
            return self._follow(Include(tag, text, self._file, _line_of(event), depth))
        if tag.startswith("!"):
            return Hidden(text)
        is_unquoted = not event.style and not tag
        return None if is_unquoted and text in NULL_WORDS else text

    def _read_sequence(self, depth: int) -> list[Any]:
        self._tally.count_written_value()
        items = []
        for event in self._events:
            if isinstance(event, yaml.SequenceEndEvent):
                break
            items.append(self._read_value(event, depth + 1))
        return items

    def _read_mapping(self, start: Any, depth: int) -> WrittenMapping:
        """Read a mapping. Of a key that is given twice the last counts, as in Home Assistant."""
        self._tally.count_written_value()
        mapping = WrittenMapping(self._file, _line_of(start))
        followed_includes = self._follows_includes
        for event in self._events:
            if isinstance(event, yaml.MappingEndEvent):
                break
            key = self._read_value(event, depth + 1)
            self._follows_includes = followed_includes and key not in KEYS_OF_LOOKS
            value = self._read_value(next(self._events), depth + 1)
            if key == MERGE_KEY:
                _merge(mapping, value)
            elif isinstance(key, list | dict):
                message = _("This is not valid YAML. Line %(line)d: put a template in quotation marks.")
                raise InputError(message % {"line": _line_of(event)})
            else:
                mapping[str(key)] = value
        self._follows_includes = followed_includes
        return mapping


def _merge(mapping: WrittenMapping, others: Any) -> None:
    """Add what `<<` names, where the mapping has no value yet."""
    for other in as_list(others):
        for key, value in as_mapping(other).items():
            mapping.setdefault(key, value)


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1
