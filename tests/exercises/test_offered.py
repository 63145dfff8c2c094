"""What other programs may rely on. Add to this freely; never change or remove a line."""

import inspect
from fractions import Fraction

import exercises

OFFERED = {
    "Color": None,
    "STANDARD_DICE": None,
    "DiceSet": ["faces", "operators"],
    "Die": ["kind", "value"],
    "Way": ["blacks", "reds"],
    "black": ["value"],
    "red": ["value"],
    "solve": ["dice", "top"],
    "color_score": ["color", "faces", "operator"],
    "red_penalties": ["scores", "reds"],
    "settled_by_range": ["green"],
    "spread": ["color", "dice"],
    "mean": ["color", "dice"],
    "round_chances": ["dice"],
    "call_chances": ["dice"],
}


def test_the_offered_names_and_arguments():
    assert sorted(exercises.__all__) == sorted(OFFERED)
    for name, arguments in OFFERED.items():
        if arguments:
            assert list(inspect.signature(getattr(exercises, name)).parameters) == arguments
    assert list(exercises.Color) == ["black", "red", "green", "roots", "square"]


def test_a_color_may_be_given_by_name():
    assert exercises.color_score("green", [7, 8]) == 56
    assert exercises.mean("green") == exercises.mean(exercises.Color.GREEN) == Fraction(121, 4)
    assert exercises.spread("roots") == exercises.spread(exercises.Color.ROOTS)
