"""An Excel workbook that loses nothing. What is too large for a sheet or a cell continues on another sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any

from surveys.exports.tables import Table

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767  # In UTF-16 code units.
BLOCK = 2**16

LONG_TEXTS = "long texts"
CONTINUES = f" [continues on the sheet “{LONG_TEXTS}”]"
# Characters that XML forbids are written as _xFFFF_, which Excel reads back. Text of that very form is protected.
TO_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
LONGEST_ESCAPE = len("_xFFFF_")


def as_workbook(tables: Mapping[str, Table], title: str) -> Iterator[bytes]:
    writer = Writer(title)
    for name, table in tables.items():
        writer.add_table(name, list(table.columns), table.cells())
    writer.finish()
    with TemporaryFile() as file:
        writer.book.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(BLOCK), b"")


class Writer:
    def __init__(self, title: str) -> None:
        from openpyxl import Workbook

        self.book = Workbook(write_only=True)
        self.book.properties.title = _escaped(title)
        self._long_texts: Any = None
        self._notes: list[str] = []

    def add_table(self, name: str, header: list[str], rows: Iterator[list[Any]]) -> None:
        """A sheet for each run of rows and columns that fits. Each begins with the header and the first column."""
        column_runs = range(1, max(len(header), 2), MAX_COLUMNS - 1)
        titles: list[str] = []
        waiting = list(islice(rows, 1))
        while waiting or not titles:
            sheets = {}
            for start in column_runs:
                titles.append(f"{name} {len(titles) + 1}" if titles else name)
                sheets[start] = self.book.create_sheet(titles[-1])
            for number, cells in enumerate(islice(chain([header], waiting, rows), MAX_ROWS), start=1):
                for start, sheet in sheets.items():
                    self._append(sheet, number, [cells[0], *cells[start : start + MAX_COLUMNS - 1]])
            waiting = list(islice(rows, 1))
        if len(titles) > 1:
            self._notes.append(f"The table “{name}” is too large for one sheet. It is on: {', '.join(titles)}.")

    def finish(self) -> None:
        """The notes come first, so that nobody takes a part of a table for the whole."""
        if self._notes:
            sheet = self.book.create_sheet("read me", 0)
            for note in self._notes:
                sheet.append([note])

    def _append(self, sheet: Any, row: int, values: Iterable[Any]) -> None:
        cells = []
        for column, value in enumerate(values, start=1):
            if isinstance(value, str) and not _fits(value):
                value = self._continue(value, sheet.title, row, column)
            cells.append(_cell(sheet, value))
        sheet.append(cells)

    def _continue(self, text: str, sheet_title: str, row: int, column: int) -> str:
        """Returns what stays in the cell. The rest goes into one row, in as many cells as it needs."""
        from openpyxl.utils import get_column_letter

        if self._long_texts is None:
            self._long_texts = self.book.create_sheet(LONG_TEXTS)
            self._long_texts.append(["sheet", "cell", "the rest of its text, from left to right"])
        length = (MAX_CELL - len(CONTINUES)) // LONGEST_ESCAPE
        first, *rest = (text[start : start + length] for start in range(0, len(text), length))
        values = [sheet_title, f"{get_column_letter(column)}{row}", *rest]
        self._long_texts.append([_cell(self._long_texts, value) for value in values])
        return first + CONTINUES


def _cell(sheet: Any, value: object) -> object:
    from openpyxl.cell.cell import WriteOnlyCell

    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, _escaped(value))
    cell.data_type = "s"  # Never a formula.
    return cell


def _fits(text: str) -> bool:
    return len(text) <= MAX_CELL // LONGEST_ESCAPE or len(_escaped(text).encode("utf-16-le")) <= 2 * MAX_CELL


def _escaped(text: str) -> str:
    return TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
