"""Turn plain data into values and back, and read texts as Home Assistant does."""

import ast
import re
import warnings
from contextlib import suppress
from datetime import time, timedelta
from typing import Any

from smarthome.automations.structure import EITHER
from smarthome.jinja.effort import exert
from smarthome.jinja.unknowns import make_text
from smarthome.jinja.values import (
    GAP,
    Atom,
    Doubt,
    Entry,
    Fields,
    Items,
    Unknown,
    Value,
    get_only_atom,
    is_constant,
    known,
    make_list,
    make_mapping,
)

MAX_LITERAL_LENGTH = 10_000
NUMBER = re.compile(r"[+-]?(?!0\d)(\d{1,18}(\.\d{0,30})?|\.\d{1,30})", re.ASCII)
BARE_GAP = re.compile(rf"([:,\[(]\s*){GAP}(?=\s*[,\]}})])")
AND_MORE = f"{GAP}..."  # In a list that a loop prints, it says that the items may come any number of times.
WORDS = {"True": True, "False": False, "None": None}
TRUE_WORDS = ("1", "true", "yes", "on", "enable")
FALSE_WORDS = ("0", "false", "no", "off", "disable")


class NotConstant(Exception):
    """The value is not wholly known."""


def from_plain(plain: Any, doubt: Doubt = Doubt.HARMLESS) -> Value:
    """Return the value of plain data, whose texts may have gaps."""
    exert()
    if isinstance(plain, dict):
        return make_mapping({key: from_plain(item, doubt) for key, item in plain.items()})
    if isinstance(plain, list) and AND_MORE in plain:
        return make_list(Entry(from_plain(item, doubt), EITHER, True) for item in plain if item != AND_MORE)
    if isinstance(plain, list | tuple | range):
        return make_list(Entry(from_plain(item, doubt)) for item in plain)
    if isinstance(plain, str):
        return known(make_text(plain, doubt))
    return known(plain if is_constant(plain) or isinstance(plain, time | timedelta) else Unknown(doubt))


def to_plain(atom: Atom) -> Any:
    """Return an atom as plain data, or raise NotConstant."""
    if is_constant(atom) or isinstance(atom, time | timedelta):
        exert(len(atom) // 200 if isinstance(atom, str) else 0)
        return atom
    if isinstance(atom, Items) and atom.is_exact:
        exert(1 + len(atom.entries))
        return [to_plain(get_only_atom(entry.value)) for entry in atom.entries]
    if isinstance(atom, Fields) and not atom.is_open:
        exert(1 + len(atom.by_key))
        return {key: to_plain(get_only_atom(value)) for key, value in atom.by_key.items()}
    raise NotConstant


def parse_result(text: str) -> Any:
    """Return what a template's printed text stands for: a number, a truth value, a list, a mapping, or itself."""
    if text in WORDS:
        return WORDS[text]
    if NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if not text.startswith(("[", "{", "(")) or len(text) > MAX_LITERAL_LENGTH:
        return text
    exert(len(text) // 10)
    for attempt in (text, BARE_GAP.sub(rf"\1'{GAP}'", text)):
        with suppress(ValueError, TypeError, SyntaxError, MemoryError), warnings.catch_warnings(action="ignore"):
            literal = ast.literal_eval(attempt)
            return literal if isinstance(literal, list | tuple | dict) else text
    return text


def parse_scalar(text: str) -> Any:
    """Return what YAML makes of a bare scalar. A word such as `on` stays text, since it is usually in quotes."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if NUMBER.fullmatch(text) and str(parse_result(text)) == text:
        return parse_result(text)
    return text


def parse_boolean(plain: Any) -> bool | None:
    """Return the truth value that Home Assistant takes something for, or None if it takes it for neither."""
    if isinstance(plain, int | float):
        return plain != 0
    word = str(plain).strip().lower()
    if word in TRUE_WORDS or word in FALSE_WORDS:
        return word in TRUE_WORDS
    return None
