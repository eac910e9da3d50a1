"""Leave out what an export's codebook marks as not comparable with the study's latest version."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import join_words, quoted
from recommender.data.importing.sheets import Sheet
from recommender.statistics.answers import PERSON

CODEBOOK_COLUMN = "incomparable_versions"
OTHER_SCALE_NOTE = "Answers that an earlier version asked on another scale are left out: {keys}."
OTHER_DESIGN_NOTE = (
    "Usable people who are left out, since their version had other factors or conditions than the latest: {count}."
)
MAX_KEYS_IN_NOTE = 8


def read_incomparable_versions(codebook: pd.DataFrame) -> dict[str, list[str]]:
    """List them for each column that has any. Those of `participant` are left out whole."""
    versions_by_column: dict[str, list[str]] = {}
    if not {"column", CODEBOOK_COLUMN}.issubset(codebook.columns):
        return versions_by_column
    for name, listed in zip(codebook["column"], codebook[CODEBOOK_COLUMN], strict=True):
        try:
            if listed:
                versions_by_column[name] = [str(number) for number in json.loads(listed)]
        except (ValueError, TypeError):
            raise InputError(f"The codebook’s {CODEBOOK_COLUMN} for {quoted(name)} are not a JSON list.") from None
    return versions_by_column


def write_other_scale_note(keys: Sequence[str]) -> str:
    quoted_keys = sorted(quoted(key) for key in keys)
    return OTHER_SCALE_NOTE.format(keys=join_words(quoted_keys, "and", MAX_KEYS_IN_NOTE))


def keep_comparable(sheet: Sheet, versions_by_column: Mapping[str, Sequence[str]]) -> Sheet:
    is_other_design = sheet.table["version"].isin(versions_by_column.get(PERSON, ()))
    if is_other_design.any():
        sheet = sheet.with_note(OTHER_DESIGN_NOTE.format(count=sheet.table.loc[is_other_design, PERSON].nunique()))
        sheet = sheet.drop_rows(is_other_design, "an earlier design")
    blanked = {}
    for name, versions in versions_by_column.items():
        is_other_scale = sheet.table["version"].isin(versions)
        if name in sheet.table and is_other_scale.any():
            blanked[name] = sheet.table[name].mask(is_other_scale, "")
    if not blanked:
        return sheet
    return replace(sheet, table=sheet.table.assign(**blanked)).with_note(write_other_scale_note(list(blanked)))
