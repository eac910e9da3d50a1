"""The screens of switches, and the summary of what they add up to."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from recommender.base.errors import InputError
from recommender.preferences.layers import build_layer
from webapp.preferences.access import with_preferences
from webapp.preferences.models import StoredPreferences
from webapp.preferences.views.rendering import render_settings_page


@require_safe
@with_preferences
def details(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Show the first screen of each section, except for sections that are entered from another one's switches."""
    layout = stored.preferences.layout
    top_sections = [section for section in layout.sections if not layout.parent_of(section)]
    first_layers = [build_layer(stored.preferences, section, {}) for section in top_sections]
    return render_settings_page(request, stored, "details", layers=first_layers)


@require_safe
@with_preferences
def inner_layer(request: HttpRequest, stored: StoredPreferences, section_key: str) -> HttpResponse:
    """Show one screen of a section. The values of `at` in the address are the levels of its first factors."""
    try:
        section = stored.preferences.layout.section(section_key)
    except InputError:
        # The link is from another layout.
        return redirect("preferences:details", stored.domain.key)
    path = dict(zip(section.factors, request.GET.getlist("at"), strict=False))
    try:
        shown_layer = build_layer(stored.preferences, section, path)
    except InputError:
        raise Http404 from None
    return render_settings_page(request, stored, "layer", layer=shown_layer)


@require_safe
@with_preferences
def summary(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    return render_settings_page(request, stored, "summary")
