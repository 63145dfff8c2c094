"""A class list's cells, from a workbook or from text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from charset_normalizer import from_bytes

from exercises.errors import Illegal, Unreadable

_LARGEST_KILOBYTES, _MOST_ROWS, _MOST_COLUMNS = 500, 2000, 700
_LARGEST_UNPACKED = 20_000_000
TOP_ROWS = 30
"""Headings are looked for this far down."""
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""What spreadsheets save. A few short names are too little to tell any more apart."""
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {"{\\rtf": "an RTF document", "<": "a web page or XML", "%PDF": "a PDF"}
HOW_TO_SAVE = 'Save it as a workbook (.xlsx), or as "CSV UTF-8".'
_TOO_BIG = f"A class list can have up to {_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns."


class Row(NamedTuple):
    """Its number, as a spreadsheet would show it, and its cells."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return "".join(self.cells[column : column + 1])

    def __str__(self) -> str:
        text = ", ".join(filter(None, self.cells))
        return "".join(char if char.isprintable() else "?" for char in text[:60])


class Sheet(NamedTuple):
    """The rows that have something in them."""

    rows: Sequence[Row]
    remark: str = ""
    is_unicode: bool = True
    """If not, an accent may have been garbled on the way."""


def read_sheet(file: BinaryIO, name: str) -> Sheet:
    data = file.read(_LARGEST_KILOBYTES * 1000 + 1)
    if len(data) > _LARGEST_KILOBYTES * 1000:
        raise Illegal(
            f"{name} is too large for a class list: the limit is {_LARGEST_KILOBYTES} KB."
        )
    if data.startswith(_WORKBOOK_STARTS):
        return _from_workbook(data, name)
    decoded = from_bytes(data, cp_isolation=_ENCODINGS).best()
    text = str(decoded or "").lstrip("\ufeff").rstrip("\x1a")
    for start, what in _OTHER_FORMATS.items():
        if text.lstrip().startswith(start) or data.startswith(start.encode()):
            raise Unreadable(f"{name} is {what}, not a list. {HOW_TO_SAVE}")
    if decoded is None or "\0" in text:
        raise Unreadable(f"{name} is not plain text. {HOW_TO_SAVE}")
    return Sheet(_rows(_split(text)), is_unicode=decoded.encoding != "cp1252")


def typed_sheet(text: str) -> Sheet:
    """Names with semicolons between them, or else commas."""
    return Sheet(_rows([name] for name in text.split(";" if ";" in text else ",")))


def _split(text: str) -> list[list[str]]:
    """The separator is taken from the headings, since a name may have a comma of its own."""
    top = [line[:2000] for line in text.splitlines()[:TOP_ROWS]]
    headings = [line for line in top if re.search("name|lastfirst", line, re.IGNORECASE)]
    sample, separator = max(headings, key=len, default="\n".join(top)), ","
    with suppress(csv.Error):  # It found none, so there is one column.
        separator = csv.Sniffer().sniff(sample, ",;\t|").delimiter
    try:
        lines = io.StringIO(text, newline=None)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Unreadable(f"That file cannot be read as CSV: {error}.") from error


def _rows(table: Iterable[Sequence[object]]) -> list[Row]:
    rows = []
    for number, values in enumerate(table, 1):
        cells = [" ".join(str(it).split()) for it in values]
        while cells and not cells[-1]:
            cells.pop()
        rows += [Row(number, cells)] if cells else []
        if len(rows) > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
            raise Illegal(_TOO_BIG)
    return rows


def _from_workbook(data: bytes, name: str) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = {it: book.get_sheet_by_name(it).to_python(False) for it in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Unreadable(f"{name} is not a workbook that can be read. {HOW_TO_SAVE}") from error
    filled = [title for title, table in tables.items() if any(map(any, table))]
    remark = f"Only the first sheet, {filled[0]}, was read." if filled[1:] else ""
    table = tables[filled[0]] if filled else []
    return Sheet(_rows([re.sub(r"\.0$", "", str(it)) for it in row] for row in table), remark)


def _check_size(data: bytes) -> None:
    """A workbook is read into a full grid, so one far-off cell could take all the memory."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            if sum(part.file_size for part in book.infolist()) > _LARGEST_UNPACKED:
                raise Illegal(_TOO_BIG)
            far_off = re.compile(rb'<c r="([A-Z]{3}\d+|[A-Z]+\d{5,})"[^>]*[^/]>')
            if any(far_off.search(book.read(part)) for part in book.namelist()):
                raise Illegal(_TOO_BIG)
