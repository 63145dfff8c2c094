"""The parts of a report that are drawn: its charts, fact grids and calendar."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import assert_never

from tutor.reports.calendar import WEEKDAYS
from tutor.reports.facts import Grasp, Grid
from tutor.reports.parts import Calendar, DaysChart, Grids, RunsChart, WeekPicture
from tutor.ui.art.charts import draw_bar, draw_runs
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    gap,
    inked,
    side_by_side,
    spaced,
    spread,
    width_of,
)

_GRASP_INKS = {
    Grasp.QUICK: "on-color on good",
    Grasp.RIGHT: "on-color on accent",
    Grasp.NEEDS_PRACTICE: "bold on-color on hint",
    Grasp.TOO_FEW: "muted on cell",
}
_WEEKS = 5
_CHART_WIDTH = 50
_CHART_ROWS = 5


def draw_part(
    part: Grids | DaysChart | RunsChart | Calendar | WeekPicture, width: int, _: int
) -> Block:
    match part:
        case WeekPicture():
            return _week(part, width)
        case Grids():
            return _grids(part.grids, width)
        case DaysChart():
            return _days_chart(part)
        case RunsChart():
            return draw_runs(part.runs, 4)
        case Calendar():
            return _calendar(part)
        case _:
            assert_never(part)


def _week(picture: WeekPicture, width: int) -> Block:
    """The days, and as many of the charts as fit beside them."""
    names = []
    marks = []
    for day, has_practiced in picture.days:
        name = f"{day:%a}"[:2]
        names.append(Span(name.center(3), "muted"))
        if has_practiced:
            marks.append(Span(" ✓ ", "bold on-color on good"))
        else:
            marks.append(Span(" · ", "muted on cell"))
    blocks: list[Block] = [[[Span("Days of practice", "bold")], [], marks, names]]
    for name, counts in picture.charts.items():
        chart = [[Span(name, "bold")], *_weeks_chart(counts)]
        with_chart = side_by_side([*blocks, chart], 4)
        if width_of(with_chart[0]) <= width:
            blocks.append(chart)
    return [[], *side_by_side(blocks, 4)]


def _weeks_chart(counts: Sequence[int]) -> Block:
    """A bar for each week, over its count. The last is this week's."""
    bars = []
    for place, count in enumerate(counts, 1):
        is_last = place == len(counts)
        share = count / max(*counts, 1)
        bar = draw_bar(share, rows=2, width=3, ink="good" if is_last else "accent")
        label = Span(f"{count:^3}", "bold" if is_last else "muted")
        bars.append([*bar, [label]])
    return side_by_side(bars, 1)


def _days_chart(chart: DaysChart) -> Block:
    """Draw how a count has changed, with a thin bar for each of some evenly spaced days."""
    points = chart.points
    first_day, first_count = points[0]
    last_day, last_count = points[-1]
    highest = max(count for _, count in points)
    days = (last_day - first_day).days
    bars = []
    for place in range(_CHART_WIDTH):
        day = first_day + timedelta(days * place / (_CHART_WIDTH - 1))
        share = _count_on(day, chart) / highest
        bars.append(draw_bar(share, _CHART_ROWS, width=1, ink="good"))
    start = [Span(f"{first_count} on {first_day:%b} {first_day.day}", "muted")]
    end = [Span(f"{last_count} today", "bold")]
    return [*side_by_side(bars, 0), spread(start, end, _CHART_WIDTH)]


def _count_on(day: date, chart: DaysChart) -> float:
    """A day with no point of its own has the count of the last point before it."""
    counts_so_far = [count for counted_on, count in chart.points if counted_on <= day]
    return counts_so_far[-1]


def _grids(grids: Sequence[Grid], width: int) -> Block:
    """Draw the key, and then the grids, with as many side by side as fit."""
    rows: list[Block] = []
    for drawn in map(_grid, grids):
        if rows and width_of(rows[-1][0]) + width_of(drawn[0]) + 4 <= width:
            rows[-1] = side_by_side([rows[-1], drawn], 4)
        else:
            rows.append(drawn)
    return spaced([_grid_key(width), *rows], apart=True)


def _grid_key(width: int) -> Block:
    mark_width = 3 if width >= 76 else 1
    line = []
    for grasp in Grasp:
        line.append(_grasp_mark(grasp, mark_width))
        line.append(Span(f" {grasp.label} ", "muted"))
    return [line]


def _grasp_mark(grasp: Grasp, width: int) -> Span:
    return Span(grasp.value.center(width), _GRASP_INKS[grasp])


def _grid(grid: Grid) -> Block:
    cell_width = max(3, *(len(name) + 1 for name in grid.columns))
    headings = "".join(name.center(cell_width) for name in grid.columns)
    block = [[Span(grid.title, "bold")], [gap(3), Span(headings, "muted")]]
    for name, cells in grid.rows:
        line = [Span(f"{name:>2} ", "muted")]
        for cell in cells:
            line.append(_grasp_mark(cell.grasp, cell_width) if cell else gap(cell_width))
        block.append(line)
    return aligned(block)


def _calendar(calendar: Calendar) -> Block:
    headings = "".join(f"{name:^9}" for name in WEEKDAYS)
    weeks = []
    for week in calendar.weeks[-_WEEKS:]:
        days = [_calendar_day(day, minutes) for day, minutes in week]
        weeks.append(side_by_side(days, 1))
    return [[Span(headings, "muted")], *spaced(weeks, apart=True)]


def _calendar_day(day: date, minutes: int | None) -> Block:
    """Draw a date over its minutes of practice. With None for those, the day is left blank."""
    if minutes is None:
        return [[gap(8)]]
    name = f"{day:%b} {day.day}"
    practice = f"{minutes} min" if minutes else ""
    ink = "on-color on good" if minutes else "muted on cell"
    return inked([f"{name:^8}", f"{practice:^8}"], ink)
