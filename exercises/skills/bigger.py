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
            first = round_score(rng, dice).answer
            second = round_score(rng, dice).answer
            if first != second:
                return bigger_of(first, second)

    def read(self, question: Total, text: str) -> int:
        """A number, or a comparison such as "31 > 24" or "24 is less than 31"."""
        comparison = _COMPARISON.fullmatch(in_digits(text))
        if not comparison:
            return read_answer(text, question.terms, question.answer)
        first, says_bigger, second = comparison.groups()
        bigger = int(first)
        smaller = int(second)
        if not says_bigger:
            bigger, smaller = smaller, bigger
        if {bigger, smaller} == set(question.terms):
            return bigger
        if bigger > smaller:
            raise Unreadable(TRUE_BUT_NO_ANSWER)
        raise Unreadable("Type the bigger number.")

    def features(self, question: Total) -> Features:
        first, second = question.terms
        return {"size": size(abs(first - second), 10)}

    def strategy(self, question: Total) -> Strategy:
        return worded("bigger", [Step(question.arithmetic, question.answer)])


SKILL = Bigger
