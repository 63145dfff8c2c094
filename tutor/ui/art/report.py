"""The parts of a report that are drawn: its charts, fact grids and calendar."""

from collections.abc import Sequence
from datetime import timedelta
from typing import assert_never

from tutor.reports.calendar import WEEKDAYS
from tutor.reports.facts import Grasp, Grid
from tutor.reports.parts import Calendar, DaysChart, Grids, RunsChart, WeekPicture
from tutor.ui.art.charts import column, draw_runs
from tutor.ui.art.text import Block, Span, aligned, gap, side_by_side, spaced, spread, width_of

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
    names = [Span(f"{day:%a}"[:2].center(3), "muted") for day, _ in picture.days]
    marks = [
        Span(" ✓ ", "bold on-color on good") if is_tried else Span(" · ", "muted on cell")
        for _, is_tried in picture.days
    ]
    blocks: list[Block] = [[[Span("Days of practice", "bold")], [], marks, names]]
    for name, counts in picture.charts.items():
        chart = [[Span(name, "bold")], *_weeks_chart(counts)]
        if width_of(side_by_side([*blocks, chart], 4)[0]) <= width:
            blocks.append(chart)
    return [[], *side_by_side(blocks, 4)]


def _weeks_chart(counts: Sequence[int]) -> Block:
    """A bar for each week, over its count. The last is this week's."""
    bars = []
    for place, count in enumerate(counts, 1):
        is_last = place == len(counts)
        bar = column(count / max(*counts, 1), 2, 3, "good" if is_last else "accent")
        bars.append([*bar, [Span(f"{count:^3}", "bold" if is_last else "muted")]])
    return side_by_side(bars, 1)


def _days_chart(chart: DaysChart) -> Block:
    points = chart.points
    (first, at_first) = points[0]
    (last, now) = points[-1]
    most = max(value for _, value in points)
    days = (last - first).days
    moments = (first + timedelta(days * at / (_CHART_WIDTH - 1)) for at in range(_CHART_WIDTH))
    counts = ([count for day, count in points if day <= moment][-1] for moment in moments)
    bars = side_by_side([column(count / most, _CHART_ROWS, 1, "good") for count in counts], 0)
    ends = [Span(f"{at_first} on {first:%b} {first.day}", "muted")], [Span(f"{now} today", "bold")]
    return [*bars, spread(*ends, _CHART_WIDTH)]


def _grids(grids: Sequence[Grid], width: int) -> Block:
    """Side by side, as far as they fit."""
    rows: list[Block] = []
    for drawn in map(_grid, grids):
        if rows and width_of(rows[-1][0]) + width_of(drawn[0]) + 4 <= width:
            rows[-1] = side_by_side([rows[-1], drawn], 4)
        else:
            rows.append(drawn)
    size = 3 if width >= 76 else 1
    signs = (
        (Span(grasp.value.center(size), _GRASP_INKS[grasp]), Span(f" {grasp.label} ", "muted"))
        for grasp in Grasp
    )
    return spaced([[[span for pair in signs for span in pair]], *rows], apart=True)


def _grid(grid: Grid) -> Block:
    size = max(3, *(len(name) + 1 for name in grid.columns))
    heading = Span("".join(name.center(size) for name in grid.columns), "muted")
    block = [[Span(grid.title, "bold")], [gap(3), heading]]
    for name, cells in grid.rows:
        spans = [
            Span(cell.grasp.value.center(size), _GRASP_INKS[cell.grasp]) if cell else gap(size)
            for cell in cells
        ]
        block.append([Span(f"{name:>2} ", "muted"), *spans])
    return aligned(block)


def _calendar(calendar: Calendar) -> Block:
    block: Block = [[Span("".join(f"{name:^9}" for name in WEEKDAYS), "muted")]]
    for week in calendar.weeks[-_WEEKS:]:
        cells = []
        for day, minutes in week:
            ink = "on-color on good" if minutes else "muted on cell"
            texts = f"{day:%b} {day.day}", f"{minutes} min" if minutes else ""
            cells.append(
                [[gap(8)]] if minutes is None else [[Span(f"{text:^8}", ink)] for text in texts]
            )
        block += [*side_by_side(cells, 1), []]
    return block[:-1]
