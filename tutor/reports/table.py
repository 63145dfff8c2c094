"""A table that sorts, prints and exports alike."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from tutor.learner.names import register_order, width_in_cells

Cell = str | int | float


class Ordered(str):
    """A cell's text, which sorts by something else, as a date does."""

    order: Any

    def __new__(cls, text: str, order: Any) -> Self:
        cell = super().__new__(cls, text)
        cell.order = order
        return cell


class Share(Ordered):
    """A cell's text, with a bar beside it where one can be drawn. `order` is from 0 to 1."""


class Notable(str):
    """A cell's text that should catch the eye, where it can be colored."""


class Sign(Ordered):
    """One of a fact grid's signs. Its `order` is 0 for the one that needs practice."""

    @property
    def is_notable(self) -> bool:
        return not self.order


def _order_of(cell: Cell) -> tuple[bool, Any]:
    """A cell's sort key. Plain text, such as an empty cell, goes after any number."""
    if isinstance(cell, Ordered):
        return False, cell.order
    if isinstance(cell, str):
        return True, register_order(cell)
    return False, cell


class Table(NamedTuple):
    """Rows under headings."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    footnote: str = ""
    subjects: Sequence[Any] = ()
    """What each row is about, if rows can be opened."""

    def sorted_by(self, column: int, *, reverse: bool = False) -> "Table":
        """A copy with the rows in that column's order. Each keeps its subject."""
        keys = [_order_of(row[column]) for row in self.rows]
        places = sorted(range(len(keys)), key=lambda place: keys[place], reverse=reverse)
        rows = [self.rows[place] for place in places]
        subjects = [self.subjects[place] for place in places] if self.subjects else ()
        return self._replace(rows=rows, subjects=subjects)

    def is_of_numbers(self, column: int) -> bool:
        return any(not isinstance(row[column], str) for row in self.rows)

    @property
    def lines(self) -> list[str]:
        """The table as lines of text, with the headings first. Numbers are aligned to the right."""
        texts = [list(map(str, row)) for row in (self.columns, *self.rows)]
        widths = [max(map(width_in_cells, column)) for column in zip(*texts, strict=True)]

        def padded(text: str, column: int) -> str:
            gap = " " * (widths[column] - width_in_cells(text))
            return gap + text if self.is_of_numbers(column) else text + gap

        lines = []
        for row in texts:
            cells = [padded(text, column) for column, text in enumerate(row)]
            lines.append("  ".join(cells).rstrip())
        return lines


class Listing(NamedTuple):
    """A table that is a report by itself, with the same figures as `data` for JSON."""

    title: str
    table: Table
    data: Mapping[str, Any]
