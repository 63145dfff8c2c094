"""A class list that is a workbook. Whatever is hidden in it is left out."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetVisibleEnum,
)

from exercises.errors import Illegal, Unreadable
from exercises.phrases import counted, some
from tutor.household.roster.sheet import HOW_TO_SAVE, TOO_BIG, Sheet, rows_of

_LARGEST_UNPACKED_BYTES = 20_000_000
_FAR_OFF = re.compile(r"[A-Z]{3}\d+|[A-Z]+\d{5,}")
_HIDDEN_IN_ODS = re.compile(rb'table:visibility="(collapse|filter)"')
_DAMAGE = (CalamineError, BadZipFile, zlib.error, ParseError, RuntimeError, EOFError, OSError)
_OUT_OF_PLACE = (KeyError, ValueError)


class Workbook:
    """A spreadsheet file.

    Calamine reads its cells, but cannot tell which rows are hidden, so that is read from its XML.
    """

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        with self._reading():
            self._parts = _unpacked(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if _HIDDEN_IN_ODS.search(self._parts.get("content.xml", b"")):
            raise Unreadable(f"{name} has hidden rows or columns. Save it as .xlsx, to skip them.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Turn any failure to read the file into a refusal that says what to do."""
        try:
            yield
        except PasswordError as error:
            advice = "Open it, and save a copy without one."
            raise Unreadable(f"{self._name} has a password. {advice}") from error
        except (Illegal, Unreadable):
            raise
        except (*_DAMAGE, *_OUT_OF_PLACE) as error:
            cause = f"{self._name} is damaged, or is not a workbook that can be read."
            raise Unreadable(f"{cause} {HOW_TO_SAVE}") from error

    @cached_property
    def titles(self) -> list[str]:
        """The titles of the sheets that are in view, and have something in them."""
        sheets = self._book.sheets_metadata
        in_view = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        with self._reading():
            return list(filter(self._is_filled, in_view))

    def _is_filled(self, title: str) -> bool:
        markup = self._markup(title)
        if markup is None:
            return self._cells(title).height > 0
        return bool(_filled_cells(markup))

    def sheet(self, title: str) -> Sheet:
        """Read the cells of a sheet that are in view, with a remark on any rows that are not."""
        hidden_rows: set[int] = set()
        hidden_columns: list[range] = []
        with self._reading():
            markup = self._markup(title)
            if markup is not None:
                _refuse_far_off_cells(markup)
                hidden_rows = _hidden_rows(markup)
                hidden_columns = _hidden_columns(markup)
            table = self._cells(title).to_python(skip_empty_area=False)
        shown = (
            (number, _in_view(values, hidden_columns))
            for number, values in enumerate(table, 1)
            if number not in hidden_rows
        )
        is_ods = "content.xml" in self._parts
        if markup is None and not is_ods:
            remark = "In this kind of workbook, any hidden rows are read too."
        else:
            remark = _about_hidden_rows(hidden_rows)
        return Sheet(rows_of(shown), remark)

    def _cells(self, title: str) -> CalamineSheet:
        return self._book.get_sheet_by_name(title, load_merged_cells=False)

    def _markup(self, title: str) -> Element | None:
        """A sheet's own XML. Only an .xlsx has it."""
        if "xl/workbook.xml" not in self._parts:
            return None
        sheets = fromstring(self._parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
        [sheet] = (sheet for sheet in sheets if sheet.get("name") == title)
        [link_id] = (value for key, value in sheet.items() if key.endswith("}id"))
        links = fromstring(self._parts["xl/_rels/workbook.xml.rels"])
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        # A target may be written from the root of the file, or from its folder "xl".
        path = targets[link_id].lstrip("/").removeprefix("xl/")
        return fromstring(self._parts[f"xl/{path}"])


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The files inside a zipped workbook, by name. An old .xls is not zipped, and so has none."""
    if not is_zipfile(io.BytesIO(data)):
        return {}
    with ZipFile(io.BytesIO(data)) as book:
        if sum(part.file_size for part in book.infolist()) > _LARGEST_UNPACKED_BYTES:
            raise Illegal(TOO_BIG)
        return {name: book.read(name) for name in book.namelist()}


def _filled_cells(markup: Element) -> list[str]:
    """The places, such as "B2", of the cells that have something in them."""
    cells = markup.iterfind(".//{*}c")
    return [cell.get("r", "") for cell in cells if "".join(cell.itertext()).strip()]


def _refuse_far_off_cells(markup: Element) -> None:
    """A sheet is read into a full grid, so one far-off cell could take all the memory."""
    for place in _filled_cells(markup):
        if _FAR_OFF.fullmatch(place):
            raise Illegal(f"{TOO_BIG} This one has something in cell {place}.")


def _hidden_rows(markup: Element) -> set[int]:
    """The numbers of the hidden rows, counting from 1."""
    rows = set()
    number = 0
    for row in markup.iterfind(".//{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        if _is_hidden(row):
            rows.add(number)
    return rows


def _hidden_columns(markup: Element) -> list[range]:
    """Each run of hidden columns, counting from 1."""
    runs = []
    for run in markup.iterfind(".//{*}cols/{*}col"):
        if _is_hidden(run):
            first = int(run.attrib["min"])
            last = int(run.attrib["max"])
            runs.append(range(first, last + 1))
    return runs


def _about_hidden_rows(rows: set[int]) -> str:
    if not rows:
        return ""
    numbers = [str(number) for number in sorted(rows)]
    return f"Left out {counted(len(rows), 'hidden row')}: {some(numbers, 6)}."


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true")


def _in_view(values: Iterable[object], hidden: list[range]) -> Iterator[str]:
    """A row's cells as text. A hidden column is left empty, so that others keep their numbers."""
    for number, value in enumerate(values, 1):
        is_hidden = any(number in run for run in hidden)
        yield "" if is_hidden else str(value).removesuffix(".0")
