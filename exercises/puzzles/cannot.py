"""Which of four numbers cannot be made?"""

from collections.abc import Sequence
from random import Random
from typing import Self

from exercises.answers import read_number
from exercises.dice import Die
from exercises.errors import Illegal
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.solver import makeable
from exercises.verdicts import is_statement

_CHOICES = 4


class Cannot(Puzzle):
    """Its numbers are the choices."""

    kind = "cannot"

    @classmethod
    def _try(cls, dice: tuple[Die, ...], top: int, rng: Random) -> Self:
        """A number that is on a die would be too easy to rule out."""
        made = makeable(dice, top)
        worked = [number for number in made if number not in (die.value for die in dice)] or made
        odd = [
            number for number in range(max(made[0] - 1, 1), made[-1]) if number not in made
        ] or made
        chosen = {rng.choice(odd), *(rng.choice(worked) for _ in range(_CHOICES - 1))}
        return cls(dice, top, tuple(sorted(chosen)))

    @property
    def _impossible(self) -> set[int]:
        return set(self.numbers).difference(makeable(self.dice, max(self.numbers)))

    @property
    def is_sound(self) -> bool:
        if not set(self.numbers).isdisjoint(die.value for die in self.dice):
            return False
        fits = len(set(self.numbers)) == _CHOICES and max(self.numbers) <= self.top
        return fits and len(self._impossible) == 1

    @property
    def answer(self) -> int:
        return min(self._impossible)

    @property
    def sentence(self) -> str:
        return f"Which number can't be made: {listed(self.numbers, 'or')}?"

    @property
    def effort(self) -> int:
        return max(self.simplest(number).size for number in self.numbers if number != self.answer)

    @property
    def explanation(self) -> Sequence[str]:
        others = (
            self.simplest(number).equation for number in self.numbers if number != self.answer
        )
        return [f"Nothing makes {self.answer}. But look at the others.", *others]

    def read(self, text: str) -> int:
        """Working shows that a number can be made, so it never names the one that can't."""
        if is_statement(text) or (number := read_number(text)) not in self.numbers:
            raise Illegal(f"Choose {listed(self.numbers, 'or')}.")
        return number

    def fault(self, given: int | str) -> str:
        return f"{given} can be made: {self.simplest(int(given)).equation}."
