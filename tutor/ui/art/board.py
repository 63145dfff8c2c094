"""The board, and the review's columns of ways. Each standing has a mark as well as a color."""

from collections.abc import Mapping, Sequence
from itertools import chain, product
from math import ceil

from exercises.thirteen_up.review import Column, Standing
from tutor.ui.art.text import Block, Span, aligned, clickable, side_by_side, spaced, width_of

_LOOKS = {
    Standing.OPEN: (" ", "ink", "cell"),
    Standing.CROSSED: ("✓", "muted", "bar"),
    Standing.MARKED: ("●", "on-color", "accent"),
    Standing.FOUND: ("✓", "on-color", "good"),
    Standing.GOLD: ("★", "on-color", "hint"),
    Standing.TAKEN: ("«", "on-color", "accent"),
    Standing.HELPED: ("○", "on-color", "accent"),
    Standing.MISSED: ("?", "hint", "bar"),
    Standing.FALSE: ("✗", "on-color", "oops"),
    Standing.STOLEN: ("»", "oops", "bar"),
    Standing.CANCELLED: ("−", "oops", "bar"),
}
_WAY_INKS = {
    Standing.FOUND: "good",
    Standing.HELPED: "accent",
    Standing.MISSED: "bold hint",
    Standing.STOLEN: "oops",
    Standing.CANCELLED: "oops",
}


def draw_board(
    numbers: range,
    cells: Mapping[int, Standing],
    width: int,
    *,
    roomy: bool,
    huge: bool = False,
    has_height: bool = False,
    takes_taps: bool = False,
) -> Block:
    top = len(numbers)
    per_row = top if top <= 13 else ceil(top / ceil(top / 12))
    wide = per_row * 6 <= width
    margin = " " if huge and per_row * 8 <= width else ""
    is_tall = roomy and bool(per_row == top or margin or has_height)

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
        above, below = ([Span(block * size, paper)] for block in ("██" if margin else "▄▀"))
        tall = [above, middle, below]
        return clickable(
            tall if is_tall else [middle], f"tap_number({number})" if takes_taps else ""
        )

    rows = (numbers[at : at + per_row] for at in range(0, top, per_row))
    return aligned(
        spaced(
            (side_by_side(list(map(cell, row)), 1) for row in rows),
            apart=roomy and bool(margin or not is_tall),
        )
    )


def draw_small_board(top: int, cells: Mapping[int, Standing], width: int, most_rows: int) -> Block:
    """Another player's board. Where its numbers do not fit, it is just their marks in order."""

    def cell(number: int, pattern: str) -> Span:
        mark, ink, paper = _LOOKS[cells.get(number, Standing.OPEN)]
        return Span(
            pattern.format(number=number, mark=mark, dot=mark.strip() or "·"), f"{ink} on {paper}"
        )

    numbers = range(1, top + 1)
    for between, rows in product((" ", ""), range(1, most_rows + 1)):
        if (per_row := ceil(top / rows)) * (3 + len(between)) <= width:
            spans = [[cell(number, "{number:>2}{mark}"), Span(between)] for number in numbers]
            return [list(chain(*spans[at : at + per_row])) for at in range(0, top, per_row)]
    return [[cell(number, "{dot}") for number in numbers]]


def draw_ways(columns: Sequence[Column], width: int, most_rows: int) -> Block:
    """A single long column, the misses of a big board, is dealt into as many as fit."""
    blocks = [
        [
            [Span(f"{_LOOKS[line.standing][0]} {line.text}", _WAY_INKS.get(line.standing, "muted"))]
            for line in column.lines
        ]
        for column in columns
    ]
    if len(columns) > 1:
        titled = [
            [[Span(f"  {column.title}", "muted")], *block]
            for column, block in zip(columns, blocks, strict=True)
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
