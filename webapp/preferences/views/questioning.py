"""The pages of every questionnaire. `webapp.preferences.questionnaires` says how the answers travel.

In the address, `step=3` is the third question, and `after=5` is the result of the first five answers.
"""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from recommender.base.errors import InputError
from webapp.preferences import catalog
from webapp.preferences.access import find_preferences
from webapp.preferences.questionnaires.answer_sheet import AnswerSheet, forget_answers
from webapp.preferences.questionnaires.base import Questionnaire
from webapp.preferences.views.closed import explain_if_closed
from webapp.preferences.views.proposals import render_proposal, take_proposal

MAX_STEP_DIGITS = 6


@require_http_methods(["GET", "HEAD", "POST"])
@explain_if_closed
def ask(request: HttpRequest, key: str, kind: type[Questionnaire]) -> HttpResponse:
    """Show a question or the result, or act on what their forms send."""
    sheet = None
    if request.method == "POST":
        sheet = AnswerSheet.from_form(request)
    elif "step" in request.GET or "after" in request.GET:
        sheet = AnswerSheet.from_cookie(request)

    questionnaire = _open_questionnaire(request, key, kind, sheet)
    if not questionnaire.is_offered:
        return redirect(questionnaire.fallback_url)
    if "a" in request.GET:
        return _start_again(request, _("Answers are no longer kept in the address, so the questions start again."))
    if sheet and sheet.fingerprint != questionnaire.fingerprint:
        message = _("These questions have just been updated, so they start again.")
        return forget_answers(request, _start_again(request, message))
    if request.method != "POST":
        return _show_page(request, questionnaire, sheet)
    if sheet is None:
        return _start_again(request, _("Your answers could not be read, so the questions start again."))
    return _receive_form(request, questionnaire, sheet)


def _open_questionnaire(
    request: HttpRequest, key: str, kind: type[Questionnaire], sheet: AnswerSheet | None
) -> Questionnaire:
    """Use the set that the sheet or the address names, or the offered set if that is not available."""
    stored_domain = catalog.get_open_domain_or_404(key)
    available = catalog.find_available_sets(stored_domain)
    set_key = sheet.set_key if sheet else request.GET.get("set")
    named = [published for published in available if published.key == set_key]
    published = named[0] if named else available[0]
    return kind(stored_domain, published, find_preferences(request, key))


def _show_page(request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet | None) -> HttpResponse:
    """Show the question or the result that the address names, from as many answers as lead to it."""
    wants_result = "after" in request.GET
    number = request.GET.get("after") or request.GET.get("step", "1")
    if not number.isdecimal() or len(number) > MAX_STEP_DIGITS:
        return redirect(request.path)
    answer_count = int(number) if wants_result else max(int(number) - 1, 0)

    if sheet is None and answer_count > 0:
        context = {"domain": questionnaire.domain, "stored": questionnaire.stored}
        return render(request, "preferences/answers_gone.html", context)
    sheet = sheet or questionnaire.begin_sheet()
    if len(sheet.answers) < answer_count:
        messages.info(request, _("You have changed an earlier answer since, so the questions go on from there."))
        return redirect(_build_url(request, step=len(sheet.answers) + 1))
    if sheet.set_key != questionnaire.published.key:
        messages.info(request, _("Privet has just been given newer profiles. Your answers so far still count."))

    page_sheet = sheet.with_changes(answers=sheet.answers[:answer_count], set_key=questionnaire.published.key)
    if wants_result:
        return _show_result(request, questionnaire, page_sheet)
    # Someone who has gone back sees what they chose before.
    earlier_answer = sheet.answers[answer_count] if answer_count < len(sheet.answers) else ""
    return _show_question(request, questionnaire, page_sheet, earlier_answer)


def _show_question(
    request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet, earlier_answer: str
) -> HttpResponse:
    answer_count = len(sheet.answers)
    step = questionnaire.find_step(sheet.answers)
    if step is None:
        return redirect(_build_url(request, after=answer_count))
    context = _build_context(request, questionnaire, sheet) | step.context
    context["step"] = step
    context["earlier_answer"] = earlier_answer
    if sheet.answers and questionnaire.can_stop(sheet.answers):
        context["result_url"] = _build_url(request, after=answer_count)
    return render(request, questionnaire.step_template, context)


def _show_result(request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet) -> HttpResponse:
    next_step_url = _build_url(request, step=len(sheet.answers) + 1)
    if not questionnaire.can_stop(sheet.answers):
        return redirect(next_step_url)
    context = _build_context(request, questionnaire, sheet)
    context["next_step_url"] = next_step_url
    return render_proposal(request, questionnaire, sheet, context)


def _build_context(request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet) -> dict[str, object]:
    """Return what both a question's page and the result's need."""
    back_url = _build_url(request, step=len(sheet.answers)) if sheet.answers else questionnaire.exit_url
    return {
        "domain": questionnaire.domain,
        "profile_set": questionnaire.published.profile_set,
        "sheet": sheet.sign(request),
        "back_url": back_url,
    }


def _receive_form(request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet) -> HttpResponse:
    """Record an answer or how often to ask, or give the settings. The page's own sheet replaces the cookie's."""
    result_url = _build_url(request, after=len(sheet.answers))
    if "take" in request.POST:
        if response := take_proposal(request, questionnaire, sheet):
            return forget_answers(request, response)
        return sheet.remember(request, redirect(result_url))
    try:
        if "asking" in request.POST:
            sheet = sheet.with_changes(asking=request.POST["asking"])
            return sheet.remember(request, redirect(result_url))
        # Of several values this is the last, so Skip outranks the number field before it.
        answer = questionnaire.read_answer(sheet.answers, request.POST.get("answer", ""))
    except InputError as error:
        messages.error(request, str(error))
        return sheet.remember(request, redirect(_build_url(request, step=len(sheet.answers) + 1)))

    sheet = sheet.with_changes(answers=[*sheet.answers, answer])
    if questionnaire.ends_round(sheet.answers):
        next_url = _build_url(request, after=len(sheet.answers))
    else:
        next_url = _build_url(request, step=len(sheet.answers) + 1)
    return sheet.remember(request, redirect(next_url))


def _start_again(request: HttpRequest, reason: str) -> HttpResponse:
    messages.info(request, reason)
    return redirect(request.path)


def _build_url(request: HttpRequest, **position: int) -> str:
    return f"{request.path}?{urlencode(position)}"
