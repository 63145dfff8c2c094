"""Dice in three sizes. Each carries its name, so that color is never the only signal."""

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
    """How to choose it."""
    action: str = ""

    @property
    def inks(self) -> tuple[str, str]:
        return ("faded", "muted") if self.dim else (self.body, self.numeral)


def face_of(die: Die) -> Face:
    purple = die.color in _BODIES
    return Face(
        text=die.face,
        name=str(die),
        body=_BODIES.get(die.color, f"die-{die.color}"),
        numeral="advanced" if die.advanced else "basic",
        sign="" if purple else SIGNS[die.color],
    )


def white_face(operator: str) -> Face:
    return Face(operator, f"white {operator}", "die-white", "die-black")


def chip(face: Face, text: str) -> Span:
    body, numeral = face.inks
    return Span(f" {text} ", f"bold {numeral} on {body}", face.action)


def draw_dice(faces: Sequence[Face], size: Size, width: int) -> Block:
    """Empty if they do not fit at this size."""
    if size is Size.CHIP:
        return _chips(faces, width)
    for signs, between in ((True, 3), (True, 1), (False, 1)):
        row = side_by_side([_die(face, size, signs) for face in faces], between)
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
        parts += [_die(face, size, signs=False), _bare(sign, "ink", size)]
    ending = _bare(result.text, result.numeral, size)
    name = [Span(result.name, "muted")]
    room = max(width_of(ending[0]), len("you said"))
    parts.append([centered(line, room) for line in (*ending, name)])
    rows = (side_by_side(parts, between * _SCALES.get(size, 1)) for between in (2, 1))
    return next((row for row in rows if width_of(row[0]) <= width), [])


@lru_cache(maxsize=256)
def _bare(text: str, ink: str, size: Size) -> Block:
    """A sign or a number with no die around it, as tall as one."""
    if size is Size.MEDIUM:
        return [[gap(len(text))], [Span(text, f"bold {ink}")], []]
    digits = numerals(text)
    blank = "." * len(digits[0])
    return painted([blank, blank, *digits, blank, blank, blank], {"#": ink}, _SCALES[size])


def draw_logo(width: int, height: int) -> Block:
    if height < 4:
        return []
    return draw_dice(
        [face_of(die) for die in _LOGO], Size.BIG if height >= 7 else Size.MEDIUM, width
    )


def _chips(faces: Sequence[Face], width: int) -> Block:
    block: Block = []
    for face in faces:
        spans = [Span(f"{face.key} ", "bold hint", face.action)] if face.key else []
        spans += [chip(face, face.name), gap(1)]
        if not block or width_of(block[-1] + spans) > width:
            block.append([])
        block[-1] += spans
    return block


@lru_cache(maxsize=256)
def _die(face: Face, size: Size, signs: bool) -> Block:
    body = _medium(face) if size is Size.MEDIUM else _big(face.text, *face.inks, _SCALES[size])
    name = f"{face.sign} {face.name}".strip() if signs else face.name
    labels: Block = [[Span(name, "muted" if face.dim else "ink")]]
    if face.key:
        labels.append([Span(f" {face.key} ", "bold on-color on hint")])
    width = max(width_of(body[0]), width_of(labels[0]), 10 if signs else 9)
    return clickable([centered(line, width) for line in (*body, *labels)], face.action)


@lru_cache(maxsize=256)
def _big(text: str, body: str, numeral: str, scale: int) -> Block:
    digits = numerals(text)
    width = max(len(digits[0]) + 2, 9)
    blank = "." * width
    edge = " " + "." * (width - 2) + " "
    rows = [edge, blank, *(row.center(width, ".") for row in digits), blank, edge, " " * width]
    return painted(rows, {"#": numeral, ".": body}, scale)


def _medium(face: Face) -> Block:
    body = face.inks[0]
    middle: Line = [chip(face, f" {face.text} ")]
    width = width_of(middle)
    return [[Span("▄" * width, body)], middle, [Span("▀" * width, body)]]
