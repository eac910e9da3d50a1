"""Read, change and delete preferences, with the owner's token."""

from http import HTTPStatus

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.base.documents import Document
from webapp.api.problems import EffectEntry, Problem
from webapp.api.request_body import read_limited_body
from webapp.preferences import store
from webapp.preferences.actions import AnyAction, read_action
from webapp.preferences.api.owner_view import TOKEN_REFUSALS, OwnerView
from webapp.preferences.api.replies import (
    Changed,
    Current,
    History,
    describe_effect,
    describe_history,
    describe_preferences,
)


class PreferencesView(OwnerView):
    @extend_schema(responses={200: Current, **TOKEN_REFUSALS})
    def get(self, request: Request) -> HttpResponse:
        """What the switches allow, in words and as rules, and the exceptions that are checked before them."""
        return _render(describe_preferences(self.stored))

    @extend_schema(responses={204: None, **TOKEN_REFUSALS})
    def delete(self, request: Request) -> Response:
        """Delete the preferences, their history and their devices."""
        self.stored.erase()
        return Response(status=HTTPStatus.NO_CONTENT)


class ChangesView(OwnerView):
    @extend_schema(responses={200: History, **TOKEN_REFUSALS})
    def get(self, request: Request) -> Response:
        """How the switches differ from the profile, and each change, the latest first."""
        return Response(describe_history(self.stored).plain())

    @extend_schema(request=AnyAction, responses={200: Changed, 400: Problem, 409: Problem, **TOKEN_REFUSALS})
    def post(self, request: Request) -> HttpResponse:
        """Make one change. One with a warning, such as new sharing with third parties, is a 409 until confirmed."""
        action = read_action(read_limited_body(request))
        revision_before = self.stored.revision
        plan = store.apply(self.stored, action)
        reply = Changed(
            saved=self.stored.revision != revision_before,
            effect=describe_effect(plan),
            preferences=describe_preferences(self.stored),
        )
        return _render(reply)


class PreviewView(OwnerView):
    @extend_schema(request=AnyAction, responses={200: EffectEntry, 400: Problem, 409: Problem, **TOKEN_REFUSALS})
    def post(self, request: Request) -> Response:
        """What a change would open and close, without making it."""
        action = read_action(read_limited_body(request))
        plan = store.preview(self.stored, action)
        return Response(describe_effect(plan).plain())


class SeenSetView(OwnerView):
    @extend_schema(request=None, responses={204: None, **TOKEN_REFUSALS})
    def post(self, request: Request) -> Response:
        """Keep the settings as they are, and clear `newer_set`."""
        store.mark_set_seen(self.stored)
        return Response(status=HTTPStatus.NO_CONTENT)


class ContributionView(OwnerView):
    @extend_schema(responses={204: None, **TOKEN_REFUSALS})
    def delete(self, request: Request) -> Response:
        """Take back interview answers that were given to research."""
        store.withdraw_contribution(self.stored)
        return Response(status=HTTPStatus.NO_CONTENT)


def _render(reply: Document) -> HttpResponse:
    """Write a reply straight to JSON. It can have thousands of rules, which a `Response` would need a copy of."""
    return HttpResponse(reply.model_dump_json(ensure_ascii=True), content_type="application/json")
