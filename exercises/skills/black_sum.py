"""Adding three or four black dice."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet
from exercises.questions import Total
from exercises.rolling import dice_total
from exercises.skills.base import Features, Slip, TotalSkill, size
from exercises.skills.sums import MANY_TERMS, add_many, carries, sum_slips
from exercises.strategies import Strategy


class BlackSum(TotalSkill):
    term_counts = MANY_TERMS

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        count = rng.choice((3, 4))
        kinds = HANDS[Color.BLACK][:count]
        return dice_total(dice.roll(kinds, rng))

    def features(self, question: Total) -> Features:
        terms = question.terms
        has_round_pair = any(sum(pair) % 10 == 0 for pair in combinations(terms, 2))
        return {
            "size": size(question.answer, 25),
            "addends": len(terms) - 3,
            "pair": has_round_pair,
            "carries": carries(terms),
        }

    def strategy(self, question: Total) -> Strategy:
        return add_many(question.terms)

    def slips(self, question: Total) -> Iterator[Slip]:
        return sum_slips(question)


SKILL = BlackSum
