"""Each file as a stream of bytes, so that a large study is never held as a whole."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile

from recommender.reports.tables import inert
from surveys.exports.spss import as_spss
from surveys.exports.tables import Export, Table

BLOCK = 2**16
PAYMENTS = "payments.csv"


def as_csv(table: Table) -> Iterator[bytes]:
    text = io.StringIO()
    writer = csv.writer(text)
    for cells in chain([list(table.columns)], table.cells()):
        writer.writerow(map(inert, cells))
        if text.tell() > BLOCK:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def as_json(export: Export) -> Iterator[bytes]:
    yield b'{"versions": ' + json.dumps([definition.plain() for definition in export.definitions]).encode()
    for name, table in _sheets(export).items():
        yield f', "{name}": ['.encode()
        for at, cells in enumerate(table.cells()):
            yield b",\n" * (at > 0) + json.dumps(dict(zip(table.columns, cells, strict=True))).encode()
        yield b"]"
    yield b"}\n"


def as_workbook(export: Export) -> Iterator[bytes]:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    def typed(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"  # Never a formula.
        return cell

    book = Workbook(write_only=True)
    for name, table in _sheets(export).items():
        sheet = book.create_sheet(name)
        for cells in chain([list(table.columns)], table.cells()):
            sheet.append(list(map(typed, cells)))
    with TemporaryFile() as file:
        book.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(BLOCK), b"")


FILES: dict[str, Callable[[Export], Iterator[bytes]]] = {
    "decisions.csv": lambda export: as_csv(export.decisions),
    "participants.csv": lambda export: as_csv(export.participants),
    "wide.csv": lambda export: as_csv(export.wide),
    "changes.csv": lambda export: as_csv(export.changes),
    "codebook.csv": lambda export: as_csv(export.codebook),
    "study.xlsx": as_workbook,
    "decisions.sav": lambda export: as_spss(export.decisions),
    "wide.sav": lambda export: as_spss(export.wide),
    "study.json": as_json,
    PAYMENTS: lambda export: as_csv(export.payments),
}


def logged(export: Export, name: str, who: str) -> Iterator[bytes]:
    export.study.log.create(who=who, what=f"Exported {name}" + " of the pilot" * (export.mode == "pilot"))
    return FILES[name](export)


def write_all(export: Export, folder: Path, who: str, payments: bool = False) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in (name for name in FILES if payments or name != PAYMENTS):
        with (folder / name).open("wb") as file:
            file.writelines(logged(export, name, who))


def _sheets(export: Export) -> dict[str, Table]:
    return {name: getattr(export, name) for name in ("decisions", "participants", "changes", "codebook")}
