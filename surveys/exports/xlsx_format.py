"""Write plain sheets of texts and numbers as an XLSX file, which is a zip of XML parts (ECMA-376, part 1).

A library would make an object of each cell, which takes several times as long as all else in a large export.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from shutil import copyfileobj
from typing import IO
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

# Characters that XML forbids are written as _xFFFF_, which Excel reads back. Text of that very form is protected.
TO_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Harder compression takes twice the time, for a file that is a tenth smaller.
COMPRESSION_LEVEL = 3
LARGEST_PLAIN_PART = 2 * 10**9  # Bytes.

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
PACKAGE = f"{SCHEMAS}/package/2006"
PACKAGE_TYPE = "application/vnd.openxmlformats-package"
SPREADSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# The one style that every cell has. Excel reserves the first two fills.
STYLES = (
    f'<styleSheet xmlns="{MAIN}">'
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)

Cell = str | float | None


class Worksheet:
    """Keeps its rows in a file until the package is written."""

    def __init__(self, title: str, file: IO[bytes]) -> None:
        self.title = title
        self.file = file
        self.row_count = 0

    def append(self, cells: Iterable[Cell]) -> None:
        self.row_count += 1
        row = str(self.row_count)
        parts = [f'<row r="{row}">']
        for column, value in enumerate(cells):
            if value is None or value == "":
                continue
            if isinstance(value, str):
                # An inline string is never run as a formula.
                content = f'<is><t xml:space="preserve">{_as_xml(value)}</t></is>'
                parts.append(f'<c r="{name_column(column)}{row}" t="inlineStr">{content}</c>')
            else:
                parts.append(f'<c r="{name_column(column)}{row}"><v>{value}</v></c>')
        parts.append("</row>")
        self.file.write("".join(parts).encode())


@cache
def name_column(position: int) -> str:
    """Give the letters of the column at this position, counted from 0: A to Z, then AA and so on."""
    earlier, last = divmod(position, len(LETTERS))
    return name_column(earlier - 1) + LETTERS[last] if earlier else LETTERS[last]


def escape_forbidden_characters(text: str) -> str:
    return TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _as_xml(text: str) -> str:
    if text.isalnum():
        return text  # Most cells are one word, with nothing to escape.
    # A parser would turn a bare carriage return into a line feed.
    return escape(escape_forbidden_characters(text), {"\r": "&#13;"})


def write_package(file: IO[bytes], sheets: Sequence[Worksheet], title: str) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=COMPRESSION_LEVEL) as package:
        for name, xml in _describe_package(sheets, title).items():
            package.writestr(name, DECLARATION + xml)
        for number, sheet in enumerate(sheets, start=1):
            # Some programs cannot read the 64-bit form of a zip, so only a sheet that needs it gets it.
            is_huge = sheet.file.tell() > LARGEST_PLAIN_PART
            with package.open(f"xl/worksheets/sheet{number}.xml", "w", force_zip64=is_huge) as part:
                part.write(f'{DECLARATION}<worksheet xmlns="{MAIN}"><sheetData>'.encode())
                sheet.file.seek(0)
                copyfileobj(sheet.file, part)
                part.write(b"</sheetData></worksheet>")


def _describe_package(sheets: Sequence[Worksheet], title: str) -> dict[str, str]:
    """Write all parts but the sheets, by their names in the zip."""
    types = [
        f'<Default Extension="rels" ContentType="{PACKAGE_TYPE}.relationships+xml"/>',
        '<Default Extension="xml" ContentType="application/xml"/>',
        f'<Override PartName="/docProps/core.xml" ContentType="{PACKAGE_TYPE}.core-properties+xml"/>',
        f'<Override PartName="/xl/workbook.xml" ContentType="{SPREADSHEET_TYPE}.sheet.main+xml"/>',
        f'<Override PartName="/xl/styles.xml" ContentType="{SPREADSHEET_TYPE}.styles+xml"/>',
    ]
    entries = []
    parts_of_workbook = {}
    for number, sheet in enumerate(sheets, start=1):
        path = f"worksheets/sheet{number}.xml"
        types.append(f'<Override PartName="/xl/{path}" ContentType="{SPREADSHEET_TYPE}.worksheet+xml"/>')
        entries.append(f'<sheet name={quoteattr(sheet.title)} sheetId="{number}" r:id="rId{number}"/>')
        parts_of_workbook[path] = f"{RELATIONS}/worksheet"
    parts_of_workbook["styles.xml"] = f"{RELATIONS}/styles"
    parts_of_package = {
        "xl/workbook.xml": f"{RELATIONS}/officeDocument",
        "docProps/core.xml": f"{PACKAGE}/relationships/metadata/core-properties",
    }
    return {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{"".join(types)}</Types>',
        "_rels/.rels": _list_relationships(parts_of_package),
        "docProps/core.xml": (
            f'<cp:coreProperties xmlns:cp="{PACKAGE}/metadata/core-properties" '
            f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{_as_xml(title)}</dc:title></cp:coreProperties>'
        ),
        "xl/workbook.xml": (
            f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{''.join(entries)}</sheets></workbook>"
        ),
        "xl/_rels/workbook.xml.rels": _list_relationships(parts_of_workbook),
        "xl/styles.xml": STYLES,
    }


def _list_relationships(type_by_target: dict[str, str]) -> str:
    """Number them from rId1, in order."""
    entries = []
    for number, (target, kind) in enumerate(type_by_target.items(), start=1):
        entries.append(f'<Relationship Id="rId{number}" Type="{kind}" Target="{target}"/>')
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(entries)}</Relationships>'
