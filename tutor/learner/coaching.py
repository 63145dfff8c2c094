"""Where a drill's time and points go, and the one thing that would gain the most."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from math import log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from tutor.learner.records import Lap, Run

READING = "reading"
"""The time before the first number, less what that number would take later in a roll."""
_LAPS_TO_JUDGE, _FEWEST_TIMES, _FEWEST_MISSES = 15, 2, 2
_SLOWER, _SURE, _LEAST_SECONDS = 1.4, 3.0, 0.4
"""A thing is slow if it takes this many times the rest, by this many errors, and seconds."""
_SLOW_READING, _LEAST_READING_SECONDS = 2.0, 2.0
_MISSED_SHARE = 0.25
_INSTANT = 0.05


class Weakness(NamedTuple):
    """A kind of way, or `READING`: how many of it were missed, or else how slow it is."""

    about: str
    missed: int = 0
    of: int = 0
    seconds: float = 0.0
    usual_seconds: float = 0.0


def times_in(runs: Iterable[Run]) -> dict[str, list[float]]:
    """The seconds for each number, by its kind of way; in a sprint, for each fact."""
    times, firsts = defaultdict(list), []
    for run in runs:
        for lap in run.laps:
            gaps = [later - earlier for earlier, later in pairwise((0.0, *lap.moments))]
            for place, (kind, gap) in enumerate(zip(lap.kinds, gaps, strict=False)):
                if place or not run.challenge.has_rolls:
                    times[kind].append(max(gap, _INSTANT))
                else:
                    firsts.append((kind, gap))
    if others := [gap for some in times.values() for gap in some] if firsts else []:
        usual = {kind: median(times.get(kind) or others) for kind, _ in firsts}
        times[READING] = [max(gap - usual[kind], _INSTANT) for kind, gap in firsts]
    return dict(times)


def mean_time(runs: Iterable[Run], things: Collection[str]) -> float | None:
    times = times_in(runs)
    own = [seconds for thing in things for seconds in times.get(thing, ())]
    return fmean(own) if own else None


def latest(runs: Sequence[Run]) -> Sequence[Run]:
    """One run is mostly luck, so the few before it are judged with it."""
    count = 1
    while count < len(runs) and sum(len(run.laps) for run in runs[-count:]) < _LAPS_TO_JUDGE:
        count += 1
    return runs[-count:]


def weakness(runs: Sequence[Run]) -> Weakness | None:
    """Of runs of rolls. Points come before time, and an even learner has none."""
    laps = [lap for run in runs for lap in run.laps]
    return _most_missed(laps) or _slowest(times_in(runs))


def _most_missed(laps: Sequence[Lap]) -> Weakness | None:
    missed = Counter(kind for lap in laps for kind in lap.missed_kinds)
    found = Counter(kind for lap in laps for kind in lap.kinds)
    for kind, count in missed.most_common():
        if count >= max(_FEWEST_MISSES, _MISSED_SHARE * (count + found[kind])):
            return Weakness(kind, count, count + found[kind])
    return None


def _slowest(times: Mapping[str, Sequence[float]]) -> Weakness | None:
    kinds = {kind: some for kind, some in times.items() if kind != READING}
    slow = [it for kind in kinds if (it := _if_slow(kind, kinds))]
    if len(reading := times.get(READING, ())) >= _FEWEST_TIMES:
        usual = median(gap for some in kinds.values() for gap in some)
        if median(reading) >= max(_SLOW_READING * usual, _LEAST_READING_SECONDS):
            slow.append(Weakness(READING, seconds=fmean(reading), usual_seconds=usual))

    def cost(it: Weakness) -> float:
        return (it.seconds - it.usual_seconds) * len(times[it.about])

    return max(slow, key=cost, default=None)


def _if_slow(kind: str, times: Mapping[str, Sequence[float]]) -> Weakness | None:
    """Times are compared as logarithms, so that one long pause decides nothing."""
    own, others = times[kind], [gap for it, some in times.items() if it != kind for gap in some]
    if min(len(own), len(others)) < _FEWEST_TIMES:
        return None
    logs = {it: list(map(log, some)) for it, some in times.items()}
    squares = [(gap - fmean(some)) ** 2 for some in logs.values() for gap in some]
    spread = sqrt(sum(squares) / max(len(squares) - len(logs), 1))
    lead = fmean(logs[kind]) - fmean(map(log, others))
    is_sure = lead >= max(log(_SLOWER), _SURE * spread * sqrt(1 / len(own) + 1 / len(others)))
    found = Weakness(kind, seconds=fmean(own), usual_seconds=fmean(others))
    return found if is_sure and found.seconds - found.usual_seconds >= _LEAST_SECONDS else None
