"""Write a table as an SPSS file. pyreadstat takes whole tables only, so all of it is held in memory."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from surveys.definitions.questions import SPSS_WORDS
from surveys.exports.columns import Column
from surveys.exports.spss_long_texts import has_long_text, make_stand_in_name, restore_full_names
from surveys.exports.tables import Table

MAX_TEXT_BYTES = 32_000  # SPSS holds a little more in one variable.
MAX_LABEL_BYTES = 255
MAX_VALUE_LABEL_BYTES = 120
MAX_FILE_LABEL_BYTES = 64
# A name may have 64 characters. These leave room for what is added to it.
MAX_STEM_OF_REPLACED_NAME = 50
MAX_STEM_OF_CONTINUATION = 58

SAFE_NAME = re.compile(r"[a-z][a-z0-9_]{0,60}[a-z0-9]|[a-z]")
NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")


@dataclass(frozen=True)
class Variable:
    name: str
    label: str
    values: pd.Series
    measure: str = "nominal"
    value_labels: dict[float, str] = field(default_factory=dict)


def spss_name(position: int, name: str) -> str:
    """Return the column's own name if SPSS accepts it, and otherwise one that its position makes unique."""
    if SAFE_NAME.fullmatch(name) and name not in SPSS_WORDS:
        return name
    stem = re.sub(r"[^A-Za-z0-9]", "", name)[:MAX_STEM_OF_REPLACED_NAME]
    return f"v{position}_{stem}x"


def as_spss(table: Table, title: str = "") -> Iterator[bytes]:
    variables = _build_variables(table)
    if not any(has_long_text(variable.values) for variable in variables):
        yield _write_file(variables, title)
        return

    stand_ins = []
    full_names = {}
    for position, variable in enumerate(variables):
        stand_in_name = make_stand_in_name(position)
        stand_ins.append(replace(variable, name=stand_in_name))
        full_names[stand_in_name] = variable.name
    yield restore_full_names(_write_file(stand_ins, title), full_names)


def _write_file(variables: Sequence[Variable], title: str) -> bytes:
    # Imported here so that the web process never loads it.
    import pyreadstat

    value_labels = {variable.name: variable.value_labels for variable in variables if variable.value_labels}
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.sav")
        pyreadstat.write_sav(
            pd.DataFrame({variable.name: variable.values for variable in variables}, copy=False),
            path,
            file_label=_shorten(title, MAX_FILE_LABEL_BYTES),
            column_labels=[_shorten(variable.label, MAX_LABEL_BYTES) for variable in variables],
            variable_value_labels=value_labels,
            variable_measure={variable.name: variable.measure for variable in variables},
            row_compress=True,
        )
        return path.read_bytes()


def _build_variables(table: Table) -> list[Variable]:
    values_by_column: dict[str, list[Any]] = {name: [] for name in table.columns}
    # Most texts occur thousands of times. Holding each only once saves much of the memory.
    texts: dict[str, str] = {}
    for row in table.rows():
        for name, values in values_by_column.items():
            value = row.get(name)
            if isinstance(value, str):
                value = texts.setdefault(value, value)
            values.append(value)

    variables = []
    for position, (name, column) in enumerate(table.columns.items()):
        variables += _convert_column(spss_name(position, name), column, values_by_column.pop(name))
    return variables


def _convert_column(name: str, column: Column, values: Sequence[Any]) -> list[Variable]:
    """Turn a column into variables. Choices become numbers with labels, unless some answer is none of them."""
    codes = {} if column.stays_text else _number_choices(list(column.values))
    value_labels = {code: _shorten(column.values[choice], MAX_VALUE_LABEL_BYTES) for choice, code in codes.items()}
    if column.is_number:
        return [Variable(name, column.label, pd.Series(values, dtype=float), "scale", value_labels)]
    if codes and all(value is None or value in codes for value in values):
        coded = pd.Series([codes.get(value) for value in values], dtype=float)
        return [Variable(name, column.label, coded, value_labels=value_labels)]
    return _convert_texts(name, column.label, values)


def _number_choices(choices: Sequence[Any]) -> dict[Any, float]:
    """Give each choice its number in the file. The result is empty if the column has to stay text.

    A choice such as “2” must never get another number, so numbers keep their values, and cannot be mixed with words.
    """
    codes = {choice: float(choice) for choice in choices if NUMBER.fullmatch(str(choice))}
    if not codes:
        return {choice: number for number, choice in enumerate(choices, start=1)}
    each_has_its_own_number = len(set(codes.values())) == len(choices)
    return codes if each_has_its_own_number else {}


def _convert_texts(name: str, label: str, values: Sequence[Any]) -> list[Variable]:
    """Make a text variable, and continue in NAME.2 and so on if some text is too long for one."""
    whole_texts = ["" if value is None else str(value) for value in values]
    pieces_by_text = {text: _split_text(text) for text in set(whole_texts)}
    split_texts = [pieces_by_text[text] for text in whole_texts]
    part_count = max(map(len, pieces_by_text.values()), default=1)
    variables: list[Variable] = []
    for part in range(part_count):
        texts = pd.Series([pieces[part] if part < len(pieces) else "" for pieces in split_texts], dtype=object)
        if part == 0:
            variables.append(Variable(name, label, texts))
        else:
            continuation = f"{name[:MAX_STEM_OF_CONTINUATION]}.{part + 1}"
            variables.append(Variable(continuation, f"Continues {variables[-1].name}", texts))
    return variables


def _split_text(text: str) -> list[str]:
    pieces = []
    while len(text.encode()) > MAX_TEXT_BYTES:
        piece = _cut_to_bytes(text, MAX_TEXT_BYTES)
        # SPSS drops spaces at the end of a value, so they go to the start of the next.
        piece = piece.rstrip() or piece
        pieces.append(piece)
        text = text.removeprefix(piece)
    return [*pieces, text]


def _shorten(label: str, max_bytes: int) -> str:
    """Cut a label that is too long, and mark the cut. The codebook has the whole label."""
    if len(label.encode()) <= max_bytes:
        return label
    return _cut_to_bytes(label, max_bytes - len("...")) + "..."


def _cut_to_bytes(text: str, max_bytes: int) -> str:
    """Return the start of the text that fits, without splitting a character."""
    return text.encode()[:max_bytes].decode(errors="ignore")
