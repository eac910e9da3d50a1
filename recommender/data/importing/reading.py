"""From a file, through a mapping, to decisions. This module runs the steps that the package's docstring lists."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import join_words, quoted
from recommender.data.decisions import Decisions, normalise_value
from recommender.data.domain_inference import find_checklist_factors
from recommender.data.importing.anonymisation import anonymise
from recommender.data.importing.cell_values import NO_ANSWER, read_yes_or_no, require_filled
from recommender.data.importing.coding import code_sheet, read_allowed
from recommender.data.importing.column_lookup import find_simulation_marker
from recommender.data.importing.column_roles import check_factors, find_columns, find_roles, infer_factors
from recommender.data.importing.file_formats import MAX_BYTES
from recommender.data.importing.headers import read_table
from recommender.data.importing.mappings import ColumnMapping
from recommender.data.importing.questionnaire_files import add_questionnaire
from recommender.data.importing.reshaping import reshape_to_long
from recommender.data.importing.sheets import Sheet
from recommender.data.importing.survey_tools import clean_export
from recommender.data.scales import ScaleEnds

File = str | PathLike[str]


def read_decisions(
    path: File,
    factors: Sequence[str] | None = None,
    ratings: Sequence[str] | None = None,
    participants: File | None = None,
    mapping: File | None = None,
    design: File | None = None,
    scale_ends: dict[str, ScaleEnds] | None = None,
) -> Decisions:
    """Read people's decisions from a CSV, XLSX or SPSS file. A mistake in any of the files raises InputError.

    Args:
        path: The decisions. Without a mapping it needs a row for each, with the columns participant and decision.
        factors: The columns that describe the scenario. By default they are all the other columns, unless any of
            those looks like something else.
        ratings: Columns of numbers that people gave along with each decision.
        participants: A questionnaire, with a row for each participant.
        mapping: A YAML file that gives the roles of the columns. The other arguments override it.
        design: A table with the levels of each block or item of a wide file.
        scale_ends: The lowest and highest answer on offer, for items or whole scales of the questionnaire.
    """
    sheet, questionnaire, design_sheet = load_sheets(path, participants, design)
    assert sheet
    column_mapping = ColumnMapping.from_yaml(read_file(mapping)) if mapping else ColumnMapping()
    if factors is not None:
        column_mapping = column_mapping.with_changes(factors=list(factors))
    if ratings is not None:
        column_mapping = column_mapping.with_changes(ratings=list(ratings))
    if scale_ends:
        if not questionnaire:
            raise InputError("Scale ends are for a questionnaire’s items, but no questionnaire file is given.")
        column_mapping = column_mapping.with_changes(scale_ends=column_mapping.scale_ends | scale_ends)

    try:
        data = apply_mapping(sheet, column_mapping, design_sheet)
    except InputError as error:
        if mapping or _looks_tidy(sheet):
            raise
        hint = "`privet inspect --propose` drafts a mapping for other shapes."
        raise InputError(" ".join([sheet.account, *sheet.notes, str(error), hint])) from None

    keeps_no_items = column_mapping.items == []
    if questionnaire is None or keeps_no_items:
        return data
    return add_questionnaire(data, questionnaire, column_mapping)


def _looks_tidy(sheet: Sheet) -> bool:
    """Tell whether a sheet seems to have a row for each decision already, and so to need no mapping."""
    names = [normalise_value(name) for name in sheet.table.columns]
    return not sheet.tool and "decision" in names


# From files to sheets


def load_sheets(*paths: File | None) -> list[Sheet | None]:
    """Read the files of one study from disk, as `read_sheets` does."""
    contents = [None if path is None else read_file(path) for path in paths]
    return read_sheets(contents)


def read_sheets(contents: Sequence[bytes | None]) -> list[Sheet | None]:
    """Read the files of one study, without what identifies people. A file that is not given stays None."""
    sheets = [None if content is None else read_sheet(content) for content in contents]
    return anonymise_together(sheets)


def read_sheet(content: bytes) -> Sheet:
    """Read one file, without its survey tool's extras. What identifies people is still in it."""
    sheet = clean_export(read_table(content))
    if sheet.table.empty:
        raise InputError(f"{sheet.account} Nothing is left.")
    return sheet


