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
_MOST_COLUMNS = 14
_FEWEST_DAYS = 3


class PaceBar(NamedTuple):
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
    """A learner's speed in the runs that were accurate and could have set a best.

    The speed of any other run says little.
    """

    runs: Sequence[Run]

    @classmethod
    def of(cls, runs: Iterable[Run]) -> "Pace":
        """Pick out the runs whose speed counts."""
        kept: list[Run] = []
        for run in runs:
            # Only a would-be best gets a spot check, so one that is still unchecked has failed it.
            failed_its_check = run.needs_check and beats(replace(run, checked=True), kept)
            if run.counts_speed and not (run.ranking_flaw or failed_its_check):
                kept.append(run)
        return cls(kept)

    @property
    def fastest(self) -> float:
        return max(run.per_minute for run in self.runs)

    @property
    def rank(self) -> Rank:
        """The highest rank that the fastest run has earned, or else the lowest there is."""
        fastest = round(self.fastest)
        ranks = sorted((floor, name) for name, floor in content.table("ranks").items())
        floor, name = ranks[0]
        for next_floor, next_name in ranks:
            if next_floor > fastest:
                share = (fastest - floor) / (next_floor - floor)
                return Rank(name, next_name, next_floor - fastest, share)
            floor = next_floor
            name = next_name
        return Rank(name, following="", to_go=floor - fastest, share=1.0)

    @property
    def chart(self) -> tuple[str, list[PaceBar]]:
        """A label for the axis, and a column for each recent day's fastest run.

        Until there are a few days to compare, each run has a column instead.
        """
        speeds_by_day = defaultdict(list)
        for run in self.runs:
            speeds_by_day[run.day].append(run.per_minute)
        last_day = self.runs[-1].day
        recent_days = [day for day in speeds_by_day if 0 <= (last_day - day).days < _MOST_COLUMNS]
        if len(recent_days) < _FEWEST_DAYS:
            return "run", self._columns_by_run()
        first_day = min(recent_days)
        columns = []
        for offset in range((last_day - first_day).days + 1):
            day = first_day + timedelta(days=offset)
            fastest = max(speeds_by_day[day], default=None)
            columns.append(PaceBar(str(day.day), fastest))
        return f"{first_day:%b}", columns

    def _columns_by_run(self) -> list[PaceBar]:
        latest = list(enumerate(self.runs, 1))[-_MOST_COLUMNS:]
        return [PaceBar(str(number), run.per_minute) for number, run in latest]


def best_mean(runs: Sequence[Run], count: int) -> float:
    """The fastest mean of `count` runs in a row that have 9 in 10 right between them, or else 0."""
    timed = _runs_for_a_mean(runs)
    best = 0.0
    for start in range(len(timed) - count + 1):
        in_a_row = timed[start : start + count]
        if fmean(run.accuracy for run in in_a_row) >= ACCURATE:
            speed = fmean(run.per_minute for run in in_a_row)
            best = max(best, speed)
    return best


def _runs_for_a_mean(runs: Sequence[Run]) -> list[Run]:
    """The runs that `Pace` counts, and also those that it leaves out only for being inaccurate."""
    counted_ids = {run.id for run in Pace.of(runs).runs}
    timed = []
    for run in runs:
        if run.ranking_flaw or run.challenge.mode == TABLES_CHECK:
            continue
        if run.id in counted_ids or not run.counts_speed:
            timed.append(run)
    return timed
