"""The square die: a number times itself."""

from collections.abc import Iterator
from random import Random

import content
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet
from exercises.questions import SQUARE, Total
from exercises.rolling import dice_total, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.skills.multiply import multiply_two
from exercises.strategies import Array, Strategy


class Square(FactSkill):
    operations = (SQUARE,)
    term_counts = range(1, 2)

    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        return every_total([HANDS[Color.SQUARE]], dice)

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        return dice_total(dice.roll(HANDS[Color.SQUARE], rng))

    def features(self, question: Total) -> Features:
        return {"size": size(question.answer, 50), "ten": question.terms[0] == 10}

    def strategy(self, question: Total) -> Strategy:
        [side] = question.terms
        nudge = content.words("hints", "totals", "square", "nudge", side=side)
        return multiply_two(side, side)._replace(nudge=nudge)

    def slips(self, question: Total) -> Iterator[Slip]:
        [side] = question.terms
        yield Slip.summing("doubled", side, side)
        for near in (side - 1, side + 1):
            picture = Array(groups=near, size=near, known=near)
            yield Slip("neighbor-fact", near * near, f"{near}²", picture)

    def grid(self) -> FactGrid:
        return FactGrid.strip("Squares", list(self.facts()))


SKILL = Square
