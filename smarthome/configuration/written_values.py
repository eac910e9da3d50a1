"""The values in a configuration's YAML. Every scalar is text, so a bare `on` or 19:00:00 stays as written."""

from typing import Any, Self

from recommender.base.documents import Document
from smarthome.work_budget import spend

Raw = dict[str, Any]  # A mapping as it is written in the file.

PLACEHOLDER = "{{ placeholder }}"


class Place(Document):
    """Where something is written. The first line is 1, and 0 means that the line is not known."""

    file: str = ""
    line: int = 0


class WrittenMapping(dict[str, Any]):
    """A mapping that knows where it is written."""

    __slots__ = ("file", "line")

    def __init__(self, file: str, line: int) -> None:
        self.file = file
        self.line = line


class Hidden(str):
    """Stands in for a value that Privet does not see: a secret, or a file that is missing.

    Its text is a template that cannot be understood, so whatever reads it takes it to be anything.
    """

    name: str  # Of the secret or the file.

    def __new__(cls, name: str) -> Self:
        hidden = super().__new__(cls, PLACEHOLDER)
        hidden.name = name
        return hidden


class BlueprintInput(Hidden):
    """Stands in for `!input name`, until the blueprint is filled in."""


def find_place(value: object) -> Place:
    """Return where a mapping is written. Nothing is known of any other value."""
    if isinstance(value, WrittenMapping):
        return Place(file=value.file, line=value.line)
    return Place()


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        spend(len(value))
        return value
    return [] if value is None else [value]


def as_texts(value: object) -> list[str]:
    return [str(item) for item in as_list(value) if isinstance(item, str | int | float)]


def as_mapping(value: object) -> Raw:
    return value if isinstance(value, dict) else {}


def get_first(raw: Raw, *keys: str) -> Any:
    """Return the value of the first of these keys that has one."""
    return next((raw[key] for key in keys if raw.get(key) is not None), None)
