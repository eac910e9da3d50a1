"""A participant's private link. It always shows their present step, and never an earlier answer."""

from math import ceil
from urllib.parse import urlsplit

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from recommender.language import fill
from surveys import answering, screens
from surveys.forms import StepForm
from surveys.models import Participation, Status
from surveys.steps import fillings
from webapp.posted import number
from webapp.studies import rights
from webapp.studies.access import participant
from webapp.studies.views.screens import settings_step
from webapp.studies.views.steps import step_page

VIDEO_FILES = (".mp4", ".webm", ".ogv")


@require_http_methods(["GET", "POST"])
@participant
def take(request: HttpRequest, person: Participation, token: str) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    if posted is not None and not _is_for_this_step(posted, person):
        return redirect("studies:take", token)
    if person.status != Status.STARTED:
        ending = person.definition.panel.ending(person.status, person.panel_id, person.code)
        return step_page(request, person, token, "ended", ending=ending)
    answering.mark_shown(person)
    step, form = person.step, StepForm(posted, person.definition, person.cell, person.step)
    if posted is not None and (left := ceil(step.page.min_seconds - person.seconds_on_step)) > 0:
        form.add_error(
            None, _("Please take a little more time here. You can go on in %(seconds)d s.") % {"seconds": left}
        )
    preferences = screens.preferences_of(person) if step.page.kind == "settings" else None
    if form.is_valid() and (preferences or step.page.kind != "settings"):
        values = screens.final_values(person, preferences) if preferences else form.values()
        answering.answer(person, person.position, answering.attempt_of(person), values)
        return redirect("studies:take", token)
    if step.page.kind == "settings":
        return settings_step(request, person, token, preferences, form)
    plays_here = urlsplit(step.page.video).path.lower().endswith(VIDEO_FILES)
    context = {
        "form": form,
        "text": fill(step.page.text, fillings(step.page, person.name)),
        "plays_here": plays_here,
        "wrong": [one.text for one in step.questions if one.key in person.pending.get("wrong", [])],
    }
    response = step_page(request, person, token, "step", **context)
    if plays_here:
        origin = urlsplit(step.page.video)._replace(path="", query="", fragment="").geturl()
        return csp_update({"media-src": [origin]})(lambda request: response)(request)  # type: ignore[no-any-return]
    return response


def _is_for_this_step(posted: QueryDict, person: Participation) -> bool:
    expected = (person.position, answering.attempt_of(person))
    return person.status == Status.STARTED and (number(posted, "position"), number(posted, "attempt")) == expected


@require_http_methods(["GET", "POST"])
@participant
def withdraw(request: HttpRequest, person: Participation, token: str) -> HttpResponse:
    if request.method == "GET":
        return step_page(request, person, token, "withdraw")
    rights.withdraw(person)
    return redirect("studies:take", token)
