"""A sum or a product with one die hidden, which ties a fact to its family: 7 × ? = 56."""

from collections.abc import Iterator, Sequence
from random import Random

from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet
from exercises.questions import Operation, Terms, Total
from exercises.skills.base import Fact, Features, Slip, TotalSkill, size
from exercises.strategies import Step, Strategy, TenFrames, equal_hops, worded


def _hidden_term(terms: Terms) -> int:
    """The answer. A question's terms are the die that shows, and then the hidden one."""
    return terms[1]


def _sum_equation(terms: Terms) -> str:
    shown, hidden = terms
    return f"{shown} + ? = {shown + hidden}"


def _product_equation(terms: Terms) -> str:
    shown, hidden = terms
    return f"{shown} × ? = {shown * hidden}"


HIDDEN_SUM = Operation("hidden-sum", _hidden_term, _sum_equation, "+", is_equation=True)
HIDDEN_PRODUCT = Operation(
    "hidden-product", _hidden_term, _product_equation, "×", is_equation=True, tables_of=tuple
)


class HiddenDie(TotalSkill):
    operations = (HIDDEN_SUM, HIDDEN_PRODUCT)

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        return self.roll_kind(rng.choice(("sum", "product")), rng, dice)

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        color = Color.BLACK if kind == "sum" else Color.GREEN
        operation = HIDDEN_SUM if kind == "sum" else HIDDEN_PRODUCT
        rolled = dice.roll(HANDS[color][:2], rng)
        terms = tuple(die.value for die in rolled)
        return Total(self.key, operation, terms, rolled)

    def kinds_of(self, question: Total) -> Sequence[str]:
        return ("sum" if question.operation is HIDDEN_SUM else "product",)

    def rests_on(self, question: Total) -> Sequence[Fact]:
        low, high = sorted(question.terms)
        sign = question.operation.sign
        skill = "add" if sign == "+" else "multiply"
        return [Fact.of(skill, f"{low} {sign} {high}")]

    def built_on(self, product: Total) -> Total:
        return Total(self.key, HIDDEN_PRODUCT, product.terms, product.dice)

    def features(self, question: Total) -> Features:
        is_product = question.operation is HIDDEN_PRODUCT
        middling = 25 if is_product else 10
        return {"size": size(_whole(question), middling), "product": is_product}

    def strategy(self, question: Total) -> Strategy:
        shown, hidden = question.terms
        whole = _whole(question)
        if question.operation is HIDDEN_SUM:
            steps = [Step(f"{whole} − {shown}", hidden)]
            return worded("hidden-sum", steps, TenFrames(shown, hidden), shown=shown, whole=whole)
        line = equal_hops(shown, hidden)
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
    """The number after the equals sign: the 56 of 7 × ? = 56."""
    shown, hidden = question.terms
    return shown + hidden if question.operation is HIDDEN_SUM else shown * hidden


SKILL = HiddenDie
