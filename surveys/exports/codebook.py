"""The table that explains every column of every table, and gives each version's wording."""

import json
from collections.abc import Iterator

from surveys.exports.codebook_wording import list_wording
from surveys.exports.columns import Column
from surveys.exports.comparable_versions import find_other_designs, find_other_scales
from surveys.exports.rows import Row
from surveys.exports.spss import spss_name
from surveys.exports.tables import StudyExport, Table
from surveys.models import Version

COLUMNS = {
    "table": Column("The table that has the column, or the version whose wording this is"),
    "column": Column("The name of the column, or the part of the study"),
    "label": Column("What it holds, or the words that participants read"),
    "values": Column("What its values stand for. Beside a page's title, the only conditions that showed the page"),
    "spss_name": Column("The column's name in the SPSS file, where that differs"),
    "role": Column(
        "What an analysis takes the column for: outcome, factor, condition, rating, vignette, block, item or time"
    ),
    "levels": Column("Its possible values in order, as JSON. A factor's other levels are compared to the first"),
    "incomparable_versions": Column(
        "The versions that asked it on another scale than the latest, as JSON. "
        "For participant, those with another design"
    ),
}
TABLES_WITH_AN_SPSS_FILE = ("decisions", "wide")


def build_codebook(export: StudyExport) -> Table:
    own_columns = COLUMNS | export.marks
    marks = dict.fromkeys(export.marks, "yes")

    def read_rows() -> Iterator[Row]:
        columns_by_table = {
            "decisions": export.decisions.columns,
            "participants": export.participants.columns,
            "changes": export.changes.columns,
            "wide": export.wide.columns,
            "payments": export.payments.columns,
            "codebook": own_columns,
        }
        incomparable = _find_incomparable_versions(export)
        for table_name, columns in columns_by_table.items():
            for row in _explain_columns(table_name, columns):
                if versions := incomparable.get(row["column"]):
                    row["incomparable_versions"] = json.dumps([version.number for version in versions])
                yield row | marks
        for version in export.versions:
            for name, column in list_wording(version.definition):
                yield _build_row(f"wording of version {version.number}", name, column) | marks

    return Table(own_columns, read_rows)


def _find_incomparable_versions(export: StudyExport) -> dict[str, list[Version]]:
    if not export.versions:
        return {}
    latest = export.definitions[-1]
    by_column = find_other_scales(export.versions, latest)
    by_column |= {f"{key}__baseline": versions for key, versions in by_column.items()}
    return by_column | {"participant": find_other_designs(export.versions, latest)}


def _explain_columns(table_name: str, columns: dict[str, Column]) -> Iterator[Row]:
    for position, (name, column) in enumerate(columns.items()):
        row = _build_row(table_name, name, column)
        row["role"] = column.role
        row["levels"] = json.dumps(column.levels, ensure_ascii=False) if column.levels else ""
        name_in_spss = spss_name(position, name)
        if table_name in TABLES_WITH_AN_SPSS_FILE and name_in_spss != name:
            row["spss_name"] = name_in_spss
        yield row


def _build_row(table_name: str, name: str, column: Column) -> Row:
    values = "; ".join(f"{value} = {label}" for value, label in column.values.items())
    return {"table": table_name, "column": name, "label": column.label, "values": values}
