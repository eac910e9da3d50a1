"""CSV and its relatives, in the encodings that spreadsheet programs write."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from recommender.base.errors import InputError
from recommender.data.importing.formats.records import SAMPLE_ROWS, Record, Records, trim_rows

UNICODE = ["utf_8", "utf_16"]
USUAL_ENCODING = "Windows-1252"
HOW_TO_NAME_AN_ENCODING = "name its encoding, as with “encoding: windows-1250” in a mapping, or save it as UTF-8"
DELIMITERS = ",;\t|"
# R's write.table separates by spaces, and puts every name in quotes.
SPACED_HEADER = re.compile(r'"[^"\n]*"( "[^"\n]*")+\r?\n')
# The delimiter is found in at most this many characters.
SAMPLE_LENGTH = 2**20


def read_delimited_text(content: bytes, encoding: str = "") -> Records:
    """Open a text file. `encoding` is for one that is not in Unicode, whose bytes cannot tell theirs."""
    decoded = _decode(content, encoding or USUAL_ENCODING)
    text = str(decoded)
    notes = []
    if not encoding and not decoded.encoding.startswith(("utf", "ascii")):
        notes.append(
            f"The file is not UTF-8, so it was read as {USUAL_ENCODING}. "
            f"If letters look garbled, {HOW_TO_NAME_AN_ENCODING}."
        )
    if SPACED_HEADER.match(text):
        return Records(_read_rows(text, " "), notes)
    delimiter = max(DELIMITERS, key=lambda candidate: _score_delimiter(text, candidate))
    return Records(_read_rows(text, delimiter), notes)


def decode_text(content: bytes) -> str:
    """Decode text in any of the encodings that spreadsheet programs write."""
    return str(_decode(content, USUAL_ENCODING))


def _decode(content: bytes, encoding: str) -> CharsetMatch:
    # The threshold lets through any text that decodes, however little it looks like prose.
    matches = from_bytes(content, cp_isolation=[*UNICODE, encoding], threshold=1.0)
    # Bytes are never valid UTF-8 by chance.
    best = next((match for match in matches if match.encoding == "utf_8"), matches.best())
    if best is None or "\0" in str(best):
        raise InputError(
            f"The file is not text in UTF-8, UTF-16 or {encoding}. "
            f"If it is a table in another encoding, {HOW_TO_NAME_AN_ENCODING}."
        )
    return best


def _score_delimiter(text: str, delimiter: str) -> tuple[int, int]:
    """Count how many of the first rows a delimiter splits and, to break a tie, how many times in all."""
    widths = []
    with suppress(InputError):
        for _number, cells in islice(_read_rows(text[:SAMPLE_LENGTH], delimiter), SAMPLE_ROWS):
            widths.append(len(cells))
    split_rows = sum(width > 1 for width in widths)
    splits = sum(width - 1 for width in widths)
    return split_rows, splits


def _read_rows(text: str, delimiter: str) -> Iterator[Record]:
    return trim_rows(_split_rows(text, delimiter))


def _split_rows(text: str, delimiter: str) -> Iterator[Record]:
    # The reader must be strict, or an open quote swallows the rows below. It then also refuses spaces after a
    # closing quote, which do no harm, so those are removed first.
    spaces_after_quote = rf'" +(?=[{delimiter}\r\n]|$)'
    tidy_text = re.sub(spaces_after_quote, '"', text)
    # A StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(tidy_text.encode()), encoding="utf-8")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, start=1):
            yield number, row
    except csv.Error as error:
        raise InputError(f"Row {number + 1} cannot be read ({error}). Is a double quote left open?") from None
