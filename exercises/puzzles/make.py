"""Make a number, with more stars for the fewest dice or for all of them."""

from collections.abc import Sequence

from exercises.dice import Color
from exercises.puzzles.worked import WorkedPuzzle
from exercises.thirteen_up.solver import Way, solve

_FEWEST_STARS = 2
_ALL_STARS = 3


class Make(WorkedPuzzle):
    """A number to make by the rules of 13 Up."""

    kind = "make"

    @property
    def _ways(self) -> Sequence[Way]:
        return solve(self.dice, self.top).get(self.target, ())

    @property
    def is_sound(self) -> bool:
        """Whether the target takes two dice or more, and leaves at most two unused.

        With more than three dice, there must also be ways of different sizes to choose between.
        """
        sizes = {way.size for way in self._ways}
        sizes_needed = 2 if len(self.dice) > 3 else 1
        fewest_allowed = max(len(self.dice) - 2, 2)
        return len(sizes) >= sizes_needed and min(sizes) >= fewest_allowed

    @property
    def can_use_all(self) -> bool:
        return self._ways[-1].size == len(self.dice)

    @property
    def answer(self) -> str:
        return str(self._ways[0])

    @property
    def effort(self) -> int:
        return self._ways[0].size

    @property
    def explanation(self) -> Sequence[str]:
        simplest_by_size: dict[int, Way] = {}
        for way in self._ways:
            simplest_by_size.setdefault(way.size, way)
        lines = [f"It takes {self.effort} dice at the fewest."]
        for size, way in simplest_by_size.items():
            stars = "★" * self._stars_for(size)
            lines.append(f"{way.equation} {stars}")
        return lines

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("+", "-") if self.has(Color.RED) else ("+",)

    def _stars_for(self, dice_used: int) -> int:
        if dice_used == len(self.dice):
            return _ALL_STARS
        return _FEWEST_STARS if dice_used == self.effort else 1
