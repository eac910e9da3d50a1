"""Make, extend, replace and end the one private link that opens all that a person has.

`webapp.common.private_links` says what the two kinds of token are. These rules keep people apart:

1. A link's token is random, and is made here. A row's own token never leads to it.
2. Only a browser that has a link's token can add to the link, and only what that browser can open anyway.
3. A link loses a row only when the row's own token ends, so opening another link takes nothing from it.
"""

from collections.abc import Iterable

from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from webapp.common.cookies import change_cookie, drop_cookie
from webapp.common.models import LinkEntry, Revocation
from webapp.common.private_links import (
    COOKIE_PREFIX,
    LINK_COOKIE,
    read_link_token,
    read_owner_tokens,
    select_linked_hashes,
)
from webapp.common.rate_limits import CREATION_LIMIT, LINK_LIMIT, find_address_group
from webapp.common.tokens import hash_token, new_token
from webapp.visitors import possessions
from webapp.visitors.possessions import Possession

# It names the link that a new one replaces, until the browser has come back with the new one.
REPLACED_LINK_COOKIE = "replaced-link"


def build_address(request: HttpRequest) -> str:
    """Return the browser's private link, or an empty string if it has none that opens anything."""
    if not select_linked_hashes(request).exists():
        return ""
    return request.build_absolute_uri(reverse("visitors:private-link", args=[read_link_token(request)]))


def gather(request: HttpRequest) -> None:
    """See to it that the browser has a private link, and that the link opens what the browser shows."""
    own_hashes = {hash_token(token) for token in read_owner_tokens(request).values()}
    if not own_hashes or own_hashes <= set(select_linked_hashes(request)):
        return
    shown = list(possessions.select_shown(possessions.find_in_browser(request)).values())
    link_token = read_link_token(request)
    linked = possessions.find_linked(hash_token(link_token))
    if set(shown) <= set(linked):
        return
    # A token that opens nothing is never taken up again, since it may be an ended one that somebody else knows.
    # A link that has other settings in the same domain keeps them, and the browser goes on with a link of its own.
    if not linked or possessions.select_displaced(linked, shown):
        LINK_LIMIT.spend(find_address_group(request))
        link_token = new_token()
    _add(link_token, shown)
    change_cookie(request, LINK_COOKIE, link_token)


def switch_to(request: HttpRequest, link_token: str, bringing: Iterable[Possession] = ()) -> None:
    """Make the browser hold what another link opens, and add to that link what the person is `bringing`.

    The browser's present link goes on opening all that it did.
    """
    _add(link_token, bringing)
    # Any other token would be gathered under the new link on the next page.
    _drop_own_tokens(request, keeping=set(LinkEntry.select_owner_hashes(hash_token(link_token))))
    change_cookie(request, LINK_COOKIE, link_token)


def forget(request: HttpRequest) -> None:
    """Take every token out of the browser."""
    _drop_own_tokens(request, keeping=set())
    drop_cookie(request, LINK_COOKIE)


def end(request: HttpRequest) -> None:
    """End the browser's link for good, once all that it opened has been deleted."""
    if link_token := read_link_token(request):
        _revoke(hash_token(link_token), replaced_by="")


def begin_replacing(request: HttpRequest) -> None:
    """Give the browser a new link. The old ones end when it comes back with that, so a lost reply locks nobody out."""
    # Each old link leaves a record in the database.
    CREATION_LIMIT.spend(find_address_group(request))
    gather(request)
    old_hash = hash_token(read_link_token(request))
    link_token = new_token()

    claimed = possessions.find_claimed(request)
    hiding = possessions.select_displaced(claimed, possessions.find_linked(old_hash))
    with transaction.atomic():
        # The account reaches these in any case, so there is no need to wait.
        for possession in claimed:
            if possession in hiding:
                # The link keeps the browser's own, which has no other way in.
                possession.row.replace_token(new_token())
            else:
                _move_to_link(request, possession, link_token)

    change_cookie(request, REPLACED_LINK_COOKIE, signing.Signer(salt=link_token).sign(old_hash))
    change_cookie(request, LINK_COOKIE, link_token)


def finish_replacing(request: HttpRequest) -> None:
    """If the browser has come back with a new link, move all that the old link opens to it."""
    signed_hash = request.COOKIES.get(REPLACED_LINK_COOKIE)
    if signed_hash is None:
        return
    link_token = read_link_token(request)
    try:
        old_hash = signing.Signer(salt=link_token).unsign(signed_hash)
    except signing.BadSignature:
        drop_cookie(request, REPLACED_LINK_COOKIE)
        return
    with transaction.atomic():
        # Two tabs take turns, and the second finds nothing left to move.
        if list(LinkEntry.select_owner_hashes(old_hash).select_for_update()):
            for possession in possessions.find_linked(old_hash):
                _move_to_link(request, possession, link_token)
            _revoke(old_hash, replaced_by=hash_token(link_token))
    drop_cookie(request, REPLACED_LINK_COOKIE)


def _move_to_link(request: HttpRequest, possession: Possession, link_token: str) -> None:
    """Give a row a new token of its own, which ends every link to it, and let only this link open it."""
    own_token = new_token()
    possession.row.replace_token(own_token)
    LinkEntry.add(hash_token(link_token), [hash_token(own_token)])
    change_cookie(request, possession.cookie_name, own_token)


def _add(link_token: str, added: Iterable[Possession]) -> None:
    LinkEntry.add(hash_token(link_token), [possession.row.owner_hash for possession in added])


def _revoke(link_hash: str, replaced_by: str) -> None:
    LinkEntry.objects.filter(link_hash=link_hash).delete()
    Revocation.record(link_hash, replaced_by)


def _drop_own_tokens(request: HttpRequest, keeping: set[str]) -> None:
    """Take the rows' own tokens out of the browser, except for those whose hashes it is `keeping`."""
    for key, token in read_owner_tokens(request).items():
        if hash_token(token) not in keeping:
            drop_cookie(request, COOKIE_PREFIX + key)
