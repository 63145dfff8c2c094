"""Which of a round's two totals is bigger: a question of Color Up that anyone can answer."""

import re
from random import Random

from exercises.answers import in_digits
from exercises.dice import STANDARD_DICE, DiceSet
from exercises.errors import Unreadable
from exercises.questions import Operation, Total
from exercises.rolling import round_score
from exercises.skills.base import Features, TotalSkill, size
from exercises.strategies import Step, Strategy, worded
from exercises.verdicts import TRUE_BUT_NO_ANSWER, read_answer

BIGGER = Operation("bigger", max, lambda terms: f"bigger of {terms[0]} and {terms[1]}")
_COMPARISON = re.compile(
    r"(\d+) ?(?:is )?(?:(>|bigger|greater|more|larger)|<|smaller|less)(?: than)? ?(\d+)[.!]?"
)


def bigger_of(first: int, second: int) -> Total:
    return Total("bigger", BIGGER, (first, second))


class Bigger(TotalSkill):
    operations = (BIGGER,)

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        while True:
            first, second = (round_score(rng, dice).answer for _ in range(2))
            if first != second:
                return bigger_of(first, second)

    def read(self, question: Total, text: str) -> int:
        """The asked fact is a comparison, such as "31 > 24" or "24 is less than 31"."""
        comparison = _COMPARISON.fullmatch(in_digits(text))
        if not comparison:
            return read_answer(text, question.terms, question.answer)
        first, says_bigger, second = comparison.groups()
        bigger, smaller = map(int, (first, second) if says_bigger else (second, first))
        if {bigger, smaller} != set(question.terms):
            raise Unreadable(TRUE_BUT_NO_ANSWER if bigger > smaller else "Type the bigger number.")
        return bigger

    def features(self, question: Total) -> Features:
        return {"size": size(abs(question.terms[0] - question.terms[1]), 10)}

    def strategy(self, question: Total) -> Strategy:
        return worded("bigger", [Step(question.arithmetic, question.answer)])


SKILL = Bigger
