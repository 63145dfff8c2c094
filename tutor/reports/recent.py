"""Reading a little of a long log."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from tutor.learner.attempt import Attempt, Response
from tutor.reports.finding import Span

Reader = Callable[[Span, str], Iterable[Attempt]]
"""Gives a learner's answers on some days, to one skill or, for an empty key, to all."""
_A_DAY = timedelta(days=1)


class Recent:
    """The latest part of a log. It reads only the days, and the skills, that it is asked for."""

    def __init__(self, read: Reader) -> None:
        self.read = read
        self._by_skill: dict[str, tuple[Span, list[Attempt]]] = {}
        """What has been read, with its days. The empty key is for all skills."""

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Recent":
        """For a log that is in memory."""
        return cls(lambda span, _: [attempt for attempt in attempts if span.holds(attempt.day)])

    def attempts_in(self, span: Span, skill: str = "") -> list[Attempt]:
        """With a `skill`, those of other skills may be left out."""
        of_all = self._by_skill.get("")
        if of_all and of_all[0].holds(span.first) and of_all[0].holds(span.last):
            skill = ""
        if skill not in self._by_skill:
            self._by_skill[skill] = span, list(self.read(span, skill))
        had, attempts = self._by_skill[skill]
        if span.first < had.first:
            earlier = Span(span.first, had.first - _A_DAY)
            attempts = [*self.read(earlier, skill), *attempts]
        if span.last > had.last:
            later = Span(had.last + _A_DAY, span.last)
            attempts = [*attempts, *self.read(later, skill)]
        self._by_skill[skill] = Span(min(span.first, had.first), max(span.last, had.last)), attempts
        return [attempt for attempt in attempts if span.holds(attempt.day)]

    def forget(self) -> None:
        """So that a whole class's answers are never held at once."""
        self._by_skill.clear()

    def own_work_in(self, span: Span, skill: str = "") -> list[Response]:
        """What the learner answered or skipped, with nobody to help."""
        responses = (attempt.response for attempt in self.attempts_in(span, skill))
        return [response for response in responses if response.finished and not response.helped]
