"""The interview, one question a request. The client sends all the answers so far each time, and needs no token."""

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.base.documents import Document
from recommender.domain.domains import Rule, Scenario
from recommender.domain.profiles import Spot
from recommender.domain.simplification import find_covering_boxes
from recommender.models.advice import Asking
from recommender.preferences.interview.interviews import MAX_QUESTIONS, MAX_REPLIES, check_question_count
from recommender.preferences.interview.questions import Said
from recommender.preferences.maps.tables import Coverage
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import OwnDecision
from recommender.preferences.starting_settings import ProfileChoice
from recommender.preferences.summaries import summarise
from webapp.api.problems import Problem
from webapp.api.request_body import Body
from webapp.preferences import catalog


class InterviewSoFar(Body):
    answers: list[Said] = Field(default=[], max_length=MAX_REPLIES, description="To at most 40 questions.")
    at_least: int = Field(default=0, description="Ask this many questions, up to 40, in place of five.")
    threshold: float = Field(default=0.5, ge=0.5, lt=1, description="Allow nothing that is this likely or less.")
    asking: Asking = Field(default="usual", description="How readily Privet asks, in place of deciding by itself.")
    profile_set: str = ""


class NextQuestion(Document):
    scenario: Scenario = Field(description="The scenario to ask about. With `steps`, it is the most telling of them.")
    text: str = Field(description="That scenario in words.")
    prompt: str = Field(description="The question as Privet's pages ask it. With `steps`, it asks how far.")
    steps: list[Scenario] | None = Field(
        description="The same scenario at each level of the ordered factor, nearest first. They count as one question."
    )


# The settings that an interview's answers lead to.
class Proposal(Document):
    profile: ProfileChoice
    name: str
    simulated: bool
    assumed: bool = Field(description="The guesses rest on assumptions that were not measured on real people.")
    description: str
    rules: list[Rule]
    ask: list[Rule] = Field(description="What Privet is unsure of. It is denied until the person says.")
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
        check_question_count(domain, body.answers)
        published = catalog.find_set(stored_domain, body.profile_set)
        interview = catalog.build_interview(stored_domain, published)

        if asked := interview.next_question(body.answers, min(body.at_least, MAX_QUESTIONS)):
            question = NextQuestion(
                scenario=asked.scenario, text=asked.text, prompt=asked.prompt, steps=asked.steps or None
            )
            step = InterviewStep(question=question, result=None)
        else:
            beginning = interview.result(body.answers, body.threshold, body.asking)
            step = InterviewStep(question=None, result=_describe_proposal(beginning.to_preferences(domain)))
        return Response(step.plain())


def _describe_proposal(preferences: Preferences) -> Proposal:
    domain = preferences.domain
    start = preferences.saved.start
    return Proposal(
        profile=start.profile,
        name=start.name,
        simulated=start.simulated,
        assumed=start.assumed,
        description=summarise(domain, Coverage.of(preferences)).text,
        rules=[domain.rule(box) for box in find_covering_boxes(domain, preferences.allowed_by_rules)],
        ask=[domain.rule(box) for box in find_covering_boxes(domain, preferences.asking)],
        exceptions=preferences.saved.exceptions,
        reasons=start.reasons,
        unsure=list(start.unsure),
    )
