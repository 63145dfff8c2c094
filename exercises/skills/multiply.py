"""Multiplying the two green dice."""

from collections.abc import Iterator
from itertools import product

import content
from exercises.dice import HANDS, Color, DiceSet, Die
from exercises.phrases import counted
from exercises.questions import PRODUCT, Total
from exercises.rolling import dice_total, every_total
from exercises.skills.base import FactGrid, FactSkill, Features, Slip, size
from exercises.strategies import Array, Strategy, sum_step, times_step, worded

TABLES = range(2, 13)


class Multiply(FactSkill):
    operations = (PRODUCT,)

    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        return every_total([HANDS[Color.GREEN]], dice)

    def extra_questions(self) -> Iterator[Total]:
        return (dice_total((Die("green", a), Die("green", b))) for a, b in product(TABLES, TABLES))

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
        return self.make_grid("Times tables", TABLES, TABLES, lambda *terms: terms)


def product_slips(first: int, second: int) -> Iterator[Slip]:
    yield Slip.summing("added-instead", first, second)
    for a, b in (first - 1, second), (first, second - 1), (first + 1, second), (first, second + 1):
        if max(a, b) <= max(TABLES[-1], first, second):
            yield Slip("neighbor-fact", a * b, f"{a} × {b}", Array(a, b, a))


def multiply_two(first: int, second: int) -> Strategy:
    easiest_first = (1, 2, 10, 11, 12, 5, 9, 4, 3)
    groups = next(
        (factor for factor in easiest_first if factor in (first, second)), min(first, second)
    )
    other = second if groups == first else first
    double = sum_step(other, other)
    five = times_step(5, other)
    ten = times_step(10, other)
    match groups:
        case 1:
            key = "times-one"
            known = 1
            steps = [times_step(1, other)]
        case 2:
            key = "times-two"
            known = 1
            steps = [double]
        case 3:
            key = "times-three"
            known = 2
            steps = [double, sum_step(double.value, other)]
        case 4:
            key = "times-four"
            known = 2
            steps = [double, sum_step(double.value, double.value)]
        case 5:
            key = "times-five"
            known = 5
            steps = [times_step(other, 5)]
        case 9:
            key = "times-nine"
            known = 9
            steps = [ten, sum_step(ten.value, -other)]
        case 10:
            key = "times-ten"
            known = 10
            steps = [times_step(other, 10)]
        case _:
            key, known, easy = ("from-five", 5, five) if groups < 10 else ("from-ten", 10, ten)
            rest = times_step(groups - known, other)
            steps = [easy, rest, sum_step(easy.value, rest.value)]
    array = Array(groups, other, known, spare=int(groups == 9))
    if groups in (5, 10):
        array = Array(other, groups, other)
    way = worded(key, steps, array, other=other, more=counted(groups - known, "more group"))
    if array.groups == first:
        return way
    turned = content.words("hints", "totals", "turned", "nudge", first=second, second=first)
    return way._replace(plan=f"{turned} {way.plan}")


SKILL = Multiply
