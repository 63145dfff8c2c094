"""Who wins a round of Color Up, and by how much; or whether green's score alone settles it."""

import re
from random import Random

from exercises.answers import read_result, with_signs
from exercises.arithmetic import first_falsehood, read_steps
from exercises.color_up.scoring import BLACK_RANGE, color_score
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet, values
from exercises.errors import Unreadable
from exercises.questions import Compare, Question, Result
from exercises.skills.base import Features, WorkedSkill, size
from exercises.strategies import Strategy, sum_step, times_step, worded
from exercises.verdicts import is_statement, read_answer

_RANGE = f"Four black dice always make {BLACK_RANGE[0]} to {BLACK_RANGE[-1]}."
_WORKING = re.compile(r"[(\d].*=.*[\d)]")


class WhoWins(WorkedSkill[Compare]):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Compare:
        greens = dice.roll(HANDS[Color.GREEN], rng)
        # At black's very lowest total green can tie but not win, and no short answer is fair.
        green_score = color_score(Color.GREEN, values(greens, Color.GREEN))
        on_the_edge = green_score == BLACK_RANGE.start
        if rng.random() < 0.4 and not on_the_edge:
            return Compare(self.key, greens)
        blacks = dice.roll(HANDS[Color.BLACK], rng)
        return Compare(self.key, blacks + greens)

    def could_ask(self, question: Question) -> bool:
        if not isinstance(question, Compare):
            return False
        return super().could_ask(question) and len(question.greens) == 2

    def sentence(self, question: Compare) -> str:
        if question.blacks:
            return "Which color wins, and by how much?"
        return f"{_RANGE} Who wins: black, green, or can't tell?"

    def tip(self, question: Compare) -> str:
        if question.blacks:
            return "Type it like this: green 5. Or type tie."
        return "Type black, green or can't tell."

    def in_one_line(self, question: Compare) -> str:
        return f"{question.arithmetic}. {self.sentence(question)} {self.tip(question)}"

    def read(self, question: Compare, text: str) -> Result:
        """Working may stand beside the color, as in "35 − 30 = 5, green"."""
        if is_statement(text):
            text = with_signs(text)
            if found := _WORKING.search(text):
                working = found[0]
                margin = self._margin_in(working, question)
                text = text.replace(working, f" {margin} ")
        return read_result(text, with_margin=bool(question.blacks))

    def _margin_in(self, working: str, question: Compare) -> int | str:
        """The margin that some working gives.

        With no black dice there is no margin, so this returns "" for any true working.
        """
        if question.blacks:
            black = sum(question.blacks)
            green = color_score(Color.GREEN, question.greens)
            return read_answer(working, (black, green), question.answer.margin or 0)
        steps = read_steps(working, self.tip(question))
        if falsehood := first_falsehood(steps):
            raise Unreadable(falsehood)
        return ""

    def symbols(self, question: Compare) -> tuple[str, ...]:
        return ("black", "green", "tie" if question.blacks else "can't tell")

    def features(self, question: Compare) -> Features:
        first, second = question.greens
        return {"size": size(first * second, 25), "range": not question.blacks}

    def strategy(self, question: Compare) -> Strategy:
        green = times_step(*question.greens)
        if not question.blacks:
            low = BLACK_RANGE[0]
            high = BLACK_RANGE[-1]
            return worded("range", [green], greens=green.arithmetic, low=low, high=high)
        black = sum_step(*question.blacks)
        lower, higher = sorted((green.value, black.value))
        margin = sum_step(higher, -lower)
        return worded("compare", [green, black, margin], greens=green.arithmetic)


SKILL = WhoWins