def anonymise_together(sheets: Sequence[Sheet | None]) -> list[Sheet | None]:
    """Anonymise the sheets of one study, so that a person has the same pseudonym in each. None stays None."""
    present = [sheet for sheet in sheets if sheet]
    cleaned = iter(anonymise(present))
    return [next(cleaned) if sheet else None for sheet in sheets]


def read_file(path: File) -> bytes:
    try:
        with Path(path).open("rb") as file:
            # One byte past the limit is enough for the file to be refused.
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


# From a sheet to decisions


def read_tidy_table(
    table: pd.DataFrame, factors: Sequence[str] | None, ratings: Sequence[str] = (), conditions: Sequence[str] = ()
) -> Decisions:
    """Make decisions of a tidy table of text, which has the columns participant and decision."""
    mapping = ColumnMapping.read({"factors": factors, "ratings": ratings, "conditions": conditions})
    return apply_mapping(Sheet(table), mapping)


def apply_mapping(sheet: Sheet, mapping: ColumnMapping, design: Sheet | None = None) -> Decisions:
    """Make decisions of a sheet, as a mapping says. Rows without an answer are left out, and counted."""
    sheet = reshape_to_long(sheet, mapping, design)
    roles = find_roles(sheet.table, mapping)
    require_filled(sheet.table[roles.participant])

    sheet = sheet.drop_rows(sheet.table[roles.decision].isin(mapping.missing), "a code for no answer")
    sheet = sheet.clear_cells(mapping.missing, list(roles.ratings.values()))
    simulation_marker = find_simulation_marker(sheet.table)
    answers = sheet.table[roles.decision]
    is_unanswered = answers.str.casefold().isin(NO_ANSWER)
    sheet = sheet.drop_rows(is_unanswered, "no answer")

    factor_names = mapping.factors or []
    if mapping.factors is None and len(sheet.table) > 0:
        # Columns are judged against the decisions, so a mistake in those is reported first.
        read_allowed(sheet, roles.decision, mapping)
        factor_names = infer_factors(sheet.table, roles, simulation_marker)
    factor_columns = find_columns(sheet.table, factor_names)
    if mapping.is_wide:
        is_empty = sheet.table[list(factor_columns.values())] == ""
        sheet = sheet.drop_rows(is_empty.any(axis=1), "no level recorded")
    if sheet.table.empty:
        raise InputError(f"No row has both an answer in {quoted(roles.decision)} and its levels.")
    # A name that the mapping gives twice is in `factor_columns` only once.
    check_factors([factor_columns[name] for name in factor_names], roles)
    data = code_sheet(sheet, mapping, roles, factor_columns)

    # People skip blocks, questions of a survey tool and items of a checklist. Any other gap is more likely a fault.
    if is_unanswered.any() and not (mapping.is_wide or sheet.tool or find_checklist_factors(data)):
        read_yes_or_no(answers[is_unanswered])  # Raises, and names the first such row.

    sheet = _note_unused_renames(sheet, mapping, [*factor_columns.values(), *roles.conditions.values()])
    simulated = mapping.simulated or simulation_marker is not None
    return replace(data, simulated=simulated, left_out=sheet.left_out, notes=sheet.notes)


def _note_unused_renames(sheet: Sheet, mapping: ColumnMapping, columns: list[str]) -> Sheet:
    """Note the renames that match no level. They are no error, since a mapping may be saved from another file."""
    if not mapping.rename:
        return sheet
    levels: set[str] = set()
    for column in columns:
        levels.update(sheet.table[column].unique())
    unused = [quoted(old) for old in mapping.rename if old not in levels]
    if not unused:
        return sheet
    return sheet.with_note(f"Not renamed, since no level is spelled so: {join_words(unused, 'and', most=8)}.")
