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
        kind = dice[place].kind
        faces = STANDARD_DICE.faces[kind]
        rerolled = list(dice)
        total_worth = 0
        for face in faces:
            rerolled[place] = Die(kind, face)
            total_worth += _worth(rerolled, question, by_sum)
        worths[place] = Fraction(total_worth, len(faces))
    return worths


def best_reroll(question: CrossOff, by_sum: bool) -> int | None:
    """The position of the die whose reroll gains the most on average, if any gains."""
    worths = reroll_worths(question, by_sum)
    if not worths:
        return None
    best = max(worths, key=lambda place: worths[place])
    return best if worths[best] > keep_worth(question, by_sum) else None


def _worth(dice: Sequence[Die], question: CrossOff, by_sum: bool) -> int:
    """How many open numbers of the question's board these dice make, or their sum."""
    new = [number for number in makeable(dice, question.top) if number not in question.crossed]
    return sum(new) if by_sum else len(new)
