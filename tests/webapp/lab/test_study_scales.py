import pytest

from surveys.definitions.answer_scales import (
    find_numeric_ends,
    find_worded_scales,
    has_same_scale,
)
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Definition
from webapp.lab import study_scales

FREQUENCIES = ["Seldom", "Weekly", "Daily"]


def build_question(key="trust", text="I trust it.", **fields):
    return SurveyQuestion(key=key, text=text, **fields)


def build_definition(*questions):
    pages = [
        {"key": f"page{number}", "title": "Page", "questions": [question]} for number, question in enumerate(questions)
    ]
    return Definition.read({"title": "Scales", "minutes": 1, "consent": "Agreed?", "pages": pages})


@pytest.mark.parametrize(
    ("fields", "ends"),
    [
        ({"kind": "likert", "points": 5}, (1, 5)),
        ({"kind": "number", "minimum": 0, "maximum": 10}, (0, 10)),
        ({"kind": "number", "minimum": 0}, None),
        ({"kind": "number", "minimum": 3, "maximum": 3}, None),
        ({"kind": "single", "options": ["2", "-2", "0"]}, (-2, 2)),
        ({"kind": "single", "options": ["1", "many"]}, None),
        ({"kind": "text"}, None),
    ],
)
def test_only_a_bounded_range_of_numbers_has_numeric_ends(fields, ends):
    assert find_numeric_ends(build_question(**fields)) == ends


def test_options_have_an_order_once_any_question_with_them_is_reversed():
    definition = build_definition(
        build_question("use_1", kind="single", options=FREQUENCIES),
        build_question("use_2", kind="single", options=FREQUENCIES, reverse=True),
        build_question("pet", kind="single", options=["Cat", "Dog", "Fish"]),
    )
    scale = ((1, 3), {"Seldom": "1", "Weekly": "2", "Daily": "3"})
    assert find_worded_scales(definition) == {"use_1": scale, "use_2": scale}


def test_a_studys_ends_are_those_of_its_numbers_and_its_words_of_agreement():
    agreement = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
    definition = build_definition(
        build_question("trust", points=7),
        build_question("worry", kind="single", options=agreement),
        build_question("consent", kind="single", options=["Disagree", "Agree"]),
    )
    assert study_scales.find_ends_in_study(definition) == {"trust": (1, 7), "worry": (1, 5)}


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        ({"text": "I do trust it."}, True),
        ({"reverse": True}, True),
        ({"high": "Fully"}, True),
        ({"points": 5}, False),
        ({"low": "Strongly agree", "high": "Strongly disagree"}, False),
        ({"text": "I distrust it.", "reverse": True}, False),
    ],
)
def test_an_answer_keeps_its_meaning_unless_the_scale_changes_or_is_turned_round(change, is_same):
    assert has_same_scale(build_question(), build_question(**change)) == is_same
