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
        """A roll in which another player missed up to two numbers, and now and then none."""
        roll = dice.roll(BOARDS[13].dice, rng)
        ways = solve(roll, 13)

        def ease(number: int) -> float:
            """Numbers that take fewer dice are easier to find, but luck plays a part."""
            return -ways[number][0].size + 2 * rng.random()

        hardest_first = sorted(ways, key=ease)
        missed_count = rng.choice((0, 1, 1, 1, 1, 2, 2, 2))
        missed_count = min(missed_count, len(ways) - 1)  # They always find something.
        found = frozenset(hardest_first[missed_count:])
        return CrossOff(self.key, roll, 13, crossed=found)

    def kinds_of(self, question: CrossOff) -> Sequence[str]:
        return ()

    def sentence(self, question: CrossOff) -> str:
        return "Another player crossed these off. Did they miss any?"

    def in_one_line(self, question: CrossOff) -> str:
        crossed = listed(sorted(question.crossed)) or "nothing"
        return (
            f"{named(question.dice)}. Another player crossed off {crossed}. "
            f"Which numbers up to {question.top} did they miss?"
        )


SKILL = Steal
