"""Opening a class list's file, whichever kind it is."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import BinaryIO

from exercises.errors import Illegal, Unreadable
from tutor.household.roster.sheet import HOW_TO_SAVE, Sheet
from tutor.household.roster.text import text_sheet

Book = Mapping[str, Callable[[], Sheet]]
"""By each sheet's title, a way to read it. Text has one sheet, with no title."""

LARGEST_BYTES = 500_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""The encodings that spreadsheets save. A few short names are too little to tell more apart."""
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {"{\\rtf": "an RTF document", "<": "a web page or XML", "%PDF": "a PDF"}


def book_of(sheet: Sheet) -> Book:
    return {"": lambda: sheet}


def read_book(file: BinaryIO, name: str) -> Book:
    """Open a workbook or a text file. `name` is what any refusal calls it."""
    data = file.read(LARGEST_BYTES + 1)
    if len(data) > LARGEST_BYTES:
        limit = f"the limit is {LARGEST_BYTES // 1000} KB"
        raise Illegal(f"{name} is too large for a class list: {limit}.")
    if not data.startswith(_WORKBOOK_STARTS):
        return book_of(_as_text(data, name))
    from tutor.household.roster.workbook import Workbook

    workbook = Workbook(data, name)
    sheets = {title: cache(partial(workbook.sheet, title)) for title in workbook.titles}
    return sheets or book_of(Sheet([]))


def _as_text(data: bytes, name: str) -> Sheet:
    """Decode a file and cut it into cells. One that is not plain text is refused."""
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    encoding = guess["encoding"]
    text = data.decode(encoding or "ascii", "replace")
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    for start, what in _OTHER_FORMATS.items():
        if text.lstrip().startswith(start):
            raise Unreadable(f"{name} is {what}, not a list. {HOW_TO_SAVE}")
    if encoding is None or "\0" in text:
        raise Unreadable(f"{name} is not plain text. {HOW_TO_SAVE}")
    return text_sheet(text, is_unicode=encoding.lower().startswith("utf"))
