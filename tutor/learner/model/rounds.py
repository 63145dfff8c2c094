"""What each of the latest days has asked in its rounds, so that any window can go on with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from exercises.prizes import ROUND_STARS
from tutor.learner.attempt import Round

_BAD_IN_A_ROW = 3
_DAYS_KEPT = 2
"""Today is kept, and so is the day that midnight may have just ended."""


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
        """Whether none of the round's last three questions went well."""
        latest = self.of(round)[-_BAD_IN_A_ROW:]
        return len(latest) == _BAD_IN_A_ROW and not any(asked.well for asked in latest)

    def was_tried(self, round: Round | None = None) -> bool:
        """Whether at least half of a round's questions were tried, or with no round, the day's."""
        questions = self.of(round) if round else self.asked
        tried = sum(asked.was_tried for asked in questions)
        return bool(questions) and 2 * tried >= len(questions)


@dataclass(slots=True)
class Rounds:
    """The records of the latest days, by each day's ordinal."""

    days: dict[int, DayRecord] = field(default_factory=dict)

    def on(self, day: int) -> DayRecord:
        return self.days.get(day) or DayRecord()

    def add(self, asked: Asked, day: int, *, eases: bool) -> int:
        """Add a question to its day. With `eases`, the day becomes a short and easy one.

        Returns the stars of the round before, if that stopped without an answer to end it.
        """
        record = self.days.setdefault(day, DayRecord())
        if not record.asked:
            self.days = dict(list(self.days.items())[-_DAYS_KEPT:])
        round_before = record.asked[-1].round if record.asked else asked.round
        record.asked.append(asked)
        record.is_eased |= eases
        if round_before is asked.round:
            return 0
        return self.end(round_before, day)

    def end(self, round: Round, day: int) -> int:
        """End a round, and return its stars. If two windows both end it, they are earned once."""
        record = self.on(day)
        if round in record.ended:
            return 0
        record.ended.append(round)
        return ROUND_STARS if record.was_tried(round) else 0
