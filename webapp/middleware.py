from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from webapp.accounts.limits import TooOften
from webapp.failures import try_later

Handler = Callable[[HttpRequest], HttpResponse]


def never_stored(get_response: Handler) -> Handler:
    """Pages hold private settings, and a stale copy would show switches that are no longer true."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware


def explained_methods(get_response: Handler) -> Handler:
    """Django leaves the page blank when the address of a form is opened."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and not response.content:
            response.content = render_to_string("400.html", request=request)
        return response

    return middleware


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return try_later(request, str(error), 429, error.seconds) if isinstance(error, TooOften) else None
