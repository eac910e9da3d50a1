"""The page about a home's data, from which the home alone can be downloaded or deleted."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from recommender.base.errors import InputError
from smarthome.home.corrections import write_corrections
from webapp.common.responses import as_download
from webapp.homes import store
from webapp.homes.access import HOME_COOKIE, render_home_page, with_home
from webapp.homes.models import StoredHome
from webapp.jobs.models import JobStatus


@require_http_methods(["GET", "POST"])
@with_home
def data(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Show the page about the home's data, or act on the button that was pressed there."""
    if "delete" in request.POST:
        return _delete_home(request, stored)
    if "new-link" in request.POST:
        return redirect("visitors:new-link", preserve_request=True)
    if "download" in request.GET:
        return as_download(JsonResponse(store.export(stored)), "home.json")
    return render_home_page(request, stored, "data")


@require_safe
@with_home
def download_corrections(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Send the person's corrections and dismissals as the file that `privet home check` takes."""
    descriptions = {}
    if check := stored.checks.filter(status=JobStatus.DONE).first():
        dismissed = check.home_report.with_dismissed(stored.home.dismissed).dismissed
        descriptions = {finding.key: finding.explanation for finding in dismissed}
    text = write_corrections(stored.home, descriptions)
    response = HttpResponse(text, content_type="application/yaml; charset=utf-8")
    return as_download(response, "privet-corrections.yaml")


def _delete_home(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    try:
        remarks = store.delete(stored)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("homes:data")
    messages.info(request, " ".join([_("Your home is deleted."), *remarks]))
    return HOME_COOKIE.forget(redirect("home"))
