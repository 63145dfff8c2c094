"""A finished run in words and figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import content
from exercises.challenges import TABLES_CHECK
from exercises.questions import CrossOff, Question
from tutor.learner import records
from tutor.learner.attempt import Response
from tutor.learner.pace import Pace, seconds_by_way
from tutor.learner.records import Run, score

_CHARTED = 12


@dataclass(frozen=True)
class Results:
    """All that is shown at the end of a run."""

    run: Run
    headline: str
    is_best: bool
    figures: tuple[tuple[str, str], ...]
    """Each a value and its name."""
    laps: tuple[str, ...]
    notes: tuple[str, ...]
    chart: tuple[Run, ...]
    """The latest runs with this setting, ending with this one."""
    limit: int | None
    """A limit that would fit better."""
    to_practice: tuple[Question, ...]
    pace: Pace | None
    """Only once a run is accurate does its speed come first."""
    verdict: str
    """How it compares with the best, in a few words."""
    way_times: tuple[str, ...]
    outcome: str = ""
    """Of a match."""

    @property
    def unit(self) -> str:
        return f"{'numbers' if self.run.challenge.has_rolls else 'answers'} a minute"

    @property
    def speed_lines(self) -> list[str]:
        if not self.pace:
            return []
        rank, (count, mean) = self.pace.rank, self.pace.lately
        onward = f"{rank.to_go:.0f} more a minute for {rank.following}" if rank.following else ""
        lately = f", last {count} runs {mean:.0f}" * (count > 1)
        return [f"Rank: {rank.name}", onward, f"Fastest {self.pace.fastest:.0f}{lately}"]

    @property
    def suggestion(self) -> str:
        if not self.limit:
            return ""
        if self.limit < self.run.challenge.seconds:
            return f"You have time to spare. Try {self.limit} seconds?"
        return f"The clock keeps catching you. Try {self.limit} seconds?"

    @property
    def lines(self) -> list[str]:
        figures = ", ".join(f"{value} {name}" for value, name in self.figures)
        history = f"Latest runs: {', '.join(map(score, self.chart))}." if self.chart[1:] else ""
        code = f"Challenge code: {self.run.challenge.code}"
        lines = (
            self.headline,
            f"{figures}.",
            ". ".join(filter(None, self.speed_lines)) + "." * bool(self.pace),
            *self.laps,
            f"Time for each: {', '.join(self.way_times)}." * bool(self.way_times),
            *self.notes,
            history,
            self.suggestion,
            code,
        )
        return [line for line in lines if line]


def misses(responses: Iterable[Response]) -> list[CrossOff]:
    """The rolls that had misses, with what was found crossed off."""
    return [
        replace(it.question, crossed=it.question.crossed.union(it.judged.found))
        for it in responses
        if isinstance(it.question, CrossOff) and it.judged.missed
    ]


def results(
    run: Run,
    earlier: Sequence[Run],
    responses: Sequence[Response],
    to_practice: Sequence[Question],
    notes: Sequence[str] = (),
) -> Results:
    is_best, best = records.beats(run, earlier), records.best(earlier)
    headline = f"Drill score: {score(run)}."
    if is_best:
        headline = f"{'A new best' if best else 'Your first best'}: {score(run)}!"
    elif best:
        headline += f" Your best is {score(best)}, at {best.per_minute:.1f} a minute."
    said = [*notes]
    if kind := run.most_missed:
        said.append(f"Most missed: {content.table('hints')['kinds'][kind]}.")
    pace = Pace.of([*earlier, run])
    has_speed = run in pace.runs[-1:] and run.challenge.mode != TABLES_CHECK
    if earlier and not has_speed:
        last = earlier[-1]
        said.append(f"Last time you scored {score(last)}, at {last.per_minute:.1f} a minute.")
    outranks = best is None or run.rank > best.rank
    if run.flaw and outranks and run.total("found"):
        said.append(f"This run is kept, but sets no best: {run.flaw}.")
    return Results(
        run=run,
        headline=headline,
        is_best=is_best,
        figures=_figures(run),
        laps=_laps(run) if run.challenge.has_rolls else (),
        notes=tuple(said),
        chart=(*earlier, run)[-_CHARTED:],
        limit=records.fitting_limit([*earlier, run]),
        to_practice=tuple(to_practice),
        pace=pace if has_speed else None,
        verdict=_verdict(run, best, is_best),
        way_times=tuple(
            f"{content.value('hints', 'short-kinds', kind)} {seconds:.1f} s"
            for kind, seconds in seconds_by_way(responses).items()
        ),
    )


def _verdict(run: Run, best: Run | None, is_best: bool) -> str:
    if not best:
        return "Your first best!" if is_best else ""
    if not is_best:
        return f"Best: {score(best)} at {best.per_minute:.0f} a minute"
    is_faster = run.challenge.has_rolls and score(run) == score(best)
    return f"New best, up from {f'{best.per_minute:.1f}' if is_faster else score(best)}!"


def _figures(run: Run) -> tuple[tuple[str, str], ...]:
    pace, found, false = f"{run.per_minute:.1f}", str(run.total("found")), str(run.total("false"))
    if run.challenge.is_sprint:
        fixed = [(str(run.total("missed")), "fixed")] * bool(run.total("missed"))
        return (found, "right"), *fixed, (false, "wrong"), (pace, "answers a minute")
    missed = str(run.total("missed"))
    if not run.challenge.has_rolls:
        return (found, "right"), (missed, "to learn")
    return (found, "found"), (missed, "missed"), (false, "false"), (pace, "numbers a minute")


def _laps(run: Run) -> tuple[str, ...]:
    return tuple(
        f"#{number}: {lap.found} of {lap.found + lap.missed} in {lap.seconds:.1f} s"
        for number, lap in enumerate(run.laps, 1)
    )
