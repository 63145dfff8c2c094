"""Dice in four sizes. Each carries its name, so that color is never the only signal."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from exercises.dice import Color, Die
from tutor.ui.art.pixels import numerals, painted
from tutor.ui.art.text import (
    Block,
    Line,
    Span,
    centered,
    clickable,
    gap,
    side_by_side,
    width_of,
)

SIGNS = {Color.BLACK: "+", Color.RED: "−", Color.GREEN: "×", Color.ROOTS: "√", Color.SQUARE: "²"}
_LOGO = (Die("black-advanced", 13), Die("red-basic", 3), Die("green", 7))
_BODIES = {Color.ROOTS: "die-purple", Color.SQUARE: "die-purple"}


class Size(Enum):
    """How big dice are drawn."""

    HUGE = auto()
    BIG = auto()
    MEDIUM = auto()
    CHIP = auto()


_SCALES = {Size.HUGE: 2, Size.BIG: 1}


@dataclass(frozen=True)
class Face:
    """How one die looks."""

    text: str
    name: str
    body: str
    numeral: str
    sign: str = ""
    dim: bool = False
    key: str = ""
    """The key that chooses it, as it is shown to the learner."""
    action: str = ""

    @property
    def inks(self) -> tuple[str, str]:
        """The colors of its body and of its numeral."""
        return ("faded", "muted") if self.dim else (self.body, self.numeral)


def face_of(die: Die) -> Face:
    is_purple = die.color in _BODIES
    body = _BODIES.get(die.color, f"die-{die.color}")
    numeral = "advanced" if die.advanced else "basic"
    sign = "" if is_purple else SIGNS[die.color]
    return Face(die.face, str(die), body, numeral, sign)


def white_face(operator: str) -> Face:
    return Face(operator, f"white {operator}", "die-white", "die-black")


def chip(face: Face, text: str) -> Span:
    """Draw text on one line, in a die's colors."""
    body, numeral = face.inks
    return Span(f" {text} ", f"bold {numeral} on {body}", face.action)


def draw_dice(faces: Sequence[Face], size: Size, width: int) -> Block:
    """Draw the dice in a row, closer and then without signs if need be. Empty if too wide."""
    if size is Size.CHIP:
        return _chips(faces, width)
    for shows_signs, between in ((True, 3), (True, 1), (False, 1)):
        row = side_by_side([_die(face, size, shows_signs) for face in faces], between)
        if not row or width_of(row[0]) <= width:
            return row
    return []


def draw_equation(
    faces: Sequence[Face], signs: Sequence[str], result: Face, size: Size, width: int
) -> Block:
    """Dice with their signs between them, and what they make. Empty if it does not fit."""
    if size is Size.CHIP:
        return []
    parts = []
    for face, sign in zip(faces, signs, strict=True):
        parts.append(_die(face, size, shows_sign=False))
        parts.append(_bare(sign, "ink", size))
    parts.append(_result(result, size))
    scale = _SCALES.get(size, 1)
    for between in (2 * scale, scale):
        row = side_by_side(parts, between)
        if width_of(row[0]) <= width:
            return row
    return []


def _result(result: Face, size: Size) -> Block:
    """Draw what an equation makes. Room is kept for "you said", so that the dice do not shift."""
    number = _bare(result.text, result.numeral, size)
    name = [Span(result.name, "muted")]
    width = max(width_of(number[0]), len("you said"))
    return [centered(line, width) for line in (*number, name)]


@lru_cache(maxsize=256)
def _bare(text: str, ink: str, size: Size) -> Block:
    """A sign or a number with no die around it, as tall as a die."""
    if size is Size.MEDIUM:
        return [[gap(len(text))], [Span(text, f"bold {ink}")], []]
    digits = numerals(text)
    blank = "." * len(digits[0])
    return painted([blank, blank, *digits, blank, blank, blank], {"#": ink}, _SCALES[size])


def draw_logo(width: int, height: int) -> Block:
    if height < 4:
        return []
    size = Size.BIG if height >= 7 else Size.MEDIUM
    return draw_dice([face_of(die) for die in _LOGO], size, width)


def _chips(faces: Sequence[Face], width: int) -> Block:
    """Draw each die as its key and its name, on as many lines as they need."""
    block: Block = []
    for face in faces:
        spans = [chip(face, face.name), gap(1)]
        if face.key:
            spans.insert(0, Span(f"{face.key} ", "bold hint", face.action))
        if not block or width_of(block[-1] + spans) > width:
            block.append([])
        block[-1] += spans
    return block


@lru_cache(maxsize=256)
def _die(face: Face, size: Size, shows_sign: bool) -> Block:
    """Draw a die over its name and any key that chooses it."""
    body = _medium(face) if size is Size.MEDIUM else _big(face.text, *face.inks, _SCALES[size])
    name = f"{face.sign} {face.name}".strip() if shows_sign else face.name
    name_ink = "muted" if face.dim else "ink"
    labels: Block = [[Span(name, name_ink)]]
    if face.key:
        labels.append([Span(f" {face.key} ", "bold on-color on hint")])
    least_width = 10 if shows_sign else 9
    width = max(width_of(body[0]), width_of(labels[0]), least_width)
    return clickable([centered(line, width) for line in (*body, *labels)], face.action)


@lru_cache(maxsize=256)
def _big(text: str, body: str, numeral: str, scale: int) -> Block:
    """Draw a die in pixels: "#" is its numeral, "." is its body, and a space is the table."""
    digits = numerals(text)
    width = max(len(digits[0]) + 2, 9)
    blank = "." * width
    edge = " " + "." * (width - 2) + " "
    middle = [row.center(width, ".") for row in digits]
    rows = [edge, blank, *middle, blank, edge, " " * width]
    return painted(rows, {"#": numeral, ".": body}, scale)


def _medium(face: Face) -> Block:
    body, _ = face.inks
    middle: Line = [chip(face, f" {face.text} ")]
    width = width_of(middle)
    return [[Span("▄" * width, body)], middle, [Span("▀" * width, body)]]
