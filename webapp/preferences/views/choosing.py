"""A visitor's first steps: compare a domain's profiles, and start from one."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from recommender.base.errors import InputError
from recommender.domain.question_trees import count_most_questions
from webapp.common.rate_limits import CREATION_LIMIT, find_address_group
from webapp.preferences import catalog, store
from webapp.preferences.access import find_preferences, preferences_cookie
from webapp.preferences.actions import read_action
from webapp.preferences.actions.beginnings import Begin, TakeInterview
from webapp.preferences.models import PublishedSet, StoredDomain
from webapp.preferences.views.changing import render_review
from webapp.preferences.views.closed import explain_if_closed


@require_safe
@explain_if_closed
def choose(request: HttpRequest, key: str) -> HttpResponse:
    """Show a domain's profiles, and the other ways to get settings."""
    stored_domain, published = _find_requested_set(request, key)
    stored = find_preferences(request, key)
    # Someone who starts again keeps their layout, so the cards show what each profile allows in that one.
    layout_key = stored.preferences.layout.key if stored else ""
    context = build_offer_context(stored_domain, published, layout_key)
    context["stored"] = stored
    return render(request, "preferences/choose.html", context)


@require_POST
@explain_if_closed
def start(request: HttpRequest, key: str) -> HttpResponse:
    """Start from the profile or the answers that the posted action holds."""
    try:
        action = read_action(request.POST.get("action", ""))
    except InputError:
        raise Http404 from None
    if not isinstance(action, Begin):
        raise Http404
    if isinstance(action, TakeInterview):
        # Only the ticked box on the page gives answers to research.
        action = action.with_changes(contribute="contribute" in request.POST)
    return create_or_review(request, catalog.get_open_domain_or_404(key), action)


def _find_requested_set(request: HttpRequest, domain_key: str) -> tuple[StoredDomain, PublishedSet]:
    """Return an open domain with the set that the address names, or with the offered set if that is not available."""
    stored_domain = catalog.get_open_domain_or_404(domain_key)
    available = catalog.find_available_sets(stored_domain)
    for published in available:
        if published.key == request.GET.get("set"):
            return stored_domain, published
    return stored_domain, available[0]


def build_offer_context(stored_domain: StoredDomain, published: PublishedSet, layout: str = "") -> dict[str, Any]:
    """Return what a template needs to show a set's profiles and its ways in. The lab previews a set with it too."""
    profile_set = published.profile_set
    cards = catalog.build_whole_cards(stored_domain, published, layout)
    all_questions = [*profile_set.direct, *profile_set.indirect]
    has_follow_up_questions = any(question.depth > 1 for question in all_questions)
    return {
        "domain": stored_domain.domain,
        "profile_set": profile_set,
        "cards": cards,
        # The most questions that each way asks, and whether everyone is asked exactly so many.
        "direct": count_most_questions(profile_set.direct),
        "indirect": count_most_questions(profile_set.indirect),
        "exact": not has_follow_up_questions,
    }


def create_or_review(request: HttpRequest, stored_domain: StoredDomain, action: Begin) -> HttpResponse:
    """Give a newcomer their settings and cookie. Someone who has settings already sees first what would change."""
    key = stored_domain.key
    if stored := find_preferences(request, key):
        return render_review(request, stored, action)
    CREATION_LIMIT.spend(find_address_group(request))
    try:
        _stored, token = store.create(stored_domain, action)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(stored_domain)
    response = redirect("preferences:overview", key)
    return preferences_cookie(key).remember(request, response, token)
