"""Taking a red die from a black one."""

from collections.abc import Iterator
from itertools import product

from exercises.dice import DiceSet
from exercises.questions import Total
from exercises.rolling import BLACKS, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.strategies import Array, NumberLine, Strategy, hops, sum_step, worded


class Subtract(FactSkill):
    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        hands = product(BLACKS, ("red-basic", "red-advanced"))
        return (question for question in every_total(hands, dice) if question.answer > 0)

    def fact_terms(self, terms: tuple[int, ...]) -> tuple[int, ...]:
        return terms

    def features(self, question: Total) -> Features:
        start, taken, left = question.terms[0], -question.terms[1], question.answer
        return {
            "size": size(start, 7),
            "smaller": size(min(taken, left), 2),
            "double": taken == left,
            "ten": 10 in (start, taken, left),
            "tiny": min(taken, left) <= 1,
            "borrow": start > 10 and start % 10 < taken % 10,
            "teens": taken >= 10,
        }

    def strategy(self, question: Total) -> Strategy:
        start, taken = question.terms[0], -question.terms[1]
        sizes = {"start": start, "taken": taken}
        if start == 2 * taken:
            return worded("half", [sum_step(start, -taken)], Array(2, taken, 1), **sizes)
        if taken <= 3:
            return worded(
                "count-back", [sum_step(start, -taken)], hops(start, *[-1] * taken)[1], **sizes
            )
        if taken < 10 < start:
            steps = [sum_step(10, -taken), sum_step(start, -10), sum_step(10 - taken, start - 10)]
            return worded("count-up-by-ten", steps, NumberLine((taken, 10, start)), **sizes)
        line = NumberLine(tuple(range(taken, start + 1)))
        return worded("count-up", [sum_step(start, -taken)], line, **sizes)

    def slips(self, question: Total) -> Iterator[Slip]:
        yield Slip.summing("added-red", question.terms[0], -question.terms[1])

    def grid(self) -> FactGrid:
        title = "Taking away (row − column)"
        return self.table(title, range(3, 14), range(2, 13), lambda row, column: (row, -column))


SKILL = Subtract
