"""Apply a change, review one first, or look back."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.base.errors import InputError
from recommender.domain.descriptions import describe_rules
from webapp.common.responses import redirect_whole_page
from webapp.preferences import store
from webapp.preferences.access import with_preferences
from webapp.preferences.actions import read_action
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import Begin
from webapp.preferences.actions.edits import SetSwitch
from webapp.preferences.models import StoredPreferences
from webapp.preferences.templatetags.switches import build_switch_id
from webapp.preferences.views.rendering import render_settings_page

# These keep the notice after a change short.
MAX_LABEL_CHARACTERS = 140
MAX_LEVELS_NAMED = 3


@require_POST
@with_preferences
def change(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Apply the posted action and return to the page `back`. An action with a warning is reviewed first."""
    back_url = _choose_back_url(request.POST.get("back", ""), stored)
    try:
        action = read_action(request.POST.get("action", ""))
        plan = store.apply(stored, action)
    except store.UnconfirmedChange:
        return redirect_whole_page(request, _build_review_url(stored, action, back_url))
    except InputError as error:
        messages.error(request, str(error))
        return redirect(back_url)
    messages.success(request, build_change_notice(plan))
    if isinstance(action, SetSwitch):
        # Without scripts the page loads afresh, and should open where the person was.
        return redirect(f"{back_url}#{build_switch_id(action.section, action.levels)}")
    return redirect(back_url)


@require_safe
@with_preferences
def review(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    try:
        action = read_action(request.GET.get("action", ""))
    except InputError:
        raise Http404 from None
    return render_review(request, stored, action, request.GET.get("back", ""))


@require_POST
@with_preferences
def keep(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Dismiss the note that newer profiles are on offer."""
    store.mark_set_seen(stored)
    return redirect("preferences:overview", stored.domain.key)


@require_safe
@with_preferences
def history(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    changes = stored.undoable.defer("state_before")
    return render_settings_page(request, stored, "history", effect=stored.preferences.since_profile, changes=changes)


def render_review(request: HttpRequest, stored: StoredPreferences, action: Action, back_url: str = "") -> HttpResponse:
    """Show what an action would allow and block, with a button that confirms it."""
    back_url = _choose_back_url(back_url, stored)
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


def build_change_notice(plan: store.PlannedChange) -> str:
    """Return the message that says what was done, and what is allowed now that was not before."""
    effect = plan.effect
    done = Truncator(plan.label).chars(MAX_LABEL_CHARACTERS) + "."
    opened_cases = describe_rules(effect.domain, effect.opened, most_levels=MAX_LEVELS_NAMED, in_sentence=True)
    if opened_cases:
        named_cases = [opened_cases[0]]
        if len(opened_cases) > 1:
            named_cases.append(_("and more, listed under “Changes”"))
        now_allowed = _("Now allowed: %(cases)s.") % {"cases": ", ".join(named_cases)}
        return f"{done} {now_allowed}"
    if effect.closed:
        return done
    no_effect = _("This does not change what is allowed.")
    return f"{done} {no_effect}"


def _build_review_url(stored: StoredPreferences, action: Action, back_url: str) -> str:
    path = reverse("preferences:review", args=[stored.domain.key])
    query = urlencode({"action": action.model_dump_json(), "back": back_url})
    return f"{path}?{query}"


def _choose_back_url(requested_url: str, stored: StoredPreferences) -> str:
    """Return the requested address if it is one of this domain's pages, and otherwise the overview's."""
    is_in_domain = requested_url.startswith(stored.domain.get_absolute_url())
    is_on_this_host = url_has_allowed_host_and_scheme(requested_url, allowed_hosts=None)
    if is_in_domain and is_on_this_host and requested_url.isprintable():
        return requested_url
    return reverse("preferences:overview", args=[stored.domain.key])
