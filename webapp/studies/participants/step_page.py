"""What all pages that participants see have in common."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language

from surveys.models import Participation, Study
from surveys.participation import answering
from surveys.participation.piping import Piping


def find_image_folder(study: Study) -> str:
    return reverse("studies:arrive", args=[study.key]) + "images/"


def build_piping(person: Participation, position: int | None = None) -> Piping:
    """Prepare to write the texts of one of the person's steps or, without a position, those outside the steps."""
    step = None if position is None else person.steps[position]
    folder = find_image_folder(person.study)
    return Piping(person.definition, folder, person.cell, step, person.name, person.earlier_answers)


def build_text_context(piping: Piping) -> dict[str, object]:
    """Give what any template needs to show a study's texts."""
    language = piping.definition.language or get_language() or settings.LANGUAGE_CODE
    return {
        "definition": piping.definition,
        "piping": piping,
        "writer": piping.writer,
        "page_language": language,
        "right_to_left": language.split("-")[0] in settings.LANGUAGES_BIDI,
    }


def render_step_page(
    request: HttpRequest,
    person: Participation,
    token: str,
    template: str,
    piping: Piping | None = None,
    **context: object,
) -> HttpResponse:
    """Render one of the templates in `studies/taking/`, with what their frame and their hidden fields need."""
    shared_context = {
        "person": person,
        "token": token,
        "domain": person.definition.domain,
        "attempt": answering.find_attempt(person),
        # New each time a page is shown. It tells a double tap on a switch from a later tap on the same one.
        "showing": secrets.token_hex(8),
        "home": reverse("studies:take", args=[token]),
    }
    text_context = build_text_context(piping or build_piping(person))
    return render(request, f"studies/taking/{template}.html", shared_context | text_context | context)
