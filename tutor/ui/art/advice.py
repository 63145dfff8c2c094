"""The coach's advice, with its charts."""

from collections.abc import Sequence

from exercises.coach import Chart, CoachAdvice
from tutor.ui.art.charts import EIGHTHS
from tutor.ui.art.text import Block, Span, aligned, fitted, meter, paragraph, spaced

_BAR_WIDTH = 28


def draw_advice(advice: CoachAdvice, width: int) -> Block:
    longest_label = max(len(bar.label) for chart in advice.charts for bar in chart.bars)
    charts = [_chart(chart, longest_label + 2) for chart in advice.charts]
    says = paragraph(advice.says, width, "bold hint")
    footnote = paragraph(advice.footnote, width, "muted")
    return spaced(filter(None, [says, *charts, footnote]), apart=True)


def _chart(chart: Chart, label_width: int) -> Block:
    """Draw a row for each bar. A bar with a shape is drawn as a small histogram instead."""
    longest = max(bar.size for bar in chart.bars) or 1
    block = [[Span(chart.title, "bold")]]
    for bar in chart.bars:
        if bar.shape:
            drawn = [Span(_histogram(bar.shape), "accent")]
        else:
            ink = "good" if bar.size == longest else "accent"
            drawn = meter(bar.size / longest, _BAR_WIDTH, ink)
        label = Span(fitted(bar.label, label_width))
        block.append([label, *drawn, Span(f"  {bar.text:<13}")])
    return aligned(block)


def _histogram(heights: Sequence[float]) -> str:
    """Draw one cell for each height. Any height above 0 shows at least a sliver."""
    tallest = max(heights)
    cells = ""
    for height in heights:
        level = 1 + round(7 * height / tallest) if height else 0
        cells += EIGHTHS[level]
    return cells
