"""Pictures that can be counted: ten-frames, hops along a number line, and arrays of dots."""

from itertools import pairwise
from math import ceil
from typing import assert_never

from exercises.phrases import signed
from exercises.strategies import Array, NumberLine, Picture, TenFrames
from tutor.ui.art.text import Block, Line, Span, aligned, gap, in_groups, separated, side_by_side

_LINE_WIDTH = 44
_SHORTEST_HOP = 8
_ROWS_IN_A_BLOCK = 5
_ROOM_FOR_STEPS = 18
_DOT = Span(" ● ", "bold on-color on accent")
_DIAMOND = Span(" ◆ ", "bold on-color on hint")
_CROSS = Span(" × ", "bold ink on cell")


def draw_picture(picture: Picture, width: int, *, is_squeezed: bool = False) -> Block:
    match picture:
        case TenFrames():
            return _ten_frames(picture)
        case Array():
            return _array(picture, width, is_squeezed)
        case NumberLine():
            return _number_line(picture, width)
        case _:
            assert_never(picture)


def _ten_frames(frames: TenFrames) -> Block:
    """The first number is round dots, and what is added is diamonds. Crosses are taken away."""
    dots = [_DOT] * frames.first + [_DIAMOND] * frames.more
    for place in frames.crossed_places:
        dots[place] = _CROSS
    empty_places = -len(dots) % 10
    dots += [gap(3)] * empty_places
    return side_by_side([_ten_frame(ten) for ten in in_groups(dots, 10)], 2)


def _ten_frame(dots: list[Span]) -> Block:
    return [
        [Span("┌───┬───┬───┬───┬───┐", "muted")],
        _between_walls(dots[:5]),
        [Span("├───┼───┼───┼───┼───┤", "muted")],
        _between_walls(dots[5:]),
        [Span("└───┴───┴───┴───┴───┘", "muted")],
    ]


def _between_walls(dots: list[Span]) -> Line:
    wall = Span("│", "muted")
    return [wall, *separated(dots, wall), wall]


def _array(array: Array, width: int, is_squeezed: bool) -> Block:
    """The easy groups are solid dots, the rest are rings, and those taken off are crosses.

    Each group is a row. Only where that is too tall do they stand in two blocks, side by side.
    """
    is_tall = array.groups + array.spare > _ROWS_IN_A_BLOCK
    block_count = 2 if is_squeezed and is_tall else 1
    width_with_big_dots = block_count * (3 * array.size + 4)
    dot_width = 3 if width_with_big_dots <= width - _ROOM_FOR_STEPS else 2

    def row_of(mark: str, ink: str) -> Line:
        return [Span(mark.center(dot_width), ink)] * array.size

    rows = [row_of("●", _DOT.ink)] * array.known
    rows += [row_of("○", _DIAMOND.ink)] * (array.groups - array.known)
    rows += [row_of("×", _CROSS.ink)] * array.spare
    rows_per_block = max(_ROWS_IN_A_BLOCK, ceil(len(rows) / block_count))
    return side_by_side(in_groups(rows, rows_per_block), 4)


def _number_line(line: NumberLine, width: int) -> Block:
    """Draw arcs over an axis over its numbers. Each hop is to scale, or as wide as its label."""
    stops = sorted(line.stops)
    is_rising = line.stops[-1] > line.stops[0]
    hop_count = len(stops) - 1
    shortest_hop = min(_SHORTEST_HOP, (width - 8) // hop_count)
    distance = max(stops[-1] - stops[0], 1)
    cells_per_unit = min(_LINE_WIDTH / distance, shortest_hop)
    arcs = "   "
    axis = "───"
    labels = ""
    for low, high in pairwise(stops):
        hop = f"+{high - low}" if is_rising else signed(low - high)
        hop_width = max(round((high - low) * cells_per_unit), shortest_hop)
        labels = _with_label(labels, len(axis), low, line)
        arc = f" {hop} ".center(hop_width - 3, "─")
        arcs += f" ╭{arc}╮"
        axis += "┼".ljust(hop_width, "─")
    labels = _with_label(labels, len(axis), stops[-1], line)
    axis += "┼───"
    return aligned([[Span(arcs, "bold hint")], [Span(axis, "ink")], [Span(labels, "bold")]])


def _with_label(labels: str, column: int, stop: int, line: NumberLine) -> str:
    """Add a stop's number to the row of labels, centered on this column."""
    is_hidden = line.hide_end and stop == line.stops[-1]
    text = "?" if is_hidden else signed(stop)
    return labels.ljust(column - len(text) // 2) + text
