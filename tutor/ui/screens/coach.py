"""The coach's charts. They are worked out aside, since some take a moment."""

from collections.abc import Callable

from exercises.coach import Advice, Chart
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, aligned, fitted, meter, paragraph, stacked
from tutor.ui.frames.overlay import Overlay
from tutor.ui.host import Host

_BAR_WIDTH = 28
_LEVELS = "▁▂▃▄▅▆▇█"


class Coach(Overlay):
    def __init__(self, tutor: Host, think: Callable[[], Advice]) -> None:
        super().__init__(tutor)
        self._think = think
        self.advice: Advice | None = None

    def on_mount(self) -> None:
        self.run_worker(self._work, thread=True)

    def _work(self) -> None:
        self.advice = self._think()
        self.tutor.call_later(self.redraw)

    def heading(self) -> str:
        return "Coach"

    def keys(self) -> list[Key]:
        return [*super().keys(), Key("o", "", self.back), Key("enter", "", self.back)]

    def draw(self, width: int, height: int) -> Block:
        if self.advice is None:
            return [[], *paragraph("Counting every roll…", width, "muted")]
        labels = max(len(bar.label) for chart in self.advice.charts for bar in chart.bars) + 2
        charts = [_chart(chart, labels) for chart in self.advice.charts]
        says = paragraph(self.advice.says, width, "bold hint")
        return stacked([says, *charts, paragraph(self.advice.footnote, width, "muted")], height)


def _chart(chart: Chart, label_width: int) -> Block:
    longest = max(bar.size for bar in chart.bars) or 1
    block = [[Span(chart.title, "bold")]]
    for bar in chart.bars:
        drawn = meter(bar.size / longest, _BAR_WIDTH, "good" if bar.size == longest else "accent")
        if bar.shape:
            levels = (_LEVELS[round(7 * it / max(bar.shape))] if it else " " for it in bar.shape)
            drawn = [Span("".join(levels), "accent")]
        block.append([Span(fitted(bar.label, label_width)), *drawn, Span(f"  {bar.text:<13}")])
    return aligned(block)
