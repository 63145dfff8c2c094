"""A finished run in words and figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import content
from exercises.questions import CrossOff, Question
from tutor.learner import records
from tutor.learner.attempt import Response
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
            *self.laps,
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
    run: Run, earlier: Sequence[Run], to_practice: Sequence[Question], notes: Sequence[str] = ()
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
    if earlier:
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
        laps=() if run.challenge.is_sprint else _laps(run),
        notes=tuple(said),
        chart=(*earlier, run)[-_CHARTED:],
        limit=records.fitting_limit([*earlier, run]),
        to_practice=tuple(to_practice),
    )


def _figures(run: Run) -> tuple[tuple[str, str], ...]:
    pace, found, false = f"{run.per_minute:.1f}", str(run.total("found")), str(run.total("false"))
    if run.challenge.is_sprint:
        return (found, "right"), (false, "wrong"), (pace, "answers a minute")
    missed = str(run.total("missed"))
    return (found, "found"), (missed, "missed"), (false, "false"), (pace, "numbers a minute")


def _laps(run: Run) -> tuple[str, ...]:
    return tuple(
        f"#{number}: {lap.found} of {lap.found + lap.missed} in {lap.seconds:.1f} s"
        for number, lap in enumerate(run.laps, 1)
    )
