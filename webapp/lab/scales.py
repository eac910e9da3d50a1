"""What a study's definition says about its answer scales, for the study and for the data sets made of it."""

from recommender.data.scales import Ends
from surveys.definitions.questions import Question
from surveys.definitions.studies import Definition
from webapp.lab.models import DataSet


def ends_of(question: Question) -> Ends | None:
    if question.kind == "number":
        if question.minimum is None or question.maximum is None or question.minimum == question.maximum:
            return None
        return question.minimum, question.maximum
    try:
        points = [float(choice) for choice in question.choices]
    except ValueError:
        return None
    return (min(points), max(points)) if points else None


def questions_of(definition: Definition) -> list[Question]:
    return [question for page in definition.pages for question in page.questions]


def ends_in_study(definition: Definition) -> dict[str, Ends]:
    return {question.key: ends for question in questions_of(definition) if (ends := ends_of(question))}


def definition_behind(data_set: DataSet) -> Definition | None:
    """Find the definition that was its study's latest when the data set was made."""
    if data_set.study is None:
        return None
    versions = data_set.study.versions.exclude(number=None)
    version = versions.filter(created__lte=data_set.created).last() or versions.earliest("number")
    return version.definition


def ends_in_data_set(data_set: DataSet) -> dict[str, Ends]:
    definition = definition_behind(data_set)
    return (ends_in_study(definition) if definition else {}) | data_set.decisions.scale_ends
