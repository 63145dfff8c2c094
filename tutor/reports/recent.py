"""Reading a little of a long log."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from tutor.learner.attempt import Attempt, Response
from tutor.reports.finding import DaySpan

Reader = Callable[[DaySpan, str], Iterable[Attempt]]
"""Reads a learner's answers to one skill on some days. An empty skill means all skills."""
_A_DAY = timedelta(days=1)


class Recent:
    """The latest part of a log. It reads only the days, and the skills, that it is asked for."""

    def __init__(self, read: Reader) -> None:
        self.read = read
        self._by_skill: dict[str, tuple[DaySpan, list[Attempt]]] = {}
        """The days that have been read so far, and their attempts. The key "" is for all skills."""

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Recent":
        """Read from a log that is already in memory."""
        return cls(lambda span, _: _within(span, attempts))

    def attempts_in(self, span: DaySpan, skill: str = "") -> list[Attempt]:
        """The attempts on these days. With a `skill`, those of other skills may be left out."""
        if self._has_read_all_skills_in(span):
            skill = ""
        if skill not in self._by_skill:
            self._by_skill[skill] = span, list(self.read(span, skill))
        days_read, attempts = self._by_skill[skill]
        first, last = days_read
        if span.first < first:
            earlier = DaySpan(span.first, first - _A_DAY)
            attempts = [*self.read(earlier, skill), *attempts]
            first = span.first
        if span.last > last:
            later = DaySpan(last + _A_DAY, span.last)
            attempts = [*attempts, *self.read(later, skill)]
            last = span.last
        self._by_skill[skill] = DaySpan(first, last), attempts
        return _within(span, attempts)

    def _has_read_all_skills_in(self, span: DaySpan) -> bool:
        if "" not in self._by_skill:
            return False
        days_read, _ = self._by_skill[""]
        return days_read.holds(span.first) and days_read.holds(span.last)

    def forget(self) -> None:
        """Drop what has been read, to free its memory."""
        self._by_skill.clear()

    def own_work_in(self, span: DaySpan, skill: str = "") -> list[Response]:
        """What the learner answered or skipped, with nobody to help."""
        responses = (attempt.response for attempt in self.attempts_in(span, skill))
        return [response for response in responses if response.finished and not response.helped]


def _within(span: DaySpan, attempts: Iterable[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if span.holds(attempt.day)]
