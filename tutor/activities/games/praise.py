"""The one true thing that each person is told they did well in a game."""

from dataclasses import dataclass

from exercises.phrases import counted
from tutor.learner.claim import Claim


@dataclass(frozen=True)
class FoundInAGame(Claim):
    """What one person found in their own rolls, in a game of 13 Up."""

    name: str
    possible: int
    alone: int
    found: int
    """How many numbers they found themselves, with or without a hint."""
    steals: int
    best_before: int | None
    """The most that they had found alone in a helped game. None in a game with steals."""

    @property
    def words(self) -> str:
        found_alone = f"{self.name} found {counted(self.alone, 'number')}"
        if self.steals:
            return f"{found_alone}, and spotted {counted(self.steals, 'steal')}!"
        if self.alone and self.best_before is not None:
            is_new_best = 0 < self.best_before < self.alone
            return f"{self._out_of_possible} A new best!" if is_new_best else self._out_of_possible
        if self.alone:
            return f"{found_alone}."
        if self.found:
            return f"{self.name} found {counted(self.found, 'number')} with some help."
        return f"{self.name} played to the end."

    @property
    def _out_of_possible(self) -> str:
        if self.alone < self.possible:
            return f"{self.name} found {self.alone} of {self.possible} numbers alone."
        share = f"all {self.alone}" if self.alone > 1 else "1 of 1"
        return f"{self.name} found {share} numbers alone!"


@dataclass(frozen=True)
class RightInAGame(Claim):
    """What one person did in Color Up. Right answers come first, since the score is mostly luck."""

    name: str
    right: int
    best_round: int

    @property
    def words(self) -> str:
        if self.right:
            return f"{self.name} got {counted(self.right, 'answer')} right at the first try."
        if self.best_round > 0:
            return f"{self.name}'s best round scored {self.best_round}."
        return f"{self.name} played to the end."
