"""Taking a red die from a black one."""

from collections.abc import Iterator
from itertools import product

from exercises.dice import DiceSet, Die
from exercises.questions import Total
from exercises.rolling import BLACKS, dice_total, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.skills.sums import column_slips
from exercises.strategies import NumberLine, Strategy, TenFrames, hops, sum_step, worded


class Subtract(FactSkill):
    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        hands = product(BLACKS, ("red-basic", "red-advanced"))
        yield from (question for question in every_total(hands, dice) if question.answer > 0)
        # Two black dice together make up to 18, so 13 Up needs these too.
        for taken, left in product(range(2, 10), repeat=2):
            if taken + left > 13:
                yield dice_total((Die("black-advanced", taken + left), Die("red-basic", taken)))

    def symbols(self, question: Total) -> tuple[str, ...]:
        """No answer is below zero."""
        return ()

    def fact_terms(self, terms: tuple[int, ...]) -> tuple[int, ...]:
        return terms

    def features(self, question: Total) -> Features:
        start = question.terms[0]
        taken = -question.terms[1]
        left = question.answer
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
        start = question.terms[0]
        taken = -question.terms[1]
        sizes = {"start": start, "taken": taken}
        whole = [sum_step(start, -taken)]
        frames = TenFrames(start, -taken)
        if start == 2 * taken:
            return worded("half", whole, frames, **sizes)
        if taken <= 3 and start != 10:
            return worded("count-back", whole, hops(start, *[-1] * taken)[1], **sizes)
        if start - taken <= 3 and start != 10:
            line = NumberLine(tuple(range(taken, start + 1)), counts_hops=True)
            return worded("count-up", whole, line, **sizes)
        if taken < 10 < start:
            steps = [sum_step(10, -taken), sum_step(10 - taken, start - 10)]
            return worded("through-ten", steps, frames, ones=start - 10, **sizes)
        return worded("take-dots", whole, frames, **sizes)

    def slips(self, question: Total) -> Iterator[Slip]:
        yield Slip.summing("added-red", question.terms[0], -question.terms[1])
        yield Slip("red-unused", question.terms[0])
        if question.terms[0] > 10:
            yield from column_slips(*question.terms)

    def grid(self) -> FactGrid:
        title = "Taking away (column − row)"
        grid = self.make_grid(title, range(2, 13), range(3, 19), lambda row, column: (column, -row))
        return grid._replace(reading="The top number, take away the side one.")


SKILL = Subtract
