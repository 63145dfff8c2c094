"""Tables whose rows open at one tap."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widgets import DataTable

from tutor.reports.table import Cell, Notable, Share, Sign, Table
from tutor.ui.art.text import wrapped
from tutor.ui.theme import COLORS

_BAR_WIDTH = 8
_NARROWEST = 9
_MOST_ROOMY_COLUMNS = 7
"""A table with more columns is tight: they are one space apart, and all aligned to the left."""
_NARROWEST_HEADING = 3
"""In a table that is not tight, a heading is wide enough for a finger to hit."""
_WIDEST_PAGE = 124


class OneTapTable(DataTable[Any]):
    """A table that opens a row at one click. A stock table needs a first click to point at it."""

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("row", -1)
        column = event.style.meta.get("column", -1)
        if row >= 0 and column >= 0:
            self.move_cursor(row=row, column=column, scroll=False)


class TableView(OneTapTable):
    """A report's table, with its cells wrapped to fit."""

    def __init__(self, table: Table, sort: tuple[int, bool] | None) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True, cell_padding=1)
        self.table = table
        self._sort = sort
        """The column that it is sorted by, and whether that is reversed."""
        self._fitted_width = 0

    def show(self, table: Table, sort: tuple[int, bool] | None) -> None:
        """Show the table as it now stands. The cursor follows its row, unless the sort is new."""
        cursor_row = self._row_of_same_subject(table) if sort == self._sort else 0
        self.table = table
        self._sort = sort
        self._fill(cursor_row)

    def _row_of_same_subject(self, table: Table) -> int:
        """Find what the cursor is on in the new table. If it has gone, the cursor stays put."""
        if 0 <= self.cursor_row < len(self.table.subjects):
            subject = self.table.subjects[self.cursor_row]
            if subject in table.subjects:
                return table.subjects.index(subject)
        return self.cursor_row

    def on_mount(self) -> None:
        self._fill(0)

    def fit(self) -> None:
        """Lay the table out again if the window's width has changed."""
        if self._fitted_width != self._usable_width:
            self._fill(self.cursor_row)

    @property
    def _usable_width(self) -> int:
        """The page's width, less its margins and scroll bars."""
        return min(self.app.size.width, _WIDEST_PAGE) - 4

    @property
    def _is_tight(self) -> bool:
        return len(self.table.columns) > _MOST_ROOMY_COLUMNS

    def _fill(self, cursor_row: int) -> None:
        self._fitted_width = self._usable_width
        self.cell_padding = 0 if self._is_tight else 1
        headings = self._headings()
        widths = self._column_widths(headings)
        self.clear(columns=True)
        for heading, width in zip(headings, widths, strict=True):
            # A tight table has no padding, so each column brings its own space.
            self.add_column(Text(heading), width=width + 1 if self._is_tight else width)
        for row in self.table.rows:
            self._add_wrapped_row(row, widths)
        self.move_cursor(row=cursor_row)

    def _headings(self) -> list[str]:
        """An empty column has no heading, and the sorted column has an arrow."""
        headings = []
        for column, name in enumerate(self.table.columns):
            is_empty = all(row[column] == "" for row in self.table.rows)
            headings.append("" if is_empty else name)
        if self._sort:
            column, is_reversed = self._sort
            if column < len(headings):
                headings[column] += "▼" if is_reversed else "▲"
        return headings

    def _column_widths(self, headings: list[str]) -> list[int]:
        """Make each column as wide as its text, and then narrow the widest until they all fit."""
        widths = []
        for column, heading in enumerate(headings):
            texts = [_text_of(row[column]) for row in self.table.rows]
            least = _NARROWEST_HEADING if heading and not self._is_tight else 0
            widths.append(max(least, cell_len(heading), *map(cell_len, texts)))
        gap = 1 if self._is_tight else 2
        room = self._usable_width - gap * len(widths)
        while sum(widths) > room and max(widths) > _NARROWEST:
            widest = widths.index(max(widths))
            widths[widest] -= 1
        return widths

    def _add_wrapped_row(self, row: Sequence[Cell], widths: list[int]) -> None:
        notable_style = f"bold {COLORS[self.app.theme]['hint']}"
        texts = []
        height = self.header_height
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            lines = wrapped(_text_of(cell), width)
            height = max(height, len(lines))
            style = notable_style if _catches_the_eye(cell) else ""
            is_to_the_right = self.table.is_of_numbers(column) and not self._is_tight
            texts.append(
                Text("\n".join(lines), style, justify="right" if is_to_the_right else "left")
            )
        self.add_row(*texts, height=height)


def _catches_the_eye(cell: Cell) -> bool:
    return isinstance(cell, Notable) or (isinstance(cell, Sign) and cell.is_notable)


def _text_of(cell: Cell) -> str:
    """A share is shown as a small bar before its figure."""
    if not isinstance(cell, Share):
        return str(cell)
    filled = round(cell.order * _BAR_WIDTH)
    bar = ("━" * filled).ljust(_BAR_WIDTH, "┄")
    return f"{bar} {cell}"
