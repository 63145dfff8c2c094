"""What every kind of puzzle can say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Self

from exercises.dice import STANDARD_DICE, Color, Die, named
from exercises.thirteen_up.solver import Way, solve

_THREE_DICE = ("black-basic", "black-advanced", "red-basic")
LEVELS = {
    "easy": (_THREE_DICE, 13),
    "medium": (("black-basic", *_THREE_DICE), 21),
    "hard": (("black-basic", "black-advanced", "black-advanced", "red-basic", "red-basic"), 35),
}
"""Each level's kinds of dice, and the top number of its board."""
BLACKS_ONLY = ("black-basic",) * 3, 13


@dataclass(frozen=True)
class Puzzle(ABC):
    """Some dice and a question about them, by the rules of 13 Up."""

    dice: tuple[Die, ...]
    top: int
    numbers: tuple[int, ...]
    """The numbers that the question names."""

    skill: ClassVar[str] = "puzzle"
    kind: ClassVar[str]
    is_answered_with_dice: ClassVar[bool] = False

    @classmethod
    def pose(cls, rng: Random, kinds: Sequence[str], top: int) -> Self:
        """A sound puzzle with dice of these kinds.

        Only `rng.choice` is used, so that the day's puzzle is the same everywhere.
        """
        while True:
            dice = STANDARD_DICE.roll(kinds, rng)
            puzzle = cls._candidate(dice, top, rng)
            if puzzle.is_sound:
                return puzzle

    @classmethod
    def _candidate(cls, dice: tuple[Die, ...], top: int, rng: Random) -> Self:
        """A puzzle about these dice, which may not be sound. By default it names any one number."""
        number = rng.choice(range(1, top + 1))
        return cls(dice, top, (number,))

    @property
    @abstractmethod
    def is_sound(self) -> bool:
        """Whether it has the answer that it claims, and no other."""

    @property
    def is_well_formed(self) -> bool:
        """Whether a puzzle that was read from saved data is safe to work with."""
        shapes = [(len(kinds), top) for kinds, top in LEVELS.values()]
        return (len(self.dice), self.top) in shapes and self.is_sound

    @property
    def symbols(self) -> tuple[str, ...]:
        """What its answer may need besides digits."""
        return ()

    @property
    def clues(self) -> tuple[str, str] | None:
        """A nudge and a plan, if they come from its own numbers."""
        return None

    def has(self, color: Color) -> bool:
        return any(die.color is color for die in self.dice)

    def fault(self, given: int | str) -> str:
        """What is certainly wrong with an answer. Empty if nothing can be said."""
        return ""

    @property
    @abstractmethod
    def answer(self) -> int | str: ...

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    @property
    @abstractmethod
    def explanation(self) -> Sequence[str]:
        """A conclusion, and then the short steps behind it."""

    @property
    @abstractmethod
    def effort(self) -> int:
        """The number of dice in the hardest sum that solving it takes."""

    @property
    def level(self) -> str:
        """The name of the level that has this many dice."""
        by_dice_count = {len(kinds): name for name, (kinds, _) in LEVELS.items()}
        return by_dice_count[len(self.dice)]

    @property
    def hidden(self) -> int | None:
        """The position of a die that must not be shown."""
        return None

    @property
    def shown_dice(self) -> str:
        return named(self.dice)

    @property
    def arithmetic(self) -> str:
        """The whole question, in a report's row."""
        return f"{self.shown_dice}. {self.sentence}"

    @abstractmethod
    def read(self, text: str) -> int | str: ...

    def stars(self, given: int | str) -> int:
        """0 for a wrong answer."""
        return int(given == self.answer)

    def simplest(self, number: int) -> Way:
        """The simplest way that the dice make this number."""
        return solve(self.dice, self.top)[number][0]
