"""Sections as plain text."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from tutor.reports import words
from tutor.reports.facts import Grasp, Grid
from tutor.reports.finding import short_day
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

_FEWEST_POINTS = 4
"""A long chart is thinned out to about this many of its points."""


def as_text(title: str, sections: Iterable[Section]) -> str:
    """The title and the sections, leaving out any that are empty or folded away."""
    lines = [title]
    for section in sections:
        body = [line for part in section.parts for line in lines_of(part)]
        if section.is_folded or not body:
            continue
        lines.append("")
        if section.heading:
            lines.append(section.heading)
            body = [f"  {line}" for line in body]
        lines += body
    return "".join(f"{line.rstrip()}\n" for line in lines)


def lines_of(part: Part) -> Iterator[str]:
    match part:
        case Words():
            yield str(part)
        case Table():
            yield from part.lines
            if part.footnote:
                yield ""
                yield part.footnote
        case Grids():
            yield ", ".join(f"{grasp.value} {grasp.label}" for grasp in Grasp)
            for grid in part.grids:
                yield from _grid_lines(grid)
        case DaysChart():
            yield _chart_line(part)
        case RunsChart():
            yield from map(words.run_line, part.runs)
        case Calendar() | WeekPicture():
            pass  # The words beside these pictures say the same.
        case _:
            assert_never(part)


def _chart_line(chart: DaysChart) -> str:
    """A few evenly spaced points, counted back from the last so that it is always among them."""
    step = max(len(chart.points) // _FEWEST_POINTS, 1)
    latest_first = chart.points[::-step]
    return ", ".join(f"{short_day(day)}: {count}" for day, count in reversed(latest_first))


def _grid_lines(grid: Grid) -> Iterator[str]:
    width = max(map(len, grid.columns)) + 1
    yield grid.title
    yield "  " + "".join(name.rjust(width) for name in grid.columns)
    for name, cells in grid.rows:
        signs = (cell.grasp.value if cell else "" for cell in cells)
        yield name.rjust(2) + "".join(sign.rjust(width) for sign in signs)
