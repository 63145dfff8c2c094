"""A learner's rating at target puzzles, which rises and falls as a chess player's does."""

from dataclasses import dataclass, field
from math import exp
from zlib import crc32

from exercises.puzzles.target import TARGET_LEVELS, Target

_POINTS_A_LEVEL = 100
_FIRST_POINTS = 150
_EDGE = 1.1
"""A learner's edge in logits, so that they solve three in four at their own level."""
_STEP = 60
_FIRST_STEP = 300
_SETTLING_PUZZLES = 5


@dataclass(slots=True)
class Rating:
    """A hundred points stand for one level."""

    points: int = _FIRST_POINTS
    puzzles: int = 0
    by_day: list[tuple[int, int]] = field(default_factory=list)
    """The ordinal of each day with a puzzle, and the points as it ended."""
    met: list[int] = field(default_factory=list)
    """A checksum of each puzzle that has been met."""

    @property
    def level(self) -> int:
        level = round(self.points / _POINTS_A_LEVEL)
        return min(max(level, TARGET_LEVELS[0]), TARGET_LEVELS[-1])

    def meet(self, puzzle: Target) -> bool:
        """Remember a puzzle, and return whether it is new. Only a new one moves the rating."""
        dice = sorted(map(str, puzzle.dice))
        checksum = crc32(f"{dice} {puzzle.target}".encode())
        is_new = checksum not in self.met
        if is_new:
            self.met.append(checksum)
        return is_new

    def learn(self, level: int, score: float, day: int) -> None:
        """Move the rating by how much of a surprise a puzzle's score, from 0 to 1, was.

        The first puzzles move it furthest. A fall is limited, so that one early slip does not undo
        the climb.
        """
        expected = 1 / (1 + exp(level - self.points / _POINTS_A_LEVEL - _EDGE))
        step = _STEP + _FIRST_STEP / (1 + self.puzzles / _SETTLING_PUZZLES)
        change = max(step * (score - expected), -_STEP)
        self.points = max(round(self.points + change), _POINTS_A_LEVEL // 2)
        self.puzzles += 1
        other_days = [(at, points) for at, points in self.by_day if at != day]
        self.by_day = [*other_days, (day, self.points)]

    def rise_on(self, day: int) -> int:
        """How many points have been gained since this day began."""
        for at, points in reversed(self.by_day):
            if at < day:
                return self.points - points
        return self.points - _FIRST_POINTS
