"""Lines of styled text. Nothing here is markup, so a learner's name is only ever text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

_WORD = re.compile(r"\S*\d [−+×] \d\S*|\S+")
"""A fact such as 7 × 8 is never split between lines."""


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style."""

    text: str
    ink: str = ""
    """Theme colors and attributes: "bold good on cell"."""
    action: str = ""
    """One of the screen's, which a click on it runs."""


Line = list[Span]
Block = list[Line]
"""Lines that belong together. An `Art` widget centers each line."""


def width_of(line: Line) -> int:
    return sum(cell_len(span.text) for span in line)


def gap(width: int) -> Span:
    return Span(" " * width)


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def fitted(text: str, width: int) -> str:
    """The text cut or padded to exactly this width."""
    return set_cell_size(shortened(text, width), width)


def padded(line: Line, width: int) -> Line:
    return [*line, gap(width - width_of(line))]


def centered(line: Line, width: int) -> Line:
    return padded([gap((width - width_of(line)) // 2), *line], width)


def spread(left: Line, right: Line, width: int) -> Line:
    return [*padded(left, width - width_of(right)), *right]


def clickable(block: Block, action: str) -> Block:
    return [[replace(span, action=action) for span in line] for line in block]


def flowed(pieces: Iterable[str], width: int, between: str = " ") -> list[str]:
    """Pieces laid in rows no wider than `width`, broken only if they are wider."""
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
    """For centering: its rows are about equally long, so that no word is left by itself."""
    rows = wrapped(text, width - 2)
    if rows[1:]:
        narrower = range(max(cell_len(text) // len(rows), *map(cell_len, text.split())), width - 2)
        even = (lines for size in narrower if len(lines := wrapped(text, size)) == len(rows))
        rows = next(even, rows)
    return [[Span(row, ink)] for row in rows]


def aligned(block: Block) -> Block:
    """Lines made equally wide, so that they share a left edge when centered."""
    width = max(map(width_of, block), default=0)
    return [padded(line, width) for line in block]


def side_by_side(blocks: Sequence[Block], between: int) -> Block:
    widths = [max(map(width_of, block), default=0) for block in blocks]
    rows: Block = []
    for lines in zip_longest(*blocks):
        row: Line = []
        for line, width in zip(lines, widths, strict=True):
            row += [gap(between if row else 0), *padded(line or [], width)]
        rows.append(row)
    return rows


def spaced(blocks: Iterable[Block], *, apart: bool) -> Block:
    """Blocks one under another, with or without a blank line between them."""
    lines: Block = []
    for block in blocks:
        lines += [[], *block] if lines and apart else block
    return lines


def stacked(blocks: Iterable[Block], height: int) -> Block:
    """Blocks one under another, with a blank line between them for as long as there is room."""
    blocks = [block for block in blocks if block]
    spare = height - sum(map(len, blocks))
    lines: Block = []
    for place, block in enumerate(blocks):
        lines += [[], *block] if 0 < place <= spare else block
    return lines


def meter(share: float, width: int, ink: str = "accent") -> Line:
    filled = round(min(max(share, 0.0), 1.0) * width)
    return [Span("━" * filled, ink), Span("─" * (width - filled), "cell")]
