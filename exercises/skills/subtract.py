"""Taking a red die from a black one."""

from collections.abc import Iterator
from itertools import product

from exercises.dice import DiceSet, Die
from exercises.questions import Total
from exercises.rolling import BLACKS, dice_total, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.skills.sums import column_slips
from exercises.strategies import NumberLine, Strategy, TenFrames, hops_of_one, sum_step, worded


class Subtract(FactSkill):
    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        hands = product(BLACKS, ("red-basic", "red-advanced"))
        yield from (question for question in every_total(hands, dice) if question.answer > 0)
        # Two black dice together make up to 18, so 13 Up needs these too.
        for taken, left in product(range(2, 10), repeat=2):
            start = taken + left
            if start > 13:
                yield dice_total((Die("black-advanced", start), Die("red-basic", taken)))

    def symbols(self, question: Total) -> tuple[str, ...]:
        """No minus sign is needed, since no answer is below zero."""
        return ()

    def fact_terms(self, terms: tuple[int, ...]) -> tuple[int, ...]:
        return terms

    def features(self, question: Total) -> Features:
        start, taken = _start_and_taken(question)
        left = question.answer
        smaller_part = min(taken, left)
        borrows = start > 10 and start % 10 < taken % 10
        return {
            "size": size(start, 7),
            "smaller": size(smaller_part, 2),
            "double": taken == left,
            "ten": 10 in (start, taken, left),
            "tiny": smaller_part <= 1,
            "borrow": borrows,
            "teens": taken >= 10,
        }

    def strategy(self, question: Total) -> Strategy:
        start, taken = _start_and_taken(question)
        blanks = {"start": start, "taken": taken}
        one_step = [sum_step(start, -taken)]
        frames = TenFrames(start, -taken)
        if start == 2 * taken:
            return worded("half", one_step, frames, **blanks)
        if taken <= 3 and start != 10:
            return worded("count-back", one_step, hops_of_one(start, -taken), **blanks)
        if start - taken <= 3 and start != 10:
            stops = tuple(range(taken, start + 1))
            return worded("count-up", one_step, NumberLine(stops, counts_hops=True), **blanks)
        if taken < 10 < start:
            ones = start - 10
            from_the_ten = sum_step(10, -taken)
            steps = [from_the_ten, sum_step(from_the_ten.value, ones)]
            return worded("through-ten", steps, frames, ones=ones, **blanks)
        return worded("take-dots", one_step, frames, **blanks)

    def slips(self, question: Total) -> Iterator[Slip]:
        start, taken = _start_and_taken(question)
        yield Slip.summing("added-red", start, taken)
        yield Slip("red-unused", start)
        if start > 10:
            yield from column_slips(start, -taken)

    def grid(self) -> FactGrid:
        title = "Taking away (column − row)"
        rows = range(2, 13)
        columns = range(3, 19)
        grid = self.make_grid(title, rows, columns, lambda row, column: (column, -row))
        return grid._replace(reading="The top number, take away the side one.")


def _start_and_taken(question: Total) -> tuple[int, int]:
    """The 9 and the 4 of 9 − 4, whose terms are 9 and −4."""
    start, change = question.terms
    return start, -change


SKILL = Subtract
