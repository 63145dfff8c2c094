"""Where a drill's time and points go, and the one thing that would gain the most."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from math import log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from exercises.challenges import FOCUSES, READING
from tutor.learner.records import Lap, Run

_LAPS_TO_JUDGE = 15
_FEWEST_TIMES = 2
_FEWEST_MISSES = 2
_MISSED_SHARE = 0.25
_SLOW_KIND_RATIO = 1.4
_LEAST_LAG_SECONDS = 0.4
"""A kind of way is slow if it takes that many times as long as the rest, and this much longer."""
_SURE_ERRORS = 3.0
"""A difference of this many standard errors is not put down to chance."""
_SLOW_READING_RATIO = 2.0
_LEAST_READING_SECONDS = 2.0
_SLOW_FACT_RATIO = 1.3
_SHORTEST_SECONDS = 0.05
"""No time counts as less than this, so that each has a logarithm."""


class Finds(NamedTuple):
    """How many of the numbers that one kind of way makes were found, and how many were missed."""

    found: int
    missed: int

    @property
    def of(self) -> int:
        """How many there were to find."""
        return self.found + self.missed

    @property
    def is_weak(self) -> bool:
        return self.missed >= max(_FEWEST_MISSES, _MISSED_SHARE * self.of)


class Lag(NamedTuple):
    """How long one kind of way, or reading the dice, takes compared with the rest."""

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


def _times_by_focus(runs: Iterable[Run]) -> dict[str, list[float]]:
    """The seconds that each number took, by its kind of way. In a sprint they are by fact.

    The time under `READING` is the wait for a roll's first number, less what a number of that kind
    usually takes later in a roll.
    """
    times = defaultdict(list)
    first_numbers = []
    for run in runs:
        for lap in run.laps:
            for place, (kind, seconds) in enumerate(_timed_marks(lap)):
                if place == 0 and run.challenge.has_rolls:
                    first_numbers.append((kind, seconds))
                else:
                    times[kind].append(max(seconds, _SHORTEST_SECONDS))
    later_times = list(chain.from_iterable(times.values()))
    if later_times:
        for kind, seconds in first_numbers:
            usual_seconds = median(times.get(kind) or later_times)
            times[READING].append(max(seconds - usual_seconds, _SHORTEST_SECONDS))
    return dict(times)


def _timed_marks(lap: Lap) -> Iterator[tuple[str, float]]:
    """The kind of each right mark, and the seconds since the one before it."""
    moments = (0.0, *lap.moments)
    for kind, (earlier, later) in zip(lap.kinds, pairwise(moments), strict=False):
        yield kind, later - earlier


def times_of(things: Collection[str], runs: Iterable[Run]) -> list[float]:
    """All the times, in seconds, of these kinds of way or these facts."""
    times = _times_by_focus(runs)
    return [seconds for thing in things for seconds in times.get(thing, ())]


def finds_of(kind: str, runs: Iterable[Run]) -> Finds:
    laps = [lap for run in runs for lap in run.laps]
    found = sum(lap.kinds.count(kind) for lap in laps)
    missed = sum(lap.missed_kinds.count(kind) for lap in laps)
    return Finds(found, missed)


def latest(runs: Sequence[Run]) -> Sequence[Run]:
    """The last few runs, with enough laps to judge by. One run alone is mostly luck."""
    laps = 0
    for count, run in enumerate(reversed(runs), 1):
        laps += len(run.laps)
        if laps >= _LAPS_TO_JUDGE:
            return runs[-count:]
    return runs[:]


def evidence_on(focus: str, runs: Sequence[Run]) -> Sequence[Run]:
    """The latest runs, but none from before the last one that trained this focus."""
    recent = latest(runs)
    trainings = [place for place, run in enumerate(recent) if run.trains(focus)]
    return recent[trainings[-1] :] if trainings else recent


def weakness(runs: Sequence[Run]) -> Weakness | None:
    """What costs the most in the runs on one board. None if the learner is even at everything.

    Anything that loses points comes before anything that only loses time.
    """
    return _most_missed(runs) or _slowest(runs)


def _most_missed(runs: Sequence[Run]) -> Weakness | None:
    weak = {}
    for focus in FOCUSES:
        finds = _latest_finds(focus, evidence_on(focus, runs))
        if finds.is_weak:
            weak[focus] = finds
    if not weak:
        return None
    worst = max(weak, key=lambda focus: weak[focus].missed)
    return Weakness(worst, weak[worst])


def _slowest(runs: Sequence[Run]) -> Weakness | None:
    weak = {}
    for focus in FOCUSES:
        lag = lag_of(focus, evidence_on(focus, runs))
        if lag and lag.is_weak:
            weak[focus] = lag
    if not weak:
        return None
    worst = max(weak, key=lambda focus: _seconds_lost(weak[focus]))
    return Weakness(worst, weak[worst])


def _latest_finds(focus: str, runs: Sequence[Run]) -> Finds:
    """The finds in all these runs, unless a good training would hide misses in the full runs."""
    full_runs = [run for run in runs if not run.trains(focus)]
    in_full_runs = finds_of(focus, full_runs)
    return in_full_runs if in_full_runs.is_weak else finds_of(focus, runs)


def _seconds_lost(lag: Lag) -> float:
    return (lag.seconds - lag.usual_seconds) * lag.samples


def lag_of(focus: str, runs: Sequence[Run]) -> Lag | None:
    """Compare a kind of way, or `READING`, with the rest. None if there are too few times."""
    times = _times_by_focus(runs)
    own = times.get(focus, [])
    times.pop(READING, None)
    others = [seconds for kind in times if kind != focus for seconds in times[kind]]
    if min(len(own), len(others)) < _FEWEST_TIMES:
        return None
    if focus == READING:
        return _reading_lag(own, median(others))
    own_seconds = fmean(own)
    usual_seconds = fmean(others)
    log_ratio = _mean_log(own) - _mean_log(others)
    is_much_slower = log_ratio >= log(_SLOW_KIND_RATIO)
    is_behind = is_much_slower and own_seconds - usual_seconds >= _LEAST_LAG_SECONDS
    is_sure = _is_surely_slower(own, others, _spread(times.values()))
    return Lag(own_seconds, usual_seconds, len(own), is_behind, is_sure)


def _reading_lag(reading_times: Sequence[float], usual_seconds: float) -> Lag:
    slow_seconds = max(_SLOW_READING_RATIO * usual_seconds, _LEAST_READING_SECONDS)
    is_behind = median(reading_times) >= slow_seconds
    return Lag(fmean(reading_times), usual_seconds, len(reading_times), is_behind, is_sure=True)


def is_faster(now: Sequence[float], then: Sequence[float]) -> bool:
    """Whether the times have fallen by a tenth, by 0.1 s, and by more than chance would give."""
    if not (now and then):
        return False
    earlier_seconds = fmean(then)
    seconds_to_beat = min(0.9 * earlier_seconds, earlier_seconds - 0.1)
    if fmean(now) > seconds_to_beat:
        return False
    return _is_surely_slower(then, now, _spread([now, then]))


def _is_surely_slower(times: Sequence[float], others: Sequence[float], spread: float) -> bool:
    """Whether `times` are longer than `others` by more than chance would give."""
    standard_error = spread * sqrt(1 / len(times) + 1 / len(others))
    return _mean_log(times) - _mean_log(others) >= _SURE_ERRORS * standard_error


def _mean_log(times: Sequence[float]) -> float:
    """Times are compared as logarithms, so that one long pause decides nothing."""
    return fmean(map(log, times))


def _spread(groups: Collection[Sequence[float]]) -> float:
    """The standard deviation of the times' logarithms, each about the mean of its own group."""
    squares = []
    for times in groups:
        middle = _mean_log(times)
        squares += [(log(seconds) - middle) ** 2 for seconds in times]
    degrees_of_freedom = max(len(squares) - len(groups), 1)
    return sqrt(sum(squares) / degrees_of_freedom)


def missed_facts(run: Run) -> list[str]:
    """The facts that a sprint missed, each once."""
    facts = [fact for lap in run.laps for fact in lap.missed_facts]
    return list(dict.fromkeys(facts))


def facts_by_time(run: Run) -> dict[str, float]:
    """A sprint's facts with their mean seconds, the slowest first."""
    times = _times_by_focus([run])
    mean_seconds = {fact: fmean(times[fact]) for fact in times if fact}
    return dict(sorted(mean_seconds.items(), key=lambda item: item[1], reverse=True))


def slow_facts(run: Run) -> list[str]:
    """The facts that took clearly longer than the sprint's median, the slowest first."""
    times = facts_by_time(run)
    if not times:
        return []
    slow_seconds = _SLOW_FACT_RATIO * median(times.values())
    return [fact for fact, seconds in times.items() if seconds > slow_seconds]
