"""A template's regular expressions. One that could take long raises ValueError, so its result is unknown."""

import re
from typing import Any

from smarthome.jinja.effort import exert
from smarthome.jinja.unknowns import require_short

MAX_SEARCHED_LENGTH = 255
# Whatever could make a search backtrack for long: a repeated group, a count, or a reference back.
SLOW_PATTERN = re.compile(r"\)[*+?{]|\{|\\\d")


def _compile(pattern: str, text: Any, ignorecase: bool) -> re.Pattern[str]:
    repeats = sum(map(pattern.count, "*+?"))
    if SLOW_PATTERN.search(pattern) or repeats > 2 or pattern.count("(") > 4 or "[[" in pattern:
        raise ValueError
    if max(len(pattern), len(str(text))) > MAX_SEARCHED_LENGTH:
        raise ValueError
    exert(len(str(text)) ** (repeats + 1) // 2000)
    return re.compile(pattern, re.IGNORECASE if ignorecase else 0)


def search(text: Any, find: str = "", ignorecase: bool = False) -> bool:
    return bool(_compile(find, text, ignorecase).search(str(text)))


def match(text: Any, find: str = "", ignorecase: bool = False) -> bool:
    return bool(_compile(find, text, ignorecase).match(str(text)))


def replace(text: Any, find: str = "", new: str = "", ignorecase: bool = False) -> str:
    require_short(len(str(text)) * len(new))
    return _compile(find, text, ignorecase).sub(new, str(text))
