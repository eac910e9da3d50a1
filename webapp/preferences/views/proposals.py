"""The settings that a questionnaire's answers lead to: shown first, and stored only when the person takes them."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.preferences.maps.tables import Coverage, build_map
from webapp.preferences import store
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import Begin, TakeInterview
from webapp.preferences.questionnaires.answer_sheet import AnswerSheet
from webapp.preferences.questionnaires.base import Questionnaire
from webapp.preferences.views.choosing import create_or_review
from webapp.preferences.views.notices import announce_change


def render_proposal(
    request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet, context: dict[str, object]
) -> HttpResponse:
    """Show the settings that the answers would give. Someone who has settings also sees what would change."""
    stored = questionnaire.stored
    plan = None
    try:
        action = questionnaire.build_action(sheet)
        if stored:
            plan = store.preview(stored, action)
            preferences = plan.after
        else:
            assert isinstance(action, Begin)
            preferences = action.build_preferences(questionnaire.stored_domain, earlier=None)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(questionnaire.exit_url)

    proposal_context = {
        "preferences": preferences,
        "map": build_map(questionnaire.domain, Coverage.of(preferences)),
        "plan": plan,
        "restarts": isinstance(action, Begin),
        "revision": _write_revision(questionnaire),
    }
    context = context | proposal_context | questionnaire.describe_result(sheet)
    return render(request, questionnaire.result_template, context)


def take_proposal(request: HttpRequest, questionnaire: Questionnaire, sheet: AnswerSheet) -> HttpResponse | None:
    """Store the settings that the page showed. If that cannot be done, leave a message and return None."""
    # The person agreed to what they saw, which depends on the set and on the settings that they had then.
    has_same_set = sheet.set_key == questionnaire.published.key
    has_same_settings = request.POST.get("revision", "") == _write_revision(questionnaire)
    if not (has_same_set and has_same_settings and questionnaire.can_stop(sheet.answers)):
        messages.info(request, _("Something changed in the meantime, so nothing was saved yet. Please look again."))
        return None

    try:
        return _store_settings(request, questionnaire, questionnaire.build_action(sheet))
    except InputError as error:
        messages.error(request, str(error))
        return None


def _store_settings(request: HttpRequest, questionnaire: Questionnaire, action: Action) -> HttpResponse:
    if isinstance(action, TakeInterview):
        action = action.with_changes(contribute="contribute" in request.POST)
    stored = questionnaire.stored
    if stored is None:
        assert isinstance(action, Begin)
        return create_or_review(request, questionnaire.stored_domain, action)

    # The page has shown the change with its warnings, so taking it confirms it.
    action = action.with_changes(confirm=True, revision=stored.revision)
    plan = store.apply(stored, action)
    # It has shown what stays blocked too, and to say that again the notice would have to carry the answers.
    announce_change(request, stored, action, replace(plan, held=None), was_saved=stored.revision != action.revision)
    return redirect("preferences:overview", questionnaire.domain.key)


def _write_revision(questionnaire: Questionnaire) -> str:
    """Name the state of the visitor's present settings. A newcomer's is the empty string."""
    stored = questionnaire.stored
    return f"{stored.pk}-{stored.revision}" if stored else ""
