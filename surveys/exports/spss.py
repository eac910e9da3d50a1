"""An SPSS file of any length. pyreadstat writes whole tables only, so it writes batches, and their rows are joined."""

import json
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from numpy import base_repr

from surveys.definitions.questions import SPSS_WORDS
from surveys.exports.columns import Column
from surveys.exports.tables import Table

BATCH_CELLS = 100_000
COUNT_AT = 80  # Where the header gives the number of rows.
LONG_NAMES = struct.pack("=3i", 7, 13, 1)  # Begins the record that gives each short name its full one.
MAX_TEXT_BYTES = 32_000  # SPSS holds a little more in one variable.
MAX_LABEL_BYTES = 255
MAX_VALUE_LABEL_BYTES = 120
MAX_FILE_LABEL_BYTES = 64


def spss_name(position: int, name: str) -> str:
    is_safe = re.fullmatch(r"[a-z][a-z0-9_]{0,60}[a-z0-9]|[a-z]", name) and name not in SPSS_WORDS
    return name if is_safe else f"v{position}_{re.sub(r'[^A-Za-z0-9]', '', name)[:50]}x"


@dataclass(frozen=True)
class Variable:
    """With a filler after its values, which makes every batch equally wide."""

    name: str
    label: str
    values: pd.Series
    measure: str = "nominal"
    value_labels: dict[float, str] = field(default_factory=dict)


class Coder:
    """Turns a column into variables. Choices become numbers with labels, unless some answer is none of them."""

    def __init__(self, position: int, name: str, column: Column) -> None:
        self._name = spss_name(position, name)
        self._column = column
        self._codes = {} if column.stays_text else _codes(list(column.values))
        self._widths = [1]  # Of each variable that its text needs.

    def make_room_for(self, value: object) -> None:
        if value is None or self._column.is_number:
            return
        widths = [len(piece.encode()) for piece in _pieces(value)]
        self._widths = [max(pair) for pair in zip_longest(self._widths, widths, fillvalue=1)]
        if value not in self._codes:
            self._codes = {}

    def variables(self, values: Sequence[Any]) -> list[Variable]:
        label = self._column.label
        value_labels = {code: self._column.values[choice] for choice, code in self._codes.items()}
        if self._column.is_number:
            return [Variable(self._name, label, pd.Series([*values, 0], dtype=float), "scale", value_labels)]
        if self._codes:
            codes = pd.Series([*map(self._codes.get, values), 0], dtype=float)
            return [Variable(self._name, label, codes, value_labels=value_labels)]
        variables = []
        split = [_pieces(value) for value in values]
        for part, width in enumerate(self._widths):
            texts = [pieces[part] if part < len(pieces) else "" for pieces in split]
            series = pd.Series([*texts, "x" * width], dtype=object)
            if part == 0:
                variables.append(Variable(self._name, label, series))
            else:
                variables.append(Variable(f"{self._name[:58]}.{part + 1}", f"Continues {variables[-1].name}", series))
        return variables


def as_spss(table: Table, title: str = "") -> Iterator[bytes]:
    coders = [Coder(at, name, column) for at, (name, column) in enumerate(table.columns.items())]
    with TemporaryDirectory() as folder, (Path(folder) / "rows").open("w+") as rows:
        # The header needs every row's width, and answers that arrive meanwhile must not change it.
        count = 0
        for cells in table.cells():
            for coder, value in zip(coders, cells, strict=True):
                coder.make_room_for(value)
            print(json.dumps(cells), file=rows)
            count += 1
        rows.seek(0)

        path = Path(folder) / "batch"
        variables = _variables(coders, [])
        empty = _written(path, variables, title)
        start = empty.rindex(_end_of_header(1)) + len(_end_of_header(1))
        filler = len(empty) - start
        header = _with_full_names(empty[:start], variables)
        yield header[:COUNT_AT] + struct.pack("=i", count)
        yield header[COUNT_AT + 4 :].removesuffix(_end_of_header(1)) + _end_of_header(count)
        while batch := [json.loads(line) for line in islice(rows, BATCH_CELLS // len(coders) + 1)]:
            yield _written(path, _variables(coders, batch), title)[start:-filler]


def _variables(coders: Sequence[Coder], rows: Sequence[Sequence[Any]]) -> list[Variable]:
    return [variable for at, coder in enumerate(coders) for variable in coder.variables([row[at] for row in rows])]


def _pieces(value: object) -> list[str]:
    """Text that is too long for one variable continues in the next."""
    text = "" if value is None else str(value)
    pieces = []
    while len(text.encode()) > MAX_TEXT_BYTES:
        piece = _first_bytes(text, MAX_TEXT_BYTES)
        # SPSS drops spaces at the end of a value, so they go to the start of the next.
        pieces.append(piece.rstrip() or piece)
        text = text[len(pieces[-1]) :]
    return [*pieces, text]


def _codes(choices: Sequence[Any]) -> dict[Any, float]:
    """A choice such as “2” must never get another number, so a mix of numbers and words stays text."""
    numbers = {float(choice): choice for choice in choices if re.fullmatch(r"-?\d{1,15}(\.\d+)?", str(choice))}
    if not numbers:
        return {choice: at for at, choice in enumerate(choices, start=1)}
    return {choice: number for number, choice in numbers.items()} if len(numbers) == len(choices) else {}


def _short_name(position: int) -> str:
    """SPSS stores a long text in segments, and joins them only if their names begin as the variable's short name.

    pyreadstat takes five characters of the full name for them, so that name must be short and unique when it writes.
    """
    return f"V{base_repr(position, 36):0>4}"


def _written(path: Path, variables: Sequence[Variable], title: str) -> bytes:
    import pyreadstat

    named = {_short_name(position): variable for position, variable in enumerate(variables)}
    value_labels = {
        name: {code: _shortened(text, MAX_VALUE_LABEL_BYTES) for code, text in variable.value_labels.items()}
        for name, variable in named.items()
        if variable.value_labels
    }
    pyreadstat.write_sav(
        pd.DataFrame({name: variable.values for name, variable in named.items()}),
        path,
        file_label=_shortened(title, MAX_FILE_LABEL_BYTES),
        column_labels=[_shortened(variable.label, MAX_LABEL_BYTES) for variable in variables],
        variable_value_labels=value_labels,
        variable_measure={name: variable.measure for name, variable in named.items()},
        row_compress=True,
    )
    return path.read_bytes()


def _with_full_names(header: bytes, variables: Sequence[Variable]) -> bytes:
    start = header.rindex(LONG_NAMES) + len(LONG_NAMES)
    (length,) = struct.unpack_from("=i", header, start)
    names = "\t".join(f"{_short_name(position)}={variable.name}" for position, variable in enumerate(variables))
    return header[:start] + struct.pack("=i", len(names)) + names.encode() + header[start + 4 + length :]


def _end_of_header(count: int) -> bytes:
    """Record 7.16, which gives the number of rows again, and record 999, after which they begin."""
    return struct.pack("=4i2q2i", 7, 16, 8, 2, 1, count, 999, 0)


def _shortened(label: str, most_bytes: int) -> str:
    """The codebook has the whole label."""
    if len(label.encode()) <= most_bytes:
        return label
    return _first_bytes(label, most_bytes - len("...")) + "..."


def _first_bytes(text: str, count: int) -> str:
    return text.encode()[:count].decode(errors="ignore")
