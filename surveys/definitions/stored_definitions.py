"""Read a definition that was accepted earlier, so that it goes on running as it did."""

import json
from typing import Any

from pydantic import ValidationError

from recommender.base.documents import explain_validation_error
from recommender.base.errors import InputError
from recommender.base.language import PLACEHOLDER
from surveys.definitions.markdown import is_formatted
from surveys.definitions.shown_texts import list_shown_texts
from surveys.definitions.studies import ACCEPTED_EARLIER, Definition


def read_stored(document: str) -> Definition:
    """Read a version's JSON, without the checks that were added after it may have been launched."""
    values = json.loads(document)
    definition = _read_without_newer_checks(values)
    # Drafts in the first format do not state it.
    if values.get("version", 1) == 1:
        return _read_without_newer_checks(_drop_texts_unseen_in_format_1(definition))
    return definition


def read_draft(document: str) -> Definition:
    """Read a draft's JSON. One in the first format still runs as it would have then, until it is saved again."""
    values = json.loads(document)
    try:
        return Definition.read(values)
    except InputError:
        if "version" in values:
            raise
    return read_stored(document)


def find_current_refusal(document: str) -> str:
    """Say why a new definition like this one would be refused, or return "" if it would be accepted."""
    try:
        Definition.read(json.loads(document))
    except InputError as error:
        return str(error)
    return ""


def _read_without_newer_checks(values: dict[str, Any]) -> Definition:
    try:
        return Definition.model_validate(values, context=ACCEPTED_EARLIER)
    except ValidationError as error:
        raise InputError(explain_validation_error(error)) from None


def _drop_texts_unseen_in_format_1(definition: Definition) -> dict[str, Any]:
    """Leave out the texts that the first format took and never showed, so that all in one version see the same."""
    values = definition.plain()
    values["plain_text"] = _has_marks(definition)
    for page in values["pages"]:
        for question in page["questions"]:
            if question["kind"] == "decision":
                question["text"] = ""
            if question["kind"] not in ("single", "multiple"):
                question["options"] = []
    if definition.has_page("checklist"):
        for options in values["domain"]["factors"][2:]:
            for level in options["levels"]:
                level["help"] = ""
    return values


def _has_marks(definition: Definition) -> bool:
    """Say whether Markdown or piping would change a text, which the first format showed as it was typed."""
    for shown in list_shown_texts(definition):
        if shown.way and is_formatted(shown.text, shown.way):
            return True
        piped = set(PLACEHOLDER.findall(shown.text)) & set(shown.filled)
        match shown.place:
            case ("domain", "sentence"):
                piped.clear()
            case ("pages", int(number), "text"):
                piped -= set(definition.pages[number].fill)
        if piped:
            return True
    return False
