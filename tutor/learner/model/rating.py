"""A learner's rating at target puzzles, which rises and falls as a chess player's does."""

from dataclasses import dataclass, field
from math import exp
from zlib import crc32

from exercises.puzzles.target import TARGET_LEVELS, Target

_POINTS_A_LEVEL = 100
_EDGE = 1.1
"""In logits, so that three puzzles in four are solved at the learner's own level."""
_STEP = 60
_FIRST_STEP = 300
_SETTLING_PUZZLES = 5


@dataclass(slots=True)
class Rating:
    """A hundred points stand for one level."""

    points: int = 150
    puzzles: int = 0
    by_day: list[tuple[int, int]] = field(default_factory=list)
    """The ordinal of each day with a puzzle, and the points as it ended."""
    met: list[int] = field(default_factory=list)
    """A checksum of each puzzle that has been met."""

    @property
    def level(self) -> int:
        return min(max(round(self.points / _POINTS_A_LEVEL), TARGET_LEVELS[0]), TARGET_LEVELS[-1])

    def meet(self, puzzle: Target) -> bool:
        """Whether this is the first time. Only then can its result move the rating."""
        checksum = crc32(f"{sorted(map(str, puzzle.dice))} {puzzle.target}".encode())
        is_new = checksum not in self.met
        if is_new:
            self.met.append(checksum)
        return is_new

    def learn(self, level: int, score: float, day: int) -> None:
        """It moves by how much of a surprise the result was, and furthest at first.

        One early slip does not undo that climb.
        """
        expected = 1 / (1 + exp(level - self.points / _POINTS_A_LEVEL - _EDGE))
        step = _STEP + _FIRST_STEP / (1 + self.puzzles / _SETTLING_PUZZLES)
        change = max(step * (score - expected), -_STEP)
        self.points = max(round(self.points + change), _POINTS_A_LEVEL // 2)
        self.puzzles += 1
        self.by_day = [*(entry for entry in self.by_day if entry[0] != day), (day, self.points)]

    def rise_on(self, day: int) -> int:
        before = (points for at, points in reversed(self.by_day) if at < day)
        return self.points - next(before, Rating().points)
