"""Work out what a written value means."""

from typing import Any

from smarthome.automations.field_values import find_entities
from smarthome.jinja.meanings import Meaning, Option, Scope


def interpret(written: Any, scope: Scope) -> Meaning:
    """Work out what a text, a list or a mapping can come to. It may hold templates at any depth, or none."""
    text = str(written)
    if "{{" not in text and "{%" not in text:
        return Meaning(options=(Option(written),))
    return Meaning(sources=tuple(find_entities(text.replace("states.", ""))))
