"""What the pages about a visitor's own settings share."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from webapp.preferences.models import StoredPreferences


def render_settings_page(request: HttpRequest, stored: StoredPreferences, name: str, **context: object) -> HttpResponse:
    """Render the template `preferences/NAME.html`, with the visitor's settings and their domain."""
    shared_context = {"stored": stored, "preferences": stored.preferences, "domain": stored.domain.domain}
    return render(request, f"preferences/{name}.html", shared_context | context)


def choose_back_url(requested_url: str, stored: StoredPreferences) -> str:
    """Return the requested address if it is one of this domain's pages, and otherwise the map's."""
    is_in_domain = requested_url.startswith(stored.domain.get_absolute_url())
    is_on_this_host = url_has_allowed_host_and_scheme(requested_url, allowed_hosts=None)
    if is_in_domain and is_on_this_host and requested_url.isprintable():
        return requested_url
    return reverse("preferences:overview", args=[stored.domain.key])
