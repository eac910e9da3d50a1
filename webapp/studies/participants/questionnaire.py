"""A participant's private link. It always shows their present step, and never an earlier answer.

Every POST is answered with a redirect, so that Back and reload never ask to send a form again. A form that is refused
is therefore kept with the participation, and the GET that follows shows it with its errors.
"""

from math import ceil
from urllib.parse import urlsplit

from csp.constants import HEADER as POLICY_HEADER
from csp.utils import build_policy
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from surveys.models import Participation, Status
from surveys.participation import answering, settings_task, watching
from surveys.participation.step_form import StepForm
from webapp.common.form_values import read_whole_number
from webapp.studies import data_deletion
from webapp.studies.access import require_private_link
from webapp.studies.participants.settings_screens import render_settings_step
from webapp.studies.participants.step_page import build_piping, render_step_page

# These play on the page. Any other video is a link.
VIDEO_SUFFIXES = (".mp4", ".webm", ".ogv")


@require_http_methods(["GET", "POST"])
@require_private_link
def take_step(request: HttpRequest, person: Participation, token: str) -> HttpResponse:
    """Show the person's present step or their ending, or receive the answers to a step."""
    if request.method == "POST":
        _receive_answers(request, person)
        return redirect("studies:take", token)
    if person.status != Status.STARTED:
        return render_step_page(request, person, token, "ended", ending=person.ending)

    answering.mark_shown(person)
    form = _build_form_as_last_sent(person)
    if person.step.page.kind == "settings":
        return render_settings_step(request, person, token, form)
    return _render_questions(request, person, token, form)


@require_http_methods(["GET", "POST"])
@require_private_link
def withdraw(request: HttpRequest, person: Participation, token: str) -> HttpResponse:
    """Ask the person whether to delete their answers, and do it once they confirm."""
    if person.status == Status.WITHDRAWN:
        return redirect("studies:take", token)
    if request.method == "GET":
        return render_step_page(request, person, token, "withdraw", ending=person.ending)
    data_deletion.withdraw(person)
    return redirect("studies:take", token)


def _render_questions(request: HttpRequest, person: Participation, token: str, form: StepForm) -> HttpResponse:
    page = person.step.page
    video = urlsplit(page.video)
    plays_here = video.path.lower().endswith(VIDEO_SUFFIXES)
    # After a failed first try at a comprehension check, the page names the questions that were answered wrongly.
    wrong_keys = person.pending.get("wrong", [])
    context = {
        "form": form,
        "plays_here": plays_here,
        "wrong": [question.text for question in person.step.questions if question.key in wrong_keys],
    }
    response = render_step_page(request, person, token, "step", form.piping, **context)
    if plays_here:
        origin = f"{video.scheme}://{video.netloc}"
        response[POLICY_HEADER] = build_policy(update={"media-src": [origin]})
    return response


def _build_form_as_last_sent(person: Participation) -> StepForm:
    """Build the present step's form. If the last post of it was refused, it holds what was typed and says why."""
    refused = person.pending.get("refused")
    typed = QueryDict(refused["form"]) if refused else None
    form = StepForm(typed, build_piping(person, person.position))
    if refused and refused["was_early"]:
        form.add_error(None, _explain_early_post(person))
    return form


def _explain_early_post(person: Participation) -> str:
    seconds = _count_seconds_to_wait(person)
    if seconds > 0:
        return _("Please take a little more time here. You can go on in %(seconds)s s.") % {"seconds": seconds}
    return _("That was a little early. You can go on now.")


def _count_seconds_to_wait(person: Participation) -> int:
    """Count what is left of the least time on the present page. It is zero or less once the person may go on."""
    return ceil(person.step.page.min_seconds - person.seconds_on_step)


def _receive_answers(request: HttpRequest, person: Participation) -> None:
    # The form names its step, and which try at a comprehension check it is, so a repeat never answers the next one.
    position = read_whole_number(request.POST, "position")
    attempt = read_whole_number(request.POST, "attempt")
    is_for_present_step = (
        person.status == Status.STARTED and position == person.position and attempt == answering.find_attempt(person)
    )
    if not is_for_present_step:
        if _differs_from_saved(request.POST, person, position):
            messages.info(request, _("You had answered that page already, and your earlier answers to it stand."))
        return

    answering.mark_shown(person)
    form = StepForm(request.POST, build_piping(person, person.position))
    is_early = _count_seconds_to_wait(person) > 0
    if is_early or not form.is_valid():
        answering.keep_refused_form(person, position, attempt, request.POST.urlencode(), is_early)
    elif person.step.page.kind == "settings":
        _accept_settings(person, position, attempt)
    else:
        signs = watching.read_signs(person.definition.watch, person.step, request.POST)
        answering.save_step(person, position, attempt, form.values() | signs)


def _accept_settings(person: Participation, position: int, attempt: int) -> None:
    """Save the settings that the person has arrived at as their answer to the step.

    Summing them up can be slow, so it happens before the lock is taken. If a switch arrived meanwhile, they are summed
    up again, so that no switch is left out.
    """
    while True:
        preferences = settings_task.read_current_preferences(person)
        if preferences is None:
            return  # The person has yet to pick a profile.
        pending_before = person.pending
        values = settings_task.build_final_values(person, preferences)
        # Taking the lock reads the participation again.
        with answering.lock_at_step(person, position) as is_current:
            if not is_current:
                return
            if person.pending == pending_before:
                answering.save_step(person, position, attempt, values)
                return


def _differs_from_saved(posted: QueryDict, person: Participation, position: int) -> bool:
    """Tell new answers to an old page, as from a second tab, from a double tap."""
    saved = person.answers.filter(position=position).first()
    if saved is None:
        return False
    form = StepForm(posted, build_piping(person, position))
    if not form.is_valid():
        return True
    return any(saved.values.get(key) != value for key, value in form.values().items())
