"""Pictures that can be counted: ten-frames, hops along a number line, and arrays of dots."""

from itertools import pairwise
from math import ceil
from typing import assert_never

from exercises.phrases import signed
from exercises.strategies import Array, NumberLine, Picture, TenFrames
from tutor.ui.art.text import Block, Span, aligned, gap, side_by_side

_LINE_WIDTH = 44
_SHORTEST_HOP = 8
_ROWS_IN_A_BLOCK = 5
_ROOM_FOR_STEPS = 18
_DOT = Span(" ● ", "bold on-color on accent")
_DIAMOND = Span(" ◆ ", "bold on-color on hint")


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
        dots[place] = Span(" × ", "bold ink on cell")
    dots += [gap(3)] * (-len(dots) % 10)
    wall = Span("│", "muted")

    def frame(ten: list[Span]) -> Block:
        top, middle, bottom = (
            [Span(joints[0] + joints[1].join(["───"] * 5) + joints[2], "muted")]
            for joints in ("┌┬┐", "├┼┤", "└┴┘")
        )
        upper, lower = (
            [wall, *(s for dot in row for s in (dot, wall))] for row in (ten[:5], ten[5:])
        )
        return [top, upper, middle, lower, bottom]

    return side_by_side([frame(dots[at : at + 10]) for at in range(0, len(dots), 10)], 2)


def _array(array: Array, width: int, is_squeezed: bool) -> Block:
    """The easy groups are solid dots, the rest are rings, and those taken off are crosses.

    Each group is a row. Only where that is too tall do they stand in two blocks, side by side.
    """
    blocks = 2 if is_squeezed and array.groups + array.spare > _ROWS_IN_A_BLOCK else 1
    size = 3 if blocks * (3 * array.size + 4) <= width - _ROOM_FOR_STEPS else 2
    dots = [
        *[Span("●".center(size), "bold on-color on accent")] * array.known,
        *[Span("○".center(size), "bold on-color on hint")] * (array.groups - array.known),
        *[Span("×".center(size), "bold ink on cell")] * array.spare,
    ]
    rows = [[dot] * array.size for dot in dots]
    tall = max(_ROWS_IN_A_BLOCK, ceil(len(rows) / blocks))
    return side_by_side([rows[at : at + tall] for at in range(0, len(rows), tall)], 4)


def _number_line(line: NumberLine, width: int) -> Block:
    stops = sorted(line.stops)
    rising = line.stops[-1] > line.stops[0]
    shortest = min(_SHORTEST_HOP, (width - 8) // (len(stops) - 1))
    scale = min(_LINE_WIDTH / max(stops[-1] - stops[0], 1), shortest)
    arcs = "   "
    axis = "───"
    labels = ""
    for low, high in pairwise(stops):
        hop = f"+{high - low}" if rising else signed(low - high)
        inside = max(round((high - low) * scale), shortest) - 1
        labels = _labeled(labels, len(axis), low, line)
        arcs += f" ╭{f' {hop} '.center(inside - 2, '─')}╮"
        axis += "┼" + "─" * inside
    labels = _labeled(labels, len(axis), stops[-1], line)
    return aligned(
        [[Span(arcs, "bold hint")], [Span(axis + "┼───", "ink")], [Span(labels, "bold")]]
    )


def _labeled(labels: str, column: int, stop: int, line: NumberLine) -> str:
    text = "?" if line.hide_end and stop == line.stops[-1] else signed(stop)
    return labels.ljust(column - len(text) // 2) + text
