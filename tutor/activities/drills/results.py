"""A finished run, as a coach would tell it. All of it comes from what is saved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exercises.challenges import CHECK_QUESTIONS, TABLES_CHECK, Challenge
from exercises.phrases import listed
from exercises.questions import CrossOff, Question
from tutor.activities.drills.aiming import Aim, aim_after, unaimed
from tutor.activities.drills.training import news_of_training
from tutor.learner import records
from tutor.learner.attempt import Response
from tutor.learner.names import Learner
from tutor.learner.pace import MEAN_RUNS, Pace, best_mean
from tutor.learner.records import Run, score, standing
from tutor.store.store import Store

_MOST_RACERS = 4


@dataclass(frozen=True)
class Results:
    """All that is shown of one run."""

    run: Run
    learner: Learner
    before: Sequence[Run]
    """All of the learner's runs before it, of any drill."""
    race: Sequence[tuple[Learner, Run]]
    """Everyone's go at these very dice, the best first."""
    to_practice: Sequence[Question] = ()
    notes: Sequence[str] = ()
    outcome: str = ""
    """Of a match."""

    @classmethod
    def of(
        cls, store: Store, run: Run, to_practice: Sequence[Question] = (), notes: Sequence[str] = ()
    ) -> "Results":
        learner = store.learner(run.learner_id)
        before = [
            other for other in store.runs.of(learner) if other.at <= run.at and other.id != run.id
        ]
        return cls(run, learner, before, race_on(store, run), to_practice, notes)

    @cached_property
    def earlier(self) -> list[Run]:
        """Those that it competes with."""
        return records.like(self.run.challenge, self.before)

    @cached_property
    def best(self) -> Run | None:
        """As it stood before this run."""
        return records.best(self.earlier)

    @property
    def is_best(self) -> bool:
        return records.beats(self.run, self.earlier)

    @cached_property
    def pace(self) -> Pace | None:
        """Only once a run is accurate does its speed count."""
        pace = Pace.of([*self.earlier, self.run])
        return pace if self.run in pace.runs[-1:] and self.run.counts_speed else None

    @cached_property
    def _coached(self) -> list[Run]:
        return [*records.on_the_same_board(self.run.challenge, self.before), self.run]

    @cached_property
    def aim(self) -> Aim | None:
        return aim_after(self._coached)

    @property
    def whole_drill(self) -> Challenge | None:
        return unaimed(self._coached)

    @cached_property
    def limit(self) -> int | None:
        """A limit that would fit better."""
        return records.fitting_limit([*self.earlier, self.run])

    @property
    def unit(self) -> str:
        return f"{'numbers' if self.run.challenge.has_rolls else 'answers'} a minute"

    @property
    def figure(self) -> tuple[str, str]:
        """The number that counts, and what it is of."""
        run = self.run
        if run.counts_speed:
            return f"{run.per_minute:.0f}", self.unit
        if run.challenge.mode == TABLES_CHECK:
            return str(run.total("found")), f"out of {CHECK_QUESTIONS}"
        return f"{int(100 * run.accuracy + 1e-9)}", "right in every 100"

    @property
    def verdict(self) -> str:
        """How it compares with the best."""
        if self.is_best and self.learner.is_guest and not self.best:
            return ""
        if self.is_best:
            return (
                f"A new best, up from {standing(self.best)}!" if self.best else "Your first best!"
            )
        return f"Your best is {standing(self.best)}." if self.best else ""

    @property
    def headline(self) -> str:
        scored = f"Drill score: {score(self.run)}."
        return " ".join(filter(None, (self.outcome, scored, self.verdict)))

    @property
    def counts(self) -> str:
        run = self.run
        found, missed, false = map(run.total, ("found", "missed", "false"))
        if run.challenge.has_rolls:
            return f"{found} found, {missed} missed, {false} false"
        if run.challenge.is_sprint:
            fixed = f"{missed} fixed, " if missed else ""
            return f"{found} right, {fixed}{false} wrong"
        return f"{found} right, {missed} to learn"

    @property
    def rank_lines(self) -> list[str]:
        if not self.pace:
            return []
        rank = self.pace.rank
        onward = f"{rank.to_go:.0f} more a minute for {rank.following}" if rank.following else ""
        return [f"Rank: {rank.name}", onward]

    @property
    def means(self) -> str:
        said = []
        for count in MEAN_RUNS:
            before = best_mean(self.earlier, count)
            if mean := best_mean([*self.earlier, self.run], count):
                news = " (new!)" if mean > before else ""
                said.append(f"{mean:.0f} over {count} runs{news}")
        return f"Best means: {listed(said)}." if said else ""

    @property
    def splits(self) -> list[str]:
        """Each roll's time, and how far ahead of the best run or behind it that was."""
        laps = self.run.laps if self.run.challenge.has_rolls else ()
        splits = []
        for place, lap in enumerate(laps):
            against = self.best.laps[place : place + 1] if self.best else ()
            lead = "".join(
                f" ({lap.seconds - rival_lap.seconds:+z.1f})" for rival_lap in against
            ).replace("-", "−")
            missed = f", {lap.missed} missed" if lap.missed else ""
            splits.append(f"Roll {place + 1}: {lap.seconds:.1f} s{lead}{missed}")
        return splits

    @property
    def advice(self) -> list[str]:
        run = self.run
        said = [news_of_training(self._coached), self.aim.says if self.aim else "", *self.notes]
        if run.is_too_careless:
            said.append("Get 9 in 10 right, and then your speed counts for a best.")
        elif run.flaw and run.total("found") and (not self.best or run.rank > self.best.rank):
            said.append(f"This run is kept, but sets no best: {run.flaw}.")
        if self.limit and self.limit < run.challenge.seconds:
            said.append(f"You have time to spare. Try {self.limit} seconds?")
        elif self.limit:
            said.append(f"The clock keeps catching you. Try {self.limit} seconds?")
        return list(filter(None, said))

    @property
    def race_result(self) -> str:
        if not self.race[1:]:
            return ""
        (first, best), (_, second) = self.race[:2]
        each = ", ".join(
            f"{who.name} {standing(run)}{' (does not count)' if run.class_flaw else ''}"
            for who, run in self.race[:_MOST_RACERS]
        )
        is_tie = best.class_flaw or (best.rank == second.rank and not second.class_flaw)
        outcome = "The race is a tie" if is_tie else f"{first.name} wins the race"
        return f"{outcome}: {each}."

    @property
    def lines(self) -> list[str]:
        speed = (
            f", {self.run.per_minute:.1f} {self.unit}"
            if self.run.challenge.mode != TABLES_CHECK
            else ""
        )
        lines = (
            self.headline,
            f"{self.counts}{speed}.",
            self.race_result,
            "".join(f"{line}. " for line in self.rank_lines if line).strip(),
            self.means,
            *self.splits,
            *self.advice,
            f"Challenge code: {self.run.challenge.code}",
        )
        return list(filter(None, lines))


def race_on(store: Store, run: Run) -> list[tuple[Learner, Run]]:
    """Each learner's first go at its dice, if that counts."""
    goes = []
    for learner in store.compared:
        for theirs in store.runs.of(learner):
            counts = theirs.finished and not (theirs.replayed or theirs.paused)
            if counts and theirs.challenge == run.challenge:
                goes.append((learner, theirs))

    def merit(go: tuple[Learner, Run]) -> tuple[object, ...]:
        _, theirs = go
        return not theirs.class_flaw, theirs.rank

    return sorted(goes, key=merit, reverse=True)


def misses(responses: Iterable[Response]) -> list[CrossOff]:
    """The rolls that had misses, with what was found crossed off."""
    return [
        replace(response.question, crossed=response.question.crossed.union(response.judged.found))
        for response in responses
        if isinstance(response.question, CrossOff) and response.judged.missed
    ]
