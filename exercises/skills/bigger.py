"""Which of a round's two totals is bigger: a question of Color Up that anyone can answer."""

from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.questions import Operation, Total
from exercises.rolling import round_score
from exercises.skills.base import Features, TotalSkill, size
from exercises.strategies import Step, Strategy, worded

BIGGER = Operation("bigger", max, lambda terms: f"bigger of {terms[0]} and {terms[1]}")


def bigger_of(first: int, second: int) -> Total:
    return Total("bigger", BIGGER, (first, second))


class Bigger(TotalSkill):
    operations = (BIGGER,)

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        while True:
            first, second = (round_score(rng, dice).answer for _ in range(2))
            if first != second:
                return bigger_of(first, second)

    def features(self, question: Total) -> Features:
        return {"size": size(abs(question.terms[0] - question.terms[1]), 10)}

    def strategy(self, question: Total) -> Strategy:
        return worded("bigger", [Step(question.arithmetic, question.answer)])


SKILL = Bigger
