"""What can still be said of a template that is not valid, or is too hard to follow."""

import re
from typing import Any

from smarthome.configuration.contents import Configuration
from smarthome.jinja.meanings import GAP, Meaning, Scope
from smarthome.jinja.memory import Mentions, get_memory
from smarthome.work_budget import spend

NAMED_ENTITY = re.compile(r"""(?:['"]|\bstates\.)([a-z][a-z0-9_]{0,60}\.[a-z0-9_]{1,190})(?![\w/])""")
NAMED_DOMAIN = re.compile(r"\bstates\.([a-z][a-z0-9_]{0,60})(?![\w.\[])")
NAME = re.compile(r"\w+")


def guess_meaning(written: Any, scope: Scope) -> Meaning:
    """Return a meaning that can be any value, and carries the data of whatever the templates name."""
    sources: list[str] = []
    unread_macros = dict(scope.configuration.macros)
    waiting = [written]
    while waiting:
        spend()
        part = waiting.pop()
        if isinstance(part, list | dict):
            waiting.extend(part.values() if isinstance(part, dict) else part)
        elif isinstance(part, str):
            for source in _find_named_sources(part, scope):
                if source.endswith(".jinja"):
                    waiting.append(unread_macros.pop(source, None))
                else:
                    sources.append(source)
    return Meaning(sources=tuple(dict.fromkeys(sources)))


def find_mentions(text: str, configuration: Configuration) -> Mentions:
    """Find the entities and the names that a text mentions. Each text is searched only once."""
    mentions = get_memory(configuration).mentions
    if text not in mentions:
        spend(len(text) // 50)
        entities = NAMED_ENTITY.findall(text)
        entities.extend(f"{domain}.{GAP}" for domain in NAMED_DOMAIN.findall(text))
        mentions[text] = Mentions(tuple(entities), tuple(dict.fromkeys(NAME.findall(text))))
    return mentions[text]


def _find_named_sources(text: str, scope: Scope) -> list[str]:
    mentions = find_mentions(text, scope.configuration)
    spend((len(mentions.entities) + len(mentions.names)) // 10)
    sources = list(mentions.entities)
    for name in mentions.names:
        if name in scope.variables:
            sources.extend(scope.variables[name].sources)
        elif name == "trigger":
            sources.extend(trigger.entity for trigger in scope.triggers if trigger.entity)
    return sources
