"""How a player did at their own rolls and totals in a game."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from exercises.divisions import SLIP_IN_EVERY
from exercises.questions import CrossOff
from tutor.learner.attempt import Count, Response, Seconds


class Work(NamedTuple):
    """What a player was asked and how it went, for one answer or summed over several."""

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
        own_marks = [mark for mark in response.marks if not mark.hinted]
        found = sum(mark.number in judged.found for mark in own_marks)
        slips = judged.possible - found + len(judged.false)
        seconds = round(response.seconds, 2)
        return cls(
            asked=judged.possible, slips=slips, answers=1, tried=tried, found=found, seconds=seconds
        )

    @classmethod
    def read(cls, data: object) -> "Work | None":
        """Read work that was stored with a game. None if it has been spoiled."""
        try:
            return _STORED.validate_python(data)
        except ValidationError:
            return None

    @classmethod
    def summed(cls, parts: Iterable["Work"]) -> "Work":
        values_by_field = zip(*parts, strict=True)
        return cls(*map(sum, values_by_field))

    @property
    def slips_allowed(self) -> int:
        """The most slips in careful work. It is rounded kindly: four questions allow one."""
        return int(self.asked / SLIP_IN_EVERY + 0.4)

    @property
    def was_tried(self) -> bool:
        """Whether at least half of the answers were tried."""
        return 2 * self.tried >= self.answers

    @property
    def is_careful(self) -> bool:
        return self.was_tried and self.slips <= self.slips_allowed


_STORED = TypeAdapter(Work)
