"""Set the cookies that hold a visitor's tokens, also from code that has no response yet."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

# The longest that browsers allow. Each visit renews it.
COOKIE_LIFETIME = timedelta(days=400)
# Where in `request.META` the names of the changed cookies wait for the response.
CHANGED_META_KEY = "privet.changed_cookies"


def set_cookie(
    request: HttpRequest, response: HttpResponse, name: str, value: str, lifetime: timedelta = COOKIE_LIFETIME
) -> None:
    """Set a cookie that scripts cannot read, and that other sites' forms do not send."""
    response.set_cookie(name, value, max_age=lifetime, httponly=True, samesite="Lax", secure=request.is_secure())


def change_cookie(request: HttpRequest, name: str, value: str) -> None:
    """Give a cookie a new value for the rest of this request, and in the browser once the response is sent."""
    request.COOKIES[name] = value
    request.META.setdefault(CHANGED_META_KEY, set()).add(name)


def drop_cookie(request: HttpRequest, name: str) -> None:
    """Remove a cookie for the rest of this request, and from the browser once the response is sent."""
    if name in request.COOKIES:
        del request.COOKIES[name]
        request.META.setdefault(CHANGED_META_KEY, set()).add(name)


def list_changed_cookies(request: HttpRequest) -> list[str]:
    return sorted(request.META.get(CHANGED_META_KEY, ()))


def write_changed_cookies(request: HttpRequest, response: HttpResponse) -> None:
    """Put what `change_cookie` and `drop_cookie` did into the response."""
    for name in list_changed_cookies(request):
        if name in request.COOKIES:
            set_cookie(request, response, name, request.COOKIES[name])
        else:
            response.delete_cookie(name, samesite="Lax")
