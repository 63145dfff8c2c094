"""Whether a learner has got better or worse at a skill, from its first and its latest days.

Practice gets harder as a child improves, so the share answered right can stay flat or fall. A
change counts only once the difficulty of the questions has been allowed for.
"""

from collections.abc import Iterable, Mapping
from math import log, sqrt
from typing import NamedTuple

from tutor.learner.model.diary import Evidence

Days = Mapping[int, Evidence]
"""The sums of each day's answers, by the day's ordinal, the earliest first."""

_SURE_ERRORS = 3.0
"""In standard errors. A report tests many things, so one false alarm in a hundred is too many."""
_LIKELY_ERRORS = 2.0
_LEAST_CHANGE = 0.1
"""A smaller change in the share right is not worth speaking of."""
_FEWEST_AT_AN_END = 10
_END_SHARE = 1 / 3


class Stretch(NamedTuple):
    """Some days in a row, and the sums of their answers."""

    first_day: int
    last_day: int
    sums: Evidence

    @classmethod
    def of(cls, days: Days) -> "Stretch":
        return cls(min(days), max(days), Evidence.summed(days.values()))


class Trend(NamedTuple):
    """A learner's earliest answers in some period, beside their latest."""

    before: Stretch
    now: Stretch

    @property
    def _change(self) -> float:
        return self.now.sums.share - self.before.sums.share

    @property
    def rise(self) -> float:
        """How far the share right has risen, in standard errors."""
        before = self.before.sums
        now = self.now.sums
        share = Evidence.summed((before, now)).share
        variance_of_one = share * (1 - share)
        variance = variance_of_one * (1 / before.tested + 1 / now.tested)
        return self._change / sqrt(variance) if variance > 0 else 0.0

    @property
    def fair_rise(self) -> float:
        """The rise in standard errors, once the difficulty of the questions is allowed for."""
        before, before_variance = _ability(self.before.sums)
        now, now_variance = _ability(self.now.sums)
        return (now - before) / sqrt(before_variance + now_variance)

    def leans(self, sign: int) -> bool:
        """Whether it has moved up (1) or down (-1) by enough to matter, even if not surely."""
        is_big_enough = sign * self._change >= _LEAST_CHANGE
        return is_big_enough and sign * self.fair_rise >= _LIKELY_ERRORS / 2

    @property
    def direction(self) -> str:
        """Either "improving" or "slipping", or empty if neither is sure."""
        rise = self.rise
        fair_rise = self.fair_rise
        mean_rise = (rise + fair_rise) / 2
        has_surely_fallen = mean_rise <= -_SURE_ERRORS and rise <= -_LIKELY_ERRORS
        if self.leans(-1) and has_surely_fallen:
            return "slipping"
        is_better = (self.leans(1) and rise >= _SURE_ERRORS) or fair_rise >= _SURE_ERRORS
        return "improving" if is_better and rise >= 0 else ""


def trend(days: Days) -> Trend | None:
    """Compare the first third of the answers with the last third.

    A rise may be over before the first third is, so the very first answers are tried too. None
    while there are too few answers, or they are all from one day.
    """
    days = {day: sums for day, sums in days.items() if sums.tested}
    third = _END_SHARE * sum(sums.tested for sums in days.values())
    if third < _FEWEST_AT_AN_END or len(days) < 2:
        return None
    by_thirds = _ends(days, third, third)
    from_the_start = _ends(days, _FEWEST_AT_AN_END, third)
    is_an_early_rise = from_the_start and from_the_start.direction == "improving"
    is_clear_by_thirds = by_thirds and by_thirds.direction
    if is_an_early_rise and not is_clear_by_thirds:
        return from_the_start
    return by_thirds


def _ends(days: Days, answers_first: float, answers_last: float) -> Trend | None:
    """Take days from each end until they hold so many answers. None if an end has too few."""
    all_but_the_last = list(days)[:-1]
    first = _enough_of(days, all_but_the_last, answers_first)
    remaining = {day: sums for day, sums in days.items() if day not in first}
    last = latest(remaining, answers_last)
    ends = Trend(Stretch.of(first), Stretch.of(last))
    return ends if min(end.sums.tested for end in ends) >= _FEWEST_AT_AN_END else None


def latest(days: Days, enough: float) -> Days:
    """As many days from the end as it takes to hold this many answers."""
    return _enough_of(days, reversed(list(days)), enough)


def _enough_of(days: Days, order: Iterable[int], enough: float) -> Days:
    """Take days in this order until they hold `enough` answers, or there are no more."""
    taken = {}
    count = 0.0
    for day in order:
        taken[day] = days[day]
        count += days[day].tested
        if count >= enough:
            break
    return taken


def _ability(sums: Evidence) -> tuple[float, float]:
    """How far the log-odds of a right answer were above those expected, and the variance."""
    right = sums.passed + 0.5
    wrong = sums.tested - sums.passed + 0.5
    expected_log_odds = sums.prior / sums.tested
    variance = 1 / right + 1 / wrong
    return log(right / wrong) - expected_log_odds, variance
