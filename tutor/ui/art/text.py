"""Lines of styled text. Nothing here is markup, so a learner's name is only ever text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from rich.cells import cell_len, chop_cells, set_cell_size

Item = TypeVar("Item")

_WORD = re.compile(r"\S*\d [−+×] \d\S*|\S+")
"""A fact such as 7 × 8 counts as one word, so that it is never split between lines."""


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style."""

    text: str
    ink: str = ""
    """Theme colors and attributes: "bold good on cell"."""
    action: str = ""
    """The screen's action that a click on this text runs, such as "tap_die(2)"."""


Line = list[Span]
Block = list[Line]
"""Lines that belong together. An `Art` widget centers each line."""


class Look(NamedTuple):
    """How a state is shown. It has a mark, so that color is never the only signal."""

    mark: str
    ink: str
    paper: str

    @property
    def style(self) -> str:
        return f"{self.ink} on {self.paper}"


def in_groups(items: Sequence[Item], size: int) -> list[list[Item]]:
    """Split the items into groups of this size. The last group may be smaller."""
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def separated(items: Iterable[Item], separator: Item) -> list[Item]:
    """Put the separator between each item and the next."""
    parts = []
    for item in items:
        parts += [separator, item]
    return parts[1:]


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def block_width(block: Block) -> int:
    return max(map(width_of, block), default=0)


def total_height(blocks: Iterable[Block]) -> int:
    return sum(map(len, blocks))


def gap(width: int) -> Span:
    return Span(" " * width)


def blank_lines(count: int) -> Block:
    return [[]] * count


def inked(rows: Iterable[str], ink: str = "") -> Block:
    """Make a line of each row of text, all in one ink."""
    return [[Span(row, ink)] for row in rows]


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(width - 1, 0)) + "…"


def fitted(text: str, width: int) -> str:
    """The text cut or padded to exactly this width."""
    return set_cell_size(shortened(text, width), width)


def padded(line: Line, width: int) -> Line:
    return [*line, gap(width - width_of(line))]


def centered(line: Line, width: int) -> Line:
    indent = (width - width_of(line)) // 2
    return padded([gap(indent), *line], width)


def spread(left: Line, right: Line, width: int) -> Line:
    """Make one line of this width, with `left` at its start and `right` at its end."""
    return [*padded(left, width - width_of(right)), *right]


def clickable(block: Block, action: str) -> Block:
    return [[replace(span, action=action) for span in line] for line in block]


def flowed(pieces: Iterable[str], width: int, between: str = " ") -> list[str]:
    """Lay the pieces in rows no wider than `width`. Only a piece wider than a row is broken."""
    rows: list[str] = []
    for piece in pieces:
        if rows and cell_len(rows[-1] + between + piece) <= width:
            rows[-1] += between + piece
        else:
            rows += chop_cells(piece, max(width, 1))
    return rows


def wrapped(text: str, width: int) -> list[str]:
    return flowed(_WORD.findall(text), width)


def paragraph(text: str, width: int, ink: str = "") -> Block:
    """Wrap text that is to be centered."""
    return inked(_wrapped_evenly(text, width - 2), ink)


def _wrapped_evenly(text: str, width: int) -> list[str]:
    """Use the narrowest width that needs no more rows, so that no word is left by itself."""
    rows = wrapped(text, width)
    if len(rows) <= 1:
        return rows
    average_row = cell_len(text) // len(rows)
    longest_word = max(map(cell_len, text.split()))
    for narrower in range(max(average_row, longest_word), width):
        even_rows = wrapped(text, narrower)
        if len(even_rows) == len(rows):
            return even_rows
    return rows


def aligned(block: Block) -> Block:
    """Pad the lines to one width, so that they share a left edge when centered."""
    width = block_width(block)
    return [padded(line, width) for line in block]


def side_by_side(blocks: Sequence[Block], between: int) -> Block:
    """Join the blocks from left to right, with their tops level and `between` cells apart."""
    widths = [block_width(block) for block in blocks]
    rows: Block = []
    for lines in zip_longest(*blocks):
        row: Line = []
        for line, width in zip(lines, widths, strict=True):
            row.append(gap(between if row else 0))
            row += padded(line or [], width)
        rows.append(row)
    return rows


def spaced(blocks: Iterable[Block], *, apart: bool) -> Block:
    """Blocks one under another, with or without a blank line between them."""
    lines: Block = []
    for block in blocks:
        if lines and apart:
            lines.append([])
        lines += block
    return lines


def stacked(blocks: Iterable[Block], height: int) -> Block:
    """Blocks one under another, with a blank line between them for as long as there is room."""
    blocks = [block for block in blocks if block]
    spare = height - total_height(blocks)
    lines: Block = []
    for place, block in enumerate(blocks):
        if 0 < place <= spare:
            lines.append([])
        lines += block
    return lines


def meter(share: float, width: int, ink: str = "accent") -> Line:
    """Draw a bar that is filled from the left, by a share from 0 to 1."""
    filled = round(min(max(share, 0.0), 1.0) * width)
    return [Span("━" * filled, ink), Span("─" * (width - filled), "cell")]
