"""Tables whose rows open at one tap."""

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
"""With more, they are one space apart, unless a finger has to hit their headings."""


class OneTapTable(DataTable[Any]):
    """A stock table takes one click to point at a row, and another to open it."""

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("row", -1)
        column = event.style.meta.get("column", -1)
        if min(row, column) >= 0:
            self.move_cursor(row=row, column=column, scroll=False)


class TableView(OneTapTable):
    """A report's table, with its cells wrapped to fit."""

    def __init__(self, table: Table, sort: tuple[int, bool] | None) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True, cell_padding=1)
        self.table = table
        self._sort = sort
        self._filled_for = 0

    def show(self, table: Table, sort: tuple[int, bool] | None) -> None:
        """The cursor stays on what it was on."""
        subject = self.table.subjects[self.cursor_row : self.cursor_row + 1]
        is_resorted = sort != self._sort
        self.table = table
        self._sort = sort
        rows = [at for at, other in enumerate(table.subjects) if other in subject]
        same_row = rows[0] if rows else self.cursor_row
        self._fill(0 if is_resorted else same_row)

    def on_mount(self) -> None:
        self._fill(0)

    def fit(self) -> None:
        if self._filled_for != self._room:
            self._fill(self.cursor_row)

    @property
    def _room(self) -> int:
        """Less the page's margins and scroll bars."""
        return min(self.app.size.width, 124) - 4

    def _fill(self, cursor_row: int) -> None:
        table = self.table
        self._filled_for = self._room
        names = [
            name if any(row[at] != "" for row in table.rows) else ""
            for at, name in enumerate(table.columns)
        ]
        if self._sort and self._sort[0] < len(names):
            names[self._sort[0]] += "▼" if self._sort[1] else "▲"
        is_tight = len(names) > _MOST_ROOMY_COLUMNS
        self.cell_padding = 0 if is_tight else 1
        texts = [list(map(_text_of, row)) for row in table.rows]
        widths = [
            max(3 if column[0] and not is_tight else 0, *map(cell_len, column))
            for column in zip(names, *texts, strict=True)
        ]
        gap = 1 if is_tight else 2
        while sum(widths) + gap * len(widths) > self._room and max(widths) > _NARROWEST:
            widths[widths.index(max(widths))] -= 1
        self.clear(columns=True)
        for name, width in zip(names, widths, strict=True):
            self.add_column(Text(name), width=width + 1 if is_tight else width)
        notable = f"bold {COLORS[self.app.theme]['hint']}"
        for row, values in zip(texts, table.rows, strict=True):
            cells = [wrapped(text, width) for text, width in zip(row, widths, strict=True)]
            self.add_row(
                *(
                    Text(
                        "\n".join(lines),
                        notable if _catches_the_eye(values[at]) else "",
                        justify="right" if table.is_of_numbers(at) and not is_tight else "left",
                    )
                    for at, lines in enumerate(cells)
                ),
                height=max(self.header_height, *map(len, cells)),
            )
        self.move_cursor(row=cursor_row)


def _catches_the_eye(cell: Cell) -> bool:
    return isinstance(cell, Notable) or (isinstance(cell, Sign) and cell.is_notable)


def _text_of(cell: Cell) -> str:
    if not isinstance(cell, Share):
        return str(cell)
    filled = round(cell.order * _BAR_WIDTH)
    return f"{'━' * filled}{'┄' * (_BAR_WIDTH - filled)} {cell}"
