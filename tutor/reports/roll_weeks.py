"""The numbers found in Practice's rolls of 13 Up, summed by week and by shape of roll."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from exercises.thirteen_up.shapes import Shape, shape_of
from tutor.learner.attempt import Attempt, Outcome
from tutor.reports.finding import WEEK_DAYS, DaySpan


@dataclass
class RollSums:
    """The sums over one week's rolls of one shape."""

    rolls: int = 0
    skipped: int = 0
    found: int = 0
    possible: int = 0
    false: int = 0
    seconds: float = 0.0
    found_alone: int = 0
    """The numbers that were found with no hint."""
    looked_for: int = 0
    """The numbers that could be found. A skipped roll shows nothing, so it is left out."""

    @property
    def answered(self) -> int:
        return self.rolls - self.skipped

    @property
    def has_many_false(self) -> bool:
        """Whether there was more than one false mark for every ten numbers to find."""
        return 10 * self.false > self.looked_for

    @property
    def in_100(self) -> int:
        """The percentage found alone. It is rounded down, so only finding them all shows 100."""
        return 100 * self.found_alone // self.looked_for if self.looked_for else 0


class RollWeeks:
    """Sums rolls into weeks, which count back from the one that ends today."""

    def __init__(self, today: date) -> None:
        self._today = today
        self._sums: dict[tuple[Shape, DaySpan], RollSums] = defaultdict(RollSums)

    def add(self, attempt: Attempt) -> None:
        """Add an attempt to its week, if it is a finished roll of Practice, up to today."""
        response = attempt.response
        shape = shape_of(response.question)
        is_of_practice = attempt.activity == "practice" and response.finished
        if not (shape and is_of_practice) or attempt.day > self._today:
            return
        weeks_back = (self._today - attempt.day).days // WEEK_DAYS
        week = DaySpan.week_to(self._today - timedelta(weeks=weeks_back))
        sums = self._sums[shape, week]
        judged = response.judged
        sums.rolls += 1
        sums.skipped += response.outcome is Outcome.SKIPPED
        sums.found += len(judged.found)
        sums.possible += judged.possible
        sums.false += len(judged.false)
        sums.seconds += response.active_seconds
        if response.outcome is Outcome.ANSWERED:
            unhinted = {mark.number for mark in response.marks if not mark.hinted}
            sums.found_alone += len(unhinted.intersection(judged.found))
            sums.looked_for += judged.possible

    def of(self, shape: Shape) -> dict[DaySpan, RollSums]:
        """The sums for one shape, oldest week first. A week with no such roll is left out."""
        weeks = sorted(week for its_shape, week in self._sums if its_shape is shape)
        return {week: self._sums[shape, week] for week in weeks}
