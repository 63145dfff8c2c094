"""Big numerals and pictures, two pixels to a cell. Textual's own digits have no √, × or ²."""

from collections.abc import Sequence
from itertools import groupby

from tutor.ui.art.text import Block, Span

_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "+": "..#.. ..#.. ##### ..#.. ..#..",
    "−": "..... ..... ##### ..... .....",
    "×": "#...# .#.#. ..#.. .#.#. #...#",
    "÷": "..#.. ..... ##### ..... ..#..",
    "=": "..... ##### ..... ##### .....",
    "≠": "...#. ##### ..#.. ##### .#...",
    "√": "..## ..#. #.#. .##. ..#.",
    "?": "### ..# .## ... .#.",
    "²": ".##. ..#. ..## .... ....",
}


def numerals(text: str) -> list[str]:
    """Five rows of "#" and "."."""
    return [".".join(rows) for rows in zip(*(_GLYPHS[char].split() for char in text), strict=True)]


def painted(
    rows: Sequence[str], inks: dict[str, str], scale: int = 1, paper: str = "table"
) -> Block:
    """An even number of pixel rows as lines. A character that `inks` lacks shows the `paper`."""
    rows = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
    block = []
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = []
        for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
            above = inks.get(top, paper)
            below = inks.get(bottom, paper)
            width = len(list(run))
            if above == below:
                line.append(Span(" " * width, f"on {above}"))
            else:
                line.append(Span("▀" * width, f"{above} on {below}"))
        block.append(line)
    return block


def draw_banner(text: str, scale: int = 4) -> Block:
    return painted(numerals(text), {"#": "hint"}, scale)
