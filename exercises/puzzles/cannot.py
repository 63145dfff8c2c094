"""Which of four numbers cannot be made?"""

from collections.abc import Sequence
from random import Random
from typing import Self

from exercises.answers import read_number
from exercises.dice import Die
from exercises.errors import Illegal
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.solver import Way, makeable
from exercises.verdicts import is_statement

_CHOICES = 4


class Cannot(Puzzle):
    """A puzzle whose `numbers` are the four choices."""

    kind = "cannot"

    @classmethod
    def _candidate(cls, dice: tuple[Die, ...], top: int, rng: Random) -> Self:
        """Choose one number that cannot be made, and three that can."""
        made = makeable(dice, top)
        # A number that is on a die would be too easy to rule out.
        on_dice = {die.value for die in dice}
        worked = [number for number in made if number not in on_dice]
        nearby = range(max(made[0] - 1, 1), made[-1])
        impossible = [number for number in nearby if number not in made]
        # If either list is empty, any number will do, since `is_sound` turns the puzzle down.
        chosen = {rng.choice(impossible or made)}
        for _ in range(_CHOICES - 1):
            chosen.add(rng.choice(worked or made))
        return cls(dice, top, tuple(sorted(chosen)))

    @property
    def _impossible(self) -> set[int]:
        made = makeable(self.dice, max(self.numbers))
        return set(self.numbers).difference(made)

    @property
    def _other_ways(self) -> list[Way]:
        """The simplest way to each of the choices that can be made."""
        return [self.simplest(number) for number in self.numbers if number != self.answer]

    @property
    def is_sound(self) -> bool:
        choices = set(self.numbers)
        if any(die.value in choices for die in self.dice):
            return False
        if len(choices) != _CHOICES or max(choices) > self.top:
            return False
        return len(self._impossible) == 1

    @property
    def answer(self) -> int:
        return min(self._impossible)

    @property
    def sentence(self) -> str:
        return f"Which number can't be made: {listed(self.numbers, 'or')}?"

    @property
    def effort(self) -> int:
        return max(way.size for way in self._other_ways)

    @property
    def explanation(self) -> Sequence[str]:
        others = [way.equation for way in self._other_ways]
        return [f"Nothing makes {self.answer}. But look at the others.", *others]

    def read(self, text: str) -> int:
        """One of the choices. Working is refused, since it can only show what can be made."""
        if not is_statement(text):
            number = read_number(text)
            if number in self.numbers:
                return number
        raise Illegal(f"Choose {listed(self.numbers, 'or')}.")

    def fault(self, given: int | str) -> str:
        way = self.simplest(int(given))
        return f"{given} can be made: {way.equation}."
