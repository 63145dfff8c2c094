"""A sum or a product with one die hidden, which ties a fact to its family: 7 × ? = 56."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random

from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet
from exercises.questions import Operation, Terms, Total
from exercises.skills.base import Fact, Features, Slip, TotalSkill, size
from exercises.strategies import NumberLine, Step, Strategy, TenFrames, worded


def _hiding(key: str, sign: str) -> Operation:
    """The terms are the die that shows, and the hidden one."""

    def equation(terms: Terms, hidden: object) -> str:
        whole = terms[0] + terms[1] if sign == "+" else terms[0] * terms[1]
        return f"{terms[0]} {sign} {hidden} = {whole}"

    tables_of = tuple if sign == "×" else None
    return Operation(
        key, lambda terms: terms[1], lambda terms: equation(terms, "?"), sign, True, tables_of
    )


HIDDEN_SUM = _hiding("hidden-sum", "+")
HIDDEN_PRODUCT = _hiding("hidden-product", "×")


class HiddenDie(TotalSkill):
    operations = (HIDDEN_SUM, HIDDEN_PRODUCT)

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        return self.roll_kind(rng.choice(("sum", "product")), rng, dice)

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        rolled = dice.roll(HANDS[Color.BLACK if kind == "sum" else Color.GREEN][:2], rng)
        form = HIDDEN_SUM if kind == "sum" else HIDDEN_PRODUCT
        return Total(self.key, form, tuple(die.value for die in rolled), rolled)

    def kinds_of(self, question: Total) -> Sequence[str]:
        return ("sum" if question.operation is HIDDEN_SUM else "product",)

    def rests_on(self, question: Total) -> Sequence[Fact]:
        (low, high) = sorted(question.terms)
        sign = question.operation.sign
        return [Fact.of("add" if sign == "+" else "multiply", f"{low} {sign} {high}")]

    def built_on(self, product: Total) -> Total:
        return Total(self.key, HIDDEN_PRODUCT, product.terms, product.dice)

    def features(self, question: Total) -> Features:
        is_product = question.operation is HIDDEN_PRODUCT
        return {"size": size(_whole(question), 25 if is_product else 10), "product": is_product}

    def strategy(self, question: Total) -> Strategy:
        (shown, hidden) = question.terms
        whole = _whole(question)
        if question.operation is HIDDEN_SUM:
            steps = [Step(f"{whole} − {shown}", hidden)]
            return worded("hidden-sum", steps, TenFrames(shown, hidden), shown=shown, whole=whole)
        line = NumberLine(tuple(accumulate([shown] * hidden, initial=0)), counts_hops=True)
        steps = [Step(f"hops of {shown} to {whole}", hidden)]
        return worded("hidden-product", steps, line, shown=shown, whole=whole)

    def slips(self, question: Total) -> Iterator[Slip]:
        shown = question.terms[0]
        whole = _whole(question)
        yield Slip("gave-the-whole", whole)
        yield Slip.summing("added-what-shows", shown, whole)
        if question.operation is HIDDEN_PRODUCT:
            yield Slip.summing("took-away-instead", whole, -shown)
            yield Slip("multiplied-what-shows", shown * whole, f"{shown} × {whole}")


def _whole(question: Total) -> int:
    shown, hidden = question.terms
    return shown + hidden if question.operation is HIDDEN_SUM else shown * hidden


SKILL = HiddenDie
