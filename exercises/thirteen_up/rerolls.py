"""What keeping or rerolling a duplicate is worth on a player's own board, by exact enumeration."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.dice import STANDARD_DICE, Die, duplicates
from exercises.questions import CrossOff
from exercises.thirteen_up.solver import makeable


def keep_worth(question: CrossOff, by_sum: bool) -> int:
    """The new numbers that the roll offers: how many, or their sum."""
    return _worth(question.dice, question, by_sum)


def reroll_worths(question: CrossOff, by_sum: bool) -> dict[int, Fraction]:
    """For each duplicate's position, the roll's average worth after rolling that die once more."""
    dice = question.dice
    worths = {}
    for place in duplicates(dice):
        faces = STANDARD_DICE.faces[dice[place].kind]
        rolls = [(*dice[:place], Die(dice[place].kind, face), *dice[place + 1 :]) for face in faces]
        worths[place] = Fraction(sum(_worth(roll, question, by_sum) for roll in rolls), len(faces))
    return worths


def best_reroll(question: CrossOff, by_sum: bool) -> int | None:
    """The position of the die whose reroll gains the most on average, if any gains."""
    worths = reroll_worths(question, by_sum)
    best = max(worths, key=lambda place: worths[place], default=None)
    return best if best is not None and worths[best] > keep_worth(question, by_sum) else None


def _worth(dice: Sequence[Die], question: CrossOff, by_sum: bool) -> int:
    new = [number for number in makeable(dice, question.top) if number not in question.crossed]
    return sum(new) if by_sum else len(new)
