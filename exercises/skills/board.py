"""Finding every number of a board that a roll makes."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from exercises.dice import STANDARD_DICE, Color, DiceSet, named, values
from exercises.phrases import listed, sum_text
from exercises.questions import CrossOff, Question
from exercises.rolling import BLACKS
from exercises.skills.base import Fact, Skill
from exercises.thirteen_up.boards import BOARDS

_WINDOW_WIDTHS = (5, 6, 7)
_TWO_DICE = {
    "alone": BLACKS,
    "added": ("black-basic", "black-basic"),
    "less-red": ("black-basic", "red-basic"),
}


class Board(Skill[CrossOff]):
    """The skill of each board, such as 13 Up."""

    uses_board = True

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> CrossOff:
        assert self.board
        rolled = dice.roll(BOARDS[self.board].dice, rng)
        return CrossOff(self.key, rolled, self.board)

    def kinds_of(self, question: CrossOff) -> Sequence[str]:
        """A roll of 13 Up goes by its dice, and by how many of them its numbers need."""
        if self.board != 13:
            return ("window",)
        sizes = _dice_needed(question)
        if len(question.dice) > 2:
            return ("all-three", "any-three") if 3 in sizes else ("any-three",)
        if values(question.dice, Color.RED):
            return ("less-red",) if 2 in sizes else ()
        if 2 in sizes:
            return ("added",)
        return ("alone",) if len(question.answer) == 2 else ()

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> CrossOff:
        if kind in _TWO_DICE:
            return self._roll_two_dice(kind, rng, dice)
        question = super().roll_kind(kind, rng, dice)
        if kind == "window":
            return _any_window(question, rng)
        return question

    def _roll_two_dice(self, kind: str, rng: Random, dice: DiceSet) -> CrossOff:
        """A roll for an early stop. It leaves out a die, so it can still ask for every number."""
        while True:
            rolled = dice.roll(_TWO_DICE[kind], rng)
            question = CrossOff(self.key, rolled, 13)
            if kind in self.kinds_of(question):
                return question

    def is_full_test(self, question: CrossOff) -> bool:
        """A roll of three dice proves little unless some number needs them all."""
        return len(question.dice) != 3 or 3 in _dice_needed(question)

    def rests_on(self, question: CrossOff) -> Sequence[Fact]:
        """With only two dice, the one sum or difference that they make."""
        if len(question.dice) > 2:
            return ()
        with_both_dice = [way for ways in question.ways.values() for way in ways if way.size == 2]
        if not with_both_dice:
            return ()
        way = with_both_dice[0]
        if way.reds:
            return [Fact.of("subtract", str(way))]
        return [Fact.of("add", sum_text(sorted(way.blacks)))]

    def could_ask(self, question: Question) -> bool:
        if not isinstance(question, CrossOff):
            return False
        fits_a_board = 0 < question.first <= question.top <= max(BOARDS)
        return fits_a_board and super().could_ask(question)

    def sentence(self, question: CrossOff) -> str:
        if question.first > 1:
            return f"Which numbers from {question.first} to {question.top} can you make?"
        if question.crossed:
            return "Which other numbers can you make with these dice?"
        return "Which numbers can you make with these dice?"

    def tip(self, question: CrossOff) -> str:
        if values(question.dice, Color.RED):
            return "Any die alone counts. Together, black adds and red takes away."
        has_a_sum = any(ways[-1].size > 1 for ways in question.ways.values())
        if has_a_sum:
            return "Each die alone counts. You can add them, too."
        return "Each die alone counts."

    def in_one_line(self, question: CrossOff) -> str:
        crossed = listed(sorted(question.crossed))
        before = f"Crossed off already: {crossed}. " if crossed else ""
        span = f"{question.first} to {question.top}"
        return f"{before}{named(question.dice)}. Find every number from {span}."


def _dice_needed(question: CrossOff) -> set[int]:
    """How many dice the simplest way to each number takes."""
    return {ways[0].size for ways in question.ways.values()}


def _any_window(question: CrossOff, rng: Random) -> CrossOff:
    """The question, narrowed to a short stretch of its board that has some number to find."""
    while True:
        width = rng.choice(_WINDOW_WIDTHS)
        top = rng.randint(width, question.top)
        window = replace(question, first=top - width + 1, top=top)
        if window.answer:
            return window


SKILL = Board
