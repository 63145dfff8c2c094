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
        roots = dice.roll(HANDS[Color.ROOTS], rng)
        operator = rng.choice(dice.operators)
        return dice_total(roots, operator)

    def sentence(self, question: Total) -> str:
        if question.operator == "−":
            return "Roots never take away, so add them."
        return self.asks

    def facts_within(self, question: Total) -> Sequence[Fact]:
        return [self._root_fact(term) for term in dict.fromkeys(question.terms)]

    def _root_fact(self, side: int) -> Fact:
        return Fact.of(self.key, f"√{side * side}")

    def features(self, question: Total) -> Features:
        return {"size": size(question.answer, 15), "product": question.operation is ROOT_PRODUCT}

    def strategy(self, question: Total) -> Strategy:
        terms = question.terms
        steps = [Step(self._root_fact(term), term) for term in dict.fromkeys(terms)]
        if question.operation is ROOT_SUM:
            combine = "add"
            steps.append(sum_step(*terms))
        else:
            combine = "multiply"
            steps.append(times_step(*terms))
        return worded("roots", steps, square=terms[0] ** 2, combine=combine)

    def slips(self, question: Total) -> Iterator[Slip]:
        squares = tuple(term * term for term in question.terms)
        yield Slip("roots-not-taken", question.operation.value(squares))
        if question.operation is ROOT_PRODUCT:
            yield from product_slips(*question.terms)

    def grid(self) -> FactGrid:
        facts = [self._root_fact(side) for side in STANDARD_DICE.faces["root"]]
        return FactGrid.strip("Roots", facts)


SKILL = Root
