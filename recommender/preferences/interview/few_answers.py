"""What no guess may allow after only a few answers, as when someone stops early or skips most questions."""

from collections.abc import Sequence

from recommender.domain.domains import Domain
from recommender.domain.regions import Box
from recommender.preferences.interview.questions import find_situation
from recommender.preferences.saved import OwnDecision

# How many questions must be answered before a guess may allow a level that has a warning.
QUESTIONS_FOR_A_WARNING = 4
# And before a prior that is only assumed may allow a level that no answer was about.
QUESTIONS_FOR_THE_UNASKED = 3


def list_too_early(domain: Domain, answers: Sequence[OwnDecision], is_assumed: bool) -> list[Box]:
    """List the boxes that there are too few answers to guess about. They may overlap."""
    answered = len({find_situation(domain, answer.scenario) for answer in answers})
    boxes = []
    for factor in domain.factors:
        keys = set()
        if answered < QUESTIONS_FOR_A_WARNING:
            keys |= {level.key for level in factor.levels if level.warning}
        if answered < QUESTIONS_FOR_THE_UNASKED and is_assumed and not factor.ordered:
            keys |= set(factor.keys) - {answer.scenario[factor.key] for answer in answers}
        if keys:
            boxes.append(domain.box({factor.key: keys}))
    return boxes
