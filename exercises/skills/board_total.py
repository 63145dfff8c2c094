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

_MOST_TERMS = 9


class BoardTotal(TotalSkill):
    term_counts = MANY_TERMS

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        """The shorter way to total a board after some turns of play. 13 Up comes most often."""
        while True:
            board = BOARDS[rng.choice((13, 13, *BOARDS))]
            turns = rng.randint(1, board.turns)
            crossed: set[int] = set()
            for _ in range(turns):
                rolled = dice.roll(board.dice, rng)
                crossed.update(solve(rolled, board.top))
            question = board_totals(board, crossed)[0]
            if len(question.terms) <= _MOST_TERMS:
                return question

    def kinds_of(self, question: Total) -> Sequence[str]:
        return (f"{question.top}-up",)

    def sentence(self, question: Total) -> str:
        if _takes_from_full(question):
            return f"A full board makes {question.terms[0]}. Take away what is left."
        return self.asks

    def in_one_line(self, question: Total) -> str:
        if _takes_from_full(question):
            return f"a full board, take away the numbers left. {question.equation()}"
        return super().in_one_line(question)

    def features(self, question: Total) -> Features:
        return {
            "size": size(len(question.terms), 4),
            "taking": _takes_from_full(question),
            "big": question.top > 13,
        }

    def strategy(self, question: Total) -> Strategy:
        terms = question.terms
        if len(terms) == 2:
            small, big = sorted(terms)
            is_a_fact = small > 1 and big <= 13
            return add_two(big, small) if is_a_fact else change_score(*terms)
        if terms[-1] > 0:
            return add_many(terms)
        full, *taken = terms
        left = sum_step(*(-term for term in taken))
        steps = [left, sum_step(full, -left.value)]
        return worded("from-full", steps, full=full)

    def slips(self, question: Total) -> Iterator[Slip]:
        return sum_slips(question)


def _takes_from_full(question: Total) -> bool:
    """Whether it takes the open numbers from a full board, and does not add the crossed ones."""
    return question.terms[-1] < 0


SKILL = BoardTotal
