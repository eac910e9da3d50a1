"""A visitor's browser keeps the owner's token of each domain in a cookie."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from webapp.owning import Owned
from webapp.preferences import store
from webapp.preferences.models import StoredPreferences
from webapp.responses import go
from webapp.tokens import hashed

P = ParamSpec("P")

PREFIX = "privet-"
# The longest that browsers allow. Each visit renews it.
LIFETIME = timedelta(days=400)


def token_in(request: HttpRequest, key: str) -> str:
    return request.COOKIES.get(PREFIX + key, "")


def remembered(request: HttpRequest, key: str) -> StoredPreferences | None:
    if request.user.is_authenticated and (claimed := StoredPreferences.used(account=request.user, domain__key=key)):
        return claimed
    stored = store.owned_by(token) if (token := token_in(request, key)) else None
    return stored if stored and stored.domain.key == key else None


def private_link(request: HttpRequest, key: str, stored: Owned, page: str) -> str:
    """Empty where an account reached it without the token, which is stored only as a hash."""
    token = token_in(request, key)
    return request.build_absolute_uri(reverse(page, args=[token])) if hashed(token) == stored.owner_hash else ""


def remembered_keys(request: HttpRequest) -> list[str]:
    claimed = StoredPreferences.objects.filter(account=request.user) if request.user.is_authenticated else []
    keys = [name.removeprefix(PREFIX) for name in request.COOKIES if name.startswith(PREFIX)]
    return list(dict.fromkeys(keys + [one.domain.key for one in claimed]))


def remember(request: HttpRequest, response: HttpResponse, key: str, token: str) -> HttpResponse:
    if token:
        response.set_cookie(PREFIX + key, token, LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure())
    return response


def renewed(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    """Unless the view has just set or forgotten the cookie."""
    return response if PREFIX + key in response.cookies else remember(request, response, key, token_in(request, key))


def forget(response: HttpResponse, key: str) -> HttpResponse:
    response.delete_cookie(PREFIX + key, samesite="Lax")
    return response


def visitor(
    view: Callable[Concatenate[HttpRequest, StoredPreferences, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Hand the view this browser's preferences in the domain, or send the visitor to choose some."""

    @wraps(view)
    def with_preferences(request: HttpRequest, /, key: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        stored = remembered(request, key)
        if stored is None:
            return go(request, reverse("preferences:choose", args=[key]))
        return renewed(request, view(request, stored, *args, **kwargs), key)

    return with_preferences
