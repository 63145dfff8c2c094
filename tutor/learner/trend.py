"""Whether a learner has got better or worse at a skill, from its first and its latest days.

Practice gets harder as a child improves, so the share answered right can stay flat or fall. A
change counts only once the difficulty of the questions has been allowed for.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from tutor.learner.model.diary import Evidence

_SURE = 3.0
"""Standard errors. A report looks at many things, so that one in a hundred is too often."""
_LIKELY, _WORTH_SAYING = 2.0, 0.1
_FEWEST, _END_SHARE = 30, 1 / 3


class Trend(NamedTuple):
    """The first third of some days' answers, and the last."""

    before: Evidence
    now: Evidence

    @property
    def rise(self) -> float:
        """Of the share right, in standard errors."""
        both = Evidence.summed(self)
        variance = both.share * (1 - both.share) * (1 / self.before.tested + 1 / self.now.tested)
        return (self.now.share - self.before.share) / sqrt(variance) if variance > 0 else 0.0

    @property
    def fair_rise(self) -> float:
        """Likewise, allowing for how hard the questions were."""
        (before, before_variance), (now, now_variance) = map(_ability, self)
        return (now - before) / sqrt(before_variance + now_variance)

    def leans(self, sign: int) -> bool:
        """Whether it has moved this way by enough to matter, sure or not."""
        change = self.now.share - self.before.share
        return sign * change >= _WORTH_SAYING and sign * self.fair_rise >= _LIKELY / 2

    @property
    def direction(self) -> str:
        """ "improving", "steady" or "slipping"."""
        rise, fair_rise = self.rise, self.fair_rise
        if self.leans(-1) and (rise + fair_rise) / 2 <= -_SURE and rise <= -_LIKELY:
            return "slipping"
        is_better = (self.leans(1) and rise >= _SURE) or fair_rise >= _SURE
        return "improving" if is_better and rise >= 0 else "steady"


def trend(days: Sequence[Evidence]) -> Trend | None:
    """None while there are too few answers, or they are all from one day."""
    days = [day for day in days if day.tested]
    total = sum(day.tested for day in days)
    if total < _FEWEST or len(days) < 2:
        return None
    first = opening(days[:-1], total * _END_SHARE)
    last = opening(days[len(first) :][::-1], total * _END_SHARE)
    ends = Trend(Evidence.summed(first), Evidence.summed(last))
    return ends if min(it.tested for it in ends) >= _FEWEST * _END_SHARE else None


def opening(days: Sequence[Evidence], enough: float) -> Sequence[Evidence]:
    """As many days from the start as it takes to hold this many answers."""
    count = 0.0
    for place, day in enumerate(days, 1):
        if (count := count + day.tested) >= enough:
            return days[:place]
    return days


def _ability(sums: Evidence) -> tuple[float, float]:
    """In log-odds above what was expected, and its variance."""
    right, wrong = sums.passed + 0.5, sums.tested - sums.passed + 0.5
    return log(right / wrong) - sums.prior / sums.tested, 1 / right + 1 / wrong
