"""Division, which asks for the hidden green die in another way: 56 ÷ 7 is 7 × ? = 56."""

from collections.abc import Iterator
from itertools import accumulate, product

from exercises.dice import DiceSet
from exercises.questions import Operation, Question, Terms, Total
from exercises.skills.base import Fact, FactGrid, FactSkill, Features, Slip, size
from exercises.skills.multiply import TABLES
from exercises.strategies import Array, NumberLine, Step, Strategy, sum_step, times_step, worded

QUOTIENT = Operation(
    "quotient",
    lambda terms: terms[0] // terms[1],
    lambda terms: f"{terms[0]} ÷ {terms[1]}",
    "÷",
    tables_of=lambda terms: terms[1:],
)
_ON_THE_DICE = range(2, 10)
_MOST_HOPS = 5


def quotient(divisor: int, answer: int) -> Total:
    return Total("divide", QUOTIENT, (divisor * answer, divisor))


def other_signs(whole: int, divisor: int) -> Iterator[Slip]:
    """The slips of a child who reads ÷ as another sign."""
    yield Slip.summing("subtracted-the-divisor", whole, -divisor)
    yield Slip.summing("added-the-divisor", whole, divisor)
    yield Slip("multiplied-by-the-divisor", whole * divisor, f"{whole} × {divisor}")


class Divide(FactSkill):
    operations = (QUOTIENT,)

    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        return (quotient(*pair) for pair in product(_ON_THE_DICE, _ON_THE_DICE))

    def extra_questions(self) -> Iterator[Total]:
        return (
            quotient(table, answer) for table in TABLES for answer in range(2, max(table, 9) + 1)
        )

    def fact_terms(self, terms: Terms) -> Terms:
        return terms

    def could_ask(self, question: Question) -> bool:
        is_ours = isinstance(question, Total) and super().could_ask(question)
        return (
            is_ours and isinstance(question, Total) and self.fact_of(question) in self.all_facts()
        )

    def rests_on(self, question: Total) -> list[Fact]:
        return [
            Fact.of("multiply", "{} × {}".format(*sorted((question.terms[1], question.answer))))
        ]

    def features(self, question: Total) -> Features:
        whole, divisor = question.terms
        pair = divisor, question.answer
        return {
            "size": size(whole, 25),
            "double": divisor == question.answer,
            "two": 2 in pair,
            "five": 5 in pair,
            "ten": divisor in (10, 11),
        }

    def strategy(self, question: Total) -> Strategy:
        (whole, divisor) = question.terms
        answer = question.answer
        sizes = {"whole": whole, "divisor": divisor}
        last = Step(question.arithmetic, answer)
        if answer <= _MOST_HOPS:
            line = NumberLine(tuple(accumulate([divisor] * answer, initial=0)), counts_hops=True)
            return worded("count-groups", [last], line, **sizes)
        five = times_step(5, divisor)
        rest = whole - 5 * divisor
        more = Step(f"{rest} ÷ {divisor}", answer - 5)
        steps = [five, sum_step(whole, -five.value), more, sum_step(5, more.value)]
        return worded("groups-from-five", steps, Array(answer, divisor, 5), **sizes)

    def slips(self, question: Total) -> Iterator[Slip]:
        yield from other_signs(*question.terms)
        yield Slip("gave-the-divisor", question.terms[1])

    def grid(self) -> FactGrid:
        grid = self.make_grid("Division", TABLES, TABLES, lambda row, column: (row * column, row))
        return grid._replace(reading="Divide by the side number. The top number is the answer.")


SKILL = Divide
