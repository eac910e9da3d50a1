"""Decorators that decide who may open a study's pages: its team by role, and a participant by private link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import csrf_exempt

from surveys.models import Member, Role
from surveys.participation.lookups import find_by_token_hash
from surveys.participation.rewording import use_words_of
from webapp.accounts.access import require_sign_in
from webapp.accounts.models import User
from webapp.common.tokens import hash_token

View = Callable[..., Any]

ROLES_FROM_WEAKEST = [Role.VIEWER, Role.EDITOR, Role.OWNER]


def is_weaker_role(role: str, other_role: str) -> bool:
    return ROLES_FROM_WEAKEST.index(Role(role)) < ROLES_FROM_WEAKEST.index(Role(other_role))


def require_role(least_role: Role) -> Callable[[View], View]:
    """Require at least this role in the study that the address names, and hand the view the person's membership.

    A member with a weaker role gets a 403. Anyone else gets a 404, which does not tell them that the study exists.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def check_role(request: HttpRequest, user: User, key: str, **url_arguments: object) -> Any:
            memberships = Member.objects.select_related("study", "user")
            membership = get_object_or_404(memberships, user=user, study__key=key)
            if is_weaker_role(membership.role, least_role):
                raise PermissionDenied
            return view(request, membership, **url_arguments)

        view_with_role_check: View = check_role
        return require_sign_in(view_with_role_check)

    return decorate


def require_private_link(view: View) -> View:
    """Require a participant's private link, and hand the view their participation and the link's token.

    The link is the only credential. No cookie is involved that another site could misuse, so there is no CSRF check.
    """

    @csrf_exempt
    @wraps(view)
    def check_link(request: HttpRequest, token: str, **url_arguments: object) -> Any:
        person = find_by_token_hash(hash_token(token))
        if person is None:
            return render(request, "studies/taking/unknown.html", status=404)
        with use_words_of(person.definition):
            return view(request, person, token, **url_arguments)

    return check_link
