"""Keep a browser's private link up to date around each of a visitor's pages."""

import logging

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from webapp.common.cookies import list_changed_cookies, write_changed_cookies
from webapp.common.rate_limits import RateLimitExceeded
from webapp.visitors import links

logger = logging.getLogger(__name__)

# The namespaces of the routes that look for settings or a home. The site's first page has none.
VISITORS_NAMESPACES = ("preferences", "homes", "live", "visitors")


class PrivateLinkMiddleware(MiddlewareMixin):
    """Gather what a browser brings under its link before the view runs, and what the view made afterwards."""

    def process_view(self, request: HttpRequest, *arguments: object) -> None:
        match = request.resolver_match
        if match and (match.namespace in VISITORS_NAMESPACES or match.view_name == "home"):
            links.finish_replacing(request)
            _gather_if_possible(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A new link has no entries until the browser comes back with it, so there is nothing to add to yet.
        is_replacing = links.REPLACED_LINK_COOKIE in request.COOKIES
        if list_changed_cookies(request) and not is_replacing:
            _gather_if_possible(request)
        write_changed_cookies(request, response)
        return response


def _gather_if_possible(request: HttpRequest) -> None:
    """Gather, or leave it to a later page. Each row's own cookie opens it meanwhile."""
    try:
        links.gather(request)
    except RateLimitExceeded:
        pass
    except DatabaseError:
        # Reading must go on when nothing can be written, as on a full disk.
        logger.exception("A private link could not be written.")
