"""An Excel workbook that loses nothing. What is too large for a sheet or a cell continues on another sheet."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import Any

from surveys.exports.rows import Row
from surveys.exports.tables import Table
from surveys.exports.xlsx_format import Worksheet, escape_forbidden_characters, name_column, write_package

# Excel's limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767  # In UTF-16 code units.

BLOCK_BYTES = 2**16

LONG_TEXTS_SHEET = "long texts"
CONTINUATION_NOTE = f" [continues on the sheet “{LONG_TEXTS_SHEET}”]"
ESCAPE_LENGTH = len("_xFFFF_")
# So many characters fit into a cell beside the note, even if each has to be escaped.
PIECE_LENGTH = (MAX_CELL_LENGTH - len(CONTINUATION_NOTE)) // ESCAPE_LENGTH


def as_workbook(tables: Mapping[str, Table], rows: Iterable[tuple[str, Row]], title: str) -> Iterator[bytes]:
    """Write the rows, each of which comes with the name of its table. The tables' rows may come in turns."""
    with TemporaryFile() as file:
        with closing(WorkbookWriter()) as writer:
            for name, table in tables.items():
                writer.add_table(name, list(table.columns))
            for name, row in rows:
                writer.add_row(name, tables[name].list_cells(row))
            write_package(file, writer.finish(), title)
        file.seek(0)
        while block := file.read(BLOCK_BYTES):
            yield block


@dataclass
class SpreadTable:
    header: list[str]
    sheets: list[Worksheet] = field(default_factory=list)
    # The sheets that take its next row, each by the position of its first column after the table's first.
    open_sheets: dict[int, Worksheet] = field(default_factory=dict)


class WorkbookWriter:
    """Spreads tables over as many sheets as they need. Each sheet begins with the header and the first column."""

    def __init__(self) -> None:
        self._tables: dict[str, SpreadTable] = {}
        self._long_texts_sheet: Worksheet | None = None
        self._open_files = ExitStack()

    def add_table(self, name: str, header: list[str]) -> None:
        self._tables[name] = SpreadTable(header)
        self._begin_sheets(name)

    def add_row(self, name: str, cells: list[Any]) -> None:
        table = self._tables[name]
        if table.sheets[-1].row_count == MAX_ROWS:
            self._begin_sheets(name)
        for start, sheet in table.open_sheets.items():
            self._append_row(sheet, [cells[0], *cells[start : start + MAX_COLUMNS - 1]])

    def finish(self) -> list[Worksheet]:
        """List the sheets. One before all others names the split tables, so that nobody takes a part for the whole."""
        sheets = []
        notes = []
        for name, table in self._tables.items():
            sheets += table.sheets
            if len(table.sheets) > 1:
                titles = ", ".join(sheet.title for sheet in table.sheets)
                notes.append(f"The table “{name}” is too large for one sheet. It is on: {titles}.")
        if notes:
            sheets.insert(0, self._create_sheet("read me"))
        for note in notes:
            sheets[0].append([note])
        if self._long_texts_sheet:
            sheets.append(self._long_texts_sheet)
        return sheets

    def close(self) -> None:
        self._open_files.close()

    def _begin_sheets(self, name: str) -> None:
        table = self._tables[name]
        # A table of only one column still needs a sheet.
        for start in range(1, max(len(table.header), 2), MAX_COLUMNS - 1):
            sheet = self._create_sheet(f"{name} {len(table.sheets) + 1}" if table.sheets else name)
            table.sheets.append(sheet)
            table.open_sheets[start] = sheet
        self.add_row(name, table.header)

    def _create_sheet(self, title: str) -> Worksheet:
        # The file has no name, so that even a crash leaves no answer on the disk.
        return Worksheet(title, self._open_files.enter_context(TemporaryFile()))

    def _append_row(self, sheet: Worksheet, cells: list[Any]) -> None:
        for column, value in enumerate(cells):
            # Nearly every text is so short that it needs no measuring.
            if isinstance(value, str) and len(value) > PIECE_LENGTH and not _fits_in_a_cell(value):
                address = f"{name_column(column)}{sheet.row_count + 1}"
                cells[column] = self._move_overflow(value, sheet.title, address)
        sheet.append(cells)

    def _move_overflow(self, text: str, sheet_title: str, address: str) -> str:
        """Put the rest of a long text into a row of the sheet for those, and return what stays in its own cell."""
        if self._long_texts_sheet is None:
            self._long_texts_sheet = self._create_sheet(LONG_TEXTS_SHEET)
            self._long_texts_sheet.append(["sheet", "cell", "the rest of its text, from left to right"])
        pieces = [text[start : start + PIECE_LENGTH] for start in range(0, len(text), PIECE_LENGTH)]
        self._long_texts_sheet.append([sheet_title, address, *pieces[1:]])
        return pieces[0] + CONTINUATION_NOTE


def _fits_in_a_cell(text: str) -> bool:
    code_units = len(escape_forbidden_characters(text).encode("utf-16-le")) // 2
    return code_units <= MAX_CELL_LENGTH
