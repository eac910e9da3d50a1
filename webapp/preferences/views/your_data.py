"""The page “More”, and exporting, importing or deleting one domain's settings.

`webapp.visitors` does the same for all that a person has.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recommender.preferences import imports
from recommender.preferences.linked_data import export_json_ld
from webapp.common.responses import as_download
from webapp.preferences import catalog, store
from webapp.preferences.access import find_preferences, preferences_cookie, with_preferences
from webapp.preferences.actions.beginnings import Import
from webapp.preferences.forms import ImportForm, is_export_of_everything
from webapp.preferences.models import StoredPreferences
from webapp.preferences.views.choosing import create_or_review
from webapp.preferences.views.closed import explain_if_closed
from webapp.preferences.views.rendering import render_settings_page

COMPACT_JSON = {"ensure_ascii": False, "separators": (",", ":")}


@require_safe
@with_preferences
def more(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    return render_settings_page(request, stored, "more")


@require_safe
@with_preferences
def your_data(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    return render_settings_page(request, stored, "data")


@require_safe
@with_preferences
def export_json(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    document = stored.preferences.saved.plain()
    return _build_download(document, "application/json", f"privet-{stored.domain.key}.json")


@require_safe
@with_preferences
def export_linked_data(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    document = export_json_ld(stored.preferences)
    return _build_download(document, "application/ld+json", f"privet-{stored.domain.key}.jsonld")


def _build_download(document: dict[str, Any], content_type: str, file_name: str) -> HttpResponse:
    response = JsonResponse(document, content_type=content_type)
    if len(response.content) > imports.MAX_BYTES:
        # Spaces and escapes must not put it past the limit of an import.
        response = JsonResponse(document, content_type=content_type, json_dumps_params=COMPACT_JSON)
    return as_download(response, file_name)


@require_http_methods(["GET", "POST"])
@explain_if_closed
def import_file(request: HttpRequest, key: str) -> HttpResponse:
    upload = request.FILES.get("file")
    if upload and is_export_of_everything(upload):
        return redirect("visitors:load", preserve_request=True)
    # Someone who has settings can import even after the domain has been closed.
    stored = find_preferences(request, key)
    stored_domain = stored.domain if stored else catalog.get_open_domain_or_404(key)
    files = request.FILES if request.method == "POST" else None
    form = ImportForm(files, stored_domain.domain)
    if form.is_valid():
        return create_or_review(request, stored_domain, Import(saved=form.cleaned_data["file"]))
    return render(request, "preferences/import.html", {"domain": stored_domain.domain, "form": form})


@require_POST
@with_preferences
def withdraw(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Take back the interview answers that were given to research."""
    store.withdraw_contribution(stored)
    messages.info(request, _("Your answers are no longer offered to research."))
    return redirect("preferences:data", stored.domain.key)


@require_http_methods(["GET", "POST"])
@with_preferences
def delete(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Ask whether to delete these settings, and do so on a POST."""
    if request.method == "GET":
        return render_settings_page(request, stored, "delete")
    stored.erase()
    messages.info(request, _("Your settings for “%(name)s” are deleted.") % {"name": stored.domain.domain.name})
    return preferences_cookie(stored.domain.key).forget(redirect("home"))
