"""Make a number, with more stars for the fewest dice or for all of them."""

from collections.abc import Sequence

from exercises.dice import Color
from exercises.puzzles.worked import WorkedPuzzle
from exercises.thirteen_up.solver import Way, solve

_FEWEST_STARS = 2
_ALL_STARS = 3


class Make(WorkedPuzzle):
    """By the rules of 13 Up."""

    kind = "make"

    @property
    def _ways(self) -> Sequence[Way]:
        return solve(self.dice, self.top).get(self.target, ())

    @property
    def is_sound(self) -> bool:
        """With more than three dice there is always a choice between ways."""
        sizes = {way.size for way in self._ways}
        return len(sizes) > (len(self.dice) > 3) and min(sizes) >= max(len(self.dice) - 2, 2)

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
        one_of_each = {way.size: way for way in reversed(self._ways)}
        steps = [
            f"{way.equation} {'★' * self._stars_for(size)}" for size, way in one_of_each.items()
        ]
        return [f"It takes {self.effort} dice at the fewest.", *steps[::-1]]

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("+", "-") if self.has(Color.RED) else ("+",)

    def _stars_for(self, dice_used: int) -> int:
        if dice_used == len(self.dice):
            return _ALL_STARS
        return _FEWEST_STARS if dice_used == self.effort else 1
