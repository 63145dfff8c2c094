"""The mathematics of 13 Up and Color Up.

The names in `__all__` are offered to other programs and will keep working. Every other module
is internal.
"""

from exercises.color_up.scoring import color_score, red_penalties, settled_by_range
from exercises.dice import STANDARD_DICE, Color, DiceSet, Die, black, red
from exercises.odds import call_chances, mean, round_chances, spread
from exercises.thirteen_up.solver import Way, solve

__all__ = [
    "STANDARD_DICE",
    "Color",
    "DiceSet",
    "Die",
    "Way",
    "black",
    "call_chances",
    "color_score",
    "mean",
    "red",
    "red_penalties",
    "round_chances",
    "settled_by_range",
    "solve",
    "spread",
]
