"""One thing that a learner's answers show, and the plain counts that it rests on."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from exercises.thirteen_up.shapes import Shape

WEEK_DAYS = 7


class Kind(StrEnum):
    """In order of importance. Skips, guesses and hints come first, since they cloud the rest."""

    SKIPPING = "skipping"
    GUESSING = "guessing"
    LEANS_ON_HINTS = "leans-on-hints"
    SLIPPING = "slipping"
    RECURRING_MISTAKE = "recurring-mistake"
    WEAK_STOP = "weak-stop"
    WEAK_TABLE = "weak-table"
    WEAK_WAY = "weak-way"
    WEAK_FACT = "weak-fact"
    STRUGGLING = "struggling"
    SLOW = "slow"
    IMPROVING = "improving"
    ALL_WELL = "all-well"
    TOO_SOON = "too-soon"


CLOUDING = (Kind.SKIPPING, Kind.GUESSING, Kind.LEANS_ON_HINTS)
"""These are of all skills, and make the other figures untrustworthy."""


class Span(NamedTuple):
    """Some days in a row, with both ends."""

    first: date
    last: date

    @classmethod
    def of(cls, first: int, last: int) -> "Span":
        """From ordinals."""
        return cls(date.fromordinal(first), date.fromordinal(last))

    @classmethod
    def week_to(cls, last: date) -> "Span":
        return cls(last - timedelta(days=WEEK_DAYS - 1), last)

    @property
    def week_before(self) -> "Span":
        return Span.week_to(self.first - timedelta(days=1))

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(days=at) for at in range((self.last - self.first).days + 1)]

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def name(self) -> str:
        """Such as "Mar 2 to 8"."""
        if self.first == self.last:
            return short_day(self.first)
        is_one_month = self.first.replace(day=1) == self.last.replace(day=1)
        return (
            f"{short_day(self.first)} to {self.last.day if is_one_month else short_day(self.last)}"
        )


def short_day(day: date) -> str:
    return f"{day:%b} {day.day}"


class Count(NamedTuple):
    """`part` out of `of`, in the answers of some days."""

    span: Span
    part: int = 0
    of: int = 0

    @property
    def share(self) -> float:
        return self.part / self.of if self.of else 0.0

    def __str__(self) -> str:
        return f"{self.part} of {self.of}"


@dataclass(frozen=True)
class Finding:
    """An `Inquiry` says what to count and on which days. `recount` then fills in the figures."""

    kind: Kind
    count: Count
    about: str = ""
    skill: str = ""
    earlier: Count | None = None
    """For a trend, the same count at its start."""
    shape: Shape | None = None
    """For a trend in rolls, the one kind of roll that it compares."""
    table: int = 0
    """The one times table that it rests on, if there is just one."""
    quick_seconds: float = 0.0
    """For a finding that is only of slowness. It then counts right answers that took longer."""
    seconds: float = 0.0
    """And the median time of the right ones."""
    skipped: int = 0
    misses: int = 0
    """For a habit, how many of the answers that it is counted over were not right."""
    example: str = ""
    """For a habit, what the child last did. For a gap, a fact that they missed or were slow at."""
    suspected: str = ""
    """Where nothing is found, a kind of mistake that may yet turn out to be a habit."""

    def but(self, **changes: Any) -> "Finding":
        return replace(self, **changes)

    @property
    def is_only_slow(self) -> bool:
        """For a gap whose answers are right."""
        return self.quick_seconds > 0 and self.kind is not Kind.SLOW

    @property
    def is_a_concern(self) -> bool:
        if self.kind is Kind.TOO_SOON:
            return bool(self.skill)
        return self.kind not in (Kind.IMPROVING, Kind.ALL_WELL)
