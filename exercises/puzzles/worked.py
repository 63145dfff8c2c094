"""What the puzzles that are answered with working have in common."""

from abc import abstractmethod

from exercises.puzzles.base import Puzzle
from exercises.target.working import Working


class WorkedPuzzle(Puzzle):
    """A puzzle to make the first of its `numbers`. Any legal working that makes it is right."""

    is_answered_with_dice = True

    @property
    def target(self) -> int:
        return self.numbers[0]

    @property
    def sentence(self) -> str:
        return f"Make {self.target}."

    @abstractmethod
    def _stars_for(self, dice_used: int) -> int: ...

    def read(self, text: str) -> str:
        working = Working(text, self.dice, self.target)
        working.check_gets_a_verdict()
        return str(working)

    def fault(self, given: int | str) -> str:
        return Working(str(given), self.dice, self.target).fault

    def stars(self, given: int | str) -> int:
        """The stars for the best legal reading of the working, or 0 if it is wrong."""
        counts = Working(str(given), self.dice, self.target).dice_counts
        return max(map(self._stars_for, counts), default=0)
