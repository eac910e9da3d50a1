"""Open a private link, replace it, or take it out of a browser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from webapp.common.cookies import change_cookie
from webapp.common.private_links import read_link_token
from webapp.common.tokens import hash_token
from webapp.visitors import links, possessions
from webapp.visitors.possessions import Possession


@require_http_methods(["GET", "POST"])
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Let this browser open what a link does. If it holds other things, a GET asks first.

    The token is a person's link, or the own token of one domain's settings or of a home.
    """
    single = possessions.find_by_own_token(token)
    linked = [single] if single else possessions.find_linked(hash_token(token))
    if not linked:
        return render(request, "unknown_link.html", status=404)
    for possession in linked:
        possession.row.mark_used()

    if hiding := possessions.select_displaced(possessions.find_claimed(request), linked):
        # The account's own would win over any cookie.
        messages.error(request, _("Your account has its own in place of what that link leads to. Sign out to open it."))
        return redirect(hiding[0].url)
    # What the browser holds must have a link before any of it can be put aside.
    links.gather(request)
    if single:
        return _open_single(request, single, token)
    return _open_all(request, linked, token)


def _open_single(request: HttpRequest, possession: Possession, token: str) -> HttpResponse:
    """Add one thing to what the browser holds. Whoever else has its token gains nothing by that."""
    present = possessions.find_in_browser(request)
    if present and possession not in present and request.method == "GET":
        return _render_question(request, "visitors/add.html", [possession], present)
    change_cookie(request, possession.cookie_name, token)
    links.gather(request)
    if possessions.select_displaced(present, [possession]):
        messages.info(request, _("This browser now has a new private link, which opens these too."))
    return redirect(possession.url)


def _open_all(request: HttpRequest, linked: list[Possession], token: str) -> HttpResponse:
    """Make a person's link this browser's. What the browser held joins it only if they press the button for that."""
    response = redirect(linked[0].url if len(linked) == 1 else "visitors:data")
    if token == read_link_token(request):
        return response
    present = possessions.find_in_browser(request)
    if present and request.method == "GET":
        return _render_question(request, "visitors/switch.html", linked, present)
    bringing = _select_joinable(present, linked) if "join" in request.POST else []
    links.switch_to(request, token, bringing)
    messages.info(request, _("This browser now uses that link. Whoever has it also sees what you add here."))
    return response


def _select_joinable(present: list[Possession], linked: list[Possession]) -> list[Possession]:
    """Return what the browser holds in a place that the link has free."""
    taken_keys = {possession.key for possession in linked}
    return [possession for possession in present if possession.key not in taken_keys]


def _render_question(
    request: HttpRequest, template_name: str, linked: list[Possession], present: list[Possession]
) -> HttpResponse:
    context = {
        "linked": linked,
        "present": possessions.sort_for_pages(present),
        "displaced": possessions.select_displaced(present, linked),
        "joinable": _select_joinable(present, linked),
        "link": links.build_address(request),
    }
    return render(request, template_name, context)


@require_POST
def new_link(request: HttpRequest, key: str = "") -> HttpResponse:
    """End every link to the visitor's things, and show the new one. `key` is the domain whose page asked for it."""
    if not possessions.find_all(request):
        return redirect("visitors:data")
    links.begin_replacing(request)
    messages.info(request, _("You have a new private link. The old ones no longer work."))
    return redirect("preferences:data", key) if key else redirect("visitors:data")


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """Leave nothing in this browser that opens the visitor's things, as on a shared computer."""
    links.forget(request)
    messages.info(request, _("This browser has forgotten you. Your private link still works."))
    return redirect("home")
