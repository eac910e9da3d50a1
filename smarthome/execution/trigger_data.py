"""Make up the data that a trigger comes with, such as the command in a chat, from what templates read of it."""

import re
from typing import Any

from smarthome.automations.actions.lookups import walk_texts
from smarthome.configuration.written_values import Place, Raw, find_place

# As in `trigger.payload_json.after['id']`. A name that is called is a method, and no field.
PATH = r"""\btrigger(?P<path>(?:\.\w+\b(?!\()|\[["']\w+["']\]){1,8})"""
TEXT = r"""["'](?P<value>[^"']{0,200})["']"""
CHANGES_OF_CASE = r"(?:\s?\|\s?(?:lower|upper|trim|string)|\.(?:lower|upper|strip)\(\)){0,3}"
COMPARISONS = (
    re.compile(rf"{PATH}{CHANGES_OF_CASE}\s{{0,9}}(?:==|in\s{{0,9}}[\[(])\s{{0,9}}{TEXT}"),
    re.compile(rf"{TEXT}\s{{0,9}}(?:==|in)\s{{0,9}}{PATH}"),
)
CONDITION_KEYS = ("condition", "conditions", "if")
MADE_UP_VALUE = "pretend"


def make_up_data(automation: Raw, aim: Place) -> Raw:
    """Give each field that is read a value. Those that guard the step at `aim` get the one that is asked for."""
    values = {}
    for text in walk_texts(automation):
        for match in re.finditer(PATH, text):
            values[_split_path(match)] = MADE_UP_VALUE
    for text in walk_texts(_list_guards(automation, aim)):
        for comparison in COMPARISONS:
            values.update({_split_path(match): match["value"] for match in comparison.finditer(text)})

    data: Raw = {}
    # The longest come first, so that what has fields of its own is a mapping.
    for path in sorted(values, key=len, reverse=True):
        mapping = data
        for parent in path[:-1]:
            mapping = mapping.setdefault(parent, {})
        mapping.setdefault(path[-1], values[path])
    return data


def _split_path(match: re.Match[str]) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", match["path"]))


def _list_guards(written: Any, aim: Place) -> list[Any] | None:
    """List the conditions on the way to a step, the outermost first. Return None if the step is not in here."""
    if isinstance(written, dict) and aim.line and find_place(written) == aim:
        return []
    if isinstance(written, list):
        for position, item in enumerate(written):
            if (guards := _list_guards(item, aim)) is not None:
                checks = [step for step in written[:position] if isinstance(step, dict) and "condition" in step]
                return [*checks, *guards]
    if isinstance(written, dict):
        for key, item in written.items():
            if (guards := _list_guards(item, aim)) is not None:
                own = [] if key == "else" else [written.get(name) for name in CONDITION_KEYS]
                return [*own, *guards]
    return None
