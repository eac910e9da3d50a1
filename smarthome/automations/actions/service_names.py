"""Work out which services a step may call, where a template gives the name."""

import re
from collections.abc import Iterable
from typing import Any

from smarthome.automations.reading import Reading
from smarthome.automations.structure import UNKNOWN
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import both
from smarthome.jinja.meanings import GAP, Option
from smarthome.jinja.values import Unknown
from smarthome.tables.generated import load_integrations
from smarthome.work_budget import spend_per_item

MAX_MATCHES = 24
SENT_DATA = re.compile(r"\btrigger\W{1,2}(json|data|query|payload\w*|event)\b")
OPENING_DOMAINS = ("alarm_control_panel", "cover", "homeassistant", "lock")


def list_services(written: Any, reading: Reading) -> list[Option]:
    """List the names that a service can have. One keeps its gaps if not all that could fill them is known."""
    names: list[Option] = []
    for option in spend_per_item(interpret(written, reading.scope).options):
        name = str(option.value).strip().lower()
        matches = _match_services(name, reading) if GAP in name else []
        if 0 < len(matches) <= MAX_MATCHES:
            names.extend(Option(match, both(option.when, UNKNOWN)) for match in matches)
        else:
            names.append(Option(name, option.when))
    return names


def is_dictated(name: str, written: Any, reading: Reading) -> bool:
    """Say whether the trigger's data fills the gaps in a service's name, so that its sender may open the house."""
    domain = name.partition(".")[0]
    if GAP not in domain and domain not in OPENING_DOMAINS:
        return False
    if reading.scope.triggers and SENT_DATA.search(str(written)):
        return True
    for word in spend_per_item(re.findall(r"\w+", str(written))):
        variable = reading.scope.variables.get(word)
        cases = variable.detail.value.cases if variable and variable.detail else ()
        if any(isinstance(case.atom, Unknown) and SENT_DATA.match(case.atom.path) for case in cases):
            return True
    return False


def _match_services(name: str, reading: Reading) -> list[str]:
    domain, _dot, rest = name.partition(".")
    candidates: Iterable[str] = ()
    integration = load_integrations().get(domain)
    if domain == "script":
        # Only a whole configuration has all scripts, and a name that is all gap says nothing of them.
        if reading.configuration.is_whole and not reading.configuration.unread and rest.strip(GAP):
            candidates = reading.configuration.definitions.scripts
    elif integration and domain not in ("notify", "tts"):
        candidates = [f"{domain}.{service}" for service in integration.services if service != "reload"]
    return [candidate for candidate in spend_per_item(candidates) if _fits(candidate, name.split(GAP))]


def _fits(text: str, pieces: list[str]) -> bool:
    """Say whether a text is made of these pieces, with anything between them."""
    first, *middle, last = pieces
    if not text.startswith(first):
        return False
    rest = text.removeprefix(first)
    for piece in middle:
        if piece not in rest:
            return False
        rest = rest.partition(piece)[2]
    return rest.endswith(last)
