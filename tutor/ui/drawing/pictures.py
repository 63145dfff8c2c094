"""The pictures that go with a hint: hops along a number line, and an array of dots."""

from itertools import pairwise

from exercises.phrases import signed
from exercises.strategies import Array, NumberLine, Picture
from tutor.ui.drawing.text import Block, Span, aligned, gap

_LINE_WIDTH = 44
_SHORTEST_HOP = 8


def draw_picture(picture: Picture) -> Block:
    return _array(picture) if isinstance(picture, Array) else _number_line(picture)


def _array(array: Array) -> Block:
    """The easy groups are solid dots, the rest are rings, and those taken off are crosses.

    Groups lie in rows, or stand in columns where that takes less height.
    """
    groups = [
        *[Span("● ", "accent")] * array.known,
        *[Span("○ ", "hint")] * (array.groups - array.known),
        *[Span("× ", "muted")] * array.spare,
    ]
    if len(groups) <= array.size:
        return [[dot] * array.size for dot in groups]
    return [[span for dot in groups for span in (dot, gap(1))]] * array.size


def _number_line(line: NumberLine) -> Block:
    stops, rising = sorted(line.stops), line.stops[-1] > line.stops[0]
    scale = min(_LINE_WIDTH / max(stops[-1] - stops[0], 1), _SHORTEST_HOP)
    arcs, axis, labels = "   ", "───", ""
    for low, high in pairwise(stops):
        hop = f"+{high - low}" if rising else signed(low - high)
        inside = max(round((high - low) * scale), _SHORTEST_HOP) - 1
        labels = _labeled(labels, len(axis), low, line)
        arcs += f" ╭{f' {hop} '.center(inside - 2, '─')}╮"
        axis += "┼" + "─" * inside
    labels = _labeled(labels, len(axis), stops[-1], line)
    return aligned([[Span(arcs, "hint")], [Span(axis + "┼───", "muted")], [Span(labels, "bold")]])


def _labeled(labels: str, column: int, stop: int, line: NumberLine) -> str:
    text = "?" if line.hide_end and stop == line.stops[-1] else signed(stop)
    return labels.ljust(column - len(text) // 2) + text
