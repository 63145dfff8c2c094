"""What each of the latest days has asked in its rounds, so that any window can go on with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.prizes import ROUND_STARS
from tutor.learner.attempt import Round

_BAD_IN_A_ROW = 3
_DAYS_KEPT = 2
"""Today's, and the one that midnight may have just ended."""


class Asked(NamedTuple):
    """One question of a round."""

    round: Round
    skill: str
    topic: str
    stops: list[str]
    well: bool
    was_tried: bool


@dataclass(slots=True)
class DayRecord:
    """One day's practice so far."""

    asked: list[Asked] = field(default_factory=list)
    ended: list[Round] = field(default_factory=list)
    is_eased: bool = False
    """Whether skipping or guessing has made it a short and easy day."""

    def of(self, round: Round) -> list[Asked]:
        return [asked for asked in self.asked if asked.round is round]

    def has_gone_badly(self, round: Round) -> bool:
        latest = self.of(round)[-_BAD_IN_A_ROW:]
        return len(latest) == _BAD_IN_A_ROW and not any(asked.well for asked in latest)

    def was_tried(self, round: Round | None = None) -> bool:
        """Whether at least half of a round was, or half of them all."""
        tries = [asked.was_tried for asked in (self.of(round) if round else self.asked)]
        return 2 * sum(tries) >= len(tries) > 0


@dataclass(slots=True)
class Rounds:
    """By the ordinal of each day."""

    days: dict[int, DayRecord] = field(default_factory=dict)

    def on(self, day: int) -> DayRecord:
        return self.days.get(day) or DayRecord()

    def add(self, asked: Asked, day: int, *, eases: bool) -> int:
        """Returns the stars of the round before, if that stopped without an answer to end it."""
        record = self.days.setdefault(day, DayRecord())
        if not record.asked:
            self.days = dict(list(self.days.items())[-_DAYS_KEPT:])
        before = record.asked[-1].round if record.asked else asked.round
        record.asked.append(asked)
        record.is_eased |= eases
        return 0 if before is asked.round else self.end(before, day)

    def end(self, round: Round, day: int) -> int:
        """Returns the stars that it earns. Two windows that both end it earn them once."""
        record = self.on(day)
        if round in record.ended:
            return 0
        record.ended.append(round)
        return ROUND_STARS if record.was_tried(round) else 0
