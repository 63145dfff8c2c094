"""How Color Up scores a roll."""

from collections.abc import Iterable, Sequence
from math import prod

from exercises.dice import HANDS, STANDARD_DICE, Color, Die

_BLACK_FACES = [STANDARD_DICE.faces[kind] for kind in HANDS[Color.BLACK]]
_LOWEST_BLACK = sum(map(min, _BLACK_FACES))
_HIGHEST_BLACK = sum(map(max, _BLACK_FACES))
BLACK_RANGE = range(_LOWEST_BLACK, _HIGHEST_BLACK + 1)
"""Every total that the four black dice can make: 16 to 44."""


def color_score(color: Color | str, faces: Sequence[int], operator: str = "+") -> int:
    """A color's score before reds. Roots multiply when the white die shows ×, and else add."""
    color = Color(color)
    if color is Color.SQUARE:
        return faces[0] * faces[0]
    if color is Color.GREEN or (color is Color.ROOTS and operator == "×"):
        return prod(faces)
    return sum(faces)


def settled_by_range(green: int) -> Color | None:
    """The color that wins whatever the black dice show, if green's score alone decides it."""
    if green < _LOWEST_BLACK:
        return Color.BLACK
    if green > _HIGHEST_BLACK:
        return Color.GREEN
    return None


def red_penalties(scores: Sequence[int], reds: Iterable[Die]) -> tuple[tuple[Die, ...], ...]:
    """The red dice that each of two or three scores loses when the white die shows −.

    The lowest score loses the two smallest reds, the next the two biggest, and the highest of
    three loses them all. Tied scores all take the milder penalty.
    """
    ordered = tuple(sorted(reds, key=lambda die: die.value))
    mildest_first = (ordered[:2], ordered[-2:], ordered)
    return tuple(mildest_first[rank] for rank in penalty_ranks(scores))


def penalty_ranks(scores: Sequence[int]) -> tuple[int, ...]:
    """How many of the other scores each one beats."""
    return tuple(sum(other < score for other in scores) for score in scores)
