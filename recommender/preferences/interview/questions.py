"""An interview's questions, and what a person says to them.

With an ordered factor, a question is about a *situation*, which is a scenario without its level of that factor. Its
*steps* are the situation at each of those levels, and each step gets a reply of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from recommender.base.documents import Document
from recommender.domain.domains import Domain, Scenario
from recommender.domain.regions import Region
from recommender.preferences.saved import OwnDecision

# The levels of every factor but the ordered one.
Situation = tuple[str, ...]


# A person's reply about one scenario. The OpenAPI schema would print a docstring.
class Said(Document):
    scenario: Scenario
    decision: Literal["allow", "deny", "skip"]


@dataclass(frozen=True)
class InterviewQuestion:
    """One question, as a page or a program puts it."""

    scenario: Scenario  # What a program that knows nothing of steps asks about.
    text: str  # That scenario in words.
    prompt: str  # The question as a page asks it.
    steps: list[Scenario]  # With an ordered factor, the same scenario at each of its levels, nearest first.


def count_questions(domain: Domain, said: Sequence[Said]) -> int:
    """Count the questions behind some replies, skipped ones too. All the steps of one count as one."""
    return len({find_situation(domain, domain.scenario(reply.scenario)) for reply in said})


def find_situation(domain: Domain, scenario: Scenario) -> Situation:
    """Return what all the steps of a scenario's question have in common."""
    return tuple(scenario[factor.key] for factor in domain.factors if not factor.ordered)


def list_steps(domain: Domain, scenario: Scenario) -> list[Scenario]:
    """List the scenario at each level of the ordered factor where it exists. Without such a factor, there are none."""
    factor = domain.ordered_factor
    if factor is None:
        return []
    steps = []
    for level in factor.keys:
        step = scenario | {factor.key: level}
        if tuple(step[key] for key in domain.keys) in domain.existing:
            steps.append(step)
    return steps


def list_open_steps(domain: Domain, scenario: Scenario, ruled_out: Region) -> list[Scenario]:
    """List a scenario's steps up to the nearest one that is ruled out."""
    steps = []
    for step in list_steps(domain, scenario):
        if tuple(step[key] for key in domain.keys) in ruled_out:
            break
        steps.append(step)
    return steps


def settle_answers(domain: Domain, said: Sequence[Said]) -> list[OwnDecision]:
    """Check some replies, and return one answer for each scenario that was not only skipped. The latest stands."""
    answers: dict[tuple[str, ...], OwnDecision] = {}
    for reply in said:
        scenario = domain.scenario(reply.scenario)
        if reply.decision != "skip":
            levels = tuple(scenario.values())
            answers.pop(levels, None)
            answers[levels] = OwnDecision(scenario=scenario, decision=reply.decision)
    return list(answers.values())


def list_implied_answers(domain: Domain, answers: Sequence[OwnDecision]) -> list[OwnDecision]:
    """List the unanswered steps that go less far than an allowed one, and are allowed for that reason.

    They end at the nearest refusal, which covers all that goes further except what was allowed by name.
    """
    decisions = {tuple(answer.scenario.values()): answer.decision for answer in answers}
    implied = []
    for answer in answers:
        if answer.decision == "deny":
            continue
        for step in list_steps(domain, answer.scenario):
            levels = tuple(step.values())
            if step == answer.scenario or decisions.get(levels) == "deny":
                break
            if levels not in decisions:
                decisions[levels] = "allow"
                implied.append(OwnDecision(scenario=step, decision="allow"))
    return implied
