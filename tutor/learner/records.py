"""Drill runs: how they are ranked, which is a learner's best, and what limit would fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from statistics import fmean

import content
from exercises.challenges import CHECK_QUESTIONS, MATCH, TABLES_CHECK, Challenge
from exercises.phrases import counted
from exercises.questions import CrossOff
from exercises.thirteen_up.review import missed_kinds
from tutor.learner.attempt import Count, Outcome, Response, Seconds

LIMIT_STEPS = (5, 10, 15, 20, 25, 30, 40, 50, 60, 90, 120, 180, 240, 300, 420, 600)
ACCURATE = 0.9
STANDARD = "Your best is your fastest run with 9 in 10 right."
_RUNS_TO_SUGGEST = 3
_COMFORTABLE_SHARE = 0.85
"""A learner who keeps this share of the numbers may be offered less time, and any other more."""
_MOST_FALSE_MARKS = 1


@dataclass(frozen=True)
class Lap:
    """One roll of a drill, or the whole of a sprint or a tables check.

    In a sprint, right answers count as `found`, wrong ones as `false`, and those that were right
    only at a later try also as `missed`.
    """

    found: Count
    missed: Count
    false: Count
    seconds: Seconds
    timed_out: bool = False
    moments: Sequence[Seconds] = ()
    """When each right mark was made."""
    missed_kinds: Sequence[str] = ()
    kinds: Sequence[str] = ()
    """For each of `moments`: its number's simplest kind of way, or in a sprint its fact."""
    missed_facts: Sequence[str] = ()

    @classmethod
    def of(cls, response: Response) -> "Lap":
        roll = response.question
        assert isinstance(roll, CrossOff)
        judged = response.judged
        ways = roll.ways
        right_marks = [mark for mark in response.marks if mark.number in judged.found]
        simplest_ways = [ways[mark.number][0] for mark in right_marks]
        kinds_missed = missed_kinds(roll, judged.missed).elements()
        return cls(
            found=len(judged.found),
            missed=len(judged.missed),
            false=len(judged.false),
            seconds=response.seconds,
            timed_out=response.outcome is Outcome.TIMED_OUT,
            moments=[mark.seconds for mark in right_marks],
            kinds=[way.kind.value for way in simplest_ways],
            missed_kinds=[kind.value for kind in kinds_missed],
            missed_facts=[],
        )

    @property
    def kept(self) -> int:
        """What is left after each false mark has canceled a right one."""
        return max(self.found - self.false, 0)


@dataclass(frozen=True)
class Run:
    """One go at a drill, finished or not."""

    id: str
    learner_id: str
    challenge: Challenge
    at: datetime
    day: date
    laps: tuple[Lap, ...] = ()
    finished: bool = False
    paused: bool = False
    replayed: bool = False
    checked: bool = False
    """Whether it passed a spot check."""

    def trains(self, focus: str) -> bool:
        return self.finished and self.challenge.focus == focus

    def total(self, count: str) -> int:
        """Add up one of the laps' counts: "found", "missed", "false" or "kept"."""
        return sum(getattr(lap, count) for lap in self.laps)

    @property
    def share(self) -> float:
        """The share of the possible numbers that were kept, so that lucky rolls score no more."""
        possible = self.total("found") + self.total("missed")
        return self.total("kept") / possible if possible else 0.0

    @property
    def per_minute(self) -> float:
        """Right answers a minute. In every drill, a wrong answer cancels a right one."""
        seconds = sum(lap.seconds for lap in self.laps)
        return 60 * self.total("kept") / max(seconds, 1.0)

    @property
    def accuracy(self) -> float:
        """The share that was right. In a sprint, an answer that had to be fixed was not."""
        if not self.challenge.is_sprint:
            return self.share
        right_at_once = self.total("found") - self.total("missed")
        answers = self.total("found") + self.total("false")
        return right_at_once / max(answers, 1)

    @property
    def rank(self) -> tuple[float, float]:
        """A key to compare runs by: accuracy first, until that is enough, and then speed."""
        accuracy = 1.0 if self.counts_speed else self.accuracy
        return accuracy, self.per_minute

    @property
    def counts_speed(self) -> bool:
        """Whether it is accurate enough to rank by speed. The tables check has only a mark."""
        return self.accuracy >= ACCURATE and self.challenge.mode != TABLES_CHECK

    @property
    def needs_check(self) -> bool:
        """On a big board the low numbers are nearly always there, so a best needs a spot check."""
        return self.challenge.top > 13 and not self.checked

    @property
    def flaw(self) -> str:
        """Why it can set no best, whatever its score; empty if it can."""
        if self.ranking_flaw:
            return self.ranking_flaw
        if self.is_too_careless:
            return "it has less than 9 in 10 right"
        return "it did not pass the spot check" if self.needs_check else ""

    @property
    def is_too_careless(self) -> bool:
        """Whether it has too few right to be a best. In the tables check, any mark can be."""
        return self.accuracy < ACCURATE and self.challenge.mode != TABLES_CHECK

    @property
    def ranking_flaw(self) -> str:
        """Why it has no place in a class's ranking; empty if it has one.

        The lack of a spot check is no reason here, since only a would-be best is given one.
        """
        if not self.finished:
            return "it was not finished"
        if self.paused:
            return "it was paused"
        if self.replayed:
            return "its dice had been played before"
        if not self.challenge.is_sprint and self.total("false") > _MOST_FALSE_MARKS:
            return "it has more than one false mark"
        points = self.total("found") if self.challenge.is_sprint else self.total("kept")
        return "" if points else "it has no score"


