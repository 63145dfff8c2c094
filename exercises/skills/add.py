"""Adding two black dice."""

from collections.abc import Iterator, Sequence
from itertools import product

from exercises.dice import DiceSet
from exercises.questions import Total
from exercises.rolling import BLACKS, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.skills.sums import sum_slips
from exercises.strategies import Strategy, TenFrames, hops, hops_of_one, sum_step, worded


class Add(FactSkill):
    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        return every_total(product(BLACKS, repeat=2), dice)

    def kinds_of(self, question: Total) -> Sequence[str]:
        return ("over-ten",) if max(question.terms) >= 10 else ()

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
        yield Slip.taking_black(max(question.terms), min(question.terms))
        yield from sum_slips(question)

    def grid(self) -> FactGrid:
        faces = range(2, 14)
        return self.make_grid("Adding", faces, faces, lambda row, column: (row, column))


def add_two(big: int, small: int) -> Strategy:
    """The strategy for a sum, as it is taught at the stop that has that sum."""
    blanks = {"big": big, "small": small}
    one_step = [sum_step(big, small)]
    frames = TenFrames(big, small)
    if big == 10:
        return worded("add-to-ten", one_step, frames, **blanks)
    if big == small <= 5:
        return worded("double", one_step, frames, **blanks)
    if big == small:
        return _big_double(big)
    if big > 10:
        ones = big - 10
        steps, line = hops(ones, small, 10)
        picture = frames if big + small <= 20 else line
        return worded("ten-and-ones", steps, picture, ones=ones, **blanks)
    if big + small == 10:
        return worded("ten-pair", one_step, frames, **blanks)
    is_quick_to_count = small <= 2 or (small == 3 and big < 7)
    if is_quick_to_count:
        return worded("count-on", one_step, hops_of_one(big, small), **blanks)
    if big == small + 1:
        double = sum_step(small, small)
        steps = [double, sum_step(double.value, 1)]
        return worded("near-double", steps, TenFrames(double.value, 1), **blanks)
    need = 10 - big
    rest = small - need
    steps, _ = hops(big, need, rest)
    return worded("make-ten", steps, frames, need=need, rest=rest, **blanks)


def _big_double(number: int) -> Strategy:
    """Double a number over 5 in two parts: its 5 or its 10, and the rest."""
    base = 5 if number < 10 else 10
    rest = number - base
    adding_the_parts, line = hops(2 * base, 2 * rest)
    steps = [sum_step(base, base), sum_step(rest, rest), *adding_the_parts]
    picture = TenFrames(10, 2 * rest) if number < 10 else line
    return worded("big-double", steps, picture, base=base, rest=rest, big=number, small=number)


SKILL = Add
