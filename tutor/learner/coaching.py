"""Where a drill's time and points go, and the one thing that would gain the most."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from math import log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from exercises.challenges import FOCUSES, READING
from tutor.learner.records import Run

_LAPS_TO_JUDGE = 15
_FEWEST_TIMES = 2
_FEWEST_MISSES = 2
_MISSED_SHARE = 0.25
_SLOWER = 1.4
_SURE = 3.0
_LEAST_SECONDS = 0.4
"""A kind of way is slow if it takes this many times the rest, by this many errors, and seconds."""
_SLOW_READING = 2.0
_LEAST_READING_SECONDS = 2.0
_SLOW_FACT = 1.3
_INSTANT = 0.05


class Finds(NamedTuple):
    """Of the numbers that one kind of way makes."""

    found: int
    missed: int

    @property
    def of(self) -> int:
        return self.found + self.missed

    @property
    def is_weak(self) -> bool:
        return self.missed >= max(_FEWEST_MISSES, _MISSED_SHARE * self.of)


class Lag(NamedTuple):
    """How long one thing takes, beside the rest."""

    seconds: float
    usual_seconds: float
    samples: int
    is_behind: bool
    is_sure: bool
    """Whether chance would hardly give such a difference."""

    @property
    def is_weak(self) -> bool:
        return self.is_behind and self.is_sure


class Weakness(NamedTuple):
    """A kind of way or `READING`, and whether it costs points or time."""

    about: str
    evidence: Finds | Lag


def times_in(runs: Iterable[Run]) -> dict[str, list[float]]:
    """The seconds for each number, by its kind of way; in a sprint, for each fact.

    `READING` is the time before the first number, less what that number takes later in a roll.
    """
    times = defaultdict(list)
    firsts = []
    for run in runs:
        for lap in run.laps:
            gaps = [later - earlier for earlier, later in pairwise((0.0, *lap.moments))]
            for place, (kind, gap) in enumerate(zip(lap.kinds, gaps, strict=False)):
                if place or not run.challenge.has_rolls:
                    times[kind].append(max(gap, _INSTANT))
                else:
                    firsts.append((kind, gap))
    others = [gap for some in times.values() for gap in some]
    if firsts and others:
        usual = {kind: median(times.get(kind) or others) for kind, _ in firsts}
        times[READING] = [max(gap - usual[kind], _INSTANT) for kind, gap in firsts]
    return dict(times)


def times_of(things: Collection[str], runs: Iterable[Run]) -> list[float]:
    times = times_in(runs)
    return [seconds for thing in things for seconds in times.get(thing, ())]


def finds_of(kind: str, runs: Iterable[Run]) -> Finds:
    laps = [lap for run in runs for lap in run.laps]
    found = sum(lap.kinds.count(kind) for lap in laps)
    missed = sum(lap.missed_kinds.count(kind) for lap in laps)
    return Finds(found, missed)


def latest(runs: Sequence[Run]) -> Sequence[Run]:
    """One run is mostly luck, so the few before it are judged with it."""
    count = 1
    while count < len(runs) and sum(len(run.laps) for run in runs[-count:]) < _LAPS_TO_JUDGE:
        count += 1
    return runs[-count:]


def evidence_on(thing: str, runs: Sequence[Run]) -> Sequence[Run]:
    """The latest runs, but none from before the thing was last trained."""
    recent = latest(runs)
    trainings = [place for place, run in enumerate(recent) if run.trains(thing)]
    return recent[trainings[-1] :] if trainings else recent


def weakness(runs: Sequence[Run]) -> Weakness | None:
    """Of all the runs on one board. Points come before time, and an even learner has none."""
    evidence = {thing: evidence_on(thing, runs) for thing in FOCUSES}
    finds = {thing: _latest_finds(thing, evidence[thing]) for thing in FOCUSES}
    if missed := [thing for thing in FOCUSES if finds[thing].is_weak]:
        worst = max(missed, key=lambda thing: finds[thing].missed)
        return Weakness(worst, finds[worst])
    lags = {thing: lag_of(thing, evidence[thing]) for thing in FOCUSES}
    slow = {thing: lag for thing, lag in lags.items() if lag and lag.is_weak}
    if not slow:
        return None
    worst = max(slow, key=lambda thing: _seconds_lost(slow[thing]))
    return Weakness(worst, slow[worst])


def _latest_finds(thing: str, runs: Sequence[Run]) -> Finds:
    """A good training does not hide misses in the full runs that came after it."""
    in_full_runs = finds_of(thing, [run for run in runs if not run.trains(thing)])
    return in_full_runs if in_full_runs.is_weak else finds_of(thing, runs)


def _seconds_lost(lag: Lag) -> float:
    return (lag.seconds - lag.usual_seconds) * lag.samples


def lag_of(thing: str, runs: Sequence[Run]) -> Lag | None:
    """None if there are too few times to compare."""
    times = times_in(runs)
    own = times.get(thing, [])
    kinds = {kind: some for kind, some in times.items() if kind != READING}
    others = [gap for kind, some in kinds.items() if kind != thing for gap in some]
    if min(len(own), len(others)) < _FEWEST_TIMES:
        return None
    if thing == READING:
        is_behind = median(own) >= max(_SLOW_READING * median(others), _LEAST_READING_SECONDS)
        return Lag(fmean(own), median(others), len(own), is_behind, is_sure=True)
    lead = _mean_log(own) - _mean_log(others)
    is_behind = lead >= log(_SLOWER) and fmean(own) - fmean(others) >= _LEAST_SECONDS
    error = _spread(kinds) * sqrt(1 / len(own) + 1 / len(others))
    return Lag(fmean(own), fmean(others), len(own), is_behind, is_sure=lead >= _SURE * error)


def is_faster(now: Sequence[float], then: Sequence[float]) -> bool:
    """By a tenth or more, and by more than chance would give."""
    if not (now and then) or fmean(now) > min(0.9 * fmean(then), fmean(then) - 0.1):
        return False
    error = _spread({"now": now, "then": then}) * sqrt(1 / len(now) + 1 / len(then))
    return _mean_log(then) - _mean_log(now) >= _SURE * error


def _mean_log(times: Sequence[float]) -> float:
    """Times are compared as logarithms, so that one long pause decides nothing."""
    return fmean(map(log, times))


def _spread(groups: Mapping[str, Sequence[float]]) -> float:
    """The standard deviation of the logarithms, within each group."""
    squares = []
    for times in groups.values():
        middle = _mean_log(times)
        squares += [(log(seconds) - middle) ** 2 for seconds in times]
    return sqrt(sum(squares) / max(len(squares) - len(groups), 1))


def missed_facts(run: Run) -> list[str]:
    return list(dict.fromkeys(fact for lap in run.laps for fact in lap.missed_facts))


def facts_by_time(run: Run) -> dict[str, float]:
    """Those of a sprint, the slowest first."""
    times = {fact: fmean(seconds) for fact, seconds in times_in([run]).items() if fact}
    return dict(sorted(times.items(), key=lambda item: item[1], reverse=True))


def slow_facts(run: Run) -> list[str]:
    times = facts_by_time(run)
    return [fact for fact in times if times[fact] > _SLOW_FACT * median(times.values())]
