"""Gather a study's usable answers, for a report or as a data set in the lab.

Answers are usable if a real participant finished within the quota and was not excluded. They can come from several
versions of the study. The latest version decides what is comparable, and notes tell the researcher what was left out.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.base.errors import InputError
from recommender.base.progress import Progress
from recommender.data.decisions import Decisions
from recommender.data.importing.mappings import ColumnMapping
from recommender.data.importing.questionnaire_files import add_questionnaire, find_askable_items
from recommender.data.importing.reading import read_tidy_table
from recommender.data.importing.sheets import Sheet
from recommender.data.scales import ScaleEnds
from recommender.domain.descriptions import uncapitalise
from recommender.domain.domains import Domain
from recommender.statistics.reading.versions import OTHER_DESIGN_NOTE, write_other_scale_note
from surveys.definitions.answer_scales import find_agreement_ends
from surveys.definitions.markdown import strip_formatting
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Definition
from surveys.exports.codebook import build_codebook
from surveys.exports.comparable_versions import find_other_designs, find_other_scales
from surveys.exports.tables import StudyExport, Table
from surveys.models import USABLE, Mode, Status, Study
from surveys.participation import enrolment
from webapp.accounts.models import User
from webapp.lab import annotating, datasets, withdrawals
from webapp.lab.models import DataSet
from webapp.studies.thresholds import Threshold

MIN_PARTICIPANTS = 2
TOO_FEW_PEOPLE = gettext_lazy("A data set needs the decisions of at least two usable participants.")
# The kinds of question whose answer is one number or one choice.
QUESTIONNAIRE_KINDS = ("likert", "single", "number")


@dataclass(frozen=True)
class UsableAnswers:
    definition: Definition  # Of the latest version.
    decisions: Decisions | None  # None if too few people made any, as in a study of ratings alone.
    people: pd.DataFrame  # Each one's name, conditions and questionnaire.
    notes: list[str]  # What was left out, and why.
    judgements: pd.DataFrame  # Their rows of decisions.csv, as text.
    codebook: pd.DataFrame
    times: pd.DataFrame  # Their seconds on each page, as text, in the order of `people`.


@dataclass(frozen=True)
class DraftDataSet:
    data_set: DataSet  # It is not saved yet.
    names: set[str]  # Of the people in it.


def read_usable_answers(
    study: Study, threshold: Threshold | None = None, progress: Progress | None = None
) -> UsableAnswers:
    """Read the usable answers of those who were asked about the same factors and conditions as the latest version.

    With a threshold, the decisions are made of a rating.
    """
    versions = list(study.versions.exclude(number=None))
    if not versions:
        raise InputError(_("This study has not been opened yet."))
    definition = versions[-1].definition
    other_designs = find_other_designs(versions, definition)
    usable_people = study.participations.filter(USABLE, mode=Mode.REAL)
    export = StudyExport(study, only=usable_people.exclude(version__in=other_designs), progress=progress)

    condition_keys = [condition.key for condition in definition.conditions]
    question_keys = [question.key for question in list_questionnaire(definition)]
    participants = export.participants
    tables = {"people": participants, "decisions": export.decisions, "codebook": build_codebook(export)}
    frames = _read_as_text(export, tables)
    person_rows = frames["people"]
    time_columns = [name for name, column in participants.columns.items() if column.role == "time"]
    people = person_rows[["participant", *condition_keys, *question_keys]].copy()
    decision_rows = frames["decisions"]

    notes = []
    if left_out_count := usable_people.filter(version__in=other_designs).count():
        notes.append(OTHER_DESIGN_NOTE.format(count=left_out_count))
    notes += blank_other_scales(people, people["participant"], study, definition)
    notes += blank_other_scales(decision_rows, decision_rows["participant"], study, definition)
    if threshold:
        notes.append(threshold.note)
    decisions = _build_decisions(definition, decision_rows, people, threshold)
    codebook = frames["codebook"]
    return UsableAnswers(definition, decisions, people, notes, decision_rows, codebook, person_rows[time_columns])


def build_data_set(
    study: Study, owner: User, threshold: Threshold | None = None, progress: Progress | None = None
) -> DraftDataSet:
    usable = read_usable_answers(study, threshold, progress)
    if usable.decisions is None:
        raise InputError(" ".join([str(TOO_FEW_PEOPLE), *usable.notes]))
    data_set = datasets.build_unsaved(
        owner, usable.definition.title, usable.decisions, _strip_formatting(usable.definition)
    )
    data_set.study = study
    data_set.reading = usable.notes
    annotating.carry_over(data_set, study.data_sets.all())
    return DraftDataSet(data_set, set(usable.decisions.participants))


def save_data_set(study: Study, draft: DraftDataSet) -> DataSet:
    """Save the data set, without anyone who has withdrawn since it was built."""
    data_set = draft.data_set
    with transaction.atomic():
        # A withdrawal holds this lock too, so it either shows here or finds the data set.
        enrolment.lock_study(study)
        remaining_names = study.participations.exclude(status=Status.WITHDRAWN).values_list("name", flat=True)
        withdrawn_names = draft.names - set(remaining_names)
        datasets.save(data_set)
        if withdrawn_names:
            withdrawals.remove_people(data_set, withdrawn_names)
        study.log.create(who=data_set.owner.username, what="Made a data set of the usable answers")

    # Removing people deletes a data set that has too few left.
    if not DataSet.objects.filter(pk=data_set.pk).exists():
        raise InputError(str(TOO_FEW_PEOPLE))
    return data_set


def list_questionnaire(definition: Definition) -> list[SurveyQuestion]:
    """List the questions that each person is asked once, and whose answer is one number or one choice."""
    questions = _list_questions(definition, page_kind="questions")
    return [question for question in questions if question.kind in QUESTIONNAIRE_KINDS]


def blank_other_scales(table: pd.DataFrame, names: "pd.Series[str]", study: Study, definition: Definition) -> list[str]:
    """Empty the answers in `table` that were given on another scale than the definition's: 5 of 5 is not 5 of 7.

    `names` has the participant of each row. Returns one note if anything was emptied, and otherwise none.
    """
    blanked_keys = set()
    for key, versions in find_other_scales(list(study.versions.exclude(number=None)), definition).items():
        is_other_scale = names.isin(study.participations.filter(version__in=versions).values_list("name", flat=True))
        if key in table and is_other_scale.any():
            table.loc[is_other_scale, key] = ""
            blanked_keys.add(key)
    return [write_other_scale_note(list(blanked_keys))] if blanked_keys else []


def _strip_formatting(definition: Definition) -> Domain | None:
    """Return the domain without Markdown, since the pages of visitors show its words as they are."""
    domain = definition.domain
    if domain is None or not definition.formats_levels:
        return domain
    factors = []
    for factor in domain.factors:
        levels = []
        for level in factor.levels:
            phrase = strip_formatting(level.phrase)
            if not phrase and definition.baseline.get(factor.key) == level.key:
                # Participants read the sentence without it. Visitors' sentences have words for every factor.
                phrase = f"({uncapitalise(level.label)})"
            levels.append(level.with_changes(phrase=phrase, help=strip_formatting(level.help)))
        factors.append(factor.with_changes(levels=levels))
    return domain.with_changes(factors=factors, sentence=strip_formatting(domain.sentence))


def _build_decisions(
    definition: Definition, rows: pd.DataFrame, people: pd.DataFrame, threshold: Threshold | None
) -> Decisions | None:
    """Import the exported tables as the lab would import them from files."""
    rating_keys = [question.key for question in definition.scenario_ratings]
    if threshold:
        rows = rows.assign(decision=threshold.decide(rows[threshold.question.key]))
        # It would give the decision away.
        rating_keys.remove(threshold.question.key)
    elif not definition.asks_for_decisions:
        return None
    rows = rows[rows["decision"] != ""]
    if rows["participant"].nunique() < MIN_PARTICIPANTS:
        return None

    factor_keys = definition.factor_keys or ("vignette",)
    if definition.has_page("checklist"):
        # A checklist's decisions are about a group and an item. A further factor only lists an item's options.
        factor_keys = factor_keys[:2]
    condition_keys = [condition.key for condition in definition.conditions]
    other_condition_keys = [key for key in condition_keys if key not in factor_keys]
    decisions = read_tidy_table(rows, factor_keys, rating_keys, other_condition_keys)

    replies = people[people["participant"].isin(rows["participant"])].drop(columns=condition_keys)
    questionnaire = Sheet(replies, is_own=True)
    if not find_askable_items(questionnaire):
        return decisions
    mapping = ColumnMapping(scale_ends=_find_ends_of_agreement(definition))
    return add_questionnaire(decisions, questionnaire, mapping)


def _list_questions(definition: Definition, page_kind: str) -> list[SurveyQuestion]:
    """List the questions on pages of one kind, without the checks of attention."""
    questions: list[SurveyQuestion] = []
    for page in definition.pages:
        if page.kind == page_kind:
            questions.extend(question for question in page.questions if not question.correct)
    return questions


def _find_ends_of_agreement(definition: Definition) -> dict[str, ScaleEnds]:
    ends_by_key = {}
    for question in list_questionnaire(definition):
        if ends := find_agreement_ends(question):
            ends_by_key[question.key] = ends
    return ends_by_key


def _read_as_text(export: StudyExport, tables: Mapping[str, Table]) -> dict[str, pd.DataFrame]:
    """Read exported tables with every cell as text, and an empty text for a missing answer."""
    rows_by_table: dict[str, list[tuple[str, ...]]] = {name: [] for name in tables}
    for name, row in export.read_together(tables):
        texts = ["" if cell is None else str(cell) for cell in tables[name].list_cells(row)]
        # The garbage collector soon stops looking at a tuple of texts, unlike a list.
        rows_by_table[name].append(tuple(texts))
    frames = {}
    for name, table in tables.items():
        frames[name] = pd.DataFrame(rows_by_table[name], columns=list(table.columns), dtype=object)
    return frames
