"""How a player did at their own rolls and totals in a game."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from exercises.divisions import SLIP_IN_EVERY
from exercises.questions import CrossOff
from tutor.learner.attempt import Count, Response, Seconds


class Work(NamedTuple):
    """For one answer, or summed over several."""

    asked: Count = 0
    """Each total, and each new number that a roll made."""
    slips: Count = 0
    """Those that were missed or needed help, and each false mark."""
    answers: Count = 0
    tried: Count = 0
    """Each roll or total is one answer. Those that were skipped or guessed were not tried."""
    found: Count = 0
    seconds: Seconds = 0.0
    """The numbers found in rolls, and the time that those rolls took."""

    @classmethod
    def of(cls, response: Response) -> "Work":
        tried = int(response.was_tried)
        if not isinstance(response.question, CrossOff):
            return cls(asked=1, slips=int(not response.unaided), answers=1, tried=tried)
        judged = response.judged
        found = sum(mark.number in judged.found and not mark.hinted for mark in response.marks)
        slips = judged.possible - found + len(judged.false)
        return cls(judged.possible, slips, 1, tried, found, round(response.seconds, 2))

    @classmethod
    def read(cls, data: object) -> "Work | None":
        """As it was stored. None if that has been spoiled."""
        try:
            return _STORED.validate_python(data)
        except ValidationError:
            return None

    @classmethod
    def summed(cls, parts: Iterable["Work"]) -> "Work":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def slips_allowed(self) -> int:
        """It is rounded kindly, so that a game of four questions forgives one too."""
        return int(self.asked / SLIP_IN_EVERY + 0.4)

    @property
    def was_tried(self) -> bool:
        return 2 * self.tried >= self.answers

    @property
    def is_careful(self) -> bool:
        return self.was_tried and self.slips <= self.slips_allowed


_STORED = TypeAdapter(Work)
