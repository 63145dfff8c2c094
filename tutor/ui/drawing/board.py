"""The board, and the review's columns of ways. Each standing has a mark as well as a color."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil

from exercises.thirteen_up.review import Column, Standing
from tutor.ui.drawing.text import Block, Span, aligned, clickable, side_by_side, spaced, width_of

_LOOKS = {
    Standing.OPEN: (" ", "ink", "cell"),
    Standing.CROSSED: ("✓", "good", "bar"),
    Standing.MARKED: ("●", "on-color", "accent"),
    Standing.FOUND: ("✓", "on-color", "good"),
    Standing.HELPED: ("○", "on-color", "accent"),
    Standing.MISSED: ("?", "on-color", "hint"),
    Standing.FALSE: ("✗", "on-color", "oops"),
    Standing.STOLEN: ("»", "hint", "bar"),
    Standing.CANCELLED: ("−", "oops", "bar"),
}
_WAY_INKS = {
    Standing.FOUND: "good",
    Standing.HELPED: "accent",
    Standing.MISSED: "bold hint",
    Standing.STOLEN: "hint",
    Standing.CANCELLED: "oops",
}


def draw_board(
    numbers: range,
    cells: Mapping[int, Standing],
    width: int,
    *,
    roomy: bool,
    huge: bool = False,
    click: Callable[[int], object] | None = None,
) -> Block:
    top = len(numbers)
    per_row = top if top <= 13 else ceil(top / ceil(top / 12))
    wide = per_row * 6 <= width
    margin = " " * (huge and per_row * 8 <= width)

    def cell(number: int) -> Block:
        standing = cells.get(number, Standing.OPEN)
        mark, ink, paper = _LOOKS[standing]
        weight = "strike" if standing is Standing.CROSSED else "bold"
        middle = [
            Span(margin + " " * (3 - len(str(number))), f"on {paper}"),
            Span(str(number), f"{weight} {ink} on {paper}"),
            Span(f"{mark} {margin}" if wide else mark, f"bold {ink} on {paper}"),
        ]
        size = width_of(middle)
        above, below = ([Span(it * size, paper)] for it in ("██" if margin else "▄▀"))
        tall = [above, middle, below]
        return clickable(
            tall if roomy and (per_row == top or margin) else [middle],
            click and partial(click, number),
        )

    rows = (numbers[at : at + per_row] for at in range(0, top, per_row))
    return aligned(spaced((side_by_side(list(map(cell, it)), 1) for it in rows), apart=roomy))


def draw_ways(columns: Sequence[Column], width: int, most_rows: int) -> Block:
    """A single long column, the misses of a big board, is dealt into as many as fit."""
    blocks = [
        [
            [Span(f"{_LOOKS[it.standing][0]} {it.text}", _WAY_INKS.get(it.standing, "muted"))]
            for it in column.lines
        ]
        for column in columns
    ]
    if len(columns) > 1:
        titled = [
            [[Span(f"  {it.title}", "muted")], *block]
            for it, block in zip(columns, blocks, strict=True)
        ]
        return side_by_side(titled, 4 if width >= 80 else 2)
    lines = [line for block in blocks for line in block]
    for shown in range(len(lines), 0, -1):
        some = lines[:shown]
        if shown < len(lines):
            some.append([Span(f"  and {len(lines) - shown} more", "muted")])
        rows = min(max(ceil(len(some) / 3), min(len(some), 3)), most_rows)
        for height in range(rows, most_rows + 1):
            block = side_by_side([some[at : at + height] for at in range(0, len(some), height)], 2)
            if width_of(block[0]) <= width - 2:
                return block
    return []
