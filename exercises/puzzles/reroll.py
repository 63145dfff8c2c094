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
"""The best die must have this many more lucky faces than the next best."""


class Reroll(Puzzle):
    """A puzzle whose `numbers` hold just the number that is needed."""

    kind = "reroll"
    is_answered_with_dice = True

    @property
    def _needed(self) -> int:
        return self.numbers[0]

    def _lucky_faces(self, die: Die) -> list[int]:
        """The faces of this die that would make the number."""
        others = [other for other in self.dice if other != die]
        lucky = []
        for face in STANDARD_DICE.faces[die.kind]:
            rerolled = [*others, Die(die.kind, face)]
            if self._needed in makeable(rerolled, self.top):
                lucky.append(face)
        return lucky

    @property
    def _best_first(self) -> list[Die]:
        return sorted(self.dice, key=lambda die: -len(self._lucky_faces(die)))

    @property
    def is_sound(self) -> bool:
        if duplicates(self.dice) or self._needed in makeable(self.dice, self.top):
            return False
        best, second, *_ = self._best_first
        lead = len(self._lucky_faces(best)) - len(self._lucky_faces(second))
        return lead >= _CLEAR_LEAD

    @property
    def answer(self) -> int:
        return self._best_first[0].value

    @property
    def shown_dice(self) -> str:
        return ", ".join(f"{die} (goes {_span(die)})" for die in self.dice)

    @property
    def sentence(self) -> str:
        return f"You need {self._needed}. Which die is best to roll again?"

    @property
    def effort(self) -> int:
        return len(self.dice)

    @property
    def explanation(self) -> Sequence[str]:
        best = self._best_first[0]
        lucky = listed(self._lucky_faces(best), "or")
        lines = [f"Roll the {best}. It makes {self._needed} if it lands on {lucky}."]
        for die in self.dice:
            faces = STANDARD_DICE.faces[die.kind]
            lines.append(f"{die}: {len(self._lucky_faces(die))} of {len(faces)}")
        return lines

    def read(self, text: str) -> int:
        """The value of the one die that the text names, as in "3", "red 3" or "the red one"."""
        without_one = re.sub(r"(?i)\bone\b", "", text)  # In "the red one", it is not a number.
        typed = in_digits(without_one)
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
