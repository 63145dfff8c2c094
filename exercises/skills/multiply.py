"""Multiplying the two green dice."""

from collections.abc import Iterator
from itertools import product

import content
from exercises.dice import HANDS, Color, DiceSet, Die
from exercises.phrases import counted
from exercises.questions import PRODUCT, Total
from exercises.rolling import dice_total, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.strategies import Array, Step, Strategy, sum_step, times_step, worded

TABLES = range(2, 13)
_EASIEST_FIRST = (1, 2, 10, 11, 12, 5, 9, 4, 3)
"""A product is worked by whichever of its factors comes first here, or else by the smaller."""


class Multiply(FactSkill):
    operations = (PRODUCT,)

    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        return every_total([HANDS[Color.GREEN]], dice)

    def extra_questions(self) -> Iterator[Total]:
        for first, second in product(TABLES, TABLES):
            yield green_product(first, second)

    def features(self, question: Total) -> Features:
        small, big = sorted(question.terms)
        return {
            "size": size(small * big, 25),
            "smaller": size(small, 4),
            "double": small == big,
            "two": 2 in (small, big),
            "five": 5 in (small, big),
            "ten": 10 in (small, big) or (big == 11 and small < 10),
            "tiny": small <= 1,
        }

    def strategy(self, question: Total) -> Strategy:
        return multiply_two(*question.terms)

    def slips(self, question: Total) -> Iterator[Slip]:
        return product_slips(*question.terms)

    def grid(self) -> FactGrid:
        return self.make_grid("Times tables", TABLES, TABLES, lambda row, column: (row, column))


def green_product(first: int, second: int) -> Total:
    """The question of two green dice that show these numbers."""
    return dice_total((Die("green", first), Die("green", second)))


def product_slips(first: int, second: int) -> Iterator[Slip]:
    """Adding the factors, or giving a neighboring fact, in which one factor is off by one."""
    yield Slip.summing("added-instead", first, second)
    highest_factor = max(TABLES[-1], first, second)
    one_fewer = [(first - 1, second), (first, second - 1)]
    one_more = [(first + 1, second), (first, second + 1)]
    for groups, each in one_fewer + one_more:
        if max(groups, each) <= highest_factor:
            picture = Array(groups, each, known=groups)
            yield Slip("neighbor-fact", groups * each, f"{groups} × {each}", picture)


def multiply_two(first: int, second: int) -> Strategy:
    """The strategy for a product, which goes by its easier factor."""
    groups = _easier_factor(first, second)
    other = second if groups == first else first
    key, known, steps = _working(groups, other)
    if groups in (5, 10):
        array = Array(groups=other, size=groups, known=other)  # Count by fives or by tens.
    elif groups == 9:
        array = Array(groups, other, known, spare=1)
    else:
        array = Array(groups, other, known)
    more = counted(groups - known, "more group")
    way = worded(key, steps, array, other=other, more=more)
    if array.groups == first:
        return way
    # The picture has the factors the other way around, so the plan says that first.
    turned = content.words("hints", "totals", "turned", "nudge", first=second, second=first)
    return way._replace(plan=f"{turned} {way.plan}")


def _easier_factor(first: int, second: int) -> int:
    for factor in _EASIEST_FIRST:
        if factor in (first, second):
            return factor
    return min(first, second)


def _working(groups: int, other: int) -> tuple[str, int, list[Step]]:
    """How to work groups × other: its key in the hints, the groups that are easy, and the steps."""
    double = sum_step(other, other)
    match groups:
        case 1:
            return "times-one", 1, [times_step(1, other)]
        case 2:
            return "times-two", 1, [double]
        case 3:
            return "times-three", 2, [double, sum_step(double.value, other)]
        case 4:
            return "times-four", 2, [double, sum_step(double.value, double.value)]
        case 5:
            return "times-five", 5, [times_step(other, 5)]
        case 9:
            ten_groups = times_step(10, other)
            return "times-nine", 9, [ten_groups, sum_step(ten_groups.value, -other)]
        case 10:
            return "times-ten", 10, [times_step(other, 10)]
    key = "from-five" if groups < 10 else "from-ten"
    known = 5 if groups < 10 else 10
    easy = times_step(known, other)
    rest = times_step(groups - known, other)
    return key, known, [easy, rest, sum_step(easy.value, rest.value)]


SKILL = Multiply
