"""How fast a learner is at one drill: by day, at best, as a mean, and as a named rank."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from statistics import fmean
from typing import NamedTuple

import content
from exercises.challenges import TABLES_CHECK
from tutor.learner.records import ACCURATE, Run, beats

MEAN_RUNS = (5, 12)
_DAYS = 14
_FEWEST_DAYS = 3


class Column(NamedTuple):
    """One bar of a chart. A day with no run has no value."""

    label: str
    value: float | None


class Rank(NamedTuple):
    """A rank, and how far it is to the next, if there is one."""

    name: str
    following: str
    to_go: float
    share: float


@dataclass(frozen=True)
class Pace:
    """Of the runs that were accurate and could have set a best. Speed without those says little."""

    runs: Sequence[Run]

    @classmethod
    def of(cls, runs: Iterable[Run]) -> "Pace":
        """A run that would have been a best but for its spot check has failed that check."""
        kept: list[Run] = []
        for run in runs:
            has_failed = run.needs_check and beats(replace(run, checked=True), kept)
            if run.counts_speed and not (run.class_flaw or has_failed):
                kept.append(run)
        return cls(kept)

    @property
    def fastest(self) -> float:
        return max(run.per_minute for run in self.runs)

    @property
    def rank(self) -> Rank:
        fastest = round(self.fastest)
        ranks = content.table("ranks")
        steps = sorted((floor, name) for name, floor in ranks.items())
        floor, name = max(
            step for step in (steps[0], *steps) if step[0] <= fastest or step is steps[0]
        )
        ceiling, following = next((step for step in steps if step[0] > fastest), (floor, ""))
        share = (fastest - floor) / (ceiling - floor) if following else 1.0
        return Rank(name, following, ceiling - fastest, share)

    @property
    def chart(self) -> tuple[str, list[Column]]:
        """Each day's fastest. Until there are a few days to compare, each run."""
        days = defaultdict(list)
        last = self.runs[-1].day
        for run in self.runs:
            days[run.day].append(run.per_minute)
        recent = [day for day in days if 0 <= (last - day).days < _DAYS]
        if len(recent) < _FEWEST_DAYS:
            numbered = list(enumerate(self.runs, 1))[-_DAYS:]
            return "run", [Column(str(number), run.per_minute) for number, run in numbered]
        span = [min(recent) + timedelta(offset) for offset in range((last - min(recent)).days + 1)]
        return f"{span[0]:%b}", [Column(str(day.day), max(days[day], default=None)) for day in span]


def best_mean(runs: Sequence[Run], count: int) -> float:
    """The fastest mean of so many runs in a row, with 9 in 10 right over them all. Else 0."""
    counting = {run.id for run in Pace.of(runs).runs}
    timed = [
        run
        for run in runs
        if not (run.class_flaw or run.challenge.mode == TABLES_CHECK)
        and (run.id in counting or not run.counts_speed)
    ]
    rows = (timed[at : at + count] for at in range(len(timed) - count + 1))
    accurate = (row for row in rows if fmean(run.accuracy for run in row) >= ACCURATE)
    return max((fmean(run.per_minute for run in row) for row in accurate), default=0.0)
