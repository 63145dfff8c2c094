"""The two root dice, added or multiplied as the white die says."""

from collections.abc import Iterator, Sequence
from random import Random

from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet
from exercises.questions import ROOT_PRODUCT, ROOT_SUM, Total
from exercises.rolling import dice_total
from exercises.skills.base import Fact, FactGrid, Features, Slip, TotalSkill, size
from exercises.skills.multiply import product_slips
from exercises.strategies import Step, Strategy, sum_step, times_step, worded


class Root(TotalSkill):
    operations = (ROOT_SUM, ROOT_PRODUCT)

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        return dice_total(dice.roll(HANDS[Color.ROOTS], rng), rng.choice(dice.operators))

    def sentence(self, question: Total) -> str:
        return "Roots never take away, so add them." if question.operator == "−" else self.asks

    def facts_within(self, question: Total) -> Sequence[Fact]:
        return [self._root(term) for term in dict.fromkeys(question.terms)]

    def _root(self, side: int) -> Fact:
        return Fact.of(self.key, f"√{side * side}")

    def features(self, question: Total) -> Features:
        return {"size": size(question.answer, 15), "product": question.operation is ROOT_PRODUCT}

    def strategy(self, question: Total) -> Strategy:
        terms = question.terms
        last = sum_step(*terms) if question.operation is ROOT_SUM else times_step(*terms)
        combine = "add" if question.operation is ROOT_SUM else "multiply"
        roots = [Step(self._root(term), term) for term in dict.fromkeys(terms)]
        return worded("roots", [*roots, last], square=terms[0] ** 2, combine=combine)

    def slips(self, question: Total) -> Iterator[Slip]:
        squares = tuple(term * term for term in question.terms)
        yield Slip("roots-not-taken", question.operation.value(squares))
        if question.operation is ROOT_PRODUCT:
            yield from product_slips(*question.terms)

    def grid(self) -> FactGrid:
        return FactGrid.strip("Roots", list(map(self._root, STANDARD_DICE.faces["root"])))


SKILL = Root
