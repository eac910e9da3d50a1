"""An SPSS file of any length. pyreadstat writes whole tables only, so it writes batches, and their rows are joined."""

import json
import re
import struct
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from surveys.definitions.questions import SPSS_WORDS
from surveys.exports.columns import Column
from surveys.exports.tables import Table

BATCH_CELLS = 100_000
COUNT_AT = 80  # Where the header gives the number of rows.


class Variable:
    """Choices become numbers with labels, unless some answer is none of them."""

    def __init__(self, position: int, name: str, column: Column) -> None:
        is_safe = re.fullmatch(r"[a-z][a-z0-9_]{0,60}[a-z0-9]|[a-z]", name) and name not in SPSS_WORDS
        self.name = name if is_safe else f"v{position}_{re.sub(r'[^A-Za-z0-9]', '', name)[:50]}x"
        self.label = _cut(column.label, 255)
        self._column, self._width = column, 1
        self._codes = _codes(list(column.values))

    def make_room_for(self, value: object) -> None:
        if value is not None and not self._column.is_number:
            self._width = max(self._width, len(str(value).encode()))
            if value not in self._codes:
                self._codes = {}

    @property
    def value_labels(self) -> dict[float, str]:
        return {code: _cut(self._column.values[key], 120) for key, code in self._codes.items()}

    @property
    def measure(self) -> str:
        return "scale" if self._column.is_number else "nominal"

    def series(self, values: Sequence[Any]) -> pd.Series:
        """With a filler at the end, which makes every batch equally wide."""
        if self._column.is_number:
            return pd.Series([*values, 0], dtype=float)
        if self._codes:
            return pd.Series([*map(self._codes.get, values), 0], dtype=float)
        return pd.Series([*("" if value is None else str(value) for value in values), "x" * self._width], dtype=object)


def as_spss(table: Table) -> Iterator[bytes]:
    variables = [Variable(at, name, column) for at, (name, column) in enumerate(table.columns.items())]
    with TemporaryDirectory() as folder, (Path(folder) / "rows").open("w+") as rows:
        # The header needs every row's width, and answers that arrive meanwhile must not change it.
        count = 0
        for cells in table.cells():
            for variable, value in zip(variables, cells, strict=True):
                variable.make_room_for(value)
            print(json.dumps(cells), file=rows)
            count += 1
        rows.seek(0)

        path = Path(folder) / "batch"
        empty = _written(path, variables, [])
        start = empty.rindex(_end_of_header(1)) + len(_end_of_header(1))
        filler = len(empty) - start
        yield empty[:COUNT_AT] + struct.pack("=i", count)
        yield empty[COUNT_AT + 4 : start].removesuffix(_end_of_header(1)) + _end_of_header(count)
        while batch := [json.loads(line) for line in islice(rows, BATCH_CELLS // len(variables) + 1)]:
            yield _written(path, variables, batch)[start:-filler]


def _codes(choices: Sequence[Any]) -> dict[Any, float]:
    """A choice such as “2” must never get another number, so a mix of numbers and words stays text."""
    numbers = {float(one): one for one in choices if re.fullmatch(r"-?\d{1,15}(\.\d+)?", str(one))}
    if not numbers:
        return {one: at for at, one in enumerate(choices, start=1)}
    return {one: number for number, one in numbers.items()} if len(numbers) == len(choices) else {}


def _written(path: Path, variables: Sequence[Variable], rows: Sequence[Sequence[Any]]) -> bytes:
    import pyreadstat

    pyreadstat.write_sav(
        pd.DataFrame({one.name: one.series([row[at] for row in rows]) for at, one in enumerate(variables)}),
        path,
        column_labels=[one.label for one in variables],
        variable_value_labels={one.name: one.value_labels for one in variables if one.value_labels},
        variable_measure={one.name: one.measure for one in variables},
        row_compress=True,
    )
    return path.read_bytes()


def _end_of_header(count: int) -> bytes:
    """Record 7.16, which gives the number of rows again, and record 999, after which they begin."""
    return struct.pack("=4i2q2i", 7, 16, 8, 2, 1, count, 999, 0)


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")
