"""The end of a drill."""

from tutor.activities.drills.results import Results
from tutor.ui.art.charts import draw_pace, draw_runs
from tutor.ui.art.pixels import numerals, painted
from tutor.ui.art.text import (
    Block,
    Span,
    flowed,
    inked,
    meter,
    paragraph,
    side_by_side,
    stacked,
    total_height,
    width_of,
)

_MOST_BARS = 11
_MOST_SPLIT_ROWS = 5


def draw_results(results: Results, width: int, height: int) -> Block:
    """The figure that counts, each roll's time, and the coach's words. A chart if there is room."""
    top = paragraph(results.outcome, width, "bold") + _headline(results, width)
    split_rows = flowed(results.splits, width - 2, " · ")[:_MOST_SPLIT_ROWS]
    times = inked(split_rows, "accent") + paragraph(results.means, width, "muted")
    code = [Span("Race a friend with code  ", "muted"), Span(results.run.challenge.code, "bold")]
    blocks = [top, times, _advice(results, width), [code]]
    chart_rows = min(height - total_height(blocks) - 6, 12)
    if chart_rows > 1:
        blocks.insert(1, _chart(results, chart_rows, width))
    return stacked(blocks, height)[:height]


def _headline(results: Results, width: int) -> Block:
    """Draw the figure large, with the verdict beside it, and then any rank."""
    figure, unit = results.figure
    number = _big_number(figure)
    if results.is_best:
        verdict = Span(f"★ {results.verdict}", "bold hint")
    else:
        verdict = Span(results.verdict, "muted")
    words = [[Span(unit, "bold")], [verdict], [Span(results.counts, "good")]]
    without_rank = side_by_side([number, words], 3)
    if not results.pace:
        return without_rank
    rank = results.pace.rank
    rank_line = [Span(f"{rank.name} ", "bold accent"), *meter(rank.share, 10)]
    about_rank = [Span(results.rank_lines[1], "muted")]
    with_rank = side_by_side([number, words, [rank_line, about_rank]], 3)
    if width_of(with_rank[0]) <= width:
        return with_rank
    return [*without_rank, rank_line]


def _big_number(figure: str) -> Block:
    pixels = numerals(figure)
    blank_row = "." * len(pixels[0])
    return painted([*pixels, blank_row], {"#": "hint"})


def _advice(results: Results, width: int) -> Block:
    lines = paragraph(results.race_result, width, "bold good")
    for place, advice in enumerate(results.advice):
        lines += paragraph(advice, width, "bold" if place == 0 else "ink")
    return lines


def _chart(results: Results, rows: int, width: int) -> Block:
    """Chart the pace if the drill has one, or else the scores. Empty after a first run."""
    if results.pace and len(results.pace.runs) > 1:
        return draw_pace(results.pace, rows, width)
    if results.earlier and not results.pace:
        runs = [*results.earlier, results.run]
        return draw_runs(runs[-_MOST_BARS:], min(rows, 5))
    return []
