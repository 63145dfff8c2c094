"""The board, and the review's columns of ways. Each standing has a mark as well as a color."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil

from exercises.thirteen_up.review import Column, Standing
from tutor.ui.art.text import (
    Block,
    Line,
    Look,
    Span,
    aligned,
    clickable,
    in_groups,
    side_by_side,
    spaced,
    width_of,
)

_LOOKS = {
    Standing.OPEN: Look(" ", "ink", "cell"),
    Standing.CROSSED: Look("✓", "muted", "bar"),
    Standing.MARKED: Look("●", "on-color", "accent"),
    Standing.FOUND: Look("✓", "on-color", "good"),
    Standing.GOLD: Look("★", "on-color", "hint"),
    Standing.TAKEN: Look("«", "on-color", "accent"),
    Standing.HELPED: Look("○", "on-color", "accent"),
    Standing.MISSED: Look("?", "hint", "bar"),
    Standing.FALSE: Look("✗", "on-color", "oops"),
    Standing.STOLEN: Look("»", "oops", "bar"),
    Standing.CANCELLED: Look("−", "oops", "bar"),
}
_WAY_INKS = {
    Standing.FOUND: "good",
    Standing.HELPED: "accent",
    Standing.MISSED: "bold hint",
    Standing.STOLEN: "oops",
    Standing.CANCELLED: "oops",
}
_LONGEST_SINGLE_ROW = 13
_MOST_IN_A_ROW = 12
"""For a board that needs several rows."""
_WIDE_CELL = 6
_HUGE_CELL = 8
"""The widths of those two kinds of cell, with the gap that follows each."""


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
    """Draw the numbers in rows, with cells as large as the room allows."""
    per_row = _numbers_per_row(len(numbers))
    is_one_row = per_row == len(numbers)
    is_wide = per_row * _WIDE_CELL <= width
    is_huge = huge and per_row * _HUGE_CELL <= width
    is_tall = roomy and (is_one_row or is_huge or has_height)
    drawn_cells = []
    for number in numbers:
        standing = cells.get(number, Standing.OPEN)
        cell = [_cell_line(number, standing, is_wide=is_wide, is_huge=is_huge)]
        if is_tall:
            cell = _made_tall(cell[0], _LOOKS[standing].paper, is_huge=is_huge)
        if takes_taps:
            cell = clickable(cell, f"tap_number({number})")
        drawn_cells.append(cell)
    rows = [side_by_side(row, 1) for row in in_groups(drawn_cells, per_row)]
    # A tall cell that is not huge ends in half blocks, which already part it from the next row.
    are_rows_apart = roomy and (is_huge or not is_tall)
    return aligned(spaced(rows, apart=are_rows_apart))


def _numbers_per_row(count: int) -> int:
    """A big board is dealt evenly into as few rows as will hold it."""
    if count <= _LONGEST_SINGLE_ROW:
        return count
    rows = ceil(count / _MOST_IN_A_ROW)
    return ceil(count / rows)


def _cell_line(number: int, standing: Standing, *, is_wide: bool, is_huge: bool) -> Line:
    """Draw the line of a cell that holds its number and its mark."""
    look = _LOOKS[standing]
    margin = " " if is_huge else ""
    indent = margin + " " * (3 - len(str(number)))
    weight = "strike" if standing is Standing.CROSSED else "bold"
    mark = f"{look.mark} {margin}" if is_wide else look.mark
    return [
        Span(indent, f"on {look.paper}"),
        Span(str(number), f"{weight} {look.style}"),
        Span(mark, f"bold {look.style}"),
    ]


def _made_tall(middle: Line, paper: str, *, is_huge: bool) -> Block:
    """Add an edge above and below a cell: a whole line if it is huge, and otherwise half of one."""
    top, bottom = "██" if is_huge else "▄▀"
    width = width_of(middle)
    return [[Span(top * width, paper)], middle, [Span(bottom * width, paper)]]


def draw_small_board(top: int, cells: Mapping[int, Standing], width: int, most_rows: int) -> Block:
    """Another player's board. Where its numbers do not fit, it is just their marks in order."""
    looks = {number: _LOOKS[cells.get(number, Standing.OPEN)] for number in range(1, top + 1)}
    for between, rows in product((" ", ""), range(1, most_rows + 1)):
        per_row = ceil(top / rows)
        cell_width = 3 + len(between)
        if per_row * cell_width <= width:
            return _small_rows(looks, per_row, between)
    return [[Span(look.mark.strip() or "·", look.style) for look in looks.values()]]


def _small_rows(looks: Mapping[int, Look], per_row: int, between: str) -> Block:
    rows = []
    for numbers in in_groups(list(looks), per_row):
        row = []
        for number in numbers:
            look = looks[number]
            row += [Span(f"{number:>2}{look.mark}", look.style), Span(between)]
        rows.append(row)
    return rows


def draw_ways(columns: Sequence[Column], width: int, most_rows: int) -> Block:
    """Draw the columns side by side, under their titles.

    A column by itself holds the misses of a big board. It is long, so it is dealt into several.
    """
    if not columns:
        return []
    if len(columns) == 1:
        return _as_many_as_fit(_way_lines(columns[0]), width, most_rows)
    titled = []
    for column in columns:
        title = [Span(f"  {column.title}", "muted")]
        titled.append([title, *_way_lines(column)])
    return side_by_side(titled, 4 if width >= 80 else 2)


def _way_lines(column: Column) -> Block:
    lines = []
    for way in column.lines:
        mark = _LOOKS[way.standing].mark
        ink = _WAY_INKS.get(way.standing, "muted")
        lines.append([Span(f"{mark} {way.text}", ink)])
    return lines


def _as_many_as_fit(lines: Block, width: int, most_rows: int) -> Block:
    """Deal the lines into columns. Leave out the last ones, and say how many, until they fit."""
    for count in range(len(lines), 0, -1):
        shown = lines[:count]
        left_out = len(lines) - count
        if left_out:
            shown.append([Span(f"  and {left_out} more", "muted")])
        if block := _dealt_into_columns(shown, width, most_rows):
            return block
    return []


def _dealt_into_columns(lines: Block, width: int, most_rows: int) -> Block:
    """Start with at most three columns, and lengthen them until they fit. Empty if none do."""
    rows_in_three_columns = ceil(len(lines) / 3)
    fewest_rows = max(rows_in_three_columns, min(len(lines), 3))
    for rows in range(min(fewest_rows, most_rows), most_rows + 1):
        block = side_by_side(in_groups(lines, rows), 2)
        if width_of(block[0]) <= width - 2:
            return block
    return []
