"""The widget that shows a drawing. A board of 35 widgets would take 50 ms to redraw."""

from collections.abc import Callable
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tutor.ui.drawing.text import Block, Click, Line, centered
from tutor.ui.theme import COLORS

_NEAR = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))
"""A finger that just misses gets what is beside it."""


@lru_cache(maxsize=512)
def _style(theme: str, paper: str, ink: str) -> Style:
    words = f"ink on {paper} {ink}".split()
    return Style.parse(" ".join(COLORS[theme].get(word, word) for word in words))


class Canvas(Widget):
    """Shows lines of styled text, and passes on their clicks."""

    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Callable[[int, int], Block],
        act: Callable[[Click, tuple[int, int]], object],
        paper: str,
        id: str,
    ) -> None:
        """`draw` takes a width and a height. `act` is handed whatever is clicked, and where."""
        super().__init__(id=id)
        self._draw, self._act, self._paper = draw, act, paper
        self.lines: Block = []

    def redraw(self) -> None:
        """Draw again, and repaint only the rows that changed."""
        if not self.is_mounted or not self.size.area:
            return
        width, height = self.size
        before, self.lines = self.lines, self._draw(width, height)
        changed = [y for y in range(height) if before[y : y + 1] != self.lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def on_resize(self) -> None:
        self.lines = self._draw(*self.size) if self.size.area else []
        self.refresh()

    def _line(self, y: int) -> Line:
        return centered(self.lines[y] if y < len(self.lines) else [], self.size.width)

    def render_line(self, y: int) -> Strip:
        if not self.lines:
            self.lines = self._draw(*self.size)
        theme, paper = self.app.theme, self._paper
        segments = [
            Segment(it.text, _style(theme, paper, it.ink)) for it in self._line(y) if it.text
        ]
        return Strip(segments).adjust_cell_length(self.size.width, _style(theme, paper, ""))

    def on_click(self, event: events.Click) -> None:
        near = _NEAR if self.has_class("for-touch") else _NEAR[:1]
        clicks = (self._click_at(event.x + right, event.y + down) for right, down in near)
        if click := next(filter(None, clicks), None):
            self._act(click, (event.screen_x, event.screen_y))

    def _click_at(self, x: int, y: int) -> Click | None:
        for span in self._line(y) if min(x, y) >= 0 else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.click
        return None
