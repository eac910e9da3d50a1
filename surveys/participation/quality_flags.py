"""Signs of careless answering. They never stop or exclude anyone by themselves."""

from itertools import groupby

from surveys.models import Participation, SavedAnswer
from surveys.participation.step_form import ROWS

ATTENTION = "failed attention check"
SECOND_TRY = "second try"
SPEEDING = "speeding"
STRAIGHT_LINING = "straight-lining"
PILOTED = "took the pilot"
PASTED = "pasted text"
LEFT_TAB = "left the tab"
EQUAL_TEXT = "same text as another person"

SPEEDING_SHARE = 0.3  # Taking less than this share of the estimated time is speeding.
STRAIGHT_RUN = 15  # Giving the same rating so many times in a row is straight-lining.
SHORTEST_STRAIGHT_RUN = 6  # With fewer ratings than that, all must be the same, and there must be this many.


def find_final_flags(participation: Participation) -> list[str]:
    """Find the flags that show only once a person has answered everything."""
    answers = participation.saved_answers
    flags = []
    estimated_seconds = 60 * participation.definition.minutes
    if sum(answer.seconds for answer in answers) < SPEEDING_SHARE * estimated_seconds:
        flags.append(SPEEDING)
    if is_straight_lining(_list_ratings(participation, answers)):
        flags.append(STRAIGHT_LINING)
    return flags


def is_straight_lining(ratings: list[int]) -> bool:
    if len(ratings) < SHORTEST_STRAIGHT_RUN:
        return False
    longest_run = max(len(list(run)) for _rating, run in groupby(ratings))
    return longest_run >= min(STRAIGHT_RUN, len(ratings))


def _list_ratings(participation: Participation, answers: list[SavedAnswer]) -> list[int]:
    """List the answers on scales in the order given, without attention checks and skipped questions."""
    ratings = []
    for answer in answers:
        for question in participation.steps[answer.position].questions:
            if not question.is_rating:
                continue
            for row in answer.values.get(ROWS, [answer.values]):
                if isinstance(row.get(question.key), int):
                    ratings.append(row[question.key])
    return ratings
