"""Tell whether an answer means the same in two versions of a question."""

from recommender.data.scales import ScaleEnds
from surveys.definitions.questions import SurveyQuestion


def find_numeric_ends(question: SurveyQuestion) -> ScaleEnds | None:
    """Find the ends of a question that is answered with a number. Return None if it is not, or has no such ends."""
    if question.kind == "number":
        if question.minimum is None or question.maximum is None:
            return None
        if question.minimum == question.maximum:
            return None
        return question.minimum, question.maximum
    try:
        points = [float(choice) for choice in question.choices]
    except ValueError:
        return None
    if not points:
        return None
    return min(points), max(points)


def has_same_scale(earlier: SurveyQuestion, later: SurveyQuestion) -> bool:
    """Tell whether an answer means the same in two versions of a question."""
    if (earlier.kind == "text") != (later.kind == "text") or _find_possible_answers(earlier) != _find_possible_answers(
        later
    ):
        return False
    later_points = _find_labelled_points(later)
    for label, point in _find_labelled_points(earlier).items():
        if label in later_points and later_points[label] != point:
            return False
    # With the same words, a change of `reverse` corrects a mistake. With others, the question was turned round.
    return earlier.reverse == later.reverse or earlier.text == later.text


def _find_possible_answers(question: SurveyQuestion) -> ScaleEnds | set[str]:
    return find_numeric_ends(question) or set(question.choices or question.options)


def _find_labelled_points(question: SurveyQuestion) -> dict[str, int]:
    """Map each label of a Likert question to the point that it stands at."""
    if question.kind != "likert":
        return {}
    of_ends = {label: point for point, label in question.ends.items()}
    of_options = {label: point for point, label in question.point_labels.items()}
    return of_ends | of_options
