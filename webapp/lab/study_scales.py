"""What a study's definition says about its answer scales, for the study and for the data sets made of it.

A scale's *ends* are the lowest and highest answer on offer. The answers cannot tell them, since nobody may have
chosen them.
"""

from recommender.data.scales import ScaleEnds
from surveys.definitions.answer_scales import find_numeric_ends, find_worded_scales
from surveys.definitions.studies import Definition
from webapp.lab.models import DataSet


def find_ends_in_study(definition: Definition) -> dict[str, ScaleEnds]:
    """Find the ends of every question that is a scale, by the question's key."""
    ends_by_key = {}
    for question in definition.questions_by_key.values():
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