def like(challenge: Challenge, runs: Iterable[Run]) -> list[Run]:
    """The finished runs with this challenge's setting."""
    return [run for run in runs if run.finished and run.challenge.setting == challenge.setting]


def on_the_same_board(challenge: Challenge, runs: Iterable[Run]) -> list[Run]:
    """The runs that coaching goes by: those on this challenge's board that have at least one lap.

    For a challenge of totals, which has no board, that is every run of totals.
    """
    return [run for run in runs if run.laps and run.challenge.board == challenge.board]


def best(runs: Iterable[Run]) -> Run | None:
    flawless = [run for run in runs if not run.flaw]
    return max(flawless, key=lambda run: run.rank, default=None)


def beats(run: Run, others: Iterable[Run]) -> bool:
    so_far = best(others)
    return not run.flaw and (so_far is None or run.rank > so_far.rank)


def fitting_limit(runs: Sequence[Run]) -> int | None:
    """A tighter or looser limit, if the last few runs of one setting call for one."""
    latest = runs[-_RUNS_TO_SUGGEST:]
    if len(latest) < _RUNS_TO_SUGGEST or not latest[0].challenge.has_rolls:
        return None
    limit = latest[0].challenge.seconds
    laps = [lap for run in latest for lap in run.laps]
    share = fmean(run.share for run in latest)
    if share >= _COMFORTABLE_SHARE:
        return _tighter_limit(limit, laps)
    if limit and fmean(lap.timed_out for lap in laps) >= 0.5:
        return next((step for step in LIMIT_STEPS if step > limit), None)
    return None


def _tighter_limit(limit: int, laps: Sequence[Lap]) -> int | None:
    """The middle one of the shorter limits that would leave the slowest lap a tenth to spare."""
    needed_seconds = 1.1 * max(lap.seconds for lap in laps)
    roomy = [step for step in LIMIT_STEPS if needed_seconds <= step < limit]
    return roomy[len(roomy) // 2] if roomy else None


def short_score(run: Run) -> str:
    """The right answers in a sprint or a tables check, or else the share kept."""
    if run.challenge.is_sprint or run.challenge.mode == TABLES_CHECK:
        return str(run.total("found"))
    return _percent(run.share)


def score(run: Run) -> str:
    """Like `short_score`, but a tables check also says what it was out of."""
    if run.challenge.mode == TABLES_CHECK:
        return f"{short_score(run)}/{CHECK_QUESTIONS}"
    return short_score(run)


def _percent(share: float) -> str:
    """It is rounded down, so that only a clean run shows 100%."""
    return f"{int(100 * share + 1e-9)}%"


def standing(run: Run) -> str:
    """The one figure that a run is ranked by, in words."""
    if run.counts_speed:
        return f"{run.per_minute:.1f} a minute"
    if run.challenge.mode == TABLES_CHECK:
        return score(run)
    return f"{_percent(run.accuracy)} right"


def scored(run: Run) -> str:
    """A run's score and speed in words, with any reason that it does not count."""
    caveat = f" (does not count: {run.ranking_flaw})" if run.ranking_flaw else ""
    return f"{score(run)} at {run.per_minute:.1f} a minute{caveat}"


def describe(challenge: Challenge) -> str:
    """A drill's setting in a few words, such as "13 Up, 5 rolls, 30 s"."""
    limit = f"{challenge.seconds} s" if challenge.seconds else "stopwatch"
    if challenge.top:
        name = f"{challenge.top} Up"
        if challenge.focus:
            name += f" for {content.value('hints', 'short-kinds', challenge.focus)}"
        return f"{name}, {counted(challenge.rolls, 'roll')}, {limit}"
    if not challenge.is_sprint:
        return f"Match, {limit}" if challenge.mode == MATCH else "Tables check"
    sign = "÷" if challenge.divides else "×"
    tables = [f"{sign}{table}" for table in challenge.tables]
    facts = [fact.replace(" ", "") for fact in challenge.facts]
    asked = " ".join(tables or facts) or challenge.totals_asked
    described = f"Sprint, {asked}, {limit}"
    return described if challenge.needs_enter else f"{described}, no Enter"
