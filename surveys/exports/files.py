"""The files that a study exports. Each is made as a stream of bytes, and CSV and JSON are never held as a whole."""

import codecs
import csv
import io
import json
from collections.abc import Callable, Iterator
from pathlib import Path

from recommender.base.spreadsheets import escape_formula
from surveys.exports.codebook import build_codebook
from surveys.exports.spss import as_spss
from surveys.exports.tables import StudyExport, Table
from surveys.exports.workbook import BLOCK_BYTES, as_workbook

PAYMENTS = "payments.csv"
PILOT_PREFIX = "pilot-"


def as_csv(table: Table) -> Iterator[bytes]:
    # Without this mark, Excel does not read the file as UTF-8.
    yield codecs.BOM_UTF8
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(escape_formula, table.columns))
    for cells in table.cells():
        writer.writerow(map(escape_formula, cells))
        if buffer.tell() > BLOCK_BYTES:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def as_json(export: StudyExport) -> Iterator[bytes]:
    """Write one JSON object, a row at a time: the marks, each version's definition, and the main tables."""
    yield b"{"
    for mark in export.marks:
        yield f'"{mark}": true, '.encode()
    definitions = [json.loads(version.document) for version in export.versions]
    yield b'"versions": ' + json.dumps(definitions).encode()
    for name, table in _build_main_tables(export).items():
        yield f', "{name}": ['.encode()
        separator = b""
        for cells in table.cells():
            row = dict(zip(table.columns, cells, strict=True))
            yield separator + json.dumps(row).encode()
            separator = b",\n"
        yield b"]"
    yield b"}\n"


def as_xlsx(export: StudyExport) -> Iterator[bytes]:
    tables = _build_main_tables(export)
    return as_workbook(tables, export.read_together(tables), _build_title(export))


FILES: dict[str, Callable[[StudyExport], Iterator[bytes]]] = {
    "decisions.csv": lambda export: as_csv(export.decisions),
    "participants.csv": lambda export: as_csv(export.participants),
    "wide.csv": lambda export: as_csv(export.wide),
    "changes.csv": lambda export: as_csv(export.changes),
    "codebook.csv": lambda export: as_csv(build_codebook(export)),
    "study.xlsx": as_xlsx,
    "decisions.sav": lambda export: as_spss(export.decisions, _build_title(export)),
    "wide.sav": lambda export: as_spss(export.wide, _build_title(export)),
    "study.json": as_json,
    PAYMENTS: lambda export: as_csv(export.payments),
}


def file_name(export: StudyExport, name: str) -> str:
    """Return the name to save a file under, so that the pilot's files never take the place of the real ones."""
    return PILOT_PREFIX + name if export.is_pilot else name


def log_export(export: StudyExport, name: str, who: str) -> None:
    what = f"Exported {name} of the pilot" if export.is_pilot else f"Exported {name}"
    export.study.log.create(who=who, what=what)


def write_all(export: StudyExport, folder: Path, who: str, payments: bool = False) -> None:
    """Write each file into the folder, and log it. The one with panel ids is written only with `payments`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, make_file in FILES.items():
        if name == PAYMENTS and not payments:
            continue
        with (folder / file_name(export, name)).open("wb") as file:
            log_export(export, name, who)
            file.writelines(make_file(export))


def _build_main_tables(export: StudyExport) -> dict[str, Table]:
    return {
        "decisions": export.decisions,
        "participants": export.participants,
        "changes": export.changes,
        "codebook": build_codebook(export),
    }


def _build_title(export: StudyExport) -> str:
    """Make the title for a file's properties, such as “[pilot] smart-homes-1a2b3c4d5e”."""
    marks = [f"[{mark}]" for mark in export.marks]
    return " ".join([*marks, export.study.key])
