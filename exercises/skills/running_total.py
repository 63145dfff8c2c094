"""Adding a round of Color Up to the score so far."""

from collections.abc import Iterator
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.questions import Total
from exercises.rolling import round_score, running_total
from exercises.skills.base import Features, Slip, TotalSkill, size
from exercises.skills.sums import carries, change_score, sum_slips
from exercises.strategies import Strategy


class RunningTotal(TotalSkill):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        rounds = rng.choice((1, 1, 2, 3, 5, 8))
        so_far = sum(round_score(rng, dice).answer for _ in range(rounds))
        latest = round_score(rng, dice)
        return running_total(so_far, latest.answer, latest.dice)

    def features(self, question: Total) -> Features:
        terms = question.terms
        amount = sum(map(abs, terms))
        return {"size": size(amount, 80), "carries": carries(terms), "negative": min(terms) < 0}

    def strategy(self, question: Total) -> Strategy:
        return change_score(*question.terms)

    def slips(self, question: Total) -> Iterator[Slip]:
        return sum_slips(question)


SKILL = RunningTotal
