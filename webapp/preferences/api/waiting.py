"""List and dismiss the questions that wait for the owner. Answering one is a change of the kind `answer`."""

from http import HTTPStatus

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.base.documents import Document
from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import Scenario
from recommender.preferences.waiting_questions import is_full, list_steps_in_doubt
from webapp.api.problems import Problem
from webapp.preferences import waiting
from webapp.preferences.api.owner_view import TOKEN_REFUSALS, OwnerView


class WaitingEntry(Document):
    id: str
    scenario: Scenario = Field(description="What a device asked about. Of several distances, the nearest.")
    text: str
    steps: list[Scenario] = Field(description="What there is to answer, nearest first. Often only `scenario`.")


class WaitingList(Document):
    questions: list[WaitingEntry]
    full: bool = Field(description="No further question is kept until one is answered or dismissed.")


class QuestionListView(OwnerView):
    @extend_schema(responses={200: WaitingList, **TOKEN_REFUSALS})
    def get(self, request: Request) -> Response:
        """What devices have asked about, and is blocked until the owner says."""
        preferences = self.stored.preferences
        questions = self.stored.waiting_questions
        entries = []
        for question in questions:
            nearest = question.scenarios[0]
            entry = WaitingEntry(
                id=waiting.identify(self.stored, question),
                scenario=nearest,
                text=describe_scenario(preferences.domain, nearest),
                steps=list_steps_in_doubt(preferences, question),
            )
            entries.append(entry)
        return Response(WaitingList(questions=entries, full=is_full(questions)).plain())


class QuestionView(OwnerView):
    @extend_schema(responses={204: None, 404: Problem, **TOKEN_REFUSALS})
    def delete(self, request: Request, id: str) -> Response:
        """Dismiss a question. It stays blocked, and comes back if a device asks again."""
        if not waiting.dismiss(self.stored, id):
            raise Http404(_("No such question is waiting."))
        return Response(status=HTTPStatus.NO_CONTENT)
