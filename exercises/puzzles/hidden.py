"""One die is hidden. What must it show, if the dice make just these numbers?"""

from collections.abc import Sequence
from random import Random
from typing import Self

from exercises.dice import HANDS, STANDARD_DICE, Die
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.solver import makeable
from exercises.verdicts import read_answer

_MOST_STEPS = 3


class Hidden(Puzzle):
    """The hidden die is the last."""

    kind = "hidden"

    @classmethod
    def _try(cls, dice: tuple[Die, ...], top: int, rng: Random) -> Self:
        place = rng.choice(range(len(dice)))
        in_order = (*dice[:place], *dice[place + 1 :], dice[place])
        return cls(in_order, top, tuple(makeable(dice, top)))

    @property
    def is_sound(self) -> bool:
        *shown, hidden = self.dice
        faces = {face for kind in HANDS[hidden.color] for face in STANDARD_DICE.faces[kind]}
        fit = [
            face
            for face in faces
            if tuple(makeable([*shown, Die(hidden.kind, face)], self.top)) == self.numbers
        ]
        return fit == [hidden.value] and bool(self._new)

    @property
    def _new(self) -> list[int]:
        """The numbers that the dice in view cannot make, those with fewest dice first."""
        new = set(self.numbers).difference(makeable(self.dice[:-1], self.top))
        return sorted(new, key=lambda number: self.simplest(number).effort)

    @property
    def answer(self) -> int:
        return self.dice[-1].value

    @property
    def hidden(self) -> int:
        return len(self.dice) - 1

    @property
    def shown_dice(self) -> str:
        dice = listed([*self.dice[:-1], f"a hidden {self.dice[-1].color} die"])
        return f"{dice}. From 1 to {self.top} they make just {listed(self.numbers)}"

    @property
    def sentence(self) -> str:
        return "What does the hidden die show?"

    @property
    def effort(self) -> int:
        return len(self.dice) - 1

    @property
    def explanation(self) -> Sequence[str]:
        ways = (self.simplest(number).equation for number in self._new[:_MOST_STEPS])
        return [f"It is {self.answer}. No other number fits.", *ways]

    def read(self, text: str) -> int:
        shown = [die.value for die in self.dice[:-1]]
        return read_answer(text, [*shown, *self.numbers], self.answer)
