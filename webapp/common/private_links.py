"""How a browser reaches the settings and the home of a visitor without an account.

There are two kinds of token, and the database holds only their hashes.

- Each row has its own (see `webapp.common.ownership`), which opens that row and nothing else. Programs get this one.
  The browser that made the row keeps it in an `OwnerCookie`.
- The token of a person's private link opens every row that has a `LinkEntry` for it. Each of their browsers keeps it
  in the cookie `LINK_COOKIE`. `webapp.visitors.links` makes these links.

Once an account has claimed a row, signing in reaches it without any token.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from webapp.common.cookies import change_cookie, set_cookie
from webapp.common.models import LinkEntry
from webapp.common.ownership import Owned
from webapp.common.tokens import hash_token

Row = TypeVar("Row", bound=Owned)

COOKIE_PREFIX = "privet-"
COOKIE_NAME_PATTERN = re.compile(COOKIE_PREFIX + r"(?P<key>[\w.-]+)", re.ASCII)
LINK_COOKIE = "private-link"
# It holds the key of what has just been made, until a page has said that it is saved.
JUST_SAVED_COOKIE = "just-saved"
JUST_SAVED_LIFETIME = timedelta(minutes=10)


@dataclass(frozen=True)
class OwnerCookie(Generic[Row]):
    """The cookie that holds a browser's token for one thing, such as its home or its settings in one domain."""

    key: str  # The cookie's name, without the prefix.
    model: type[Row]
    # Lookups that a row must also match, where several cookies share one model.
    scope: Mapping[str, object] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return COOKIE_PREFIX + self.key

    def find(self, request: HttpRequest) -> Row | None:
        """Return the row that the signed-in account has claimed, or else the one that the browser reaches."""
        if request.user.is_authenticated:
            claimed = self.model.find_and_mark_used(account=request.user, **self.scope)
            if claimed:
                return claimed
        return self.find_in_browser(request)

    def find_in_browser(self, request: HttpRequest) -> Row | None:
        """Return the row that this cookie or else the private link reaches, whoever is signed in."""
        if token := self.read_token(request):
            row = self.model.find_and_mark_used(owner_hash=hash_token(token), **self.scope)
            if row:
                return row
        if LINK_COOKIE not in request.COOKIES:
            return None
        return self.model.find_and_mark_used(owner_hash__in=select_linked_hashes(request), **self.scope)

    def read_token(self, request: HttpRequest) -> str:
        return request.COOKIES.get(self.name, "")

    def remember(self, request: HttpRequest, response: HttpResponse, token: str) -> HttpResponse:
        """Give the browser the token of a new row. The row joins the private link, and its page says it is saved."""
        change_cookie(request, self.name, token)
        set_cookie(request, response, JUST_SAVED_COOKIE, self.key, JUST_SAVED_LIFETIME)
        return response

    def renew(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Start the lifetime of this cookie and of the link's again, unless the view has just set or deleted them."""
        for name in (self.name, LINK_COOKIE):
            if name in request.COOKIES and name not in response.cookies:
                set_cookie(request, response, name, request.COOKIES[name])
        return response

    def forget(self, response: HttpResponse) -> HttpResponse:
        response.delete_cookie(self.name, samesite="Lax")
        return response


def read_link_token(request: HttpRequest) -> str:
    return request.COOKIES.get(LINK_COOKIE, "")


def select_linked_hashes(request: HttpRequest) -> "QuerySet[LinkEntry, str]":
    """Select the `owner_hash` of each row that the browser's private link opens."""
    return LinkEntry.select_owner_hashes(hash_token(read_link_token(request)))


def read_owner_tokens(request: HttpRequest) -> dict[str, str]:
    """Return the token in every `OwnerCookie` that the browser sent, by the cookie's key."""
    tokens = {}
    for name, token in request.COOKIES.items():
        match = COOKIE_NAME_PATTERN.fullmatch(name)
        if match and token:
            tokens[match["key"]] = token
    return tokens
