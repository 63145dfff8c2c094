"""A class list's cells, as the teacher sees them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from exercises.errors import Illegal

_MOST_ROWS = 2000
_MOST_COLUMNS = 700
HOW_TO_SAVE = 'Save it as a workbook (.xlsx), or as "CSV UTF-8".'
TOO_BIG = f"A class list can have up to {_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns."


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


def in_brief(cells: Iterable[str]) -> str:
    """Some cells as one short line, fit to show."""
    line = ", ".join(cell for cell in cells if cell)
    return printable(line[:60])


class SheetRow(NamedTuple):
    """One row of cells. Its number is the one that a spreadsheet would show."""

    number: int
    cells: Sequence[str]
    follows_a_gap: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def __str__(self) -> str:
        return in_brief(self.cells)


class Sheet(NamedTuple):
    """The rows that have something in them."""

    rows: Sequence[SheetRow]
    remark: str = ""
    is_unicode: bool = True
    """If not, an accent may have been garbled on the way."""
    has_spaced_commas: bool = False
    """Whether it was cut at commas that each had a space after them, as in "Lovelace, Ada"."""


def rows_of(numbered: Iterable[tuple[int, Iterable[str]]]) -> list[SheetRow]:
    """Tidy the cells of each numbered row, and leave out the rows that are empty."""
    rows = []
    follows_a_gap = False
    for number, values in numbered:
        cells = [" ".join(value.split()) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(SheetRow(number, cells, follows_a_gap))
        follows_a_gap = not cells
        if len(rows) > _MOST_ROWS or len(cells) > _MOST_COLUMNS:
            raise Illegal(TOO_BIG)
    return rows
