"""The widget that shows a drawing. A board of 35 widgets would take 50 ms to redraw."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tutor.ui.art.text import Block, centered
from tutor.ui.theme import COLORS


@lru_cache(maxsize=1024)
def _style(theme: str, ink: str, action: str = "") -> Style:
    words = f"ink on table {ink}".split()
    style = Style.parse(" ".join(COLORS[theme].get(word, word) for word in words))
    return style + Style.from_meta({"@click": f"screen.{action}"}) if action else style


def as_content(block: Block, theme: str) -> Content:
    """For a stock widget to show."""
    colors = COLORS[theme]

    def style_of(ink: str) -> str:
        return " ".join(colors.get(word, word) for word in ink.split())

    lines = []
    for line in block:
        parts = [(span.text, style_of(span.ink)) for span in line]
        lines.append(Content.assemble(*parts))
    return Content("\n").join(lines)


class Art(Widget):
    """Shows what `draw` makes of a width and a height, in the middle of its room.

    With `height: auto`, it is as tall as the drawing, which is given a height of 0.
    """

    DEFAULT_CSS = "Art { height: 1fr; }"

    def __init__(self, draw: Callable[[int, int], Block], id: str | None = None) -> None:
        super().__init__(id=id)
        self.draw = draw
        self.auto_links = False
        self.lines: Block = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def _drawn(self) -> Block:
        width, height = self.size
        is_auto = self.styles.height is not None and self.styles.height.is_auto
        lines = self.draw(width, 0 if is_auto else height) if self.size.area else []
        return [[]] * ((height - len(lines)) // 2) + lines

    def redraw(self) -> None:
        """Draw again, and repaint only the rows that changed."""
        before = self.lines
        self.lines = self._drawn()
        rows = range(self.size.height)
        if changed := [y for y in rows if before[y : y + 1] != self.lines[y : y + 1]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def on_resize(self) -> None:
        self.lines = self._drawn()
        self.refresh()

    def render_line(self, y: int) -> Strip:
        self.lines = self.lines or self._drawn()
        theme = self.app.theme
        width = self.size.width
        spans = centered(self.lines[y] if y < len(self.lines) else [], width)
        segments = [
            Segment(span.text, _style(theme, span.ink, span.action)) for span in spans if span.text
        ]
        return Strip(segments).adjust_cell_length(width, _style(theme, ""))
