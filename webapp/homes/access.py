"""Find the home that a request may reach, and what else the pages of a home share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from recommender.base.errors import InputError
from smarthome.home.document import Home
from webapp.common.private_links import OwnerCookie
from webapp.common.rate_limits import CREATION_LIMIT, HOME_CHANGE_LIMIT, find_address_group
from webapp.homes import store
from webapp.homes.models import StoredHome

# The other cookies are named after domains, and no domain's key can have a dot.
HOME_COOKIE_KEY = "my.home"
HOME_COOKIE = OwnerCookie(key=HOME_COOKIE_KEY, model=StoredHome)


def find_home(request: HttpRequest) -> StoredHome | None:
    """Return the visitor's home: their account's, or else their browser's."""
    return HOME_COOKIE.find(request)


def count_against_rate_limit(request: HttpRequest) -> None:
    """Count a POST against the rate limit for changes to homes. Deleting a home is never refused."""
    if request.method == "POST" and request.path != reverse("homes:data"):
        HOME_CHANGE_LIMIT.spend(find_address_group(request))


def with_home(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hand the view the visitor's home, or send the visitor to begin one. An InputError becomes a message."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        stored = find_home(request)
        if stored is None:
            return redirect("homes:automations")
        count_against_rate_limit(request)
        try:
            response = view(request, stored, **arguments)
        except InputError as error:
            messages.error(request, str(error))
            response = redirect("homes:automations")
        return HOME_COOKIE.renew(request, response)

    return wrapper


def change_or_create_home(request: HttpRequest, edit: Callable[[Home], Home], then: str) -> HttpResponse:
    """Apply an edit to the visitor's home, or to a new one if they have none, and redirect to the route `then`."""
    if stored := find_home(request):
        store.change(stored, edit)
        return redirect(then)
    CREATION_LIMIT.spend(find_address_group(request))
    token = store.create(edit(Home()))
    return HOME_COOKIE.remember(request, redirect(then), token)


def render_home_page(request: HttpRequest, stored: StoredHome | None, name: str, **context: object) -> HttpResponse:
    """Render the template `homes/NAME.html`."""
    return render(request, f"homes/{name}.html", {"stored": stored, **context})
