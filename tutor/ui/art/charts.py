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
_MOST_BARS = 11
_MOST_SPLIT_ROWS = 5


def column(share: float, rows: int, width: int, ink: str) -> Block:
    """A bar standing on the bottom row. Even an empty one shows a sliver."""
    eighths = max(round(share * rows * 8), 1)
    levels = (min(max(eighths - 8 * row, 0), 8) for row in reversed(range(rows)))
    return [[Span(_EIGHTHS[level] * width, ink)] for level in levels]


def draw_runs(runs: Sequence[Run], rows: int) -> Block:
    """A column for each run over its score and pace, the newest last."""
    bars = [
        [
            *column(run.accuracy, rows, 4, "hint" if run is runs[-1] else "accent"),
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
    values = [period.value for period in columns if period.value is not None]
    floor = max(min(values) - max((max(values) - min(values)) / 2, max(values) / 20), 0)
    bars: list[Block] = [[*[[]] * (rows + 1), [Span(name, "muted")]]]
    for period in columns:
        bar: Block = [[gap(4)]] * (rows + 1)
        if period.value is not None:
            ink = "hint" if period.value == pace.fastest else "accent"
            drawn = column((period.value - floor) / (max(values) - floor or 1), rows, 4, ink)
            drawn = [line for line in drawn if line[0].text.strip()]
            figure = centered(
                [Span(f"{period.value:.0f}", "bold" if ink == "hint" else "muted")], 4
            )
            bar = [*[[]] * (rows - len(drawn)), figure, *drawn]
        bars.append([*bar, centered([Span(period.label, "muted")], 4)])
    return side_by_side(bars, 1)


def draw_results(results: Results, width: int, height: int) -> Block:
    """The figure that counts, each roll's time, and the coach's words. A chart if there is room."""
    said = [
        (results.race_result, "bold good"),
        *((advice, "bold") for advice in results.advice[:1]),
    ]
    said += [(advice, "ink") for advice in results.advice[1:]]
    code = [Span("Race a friend with code  ", "muted"), Span(results.run.challenge.code, "bold")]
    splits = [[Span(row, "accent")] for row in flowed(results.splits, width - 2, " · ")]
    blocks = [
        paragraph(results.outcome, width, "bold") + _headline(results, width),
        splits[:_MOST_SPLIT_ROWS] + paragraph(results.means, width, "muted"),
        [line for text, ink in said for line in paragraph(text, width, ink)],
        [code],
    ]
    rows = min(height - sum(map(len, blocks)) - 6, 12)
    if rows > 1 and results.pace and results.pace.runs[1:]:
        blocks.insert(1, draw_pace(results.pace, rows, width))
    elif rows > 1 and results.earlier and not results.pace:
        blocks.insert(1, draw_runs([*results.earlier, results.run][-_MOST_BARS:], min(rows, 5)))
    return stacked(blocks, height)[:height]


def _headline(results: Results, width: int) -> Block:
    pace = results.pace
    figure, unit = results.figure
    number = painted([*(digits := numerals(figure)), "." * len(digits[0])], {"#": "hint"})
    star, ink = ("★ ", "bold hint") if results.is_best else ("", "muted")
    said = [
        [Span(unit, "bold")],
        [Span(star + results.verdict, ink)],
        [Span(results.counts, "good")],
    ]
    if not pace:
        return side_by_side([number, said], 3)
    ranks = [
        [Span(f"{pace.rank.name} ", "bold accent"), *meter(pace.rank.share, 10)],
        [Span(results.rank_lines[1], "muted")],
    ]
    top = side_by_side([number, said, ranks], 3)
    return top if width_of(top[0]) <= width else side_by_side([number, said], 3) + ranks[:1]


def draw_advice(advice: Advice, width: int) -> Block:
    labels = max(len(bar.label) for chart in advice.charts for bar in chart.bars) + 2
    charts = [_chart(chart, labels) for chart in advice.charts]
    says = paragraph(advice.says, width, "bold hint")
    footnote = paragraph(advice.footnote, width, "muted")
    return spaced(filter(None, [says, *charts, footnote]), apart=True)


def _chart(chart: Chart, label_width: int) -> Block:
    longest = max(bar.size for bar in chart.bars) or 1
    block = [[Span(chart.title, "bold")]]
    for bar in chart.bars:
        drawn = meter(bar.size / longest, _BAR_WIDTH, "good" if bar.size == longest else "accent")
        if bar.shape:
            levels = (
                _EIGHTHS[1 + round(7 * height / max(bar.shape))] if height else " "
                for height in bar.shape
            )
            drawn = [Span("".join(levels), "accent")]
        block.append([Span(fitted(bar.label, label_width)), *drawn, Span(f"  {bar.text:<13}")])
    return aligned(block)
