"""Sections as plain text."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from tutor.reports import words
from tutor.reports.facts import Grasp, Grid
from tutor.reports.parts import (
    Calendar,
    DaysChart,
    Grids,
    Part,
    RunsChart,
    Section,
    WeekPicture,
    Words,
)
from tutor.reports.table import Table

_POINTS = 4


def as_text(title: str, sections: Iterable[Section]) -> str:
    lines = [title]
    for section in sections:
        body = [line for part in section.parts for line in lines_of(part)]
        if body and not section.is_folded:
            indented = [section.heading, *(f"  {line}" for line in body)]
            lines += ["", *(indented if section.heading else body)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def lines_of(part: Part) -> Iterator[str]:
    match part:
        case Words():
            yield str(part)
        case Table():
            yield from part.lines
            yield from ("", part.footnote) if part.footnote else ()
        case Grids():
            yield ", ".join(f"{grasp.value} {grasp.label}" for grasp in Grasp)
            yield from (line for grid in part.grids for line in _grid(grid))
        case DaysChart():
            some = part.points[:: -max(len(part.points) // _POINTS, 1)][::-1]
            yield ", ".join(f"{day:%b} {day.day}: {count}" for day, count in some)
        case RunsChart():
            yield from map(words.run_line, part.runs)
        case Calendar() | WeekPicture():
            pass  # The words beside it say the same.
        case _:
            assert_never(part)


def _grid(grid: Grid) -> Iterator[str]:
    width = max(map(len, grid.columns)) + 1
    yield grid.title
    yield "  " + "".join(name.rjust(width) for name in grid.columns)
    for name, cells in grid.rows:
        signs = (cell.grasp.value if cell else "" for cell in cells)
        yield name.rjust(2) + "".join(sign.rjust(width) for sign in signs)
