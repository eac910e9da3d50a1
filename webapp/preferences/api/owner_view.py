"""The base of the views under /preferences/me/, which need the owner's token."""

from http import HTTPStatus
from typing import cast

from rest_framework.response import Response
from rest_framework.views import APIView

from webapp.api.problems import Problem
from webapp.preferences.api.replies import describe_effect
from webapp.preferences.api.visitor_tokens import OwnerToken
from webapp.preferences.models import StoredPreferences
from webapp.preferences.store import OutdatedChange, UnconfirmedChange

# For the schema: the replies to a missing or unknown token, and to a device's token.
TOKEN_REFUSALS = {401: Problem, 403: Problem}


class OwnerView(APIView):
    authentication_classes = [OwnerToken]

    @property
    def stored(self) -> StoredPreferences:
        """The preferences that the request's token owns."""
        return cast(StoredPreferences, self.request.auth)

    def handle_exception(self, error: Exception) -> Response:
        """Answer with a 409 when a change needs confirming, or was made for an earlier revision."""
        if isinstance(error, UnconfirmedChange):
            sentences = [*error.plan.warnings, 'To go ahead, send it again with "confirm": true.']
            problem = Problem(detail=" ".join(sentences), effect=describe_effect(error.plan))
            return Response(problem.plain(), status=HTTPStatus.CONFLICT)
        if isinstance(error, OutdatedChange):
            return Response({"detail": str(error)}, status=HTTPStatus.CONFLICT)
        return super().handle_exception(error)
