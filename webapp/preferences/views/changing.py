"""Apply a change, review one first, or look back."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recommender.base.errors import InputError
from webapp.common.responses import is_htmx
from webapp.preferences import store
from webapp.preferences.access import with_preferences
from webapp.preferences.actions import read_action
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import Begin
from webapp.preferences.actions.edits import SetCell, SetNever, SetSwitch
from webapp.preferences.map_addresses import build_cell_id
from webapp.preferences.models import StoredPreferences
from webapp.preferences.templatetags.switches import build_switch_id
from webapp.preferences.views.notices import announce_change
from webapp.preferences.views.rendering import choose_back_url, render_settings_page


@require_POST
@with_preferences
def change(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Apply the posted action and return to the page `back`. An action with a warning is reviewed first."""
    back_url = choose_back_url(request.POST.get("back", ""), stored)
    revision_before = stored.revision
    try:
        action = read_action(request.POST.get("action", ""))
        plan = store.apply(stored, action)
    except store.UnconfirmedChange:
        if is_htmx(request):
            # switches.js posts the action there, once the taps that are waiting have been saved.
            review_url = reverse("preferences:review", args=[stored.domain.key])
            return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"Review-At": review_url})
        return render_review(request, stored, action, back_url)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(back_url)
    announce_change(request, stored, action, plan, was_saved=stored.revision != revision_before)
    # Without scripts the page loads afresh, and should open where the person was.
    if isinstance(action, SetSwitch):
        return redirect(f"{back_url}#{build_switch_id(action.section, action.levels)}")
    if isinstance(action, SetCell | SetNever):
        return redirect(f"{back_url}#{build_cell_id(action.levels)}")
    return redirect(back_url)


@require_http_methods(["GET", "HEAD", "POST"])
@with_preferences
def review(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Show what the posted action would do. It is never in the address, which the browser's history keeps."""
    back_url = choose_back_url(request.POST.get("back", ""), stored)
    if request.method != "POST":
        return redirect(back_url)
    try:
        action = read_action(request.POST.get("action", ""))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(back_url)
    return render_review(request, stored, action, back_url)


@require_POST
@with_preferences
def keep(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Dismiss the note that newer profiles are on offer."""
    store.mark_set_seen(stored)
    return redirect("preferences:overview", stored.domain.key)


@require_safe
@with_preferences
def history(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    return render_settings_page(
        request,
        stored,
        "history",
        effect=stored.preferences.since_profile,
        changes=stored.undoable.defer("state_before"),
        undone=stored.redoable.reverse().defer("state_before"),
    )


def render_review(request: HttpRequest, stored: StoredPreferences, action: Action, back_url: str = "") -> HttpResponse:
    """Show what an action would allow and block, with a button that confirms it."""
    back_url = choose_back_url(back_url, stored)
    try:
        plan = store.preview(stored, action)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(back_url)
    # What the person agrees to holds only for the settings it was worked out from.
    confirmed_action = action.with_changes(confirm=True, revision=stored.revision)
    return render_settings_page(
        request,
        stored,
        "review",
        plan=plan,
        action=action,
        confirmed=confirmed_action.model_dump_json(),
        restarts=isinstance(action, Begin),
        back=back_url,
    )
