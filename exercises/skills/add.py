"""Adding two black dice."""

from collections.abc import Iterator, Sequence
from itertools import product

from exercises.dice import DiceSet
from exercises.questions import Total
from exercises.rolling import BLACKS, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.skills.sums import sum_slips
from exercises.strategies import Strategy, TenFrames, hops, sum_step, worded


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
        return self.make_grid("Adding", range(2, 14), range(2, 14), lambda *terms: terms)


def add_two(big: int, small: int) -> Strategy:
    """The strategy of the stop that teaches this sum."""
    sizes = {"big": big, "small": small}
    whole = [sum_step(big, small)]
    frames = TenFrames(big, small)
    if big == 10:
        return worded("add-to-ten", whole, frames, **sizes)
    if big == small <= 5:
        return worded("double", whole, frames, **sizes)
    if big == small:
        base = 5 if big < 10 else 10
        rest = big - base
        last, line = hops(2 * base, 2 * rest)
        steps = [sum_step(base, base), sum_step(rest, rest), *last]
        picture = TenFrames(10, 2 * rest) if big < 10 else line
        return worded("big-double", steps, picture, base=base, rest=rest, **sizes)
    if big > 10:
        steps, line = hops(big - 10, small, 10)
        picture = frames if big + small <= 20 else line
        return worded("ten-and-ones", steps, picture, ones=big - 10, **sizes)
    if big + small == 10:
        return worded("ten-pair", whole, frames, **sizes)
    if small <= 2 or (small == 3 and big < 7):
        return worded("count-on", whole, hops(big, *[1] * small)[1], **sizes)
    if big == small + 1:
        steps = [sum_step(small, small), sum_step(2 * small, 1)]
        return worded("near-double", steps, TenFrames(2 * small, 1), **sizes)
    need = 10 - big
    rest = big + small - 10
    return worded("make-ten", hops(big, need, rest)[0], frames, need=need, rest=rest, **sizes)


SKILL = Add
