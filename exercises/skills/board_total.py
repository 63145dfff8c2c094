"""Totaling a board: adding it up, or taking what is left from a full one."""

from collections.abc import Iterator, Sequence
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.questions import Total
from exercises.rolling import board_totals
from exercises.skills.add import add_two
from exercises.skills.base import Features, Slip, TotalSkill, size
from exercises.skills.sums import MANY_TERMS, add_many, change_score, sum_slips
from exercises.strategies import Strategy, sum_step, worded
from exercises.thirteen_up.boards import BOARDS
from exercises.thirteen_up.solver import solve

_LONGEST = 9


class BoardTotal(TotalSkill):
    term_counts = MANY_TERMS

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        while True:
            board = BOARDS[rng.choice((13, 13, *BOARDS))]
            rolls = [dice.roll(board.dice, rng) for _ in range(rng.randint(1, board.turns))]
            crossed = {number for roll in rolls for number in solve(roll, board.top)}
            question = board_totals(board, crossed)[0]
            if len(question.terms) <= _LONGEST:
                return question

    def kinds_of(self, question: Total) -> Sequence[str]:
        return (f"{question.top}-up",)

    def sentence(self, question: Total) -> str:
        full = f"A full board makes {question.terms[0]}. Take away what is left."
        return full if question.terms[-1] < 0 else self.asks

    def in_one_line(self, question: Total) -> str:
        what = "a full board, take away the numbers left" if question.terms[-1] < 0 else self.line
        return f"{what}. {question.equation()}"

    def features(self, question: Total) -> Features:
        terms = question.terms
        return {"size": size(len(terms), 4), "taking": terms[-1] < 0, "big": question.top > 13}

    def strategy(self, question: Total) -> Strategy:
        terms = question.terms
        if len(terms) == 2:
            is_a_fact = min(terms) > 1 and max(terms) <= 13
            return add_two(max(terms), min(terms)) if is_a_fact else change_score(*terms)
        if terms[-1] > 0:
            return add_many(terms)
        left = sum_step(*(-term for term in terms[1:]))
        return worded("from-full", [left, sum_step(terms[0], -left.value)], full=terms[0])

    def slips(self, question: Total) -> Iterator[Slip]:
        return sum_slips(question)


SKILL = BoardTotal
