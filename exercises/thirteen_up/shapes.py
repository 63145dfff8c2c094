"""The kinds of 13 Up roll that can be compared with each other."""

from enum import StrEnum

from exercises.dice import Color
from exercises.questions import CrossOff, Question


class Shape(StrEnum):
    """Which dice were rolled. They are in the order that a child meets them."""

    TWO_BLACKS = "two dice that add"
    BLACK_AND_RED = "two dice, one taking away"
    THREE_DICE = "three dice"


def shape_of(question: Question) -> Shape | None:
    """The shape of a roll on a whole, empty 13 Up board. None for any other question."""
    if not isinstance(question, CrossOff) or question.skill != "13-up":
        return None
    if question.crossed or question.first > 1:
        return None
    if len(question.dice) > 2:
        return Shape.THREE_DICE
    has_red = any(die.color is Color.RED for die in question.dice)
    return Shape.BLACK_AND_RED if has_red else Shape.TWO_BLACKS
