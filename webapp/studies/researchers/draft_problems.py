"""Say why a draft cannot be launched, with the editor's own words for the place and a way to get there."""

import json
import re
from copy import deepcopy
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from recommender.base.errors import InputError, PlacedError
from recommender.base.language import capitalise
from recommender.base.yaml_files import ValuePath
from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.models import Study
from webapp.studies.researchers.draft_parts import JsonObject, Part
from webapp.studies.researchers.field_labels import FIELD_TEXTS

MAX_TITLE_CHARACTERS = 40
# How a message about a YAML file names its page or question. The editor names the place in its own way.
NAMED_PART = re.compile(r"^(On|In) “\w+”, ")
# A field's name where it is no ordinary word: with an underscore, or as the subject of the message.
FIELD_NAME = re.compile(r"(?<![“{\w])(\w+_\w+)\b(?![”}])|^(\w+)(?= (?:does nothing|is \d|has \d|lists|is the same))")


class DraftProblem(NamedTuple):
    message: str
    place: str = ""  # The titles of the parts that lead to it, and the field's label.
    address: str = ""  # Of the part's page, below the editor's.

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def find_draft_problem(study: Study, draft: JsonObject | None = None) -> DraftProblem | None:
    """Find the first reason why the study's draft, or this edit of it, cannot be launched."""
    document = study.draft if draft is None else json.dumps(draft)
    try:
        authoring.read_launchable(study, document)
    except PlacedError as error:
        return _locate(json.loads(document), error.place, str(error))
    except InputError as error:
        return _explain_invalid(json.loads(document)) or DraftProblem(str(error))
    return None


def _explain_invalid(draft: JsonObject) -> DraftProblem | None:
    try:
        Definition.model_validate(draft)
    except ValidationError as error:
        first = error.errors()[0]
        place = first["loc"] + getattr(first.get("ctx", {}).get("error"), "place", ())
        return _locate(draft, place, reword_problem(first))
    return None


def reword_problem(problem: ErrorDetails) -> str:
    """Put what pydantic found into the words of someone who fills in a form."""
    limits = problem.get("ctx", {})
    match problem["type"]:
        case "missing" | "string_too_short" | "int_type" | "float_type":
            return _("Fill this in.")
        case "too_short":
            return _("Add at least one.")
        case "too_long":
            return _("There can be at most %(most)d.") % {"most": limits["max_length"]}
    return (
        problem["msg"]
        .removeprefix("Value error, ")
        .replace("Input should", "This must")
        .replace("String should", "This must")
        .rstrip(".")
        + "."
    )


def _locate(draft: JsonObject, place: ValuePath, message: str) -> DraftProblem:
    """Follow the place down the editor's parts, as far as there are any."""
    part = Part(Definition, deepcopy(draft))
    steps = [str(step) for step in place]
    while child := _find_child(part, steps):
        part = child
    names = [Truncator(inner.title).chars(MAX_TITLE_CHARACTERS) for inner in [*part.ancestors, part][1:]]
    labels = {name: str(text.label) for name, text in FIELD_TEXTS[part.document_class].items()}
    field_name = next(iter(steps[len(part.path) :]), "")
    if field_name in labels:
        names.append(labels[field_name])

    def name_field(found: re.Match[str]) -> str:
        return f"“{labels[found[0]]}”" if found[0] in labels else found[0]

    message = FIELD_NAME.sub(name_field, NAMED_PART.sub("", message))
    return DraftProblem(capitalise(message), " › ".join(names), part.address)


def _find_child(part: Part, steps: list[str]) -> Part | None:
    return next((child for child in part.children if list(child.path) == steps[: len(child.path)]), None)
