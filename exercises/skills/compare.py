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
        on_the_edge = color_score(Color.GREEN, values(greens, Color.GREEN)) == BLACK_RANGE.start
        if rng.random() < 0.4 and not on_the_edge:
            return Compare(self.key, greens)
        return Compare(self.key, dice.roll(HANDS[Color.BLACK], rng) + greens)

    def could_ask(self, question: Question) -> bool:
        is_ours = isinstance(question, Compare) and super().could_ask(question)
        return is_ours and len(values(question.dice, Color.GREEN)) == 2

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
            if working := _WORKING.search(text):
                margin = self._margin_in(working[0], question)
                text = text.replace(working[0], f" {margin} ")
        return read_result(text, with_margin=bool(question.blacks))

    def _margin_in(self, working: str, question: Compare) -> int | str:
        """With no black dice there is none, and the working need only be true."""
        if question.blacks:
            scores = sum(question.blacks), color_score(Color.GREEN, question.greens)
            return read_answer(working, scores, question.answer.margin or 0)
        if falsehood := first_falsehood(read_steps(working, self.tip(question))):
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
        margin = sum_step(max(green.value, black.value), -min(green.value, black.value))
        return worded("compare", [green, black, margin], greens=green.arithmetic)


SKILL = WhoWins
