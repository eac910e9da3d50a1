"""What devices have asked about, and the person has yet to answer.

Only the scenarios are kept, each once and sorted. So nothing says which device asked, when, how often or in what order.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from recommender.domain.domains import Domain, Scenario
from recommender.preferences.interview.questions import Situation, find_situation, list_steps
from recommender.preferences.preferences import Preferences
from recommender.preferences.verdicts import is_asking

MAX_WAITING_QUESTIONS = 30


@dataclass(frozen=True)
class WaitingQuestion:
    """One thing that devices asked about, at one distance or several."""

    situation: Situation
    scenarios: list[Scenario]  # What was asked, nearest first.


def keep_unsettled(preferences: Preferences, asked_about: Sequence[Scenario]) -> list[Scenario]:
    """Keep the scenarios that are still marked "ask me"."""
    return [scenario for scenario in asked_about if _is_in_doubt(preferences, scenario)]


def _is_in_doubt(preferences: Preferences, scenario: Scenario) -> bool:
    """Tell whether a scenario is marked "ask me". One that the domain no longer has is not."""
    domain = preferences.domain
    if set(scenario) != set(domain.keys):
        return False
    levels = [scenario[key] for key in domain.keys]
    return is_asking(preferences, levels)


def list_questions(preferences: Preferences, asked_about: Sequence[Scenario]) -> list[WaitingQuestion]:
    """Make questions of the scenarios that are not settled yet, in the order of the domain's levels."""
    domain = preferences.domain
    unsettled = keep_unsettled(preferences, asked_about)
    unsettled.sort(key=lambda scenario: _rank(domain, scenario))
    scenarios_by_situation = defaultdict(list)
    for scenario in unsettled:
        scenarios_by_situation[find_situation(domain, scenario)].append(scenario)
    return [WaitingQuestion(situation, scenarios) for situation, scenarios in scenarios_by_situation.items()]


def add_scenarios(
    preferences: Preferences, asked_about: Sequence[Scenario], scenarios: Sequence[Scenario]
) -> list[Scenario]:
    """Add each scenario in turn, if it is new and there is room. Those that have been settled make room."""
    domain = preferences.domain
    kept = keep_unsettled(preferences, asked_about)
    situations = {find_situation(domain, scenario) for scenario in kept}
    for scenario in scenarios:
        situation = find_situation(domain, scenario)
        has_room = situation in situations or len(situations) < MAX_WAITING_QUESTIONS
        if has_room and scenario not in kept and _is_in_doubt(preferences, scenario):
            kept.append(scenario)
            situations.add(situation)
    return sorted(kept, key=lambda asked: sorted(asked.items()))


def is_full(questions: Sequence[WaitingQuestion]) -> bool:
    """Tell whether there is no room for another question."""
    return len(questions) >= MAX_WAITING_QUESTIONS


def list_steps_in_doubt(preferences: Preferences, question: WaitingQuestion) -> list[Scenario]:
    """List the distances that a question is about: all that are marked "ask me", up to the furthest one asked."""
    if len(question.scenarios) == 1:
        return question.scenarios
    furthest = question.scenarios[-1]
    steps = list_steps(preferences.domain, furthest)
    return keep_unsettled(preferences, steps[: steps.index(furthest) + 1])


def _rank(domain: Domain, scenario: Scenario) -> list[int]:
    """Give the positions of a scenario's levels, with that of the ordered factor last."""
    factors = sorted(domain.factors, key=lambda factor: factor.ordered)
    return [factor.keys.index(scenario[factor.key]) for factor in factors]
