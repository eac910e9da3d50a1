"""Make a table of the rows below a file's header."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import join_words
from recommender.data.importing.column_names import make_names_distinct
from recommender.data.importing.formats.data_frames import read_frame
from recommender.data.importing.formats.garbled_text import find_mended_texts
from recommender.data.importing.formats.limits import require_within_limits
from recommender.data.importing.formats.opening import read_records
from recommender.data.importing.formats.records import SAMPLE_ROWS, Record, Records
from recommender.data.importing.headers import Header, read_header
from recommender.data.importing.sheets import Sheet
from recommender.data.importing.text_rows import holds_import_ids

ROWS_BETWEEN_SIZE_CHECKS = 1000


def read_table(content: bytes | pd.DataFrame, encoding: str = "") -> Sheet:
    """Read a file or a DataFrame as a table of text. Titles, and columns without a name, are left out."""
    records = read_frame(content) if isinstance(content, pd.DataFrame) else read_records(content, encoding)
    sample = list(islice(records.rows, SAMPLE_ROWS))
    if not sample:
        raise InputError("The file is empty.")
    header = read_header(sample, is_first_row=records.is_data_frame)
    require_within_limits(rows=1, columns=len(header.names))

    distinct_texts: dict[str, str] = {}
    table, repeated_headers = _build_table(header, chain(sample[header.end :], records.rows), distinct_texts)
    mended = find_mended_texts(chain(distinct_texts, header.names, header.texts))
    names = make_names_distinct([mended.get(name, name) for name in header.names])
    sheet = replace(_build_sheet(table, names, header, records), encoding=encoding)
    if repeated_headers:
        sheet = replace(sheet, left_out={"the header again": repeated_headers})
    return _mend_garbled_text(sheet, mended) if mended else sheet


def _build_table(header: Header, records: Iterable[Record], distinct_texts: dict[str, str]) -> tuple[pd.DataFrame, int]:
    """Return the table, with numbered columns, and how often a row of the header came again.

    Each text is entered in `distinct_texts`. One object for each keeps large files small.
    """
    width = len(header.names)
    row_numbers = []
    # All rows' cells, end to end. A list for each row would take twice the memory and time.
    all_cells: list[str] = []
    repeated_headers = 0
    for number, cells in records:
        if len(cells) > width:
            raise InputError(
                f"Row {number} has {len(cells)} values, but the header (row {header.number}) has {width}. "
                "Name every column, and put a value that holds the separator in double quotes."
            )
        # Files that were joined end to end each bring their own header.
        if cells in header.rows or holds_import_ids(cells):
            repeated_headers += 1
            continue
        all_cells += map(distinct_texts.setdefault, cells, cells)
        all_cells += [""] * (width - len(cells))
        row_numbers.append(number)
        if len(row_numbers) % ROWS_BETWEEN_SIZE_CHECKS == 1:
            require_within_limits(len(row_numbers), width)
    if not row_numbers:
        raise InputError(f"The file has a header (row {header.number}) but no rows below it.")
    grid = np.array(all_cells, dtype=object).reshape(len(row_numbers), width)
    return pd.DataFrame(grid, index=np.array(row_numbers), dtype=object), repeated_headers


def _build_sheet(table: pd.DataFrame, names: list[str], header: Header, records: Records) -> Sheet:
    notes = [*records.notes, *header.notes]
    # A first column without a name holds the numbers of the rows, as R and pandas write them.
    lost = [str(place + 1) for place, name in enumerate(names) if place and not name and (table[place] != "").any()]
    if lost:
        notes.append(f"Left out, for having no name in the header: column {join_words(lost, 'and', most=8)}.")
    named = [place for place, name in enumerate(names) if name]
    if not named:
        raise InputError(f"The header (row {header.number}) names no column.")
    texts = {name: text for name, text in zip(names, header.texts, strict=False) if name and text}
    return Sheet(
        table[named].set_axis([names[place] for place in named], axis="columns"),
        tool=header.tool,
        notes=notes,
        codes=records.codes,
        texts=records.texts | texts,
        gaps_are_meant=records.is_data_frame,
    )


def _mend_garbled_text(sheet: Sheet, mended: dict[str, str]) -> Sheet:
    garbled_columns = [name for name in sheet.table.columns if sheet.table[name].isin(mended).any()]
    sheet = sheet.replace_cells(dict.fromkeys(garbled_columns, mended))
    texts = {name: mended.get(text, text) for name, text in sheet.texts.items()}
    codes = {}
    for name, labels in sheet.codes.items():
        codes[name] = {mended.get(label, label): code for label, code in labels.items()}
    note = f"Texts in which UTF-8 had been garbled by another encoding, and which were mended: {len(mended):,}."
    return replace(sheet, texts=texts, codes=codes).with_note(note)
