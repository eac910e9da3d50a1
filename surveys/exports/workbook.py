"""An Excel workbook that loses nothing. What is too large for a sheet or a cell continues on another sheet.

openpyxl is imported where it is used, so that the web process does not load it for the other formats.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import Any

from surveys.exports.rows import Row
from surveys.exports.tables import Table

# Excel's limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767  # In UTF-16 code units.

BLOCK_BYTES = 2**16

LONG_TEXTS_SHEET = "long texts"
CONTINUATION_NOTE = f" [continues on the sheet “{LONG_TEXTS_SHEET}”]"
# Characters that XML forbids are written as _xFFFF_, which Excel reads back. Text of that very form is protected.
TO_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
ESCAPE_LENGTH = len("_xFFFF_")
# So many characters fit into a cell beside the note, even if each has to be escaped.
PIECE_LENGTH = (MAX_CELL_LENGTH - len(CONTINUATION_NOTE)) // ESCAPE_LENGTH
# openpyxl takes a text that begins with one of these for a formula, or for an error such as #N/A.
SPECIAL_BEGINNINGS = ("=", "#")


def as_workbook(tables: Mapping[str, Table], rows: Iterable[tuple[str, Row]], title: str) -> Iterator[bytes]:
    """Write the rows, each of which comes with the name of its table. The tables' rows may come in turns."""
    # If reading is interrupted, an open sheet would keep its temporary file open, and complain when collected.
    with closing(WorkbookWriter(title)) as writer:
        for name, table in tables.items():
            writer.add_table(name, list(table.columns))
        for name, row in rows:
            writer.add_row(name, tables[name].list_cells(row))
        writer.arrange_sheets()
    with TemporaryFile() as file:
        writer.book.save(file)
        file.seek(0)
        while block := file.read(BLOCK_BYTES):
            yield block


class Worksheet:
    """A sheet of a write-only workbook, which keeps its rows in a temporary file until it is saved."""

    def __init__(self, book: Any, title: str) -> None:
        self.title = title
        self.row_count = 0
        self._sheet = book.create_sheet(title)

    def append(self, values: Iterable[object]) -> None:
        self._sheet.append([self._make_cell(value) for value in values])
        self.row_count += 1

    def _make_cell(self, value: object) -> object:
        if not isinstance(value, str):
            return value
        if not value.startswith(SPECIAL_BEGINNINGS):
            return _escape(value) or None
        from openpyxl.cell.cell import WriteOnlyCell

        cell = WriteOnlyCell(self._sheet, _escape(value))
        cell.data_type = "s"  # A string, and never a formula.
        return cell


@dataclass
class SpreadTable:
    header: list[str]
    sheets: list[Worksheet] = field(default_factory=list)
    # The sheets that take its next row, each by the position of its first column after the table's first.
    open_sheets: dict[int, Worksheet] = field(default_factory=dict)


class WorkbookWriter:
    """Spreads tables over as many sheets as they need. Each sheet begins with the header and the first column."""

    def __init__(self, title: str) -> None:
        from openpyxl import Workbook

        self.book = Workbook(write_only=True)
        self.book.properties.title = _escape(title)
        self._tables: dict[str, SpreadTable] = {}
        self._long_texts_sheet: Worksheet | None = None

    def add_table(self, name: str, header: list[str]) -> None:
        self._tables[name] = SpreadTable(header)
        self._begin_sheets(name)

    def add_row(self, name: str, cells: list[Any]) -> None:
        table = self._tables[name]
        if table.sheets[-1].row_count == MAX_ROWS:
            self._begin_sheets(name)
        for start, sheet in table.open_sheets.items():
            self._append_row(sheet, [cells[0], *cells[start : start + MAX_COLUMNS - 1]])

    def arrange_sheets(self) -> None:
        """Put the sheets in order. A first one names any split tables, so that nobody takes a part for the whole."""
        sheets = []
        notes = []
        for name, table in self._tables.items():
            sheets += table.sheets
            if len(table.sheets) > 1:
                titles = ", ".join(sheet.title for sheet in table.sheets)
                notes.append(f"The table “{name}” is too large for one sheet. It is on: {titles}.")
        if notes:
            sheets.insert(0, Worksheet(self.book, "read me"))
        for note in notes:
            sheets[0].append([note])
        if self._long_texts_sheet:
            sheets.append(self._long_texts_sheet)
        for position, sheet in enumerate(sheets):
            self.book.move_sheet(sheet.title, position - self.book.sheetnames.index(sheet.title))

    def close(self) -> None:
        for sheet in self.book.worksheets:
            sheet.close()

    def _begin_sheets(self, name: str) -> None:
        table = self._tables[name]
        # A table of only one column still needs a sheet.
        for start in range(1, max(len(table.header), 2), MAX_COLUMNS - 1):
            sheet = Worksheet(self.book, f"{name} {len(table.sheets) + 1}" if table.sheets else name)
            table.sheets.append(sheet)
            table.open_sheets[start] = sheet
        self.add_row(name, table.header)

    def _append_row(self, sheet: Worksheet, cells: list[Any]) -> None:
        for column, value in enumerate(cells):
            # Nearly every text is so short that it needs no measuring.
            if isinstance(value, str) and len(value) > PIECE_LENGTH and not _fits_in_a_cell(value):
                cells[column] = self._move_overflow(value, sheet, column)
        sheet.append(cells)

    def _move_overflow(self, text: str, sheet: Worksheet, column: int) -> str:
        """Put the rest of a long text into a row of the sheet for those, and return what stays in its own cell."""
        from openpyxl.utils import get_column_letter

        if self._long_texts_sheet is None:
            self._long_texts_sheet = Worksheet(self.book, LONG_TEXTS_SHEET)
            self._long_texts_sheet.append(["sheet", "cell", "the rest of its text, from left to right"])
        pieces = [text[start : start + PIECE_LENGTH] for start in range(0, len(text), PIECE_LENGTH)]
        address = f"{get_column_letter(column + 1)}{sheet.row_count + 1}"
        self._long_texts_sheet.append([sheet.title, address, *pieces[1:]])
        return pieces[0] + CONTINUATION_NOTE


def _fits_in_a_cell(text: str) -> bool:
    code_units = len(_escape(text).encode("utf-16-le")) // 2
    return code_units <= MAX_CELL_LENGTH


def _escape(text: str) -> str:
    return TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
