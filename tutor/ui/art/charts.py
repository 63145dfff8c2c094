"""Column charts and a run's results."""

from collections.abc import Sequence

from exercises.coach import Advice, Chart
from tutor.activities.drills.results import Results
from tutor.learner.pace import Pace
from tutor.learner.records import Run, score
from tutor.ui.art.pixels import numerals, painted
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    centered,
    fitted,
    flowed,
    gap,
    meter,
    paragraph,
    side_by_side,
    spaced,
    stacked,
    width_of,
)

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_BAR_WIDTH = 28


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
            centered([Span(score(run).partition("/")[0], "bold" if run is runs[-1] else "")], 4),
            centered([Span(f"{run.per_minute:.0f}", "muted")], 4),
        ]
        for run in runs
    ]
    names: Block = [*[[]] * rows, [Span("score", "muted")], [Span("a minute", "muted")]]
    return side_by_side([names, *bars], 1)


def draw_pace(pace: Pace, rows: int, width: int) -> Block:
    """The bars start short of zero, so that a gain shows. Each has its figure on top."""
    name, columns = pace.chart
    columns = columns[-((width - 6) // 5) :]
    values = [it.value for it in columns if it.value is not None]
    floor = max(min(values) - max((max(values) - min(values)) / 2, max(values) / 20), 0)
    bars: list[Block] = [[*[[]] * (rows + 1), [Span(name, "muted")]]]
    for it in columns:
        bar: Block = [[gap(4)]] * (rows + 1)
        if it.value is not None:
            ink = "hint" if it.value == pace.fastest else "accent"
            drawn = column((it.value - floor) / (max(values) - floor or 1), rows, 4, ink)
            drawn = [line for line in drawn if line[0].text.strip()]
            figure = centered([Span(f"{it.value:.0f}", "bold" if ink == "hint" else "muted")], 4)
            bar = [*[[]] * (rows - len(drawn)), figure, *drawn]
        bars.append([*bar, centered([Span(it.label, "muted")], 4)])
    return side_by_side(bars, 1)


def draw_results(results: Results, width: int, height: int) -> Block:
    draw = _draw_speed if results.pace else _draw_accuracy
    return stacked(draw(results, width, height), height)


def _endnotes(results: Results, width: int) -> tuple[Block, Block]:
    notes = [line for note in results.notes for line in paragraph(note, width)]
    code = [Span("Race a friend with code  ", "muted"), Span(results.run.challenge.code, "bold")]
    return notes + paragraph(results.suggestion, width, "hint"), [code]


def _draw_speed(results: Results, width: int, height: int) -> list[Block]:
    run, pace = results.run, results.pace
    assert pace is not None
    number = painted(
        [*(digits := numerals(f"{run.per_minute:.0f}")), "." * len(digits[0])], {"#": "hint"}
    )
    counts = ", ".join(f"{value} {name}" for value, name in results.figures[:-1])
    star, ink = ("★ ", "bold hint") if results.is_best else ("", "muted")
    said = [
        [Span(results.unit, "bold")],
        [Span(star + results.verdict, ink)],
        [Span(counts, "good")],
    ]
    rank, (_, onward, lately) = pace.rank, results.speed_lines
    ranks = [
        [Span(f"{rank.name} ", "bold accent"), *meter(rank.share, 12)],
        [Span(onward, "muted")],
        [Span(lately, "muted")],
    ]
    top = side_by_side([number, said, ranks], 3)
    if width_of(top[0]) > width:
        top = side_by_side([number, said], 3) + ranks[::2]
    outcome = paragraph(results.outcome, width, "bold")
    way_times = [f"{'Time to find: ' * (not at)}{it}" for at, it in enumerate(results.way_times)]
    times = [[Span(row, "accent")] for row in flowed(way_times, width - 2, " · ")]
    notes, code = _endnotes(results, width)
    rows = min(height - len(outcome + top + times + notes + code) - 7, 12)
    chart = draw_pace(pace, rows, width) if pace.runs[1:] and rows > 1 else []
    return [outcome, top, chart, times + notes, code]


def _draw_accuracy(results: Results, width: int, height: int) -> list[Block]:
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
    notes, code = _endnotes(results, width)
    scores = [[span for figure in figures for span in figure], *times]
    rows = min(height - len(headline + scores + notes + code) - 7, 5)
    chart = draw_runs(results.chart, rows) if results.chart[1:] and rows > 0 else []
    return [headline, scores, chart, notes, code]


def draw_advice(advice: Advice, width: int) -> Block:
    labels = max(len(bar.label) for chart in advice.charts for bar in chart.bars) + 2
    charts = [_chart(chart, labels) for chart in advice.charts]
    says, footnote = (
        paragraph(advice.says, width, "bold hint"),
        paragraph(advice.footnote, width, "muted"),
    )
    return spaced(filter(None, [says, *charts, footnote]), apart=True)


def _chart(chart: Chart, label_width: int) -> Block:
    longest = max(bar.size for bar in chart.bars) or 1
    block = [[Span(chart.title, "bold")]]
    for bar in chart.bars:
        drawn = meter(bar.size / longest, _BAR_WIDTH, "good" if bar.size == longest else "accent")
        if bar.shape:
            levels = (
                _EIGHTHS[1 + round(7 * it / max(bar.shape))] if it else " " for it in bar.shape
            )
            drawn = [Span("".join(levels), "accent")]
        block.append([Span(fitted(bar.label, label_width)), *drawn, Span(f"  {bar.text:<13}")])
    return aligned(block)
