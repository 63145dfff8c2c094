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
        return CrossOff(self.key, dice.roll(BOARDS[self.board].dice, rng), self.board)

    def kinds_of(self, question: CrossOff) -> Sequence[str]:
        if self.board != 13:
            return ("window",)
        sizes = {ways[0].size for ways in question.ways.values()}
        if len(question.dice) > 2:
            return ("all-three", "any-three") if 3 in sizes else ("any-three",)
        if values(question.dice, Color.RED):
            return ("less-red",) if 2 in sizes else ()
        if 2 in sizes:
            return ("added",)
        return ("alone",) if len(question.answer) == 2 else ()

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> CrossOff:
        """The early stops leave out a die, so that every number made is still wanted."""
        while hand := _TWO_DICE.get(kind):
            question = CrossOff(self.key, dice.roll(hand, rng), 13)
            if kind in self.kinds_of(question):
                return question
        question = super().roll_kind(kind, rng, dice)
        while kind == "window":
            width = rng.choice(_WINDOW_WIDTHS)
            top = rng.randint(width, question.top)
            if (window := replace(question, first=top - width + 1, top=top)).answer:
                return window
        return question

    def is_full_test(self, question: CrossOff) -> bool:
        """A roll of three dice proves little unless some number needs them all."""
        return len(question.dice) != 3 or any(ways[0].size == 3 for ways in question.ways.values())

    def rests_on(self, question: CrossOff) -> Sequence[Fact]:
        """With only two dice, the one sum or difference that they make."""
        pair = [way for ways in question.ways.values() for way in ways if way.size == 2]
        if len(question.dice) > 2 or not pair:
            return ()
        if pair[0].reds:
            return [Fact.of("subtract", str(pair[0]))]
        return [Fact.of("add", sum_text(sorted(pair[0].blacks)))]

    def could_ask(self, question: Question) -> bool:
        fits = isinstance(question, CrossOff) and 0 < question.first <= question.top <= max(BOARDS)
        return fits and super().could_ask(question)

    def sentence(self, question: CrossOff) -> str:
        if question.first > 1:
            return f"Which numbers from {question.first} to {question.top} can you make?"
        return f"Which {'other ' if question.crossed else ''}numbers can you make with these dice?"

    def tip(self, question: CrossOff) -> str:
        if values(question.dice, Color.RED):
            return "Any die alone counts. Together, black adds and red takes away."
        fits = any(ways[-1].size > 1 for ways in question.ways.values())
        return "Each die alone counts." + " You can add them, too." * fits

    def in_one_line(self, question: CrossOff) -> str:
        crossed = listed(sorted(question.crossed))
        before = f"Crossed off already: {crossed}. " if crossed else ""
        span = f"{question.first} to {question.top}"
        return f"{before}{named(question.dice)}. Find every number from {span}."


SKILL = Board
