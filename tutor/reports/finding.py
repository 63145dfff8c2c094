"""One thing that a learner's answers show, and the plain counts that it rests on."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from exercises.skills import SKILLS
from exercises.thirteen_up.shapes import Shape

WEEK_DAYS = 7


class Kind(StrEnum):
    """The kinds of finding, in order of importance.

    Skips, guesses and hints come first, since they cloud the rest.
    """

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

    @property
    def rank(self) -> int:
        """Its place in the order of importance, from 0 for the most important."""
        return list(Kind).index(self)


CLOUDING = (Kind.SKIPPING, Kind.GUESSING, Kind.LEANS_ON_HINTS)
"""The kinds that are counted over all skills, and that make the other figures untrustworthy."""


class DaySpan(NamedTuple):
    """The days from `first` to `last`, including both."""

    first: date
    last: date

    @classmethod
    def of(cls, first: int, last: int) -> "DaySpan":
        """The span between two days that are given as ordinals."""
        return cls(date.fromordinal(first), date.fromordinal(last))

    @classmethod
    def week_to(cls, last: date) -> "DaySpan":
        """The seven days that end on `last`."""
        return cls(last - timedelta(days=WEEK_DAYS - 1), last)

    @property
    def week_before(self) -> "DaySpan":
        return DaySpan.week_to(self.first - timedelta(days=1))

    @property
    def days(self) -> list[date]:
        length = (self.last - self.first).days + 1
        return [self.first + timedelta(days=offset) for offset in range(length)]

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def name(self) -> str:
        """Such as "Mar 2 to 8"."""
        start = short_day(self.first)
        if self.first == self.last:
            return start
        is_one_month = self.first.replace(day=1) == self.last.replace(day=1)
        end = self.last.day if is_one_month else short_day(self.last)
        return f"{start} to {end}"


def short_day(day: date) -> str:
    """Such as "Mar 2"."""
    return f"{day:%b} {day.day}"


class Count(NamedTuple):
    """`part` out of `of`, counted in the answers of the days in `span`."""

    span: DaySpan
    part: int = 0
    of: int = 0

    @property
    def share(self) -> float:
        return self.part / self.of if self.of else 0.0

    def __str__(self) -> str:
        return f"{self.part} of {self.of}"


@dataclass(frozen=True)
class Finding:
    """One thing to say of a learner.

    An `Inquiry` says what to count and on which days. `recount` then fills in the figures.
    """

    kind: Kind
    count: Count
    about: str = ""
    """Depending on the kind: a stop's key, a table, a fact, a skill, a mistake or a kind of way."""
    skill: str = ""
    earlier: Count | None = None
    """For a trend, the same count at its start."""
    shape: Shape | None = None
    """For a trend in rolls, the one kind of roll that it compares."""
    table: int = 0
    """The one times table that it rests on, if there is just one."""
    quick_seconds: float = 0.0
    """If set, the finding is about slowness, and counts the right answers that took longer."""
    seconds: float = 0.0
    """For slowness, the median time of the right answers."""
    skipped: int = 0
    misses: int = 0
    """For a habit, how many of the answers that it is counted over were not right."""
    example: str = ""
    """For a habit, what the child last did. For a gap, a fact that they missed or were slow at."""
    suspected: str = ""
    """Where nothing is found, a kind of mistake that may yet turn out to be a habit."""

    def but(self, **changes: Any) -> "Finding":
        """A copy with these fields changed."""
        return replace(self, **changes)

    @property
    def is_only_slow(self) -> bool:
        """Whether this is a weak stop or table whose answers are right, but slow."""
        return self.quick_seconds > 0 and self.kind is not Kind.SLOW

    @property
    def is_of_rolls(self) -> bool:
        """Whether its skill is played by crossing off numbers on a board."""
        return bool(self.skill) and SKILLS[self.skill].uses_board

    @property
    def is_a_concern(self) -> bool:
        """Whether something may be wrong. "Too soon" is a concern only if it names a skill."""
        if self.kind is Kind.TOO_SOON:
            return bool(self.skill)
        return self.kind not in (Kind.IMPROVING, Kind.ALL_WELL)
