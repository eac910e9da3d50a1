import pytest

from recommender.base.errors import InputError
from surveys.definitions.questions import SurveyQuestion

AGE = {"key": "age", "kind": "number", "text": "Age?"}


@pytest.mark.parametrize(
    ("written", "inside", "outside"),
    [
        ("17", [17], [16, 17.5]),
        ("< 18", [17.9, -3], [18]),
        ("≤18", [18], [18.1]),
        ("> 65", [65.5], [65]),
        (">= 65", [65], [64]),
        ("-1.5 to 25", [-1.5, 25], [26, -2, None]),
    ],
)
def test_a_range_holds_its_numbers(written, inside, outside):
    question = SurveyQuestion.read(AGE)
    assert all(question.matches(number, [written]) for number in inside)
    assert not any(question.matches(number, [written]) for number in outside)


@pytest.mark.parametrize("written", ["under 18", "18-25", "25 to 18", "< 18", "nan"])
def test_a_range_that_nobody_can_answer_is_refused(written):
    with pytest.raises(InputError, match=r"Write a number or a range|No number from its minimum"):
        SurveyQuestion.read(AGE | {"minimum": 18, "screens_out": written})
