"""Show, download or delete all that a visitor has."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from recommender.base.errors import InputError
from webapp.common.responses import as_download
from webapp.visitors import deleting, links, possessions
from webapp.visitors.exporting import write_export


@require_safe
def show_data(request: HttpRequest) -> HttpResponse:
    return render(request, "visitors/data.html")


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    everything = possessions.find_all(request)
    if not everything:
        return redirect("visitors:data")
    content = write_export(everything, request.user)
    return as_download(HttpResponse(content, content_type="application/json"), "privet.json")


@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    """List all that would be deleted. The POST from that page deletes it, unless there is more by then."""
    everything = possessions.sort_for_pages(possessions.find_all(request))
    if not everything:
        return redirect("visitors:data")
    fingerprint = deleting.compute_fingerprint(everything)
    if request.POST.get("listed") != fingerprint:
        context = {
            "contents": [(possession, deleting.list_contents(possession)) for possession in everything],
            "fingerprint": fingerprint,
            "is_outdated": request.method == "POST",
        }
        return render(request, "visitors/delete.html", context)
    try:
        remarks = deleting.delete_everything(request, everything)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("visitors:delete")
    links.forget(request)
    messages.info(request, " ".join([_("Everything is deleted, and your private link no longer works."), *remarks]))
    return redirect("home")
