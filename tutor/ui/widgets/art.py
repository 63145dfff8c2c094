"""The widget that shows a drawing. A board made of 35 stock widgets would take 50 ms to redraw."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tutor.ui.art.text import Block, Line, blank_lines, centered
from tutor.ui.theme import COLORS


def _resolved(ink: str, theme: str) -> str:
    """Put the theme's colors in place of their names, so "bold good" becomes "bold #74e0a0"."""
    colors = COLORS[theme]
    return " ".join(colors.get(word, word) for word in ink.split())


@lru_cache(maxsize=1024)
def _style(theme: str, ink: str, action: str = "") -> Style:
    style = Style.parse(_resolved(f"ink on table {ink}", theme))
    if action:
        style += Style.from_meta({"@click": f"screen.{action}"})
    return style


def as_content(block: Block, theme: str) -> Content:
    """Convert a drawing to what a stock widget can show."""
    lines = []
    for line in block:
        parts = [(span.text, _resolved(span.ink, theme)) for span in line]
        lines.append(Content.assemble(*parts))
    return Content("\n").join(lines)


def _line_at(block: Block, y: int) -> Line:
    return block[y] if y < len(block) else []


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
        """Draw at the widget's size, with blank lines above to center the drawing."""
        width, height = self.size
        is_auto = self.styles.height is not None and self.styles.height.is_auto
        lines = self.draw(width, 0 if is_auto else height) if self.size.area else []
        return blank_lines((height - len(lines)) // 2) + lines

    def redraw(self) -> None:
        """Draw again, and repaint only the rows that changed."""
        before = self.lines
        self.lines = self._drawn()
        width, height = self.size
        changed = []
        for y in range(height):
            if _line_at(before, y) != _line_at(self.lines, y):
                changed.append(Region(0, y, width, 1))
        if changed:
            self.refresh(*changed)

    def on_resize(self) -> None:
        self.lines = self._drawn()
        self.refresh()

    def render_line(self, y: int) -> Strip:
        self.lines = self.lines or self._drawn()
        theme = self.app.theme
        width = self.size.width
        segments = []
        for span in centered(_line_at(self.lines, y), width):
            if span.text:
                segments.append(Segment(span.text, _style(theme, span.ink, span.action)))
        return Strip(segments).adjust_cell_length(width, _style(theme, ""))
