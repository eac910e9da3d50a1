import io
import random
import re

import openpyxl
import pytest

from surveys.exports import workbook
from surveys.exports.columns import Column
from surveys.exports.tables import Table


def write(header, rows):
    table = Table({name: Column(name) for name in header}, lambda: iter(()))
    named_rows = (("people", dict(zip(header, row, strict=True))) for row in rows)
    return b"".join(workbook.as_workbook({"people": table}, named_rows, "Title <1>"))


def write_and_read(header, rows):
    """Return each sheet's rows as Excel shows them. openpyxl leaves the format's escapes to its caller."""

    def unescape(cell):
        if not isinstance(cell, str):
            return cell
        assert len(cell.encode("utf-16-le")) <= 2 * 32_767
        return re.sub(r"_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), cell)

    book = openpyxl.load_workbook(io.BytesIO(write(header, rows)))
    sheets = {}
    for sheet in book:
        sheets[sheet.title] = [list(map(unescape, row)) for row in sheet.values]
    return sheets


def test_every_character_survives():
    everything = "".join(map(chr, [*range(0x10000), 0x1F600, 0x1FFFE, 0x10FFFF]))
    texts = [everything[start : start + 1000] for start in range(0, len(everything), 1000)]
    rows = [[text] for text in (*texts, "_x0041_", "_x005F_x0041_", "_x0041\x01", " a\r\nb ", "#N/A", "=1")]
    assert write_and_read(["remark"], rows) == {"people": [["remark"], *rows]}


@pytest.mark.parametrize("text", ["abc" * 11_000, "😀" * 17_000, "\x01" * 5000, "a" * 10**6], ids=len)
def test_a_long_text_continues_on_a_sheet_of_its_own(text):
    sheets = write_and_read(["name", "remark"], [["Ada", "short"], ["Bo", text]])
    start, marker = sheets["people"][2][1].split(" [")
    sheet, cell, *rest = filter(None, sheets["long texts"][1])
    assert "long texts" in marker
    assert (sheet, cell, start + "".join(rest)) == ("people", "B3", text)


def test_random_cells_are_read_back_with_their_types_and_places():
    chance = random.Random(0)
    kinds = [None, 0, -3, 10**14, 0.1, 1e-7, -2.5e300, "7", "<b> & </c>", " ", "é", "a\tb\nc", "=A1", "]]>"]
    header = [f"c{number}" for number in range(60)]
    rows = [["first", *chance.choices(kinds, k=59)] for _row in range(30)]
    read_rows = write_and_read(header, rows)["people"][1:]
    assert [list(map(repr, row)) for row in read_rows] == [list(map(repr, row)) for row in rows]
    assert openpyxl.load_workbook(io.BytesIO(write(header, rows))).properties.title == "Title <1>"


def test_a_text_at_the_limit_stays_whole():
    assert write_and_read(["remark"], [["a" * 32_767]]) == {"people": [["remark"], ["a" * 32_767]]}


@pytest.mark.parametrize(("count", "titles"), [(0, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_rows_continue_on_further_sheets(monkeypatch, count, titles):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    rows = [[f"p{number}", number] for number in range(count)]
    sheets = write_and_read(["name", "age"], rows)
    if titles > 1:
        assert next(iter(sheets)) == "read me"
        assert "people, people 2" in sheets.pop("read me")[0][0]
    assert len(sheets) == titles
    rows_read = []
    for header, *sheet_rows in sheets.values():
        assert header == ["name", "age"]
        assert len(sheet_rows) <= 2
        rows_read += sheet_rows
    assert rows_read == rows


@pytest.mark.parametrize("count", [16_384, 16_385])
def test_columns_continue_on_further_sheets_beside_the_first(count):
    header = [f"c{number}" for number in range(count)]
    sheets = write_and_read(header, [list(range(count))])
    assert sheets.pop("people") == [header[:16_384], list(range(16_384))]
    if count > 16_384:
        assert sheets.pop("people 2") == [["c0", "c16384"], [0, 16_384]]
        assert sheets.pop("read me")
    assert not sheets
