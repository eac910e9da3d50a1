"""The interview, one question a request. The client sends all the answers so far each time, and needs no token."""

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.base.documents import Document
from recommender.domain.descriptions import describe_region
from recommender.domain.domains import Rule, Scenario
from recommender.domain.profiles import Spot
from recommender.domain.simplification import find_covering_boxes
from recommender.preferences.interview import MAX_QUESTIONS, Said
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import OwnDecision
from recommender.preferences.starting_settings import ProfileChoice
from webapp.api.problems import Problem
from webapp.api.request_body import Body
from webapp.preferences import catalog


class InterviewSoFar(Body):
    answers: list[Said] = Field(default=[], max_length=MAX_QUESTIONS)
    at_least: int = Field(default=0, description="Keep asking until there are this many answers: “ask me more”.")
    threshold: float = Field(default=0.5, ge=0.5, lt=1)
    profile_set: str = ""


class NextQuestion(Document):
    scenario: Scenario
    text: str


# The settings that an interview's answers lead to.
class Proposal(Document):
    profile: ProfileChoice
    name: str
    simulated: bool
    description: str
    rules: list[Rule]
    exceptions: list[OwnDecision]
    reasons: list[str]
    unsure: list[Spot]


# Exactly one of the two fields is null.
class InterviewStep(Document):
    question: NextQuestion | None
    result: Proposal | None


class InterviewView(APIView):
    @extend_schema(request=InterviewSoFar, responses={200: InterviewStep, 400: Problem, 404: Problem})
    def post(self, request: Request, key: str) -> Response:
        """The next question or, once there is none, the settings that the answers lead to. Nothing is stored."""
        stored_domain = catalog.get_open_domain_or_404(key)
        domain = stored_domain.domain
        body = InterviewSoFar.from_request(request)
        published = catalog.find_set(stored_domain, body.profile_set)
        interview = catalog.build_interview(stored_domain, published)

        if asked := interview.next_question(body.answers, body.at_least):
            question = NextQuestion(scenario=asked.scenario, text=asked.text)
            step = InterviewStep(question=question, result=None)
        else:
            beginning = interview.result(body.answers, body.threshold)
            step = InterviewStep(question=None, result=_describe_proposal(beginning.to_preferences(domain)))
        return Response(step.plain())


def _describe_proposal(preferences: Preferences) -> Proposal:
    domain = preferences.domain
    start = preferences.saved.start
    return Proposal(
        profile=start.profile,
        name=start.name,
        simulated=start.simulated,
        description=describe_region(domain, preferences.allowed),
        rules=[domain.rule(box) for box in find_covering_boxes(domain, preferences.allowed_by_rules)],
        exceptions=preferences.saved.exceptions,
        reasons=start.reasons,
        unsure=list(start.unsure),
    )
