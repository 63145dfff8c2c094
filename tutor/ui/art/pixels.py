"""Big numerals and pictures, two pixels to a cell. Textual's own digits have no √, × or ²."""

from collections.abc import Sequence
from itertools import groupby

from tutor.ui.art.text import Block, Line, Span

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
    """Write the text as five rows of pixels, where "#" is ink and "." is blank."""
    glyphs = [_GLYPHS[char].split() for char in text]
    return [".".join(row) for row in zip(*glyphs, strict=True)]


def painted(rows: Sequence[str], inks: dict[str, str], scale: int = 1) -> Block:
    """Turn each two rows of pixels into a line, so there must be an even number once scaled.

    A pixel is a character, and `inks` gives its color. Any other character shows the table.
    """
    scaled = []
    for row in rows:
        widened = "".join(pixel * scale for pixel in row)
        scaled += [widened] * scale
    pairs = zip(scaled[::2], scaled[1::2], strict=True)
    return [_line_of(upper, lower, inks) for upper, lower in pairs]


def _line_of(upper: str, lower: str, inks: dict[str, str]) -> Line:
    """A half block shows the upper pixel in its ink, and the lower one as its background."""
    line = []
    for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
        top_color = inks.get(top, "table")
        bottom_color = inks.get(bottom, "table")
        width = len(list(run))
        if top_color == bottom_color:
            line.append(Span(" " * width, f"on {top_color}"))
        else:
            line.append(Span("▀" * width, f"{top_color} on {bottom_color}"))
    return line


def draw_banner(text: str, scale: int = 4) -> Block:
    return painted(numerals(text), {"#": "hint"}, scale)
