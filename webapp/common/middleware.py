"""Small rules that hold for every request. `MIDDLEWARE` in the settings gives their order."""

import json
import re
from collections.abc import Callable
from http import HTTPStatus

from csp.constants import HEADER as POLICY_HEADER
from csp.utils import build_policy
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from webapp.common.error_pages import AUTHZEN_PREFIXES, is_api_request, render_try_later
from webapp.common.rate_limits import RateLimitExceeded

Handler = Callable[[HttpRequest], HttpResponse]

API_ERROR_DETAILS = {
    400: _("This request cannot be read. Check its address and its headers."),
    404: _("There is nothing at this address. /api/v1/docs/ lists the routes."),
    500: _("Privet failed unexpectedly. The server’s log has the cause."),
}
NEVER_CACHE = "max-age=0, no-cache, no-store, must-revalidate, private"
# What HTTP allows in a header's value: no line break, and no other control character but the tab.
HEADER_VALUE = re.compile(r"[\t\x20-\x7e\x80-\xff]*")


def echo_request_id(get_response: Handler) -> Handler:
    """Send an API request's X-Request-ID back with any reply, as AuthZEN requires. It is never stored or logged."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        request_id = request.META.get("HTTP_X_REQUEST_ID")
        if request_id is not None and is_api_request(request) and HEADER_VALUE.fullmatch(request_id):
            response["X-Request-ID"] = request_id
        return response

    return middleware


def add_content_security_policy(get_response: Handler) -> Handler:
    """Give each reply the policy in the settings, unless its view has set another.

    django-csp's own middleware would build the same header anew for each reply.
    """
    policy = build_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault(POLICY_HEADER, policy)
        return response

    return middleware


def forbid_caching(get_response: Handler) -> Handler:
    """Keep replies out of every cache, unless a view has marked its reply as public.

    Pages hold private settings, and a stale one would show the wrong switches.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "public" not in response.get("Cache-Control", ""):
            response["Cache-Control"] = NEVER_CACHE
        return response

    return middleware


def explain_wrong_method(get_response: Handler) -> Handler:
    """Show an error page where Django's 405 is blank, as when someone opens the address that a form posts to."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and not response.content:
            response.content = render_to_string("400.html", request=request)
        return response

    return middleware


def convert_api_errors_to_json(get_response: Handler) -> Handler:
    """Make every error of the API JSON, also one that no API view handles, such as an unknown address or a crash."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_error = response.status_code >= HTTPStatus.BAD_REQUEST
        if not is_error or not is_api_request(request):
            return response
        if not response.get("Content-Type", "").endswith("json"):
            detail = API_ERROR_DETAILS.get(response.status_code, f"{response.reason_phrase}.")
            response.content = json.dumps({"detail": str(detail)})
            response["Content-Length"] = len(response.content)
        # This also corrects the type of an error from a route that usually answers in JSON-LD.
        response["Content-Type"] = "application/json"
        return response

    return middleware


def correct_last_slash(get_response: Handler) -> Handler:
    """Serve an API request or a form whether or not its address ends in a slash.

    Django would redirect, and the client would follow with a GET that changes nothing and looks like success.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        is_page = request.method in ("GET", "HEAD") and not is_api_request(request)
        if request.path.startswith(AUTHZEN_PREFIXES):
            # The standard's addresses have none. Routing reads only `path_info`.
            request.path_info = request.path_info.removesuffix("/")
        elif not is_page and _lacks_last_slash(request.path_info):
            request.path += "/"
            request.path_info += "/"
        return get_response(request)

    return middleware


def _lacks_last_slash(path: str) -> bool:
    if path.endswith("/") or is_valid_path(path):
        return False
    return bool(is_valid_path(f"{path}/"))


def refuse_nul_characters(get_response: Handler) -> Handler:
    """Refuse an address with a NUL in it, and ignore such a cookie. Postgres cannot be asked about text with one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A damaged cookie counts as none, so that its browser is not locked out.
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in name + value}
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address has a NUL character.")
        return get_response(request)

    return middleware


class RateLimitMiddleware(MiddlewareMixin):
    """Answer with a 429 when a view runs into a rate limit."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RateLimitExceeded):
            return None
        return render_try_later(request, str(error), status=HTTPStatus.TOO_MANY_REQUESTS, retry_seconds=error.seconds)
