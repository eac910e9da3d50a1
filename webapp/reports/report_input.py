"""The answers that a report is computed from, read from a study or a data set."""

from dataclasses import replace

import pandas as pd

from recommender.data.importing.questionnaire_files import CONSTANT_ITEMS_NOTE
from recommender.data.importing.sheets import Sheet
from recommender.data.scales import ScaleEnds
from recommender.statistics.answers import PERSON, Answers, tabulate_decisions
from recommender.statistics.reading import exports, versions
from surveys.definitions.answer_scales import find_worded_scales
from surveys.definitions.studies import Definition
from surveys.models import Study
from webapp.lab import study_scales
from webapp.lab.models import DataSet
from webapp.studies import usable_answers


def read_report_input(subject: Study | DataSet) -> Answers:
    if isinstance(subject, Study):
        return _read_study(subject)
    return _read_data_set(subject)


def read_items_and_ends(subject: Study | DataSet) -> tuple[list[str], dict[str, ScaleEnds]]:
    """Name the questionnaire's items and their known ends, without reading a study's answers."""
    if isinstance(subject, DataSet):
        return list(subject.decisions.questionnaire), study_scales.find_ends_in_data_set(subject)
    assert subject.current
    definition = subject.current.definition
    items = [question.key for question in usable_answers.list_questionnaire(definition)]
    return items, study_scales.find_ends_in_study(definition)


def _read_study(study: Study) -> Answers:
    usable = usable_answers.read_usable_answers(study)
    condition_keys = [condition.key for condition in usable.definition.conditions]
    people = usable.people.set_index(PERSON)
    incomparable = versions.read_incomparable_versions(usable.codebook)
    rows = versions.keep_comparable(Sheet(usable.judgements), incomparable).table
    judgements = exports.code_judgements(rows, exports.read_roles(usable.codebook, "decisions"))
    return Answers(
        judgements=replace(judgements, incomparable_versions=incomparable) if judgements else None,
        items=_number_worded_answers(people.drop(columns=condition_keys), usable.definition),
        conditions=people[condition_keys],
        seconds=exports.read_seconds(usable.times.set_axis(people.index)) if condition_keys else pd.DataFrame(),
        ends=study_scales.find_ends_in_study(usable.definition),
        reversed_items=_list_reversed_items(usable.definition),
        worded_points=_find_worded_points(usable.definition),
        notes=usable.notes,
        simulated=study.simulated,
    )


def _read_data_set(data_set: DataSet) -> Answers:
    data = data_set.decisions
    items = pd.DataFrame(data.questionnaire, index=data.participants, dtype=object)
    orders = {}
    # Items that never vary were dropped when the file was read.
    notes = [note for note in data.notes if note.startswith(CONSTANT_ITEMS_NOTE)]

    # A data set that was made of a study knows what the study knew about its items and the order of its levels.
    definition = study_scales.find_source_definition(data_set)
    if data_set.study and definition:
        # This blanks answers in `items` itself.
        notes += usable_answers.blank_other_scales(items, items.index.to_series(), data_set.study, definition)
        items = _number_worded_answers(items, definition)
        keys = [*definition.factor_keys, *(condition.key for condition in definition.conditions)]
        orders = {key: definition.order_levels(key) for key in keys}
    return Answers(
        judgements=tabulate_decisions(data, orders),
        items=items,
        conditions=pd.DataFrame(data.conditions, index=data.participants),
        ends=study_scales.find_ends_in_data_set(data_set),
        reversed_items=_list_reversed_items(definition) if definition else [],
        worded_points=_find_worded_points(definition) if definition else {},
        notes=notes,
        simulated=data.simulated,
    )


def _find_worded_points(definition: Definition) -> dict[str, dict[str, str]]:
    return {item: scale.points for item, scale in find_worded_scales(definition).items()}


def _list_reversed_items(definition: Definition) -> list[str]:
    return [question.key for question in definition.questions_by_key.values() if question.reverse]


def _number_worded_answers(items: pd.DataFrame, definition: Definition) -> pd.DataFrame:
    """Replace answers such as "Agree" by their points on the scale. Any other answer stays as it is."""
    numbered = items.copy()
    for item, points in _find_worded_points(definition).items():
        if item in items:
            numbered[item] = [points.get(answer, answer) for answer in items[item]]
    return numbered
