"""One die is hidden. What must it show, if the dice make just these numbers?"""

from collections.abc import Sequence
from random import Random
from typing import Self

from exercises.dice import Die, standard_faces
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.solver import makeable
from exercises.verdicts import read_answer

_MOST_STEPS = 3


class Hidden(Puzzle):
    """A puzzle whose last die is hidden, and whose `numbers` are all that the dice make."""

    kind = "hidden"

    @classmethod
    def _candidate(cls, dice: tuple[Die, ...], top: int, rng: Random) -> Self:
        """Choose any die to hide, and move it to the end."""
        shown = list(dice)
        hidden = shown.pop(rng.choice(range(len(dice))))
        made = tuple(makeable(dice, top))
        return cls((*shown, hidden), top, made)

    @property
    def is_sound(self) -> bool:
        """Whether only the hidden die's own face fits, and some number needs that die."""
        *shown, hidden = self.dice
        fitting_faces = []
        for face in standard_faces(hidden.color):
            made = makeable([*shown, Die(hidden.kind, face)], self.top)
            if tuple(made) == self.numbers:
                fitting_faces.append(face)
        return fitting_faces == [hidden.value] and bool(self._needing_hidden_die)

    @property
    def _needing_hidden_die(self) -> list[int]:
        """The numbers that the dice in view cannot make, those with fewest dice first."""
        made_without_it = makeable(self.dice[:-1], self.top)
        new = set(self.numbers).difference(made_without_it)
        return sorted(new, key=lambda number: self.simplest(number).effort)

    @property
    def answer(self) -> int:
        return self.dice[-1].value

    @property
    def hidden(self) -> int:
        return len(self.dice) - 1

    @property
    def shown_dice(self) -> str:
        *shown, hidden = self.dice
        dice = listed([*shown, f"a hidden {hidden.color} die"])
        return f"{dice}. From 1 to {self.top} they make just {listed(self.numbers)}"

    @property
    def sentence(self) -> str:
        return "What does the hidden die show?"

    @property
    def effort(self) -> int:
        return len(self.dice) - 1

    @property
    def explanation(self) -> Sequence[str]:
        examples = self._needing_hidden_die[:_MOST_STEPS]
        ways = [self.simplest(number).equation for number in examples]
        return [f"It is {self.answer}. No other number fits.", *ways]

    def read(self, text: str) -> int:
        shown = [die.value for die in self.dice[:-1]]
        return read_answer(text, [*shown, *self.numbers], self.answer)
