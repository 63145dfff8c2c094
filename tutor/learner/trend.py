"""Whether a learner has got better or worse at a skill, from its first and its latest days.

Practice gets harder as a child improves, so the share answered right can stay flat or fall. A
change counts only once the difficulty of the questions has been allowed for.
"""

from collections.abc import Iterable, Mapping
from math import log, sqrt
from typing import NamedTuple

from tutor.learner.model.diary import Evidence

Days = Mapping[int, Evidence]
"""By each day's ordinal, in order."""

_SURE = 3.0
"""Standard errors. A report looks at many things, so that one in a hundred is too often."""
_LIKELY = 2.0
_WORTH_SAYING = 0.1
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
    """The start of some days' answers, and their end."""

    before: Stretch
    now: Stretch

    @property
    def _change(self) -> float:
        return self.now.sums.share - self.before.sums.share

    @property
    def rise(self) -> float:
        """Of the share right, in standard errors."""
        before = self.before.sums
        now = self.now.sums
        share = Evidence.summed((before, now)).share
        variance = share * (1 - share) * (1 / before.tested + 1 / now.tested)
        return self._change / sqrt(variance) if variance > 0 else 0.0

    @property
    def fair_rise(self) -> float:
        """Likewise, allowing for how hard the questions were."""
        before, before_variance = _ability(self.before.sums)
        now, now_variance = _ability(self.now.sums)
        return (now - before) / sqrt(before_variance + now_variance)

    def leans(self, sign: int) -> bool:
        """Whether it has moved this way by enough to matter, sure or not."""
        return sign * self._change >= _WORTH_SAYING and sign * self.fair_rise >= _LIKELY / 2

    @property
    def direction(self) -> str:
        """ "improving" or "slipping". Empty if it is not surely either."""
        rise = self.rise
        fair_rise = self.fair_rise
        if self.leans(-1) and (rise + fair_rise) / 2 <= -_SURE and rise <= -_LIKELY:
            return "slipping"
        is_better = (self.leans(1) and rise >= _SURE) or fair_rise >= _SURE
        return "improving" if is_better and rise >= 0 else ""


def trend(days: Days) -> Trend | None:
    """None while there are too few answers, or they are all from one day.

    It compares the first third with the last. A rise may be over sooner than that, so the very
    first answers are tried too.
    """
    days = {day: sums for day, sums in days.items() if sums.tested}
    third = _END_SHARE * sum(sums.tested for sums in days.values())
    if third < _FEWEST_AT_AN_END or len(days) < 2:
        return None
    by_thirds = _ends(days, third, third)
    from_the_start = _ends(days, _FEWEST_AT_AN_END, third)
    is_an_early_rise = from_the_start and from_the_start.direction == "improving"
    if is_an_early_rise and not (by_thirds and by_thirds.direction):
        return from_the_start
    return by_thirds


def _ends(days: Days, answers_first: float, answers_last: float) -> Trend | None:
    first = _enough_of(days, list(days)[:-1], answers_first)
    last = latest({day: days[day] for day in days if day not in first}, answers_last)
    ends = Trend(Stretch.of(first), Stretch.of(last))
    return ends if min(end.sums.tested for end in ends) >= _FEWEST_AT_AN_END else None


def latest(days: Days, enough: float) -> Days:
    """As many days from the end as it takes to hold this many answers."""
    return _enough_of(days, reversed(list(days)), enough)


def _enough_of(days: Days, order: Iterable[int], enough: float) -> Days:
    taken = {}
    count = 0.0
    for day in order:
        taken[day] = days[day]
        count += days[day].tested
        if count >= enough:
            break
    return taken


def _ability(sums: Evidence) -> tuple[float, float]:
    """In log-odds above what was expected, and its variance."""
    right = sums.passed + 0.5
    wrong = sums.tested - sums.passed + 0.5
    return log(right / wrong) - sums.prior / sums.tested, 1 / right + 1 / wrong
