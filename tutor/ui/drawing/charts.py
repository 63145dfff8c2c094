"""Column charts and a run's results."""

from collections.abc import Sequence

from tutor.activities.drills.results import Results
from tutor.learner.records import Run, score
from tutor.ui.drawing.text import Block, Span, centered, flowed, paragraph, side_by_side, stacked

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def column(share: float, rows: int, width: int, ink: str) -> Block:
    """A bar standing on the bottom row. Even an empty one shows a sliver."""
    eighths = max(round(share * rows * 8), 1)
    levels = (min(max(eighths - 8 * row, 0), 8) for row in reversed(range(rows)))
    return [[Span(_EIGHTHS[level] * width, ink)] for level in levels]


def draw_runs(runs: Sequence[Run], rows: int) -> Block:
    """A column for each run over its score and pace, the newest last."""
    tallest = max(run.rank[0] for run in runs)
    bars = [
        [
            *column(run.rank[0] / (tallest or 1), rows, 4, "hint" if run is runs[-1] else "accent"),
            centered([Span(score(run), "bold" if run is runs[-1] else "")], 4),
            centered([Span(f"{run.per_minute:.0f}", "muted")], 4),
        ]
        for run in runs
    ]
    names: Block = [*[[]] * rows, [Span("score", "muted")], [Span("a minute", "muted")]]
    return side_by_side([names, *bars], 1)


def draw_results(results: Results, width: int, height: int) -> Block:
    star, ink = ("★ ", "bold hint") if results.is_best else ("", "bold")
    headline = paragraph(star + results.headline, width, ink)
    figures = [
        [Span(f"  {value}", "bold accent"), Span(f" {name}  ")] for value, name in results.figures
    ]
    laps = (
        results.laps
        if len(results.laps) <= 6
        else [f"{lap.seconds:.0f} s" for lap in results.run.laps]
    )
    times = [[Span(row, "muted")] for row in flowed(laps, width - 2, " · ")]
    notes = [line for note in results.notes for line in paragraph(note, width)]
    notes += paragraph(results.suggestion, width, "hint")
    code = [[Span("Race a friend with code  ", "muted"), Span(results.run.challenge.code, "bold")]]
    scores = [[span for figure in figures for span in figure], *times]
    rows = min(height - len(headline + scores + notes + code) - 7, 5)
    chart = draw_runs(results.chart, rows) if results.chart[1:] and rows > 0 else []
    return stacked([headline, scores, chart, notes, code], height, settle=True)
