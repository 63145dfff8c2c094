"""Spotting what another player missed in a roll of 13 Up."""

from collections.abc import Sequence
from random import Random

from exercises.dice import STANDARD_DICE, DiceSet, named
from exercises.phrases import listed
from exercises.questions import CrossOff
from exercises.skills.board import Board
from exercises.thirteen_up.boards import BOARDS
from exercises.thirteen_up.solver import solve


class Steal(Board):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> CrossOff:
        """Now and then they have missed nothing."""
        roll = dice.roll(BOARDS[13].dice, rng)
        ways = solve(roll, 13)
        hardest_first = sorted(ways, key=lambda number: -ways[number][0].size + 2 * rng.random())
        missed = min(rng.choice((0, 1, 1, 1, 1, 2, 2, 2)), len(ways) - 1)
        return CrossOff(self.key, roll, 13, frozenset(hardest_first[missed:]))

    def kinds_of(self, question: CrossOff) -> Sequence[str]:
        return ()

    def sentence(self, question: CrossOff) -> str:
        return "Another player crossed these off. Did they miss any?"

    def in_one_line(self, question: CrossOff) -> str:
        return (
            f"{named(question.dice)}. Another player crossed off "
            f"{listed(sorted(question.crossed)) or 'nothing'}. "
            f"Which numbers up to {question.top} did they miss?"
        )


SKILL = Steal
