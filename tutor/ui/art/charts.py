"""Column charts: of a drill's runs, and of its pace."""

from collections.abc import Sequence

from tutor.learner.pace import Pace
from tutor.learner.records import Run, short_score
from tutor.ui.art.text import Block, Line, Span, blank_lines, centered, gap, inked, side_by_side

EIGHTHS = " ▁▂▃▄▅▆▇█"
"""A cell that is filled from the bottom by 0 to 8 eighths."""
_BAR_WIDTH = 4
_AXIS_NAME_WIDTH = 6


def draw_bar(share: float, rows: int, width: int, ink: str) -> Block:
    """A bar standing on the bottom row. Even an empty one shows a sliver."""
    eighths = max(round(share * rows * 8), 1)
    lines = []
    for rows_below in reversed(range(rows)):
        level = min(max(eighths - 8 * rows_below, 0), 8)
        lines.append(EIGHTHS[level] * width)
    return inked(lines, ink)


def _label(text: str, ink: str) -> Line:
    return centered([Span(text, ink)], _BAR_WIDTH)


def draw_runs(runs: Sequence[Run], rows: int) -> Block:
    """A bar for each run over its score and pace, the newest last."""
    names = blank_lines(rows) + inked(["score", "a minute"], "muted")
    columns = [names]
    for run in runs:
        is_newest = run is runs[-1]
        bar = draw_bar(run.accuracy, rows, _BAR_WIDTH, "hint" if is_newest else "accent")
        score = _label(short_score(run), "bold" if is_newest else "")
        pace = _label(f"{run.per_minute:.0f}", "muted")
        columns.append([*bar, score, pace])
    return side_by_side(columns, 1)


def draw_pace(pace: Pace, rows: int, width: int) -> Block:
    """A bar for each of the latest periods that fit, with its figure on top."""
    axis_name, periods = pace.chart
    most_bars = (width - _AXIS_NAME_WIDTH) // (_BAR_WIDTH + 1)
    periods = periods[-most_bars:]
    values = [period.value for period in periods if period.value is not None]
    floor = _floor_under(values)
    full_height = max(values) - floor or 1
    columns = [blank_lines(rows + 1) + inked([axis_name], "muted")]
    for period in periods:
        if period.value is None:
            bar = [[gap(_BAR_WIDTH)]] * (rows + 1)
        else:
            share = (period.value - floor) / full_height
            bar = _bar_under_figure(period.value, share, rows, period.value == pace.fastest)
        columns.append([*bar, _label(period.label, "muted")])
    return side_by_side(columns, 1)


def _floor_under(values: Sequence[float]) -> float:
    """The value at the foot of the bars. It is near the lowest, not 0, so that a gain shows."""
    lowest = min(values)
    highest = max(values)
    margin = max((highest - lowest) / 2, highest / 20)
    return max(lowest - margin, 0)


def _bar_under_figure(value: float, share: float, rows: int, is_fastest: bool) -> Block:
    """The figure sits right on the bar, so the whole is one line taller than `rows`."""
    bar = draw_bar(share, rows, _BAR_WIDTH, "hint" if is_fastest else "accent")
    filled = [line for line in bar if line[0].text.strip()]
    figure = _label(f"{value:.0f}", "bold" if is_fastest else "muted")
    return [*blank_lines(rows - len(filled)), figure, *filled]
