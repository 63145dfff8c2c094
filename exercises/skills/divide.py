"""Division, which asks for the hidden green die in another way: 56 ÷ 7 is 7 × ? = 56."""

from collections.abc import Iterator
from itertools import product

from exercises.dice import DiceSet
from exercises.questions import Operation, Question, Terms, Total
from exercises.skills.base import Fact, FactGrid, FactSkill, Features, Slip, size
from exercises.skills.multiply import TABLES
from exercises.strategies import Array, Step, Strategy, equal_hops, sum_step, times_step, worded

QUOTIENT = Operation(
    key="quotient",
    value=lambda terms: terms[0] // terms[1],
    text=lambda terms: f"{terms[0]} ÷ {terms[1]}",
    sign="÷",
    tables_of=lambda terms: terms[1:],
)
_ON_THE_DICE = range(2, 10)
_MOST_HOPS = 5


def quotient(divisor: int, answer: int) -> Total:
    """The division that has this divisor and this answer."""
    return Total("divide", QUOTIENT, (divisor * answer, divisor))


def other_signs(whole: int, divisor: int) -> Iterator[Slip]:
    """The slips of a child who reads ÷ as another sign."""
    yield Slip.summing("subtracted-the-divisor", whole, -divisor)
    yield Slip.summing("added-the-divisor", whole, divisor)
    yield Slip("multiplied-by-the-divisor", whole * divisor, f"{whole} × {divisor}")


class Divide(FactSkill):
    operations = (QUOTIENT,)

    def every_question(self, dice: DiceSet) -> Iterator[Total]:
        for divisor, answer in product(_ON_THE_DICE, _ON_THE_DICE):
            yield quotient(divisor, answer)

    def extra_questions(self) -> Iterator[Total]:
        for table in TABLES:
            highest_answer = max(table, 9)
            for answer in range(2, highest_answer + 1):
                yield quotient(table, answer)

    def fact_terms(self, terms: Terms) -> Terms:
        return terms

    def could_ask(self, question: Question) -> bool:
        if not isinstance(question, Total) or not super().could_ask(question):
            return False
        return self.fact_of(question) in self.all_facts()

    def rests_on(self, question: Total) -> list[Fact]:
        _, divisor = question.terms
        small, big = sorted((divisor, question.answer))
        return [Fact.of("multiply", f"{small} × {big}")]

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
        """Count the groups if they are few. Else take out five groups, and divide the rest."""
        whole, divisor = question.terms
        answer = question.answer
        blanks = {"whole": whole, "divisor": divisor}
        if answer <= _MOST_HOPS:
            steps = [Step(question.arithmetic, answer)]
            return worded("count-groups", steps, equal_hops(divisor, answer), **blanks)
        five_groups = times_step(5, divisor)
        rest = sum_step(whole, -five_groups.value)
        more_groups = Step(f"{rest.value} ÷ {divisor}", answer - 5)
        steps = [five_groups, rest, more_groups, sum_step(5, more_groups.value)]
        return worded("groups-from-five", steps, Array(answer, divisor, known=5), **blanks)

    def slips(self, question: Total) -> Iterator[Slip]:
        whole, divisor = question.terms
        yield from other_signs(whole, divisor)
        yield Slip("gave-the-divisor", divisor)

    def grid(self) -> FactGrid:
        grid = self.make_grid("Division", TABLES, TABLES, lambda row, column: (row * column, row))
        return grid._replace(reading="Divide by the side number. The top number is the answer.")


SKILL = Divide
