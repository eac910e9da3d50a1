"""What a study's definition says about its answer scales, for the study and for the data sets made of it.

A scale's *ends* are the lowest and highest answer on offer. The answers cannot tell them, since nobody may have
chosen them.
"""

from typing import NamedTuple

from recommender.data.importing.agreement_scales import find_fitting_scales, is_agreement, number_agreement
from recommender.data.scales import ScaleEnds
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.scale_comparison import find_numeric_ends
from surveys.definitions.studies import Definition
from webapp.lab.models import DataSet

# Two options, such as "Agree" and "Disagree", are a choice and not a scale.
MIN_AGREEMENT_OPTIONS = 3


class WordedScale(NamedTuple):
    """The numbers that stand for a question's options, where those are words with an order."""

    ends: ScaleEnds
    points: dict[str, str]  # Each option's number, as text.


def list_questions(definition: Definition) -> list[SurveyQuestion]:
    """List the questions of all pages."""
    questions: list[SurveyQuestion] = []
    for page in definition.pages:
        questions.extend(page.questions)
    return questions


def find_agreement_ends(question: SurveyQuestion) -> ScaleEnds | None:
    """Find the ends of a choice among words of agreement, or return None for any other question.

    It is numbered by all of its options, whichever of them people chose.
    """
    if question.kind != "single" or len(question.options) < MIN_AGREEMENT_OPTIONS:
        return None
    if not is_agreement(question.options):
        return None
    scale = find_fitting_scales(question.options)[0]
    return 1, len(scale)


def find_worded_scales(definition: Definition) -> dict[str, WordedScale]:
    """Number the options of each choice among words that have an order, by the question's key.

    Words of agreement have an order, and so have options that some question reverses.
    """
    worded_questions = []
    for question in list_questions(definition):
        if question.kind == "single" and not find_numeric_ends(question):
            worded_questions.append(question)
    reversed_options = {question.options for question in worded_questions if question.reverse}

    scales = {}
    for question in worded_questions:
        agreement_ends = find_agreement_ends(question)
        if agreement_ends:
            points = number_agreement(question.key, question.options, agreement_ends)
            scales[question.key] = WordedScale(agreement_ends, points)
        elif question.options in reversed_options:
            points = {option: str(point) for point, option in enumerate(question.options, start=1)}
            scales[question.key] = WordedScale((1, len(points)), points)
    return scales


def find_ends_in_study(definition: Definition) -> dict[str, ScaleEnds]:
    """Find the ends of every question that is a scale, by the question's key."""
    ends_by_key = {}
    for question in list_questions(definition):
        ends = find_numeric_ends(question)
        if ends:
            ends_by_key[question.key] = ends
    for key, scale in find_worded_scales(definition).items():
        ends_by_key[key] = scale.ends
    return ends_by_key


def find_ends_in_data_set(data_set: DataSet) -> dict[str, ScaleEnds]:
    """Find the known ends of the data set's scales. Those stored with its decisions outrank its study's."""
    definition = find_source_definition(data_set)
    from_study = find_ends_in_study(definition) if definition else {}
    return from_study | data_set.decisions.scale_ends


def find_source_definition(data_set: DataSet) -> Definition | None:
    """Find the definition that was its study's latest when the data set was made."""
    if data_set.study is None:
        return None
    launched = data_set.study.versions.exclude(number=None)
    version = launched.filter(created__lte=data_set.created).last()
    if version is None:
        version = launched.earliest("number")
    return version.definition
