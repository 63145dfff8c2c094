"""Adding two black dice."""

from collections.abc import Iterator
from itertools import product

from exercises.dice import DiceSet
from exercises.questions import Total
from exercises.rolling import BLACKS, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.skills.sums import sum_slips
from exercises.strategies import Array, Strategy, hops, sum_step, worded


class Add(FactSkill):
    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        return every_total(product(BLACKS, repeat=2), dice)

    def features(self, question: Total) -> Features:
        small, big = sorted(question.terms)
        return {
            "size": size(small + big, 10),
            "smaller": size(small, 3),
            "double": small == big <= 10,
            "ten": small < big == 10,
            "tiny": small <= 1,
            "carry": big < 10 < small + big,
        }

    def strategy(self, question: Total) -> Strategy:
        return add_two(max(question.terms), min(question.terms))

    def slips(self, question: Total) -> Iterator[Slip]:
        yield Slip.summing("subtracted-black", max(question.terms), -min(question.terms))
        yield from sum_slips(question)

    def grid(self) -> FactGrid:
        return self.table("Adding", range(2, 14), range(2, 14), lambda *terms: terms)


def add_two(big: int, small: int) -> Strategy:
    sizes = {"big": big, "small": small}
    if big == 10:
        return worded("add-to-ten", *hops(big, small), **sizes)
    if big == small <= 5:
        return worded("double", [sum_step(big, big)], Array(2, big, 1), **sizes)
    if big == small:
        base = 5 if big < 10 else 10
        rest = big - base
        steps = [sum_step(base, base), sum_step(rest, rest), sum_step(2 * base, 2 * rest)]
        return worded("big-double", steps, base=base, rest=rest, **sizes)
    if big > 10:
        return worded(
            "ten-and-ones", [sum_step(big - 10, small), sum_step(10, big - 10 + small)], **sizes
        )
    if big == small + 1 and small > 2:
        return worded("near-double", [sum_step(small, small), sum_step(2 * small, 1)], **sizes)
    if big + small <= 10:
        return worded("count-on", [sum_step(big, small)], hops(big, *[1] * small)[1], **sizes)
    need = 10 - big
    rest = small - need
    return worded("make-ten", *hops(big, need, rest), need=need, rest=rest, **sizes)


SKILL = Add
