"""Find the preferences that a request may reach. A browser has a cookie for each domain, and the private link's."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from webapp.common.private_links import LINK_COOKIE, OwnerCookie, read_owner_tokens, select_linked_hashes
from webapp.common.responses import redirect_whole_page
from webapp.preferences.models import StoredPreferences

P = ParamSpec("P")


def preferences_cookie(domain_key: str) -> OwnerCookie[StoredPreferences]:
    return OwnerCookie(key=domain_key, model=StoredPreferences, scope={"domain__key": domain_key})


def find_preferences(request: HttpRequest, domain_key: str) -> StoredPreferences | None:
    """Return the visitor's preferences in a domain: their account's, or else their browser's."""
    return preferences_cookie(domain_key).find(request)


def find_all_preferences(request: HttpRequest) -> list[StoredPreferences]:
    """Return the visitor's preferences in every domain where they have some."""
    domain_keys = list(read_owner_tokens(request))
    if LINK_COOKIE in request.COOKIES:
        linked = StoredPreferences.objects.filter(owner_hash__in=select_linked_hashes(request))
        domain_keys.extend(linked.order_by("pk").values_list("domain__key", flat=True))
    if request.user.is_authenticated:
        claimed = StoredPreferences.objects.filter(account=request.user)
        domain_keys.extend(claimed.values_list("domain__key", flat=True))
    found = []
    for domain_key in dict.fromkeys(domain_keys):
        if stored := find_preferences(request, domain_key):
            found.append(stored)
    return found


def with_preferences(
    view: Callable[Concatenate[HttpRequest, StoredPreferences, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Hand the view the visitor's preferences in place of the domain's key, or send the visitor to choose some."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, key: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        cookie = preferences_cookie(key)
        stored = cookie.find(request)
        if stored is None:
            return redirect_whole_page(request, reverse("preferences:choose", args=[key]))
        response = view(request, stored, *args, **kwargs)
        return cookie.renew(request, response)

    return wrapper
