"""Finding every number of a board that a roll makes."""

from random import Random

from exercises.dice import STANDARD_DICE, Color, DiceSet, named, values
from exercises.phrases import listed
from exercises.questions import CrossOff, Question
from exercises.skills.base import Skill
from exercises.thirteen_up.boards import BOARDS


class Board(Skill[CrossOff]):
    """The skill of each board, such as 13 Up."""

    is_roll = True

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> CrossOff:
        assert self.board
        return CrossOff(self.key, dice.roll(BOARDS[self.board].dice, rng), self.board)

    def could_ask(self, question: Question) -> bool:
        fits = isinstance(question, CrossOff) and 0 < question.top <= max(BOARDS)
        return fits and super().could_ask(question)

    def sentence(self, question: CrossOff) -> str:
        return f"Which {'other ' if question.crossed else ''}numbers can you make with these dice?"

    def tip(self, question: CrossOff) -> str:
        if values(question.dice, Color.RED):
            return "Any die alone counts. Together, black adds and red takes away."
        return "Each die alone counts. You can add them, too."

    def in_one_line(self, question: CrossOff) -> str:
        crossed = listed(sorted(question.crossed))
        before = f"Crossed off already: {crossed}. " if crossed else ""
        return f"{before}{named(question.dice)}. Find every number from 1 to {question.top}."


SKILL = Board
