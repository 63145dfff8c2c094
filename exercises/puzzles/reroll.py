"""A number is out of reach. Which die gives the best chance of it, if rolled again?"""

import re
from collections.abc import Sequence

from exercises.answers import in_digits
from exercises.dice import STANDARD_DICE, Color, Die, duplicates
from exercises.errors import Unreadable
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.solver import makeable
from exercises.verdicts import is_statement

_CLEAR_LEAD = 2


class Reroll(Puzzle):
    """Its one number is the one that is needed."""

    kind = "reroll"
    is_answered_with_dice = True

    def _lucky(self, die: Die) -> list[int]:
        """The faces of this die that would make the number."""
        others = [other for other in self.dice if other != die]
        return [
            face
            for face in STANDARD_DICE.faces[die.kind]
            if self.numbers[0] in makeable([*others, Die(die.kind, face)], self.top)
        ]

    @property
    def _best_first(self) -> list[Die]:
        return sorted(self.dice, key=lambda die: -len(self._lucky(die)))

    @property
    def is_sound(self) -> bool:
        if duplicates(self.dice) or self.numbers[0] in makeable(self.dice, self.top):
            return False
        best, second, *_ = self._best_first
        return len(self._lucky(best)) >= len(self._lucky(second)) + _CLEAR_LEAD

    @property
    def answer(self) -> int:
        return self._best_first[0].value

    @property
    def shown_dice(self) -> str:
        return ", ".join(f"{die} (goes {_span(die)})" for die in self.dice)

    @property
    def sentence(self) -> str:
        return f"You need {self.numbers[0]}. Which die is best to roll again?"

    @property
    def effort(self) -> int:
        return len(self.dice)

    @property
    def explanation(self) -> Sequence[str]:
        best = self._best_first[0]
        counts = (
            f"{die}: {len(self._lucky(die))} of {len(STANDARD_DICE.faces[die.kind])}"
            for die in self.dice
        )
        lucky = listed(self._lucky(best), "or")
        return [f"Roll the {best}. It makes {self.numbers[0]} if it lands on {lucky}.", *counts]

    def read(self, text: str) -> int:
        """ "3", "red 3" or "the red one"."""
        typed = in_digits(re.sub(r"(?i)\bone\b", "", text))
        numbers = {int(digits) for digits in re.findall(r"\d+", typed)}
        colors = {color for color in (Color.BLACK, Color.RED) if color in typed}
        meant = [die for die in self.dice if numbers <= {die.value} and colors <= {die.color}]
        if len(meant) != 1 or is_statement(text):
            shown = listed((die.value for die in self.dice), "or")
            raise Unreadable(f"Type the number on that die: {shown}.")
        return meant[0].value


def _span(die: Die) -> str:
    faces = STANDARD_DICE.faces[die.kind]
    return f"from {min(faces)} to {max(faces)}"
