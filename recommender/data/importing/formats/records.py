"""What every format is read into: numbered rows of text, as a CSV file would hold them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

# The header and the delimiter are found in this many rows.
SAMPLE_ROWS = 50

# A row's number, as a spreadsheet shows it, and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Records:
    """A file's rows, which are read as they are asked for, and so can raise InputError then."""

    rows: Iterator[Record]  # Those that are not blank, without empty cells at their end.
    notes: list[str] = field(default_factory=list)
    codes: dict[str, dict[str, str]] = field(default_factory=dict)  # For a labelled column, each label's number.
    texts: dict[str, str] = field(default_factory=dict)  # For a labelled column, the text of its question.
    # Whether the format itself says that the first row is the header, and that an empty cell is a missing value.
    is_data_frame: bool = False


def convert_cell(value: object) -> str:
    """Write a number, a date or a text as a CSV file would hold it."""
    if value is None:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def trim_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Record]:
    """Strip the spaces around each cell, and drop blank rows and the empty cells at the end of the others."""
    for number, row in rows:
        cells = list(map(str.strip, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
