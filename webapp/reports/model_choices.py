"""What a report's model can be made of. A study's answers are not read for it."""

from typing import NamedTuple

from recommender.statistics.answers import BASELINE_SUFFIX, DECISION
from surveys.exports.tables import StudyExport
from surveys.models import Study
from webapp.lab.models import DataSet
from webapp.reports.report_input import read_items_and_ends

# Columns of a study's decisions.csv that have no role, but that an answer may depend on.
ROW_COVARIATES = ("position", "seconds")


class ModelChoices(NamedTuple):
    outcomes: list[str]  # The default comes first.
    factors: list[str]
    levels: dict[str, list[str]]  # Of each factor and condition, where they are known.
    covariates: list[str]


def list_model_choices(subject: Study | DataSet) -> ModelChoices:
    items, _ends = read_items_and_ends(subject)
    if isinstance(subject, Study):
        return _list_for_study(subject, items)
    data = subject.decisions
    levels = dict(data.factors)
    for name, level_of_person in data.conditions.items():
        levels[name] = sorted(set(map(str, level_of_person)))
    return ModelChoices([DECISION, *data.ratings], list(data.factors), levels, [*items, *data.ratings])


def _list_for_study(study: Study, items: list[str]) -> ModelChoices:
    assert study.current
    definition = study.current.definition
    if not definition.has_page("scenarios") and not definition.has_page("checklist"):
        return ModelChoices([], [], {}, [])
    columns = StudyExport(study).decisions.columns

    def list_with_role(role: str) -> list[str]:
        return [name for name, column in columns.items() if column.role == role]

    factors = list_with_role("factor")
    ratings = list_with_role("rating")
    levels = {name: list(columns[name].levels) for name in [*factors, *list_with_role("condition")]}
    of_rows = [name for name in columns if name in ROW_COVARIATES or name.endswith(BASELINE_SUFFIX)]
    outcomes = [*list_with_role("outcome"), *ratings]
    if DECISION in columns and DECISION not in outcomes:
        outcomes.append(DECISION)
    return ModelChoices(outcomes, factors, levels, [*of_rows, *items, *ratings])
