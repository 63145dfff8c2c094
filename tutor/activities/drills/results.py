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
    """For a match: who won, and the scores."""

    @classmethod
    def of(
        cls, store: Store, run: Run, to_practice: Sequence[Question] = (), notes: Sequence[str] = ()
    ) -> "Results":
        learner = store.learner(run.learner_id)
        others = [other for other in store.runs.of(learner) if other.id != run.id]
        before = [other for other in others if other.at <= run.at]
        return cls(run, learner, before, race_on(store, run), to_practice, notes)

    @cached_property
    def earlier(self) -> list[Run]:
        """The earlier runs that this one competes with: those finished with the same settings."""
        return records.like(self.run.challenge, self.before)

    @cached_property
    def best(self) -> Run | None:
        """The best run, as it stood before this one."""
        return records.best(self.earlier)

    @property
    def is_best(self) -> bool:
        return records.beats(self.run, self.earlier)

    @cached_property
    def pace(self) -> Pace | None:
        """The learner's pace up to this run. None unless this run is accurate enough to count."""
        pace = Pace.of([*self.earlier, self.run])
        includes_this_run = self.run in pace.runs[-1:]
        return pace if includes_this_run and self.run.counts_speed else None

    @cached_property
    def _coached(self) -> list[Run]:
        """The runs that the coach goes by, ending with this one."""
        return [*records.on_the_same_board(self.run.challenge, self.before), self.run]

    @cached_property
    def aim(self) -> Aim | None:
        return aim_after(self._coached)

    @property
    def whole_drill(self) -> Challenge | None:
        """After an aimed drill, the full drill to go back to."""
        return unaimed(self._coached)

    @cached_property
    def limit(self) -> int | None:
        """A time limit that would fit the learner better, if there is one."""
        return records.fitting_limit([*self.earlier, self.run])

    @property
    def unit(self) -> str:
        return f"{'numbers' if self.run.challenge.has_rolls else 'answers'} a minute"

    @property
    def figure(self) -> tuple[str, str]:
        """The one number that the run is ranked by, and its unit."""
        run = self.run
        if run.counts_speed:
            return f"{run.per_minute:.0f}", self.unit
        if run.challenge.mode == TABLES_CHECK:
            return str(run.total("found")), f"out of {CHECK_QUESTIONS}"
        # Round down, but not for a mere error of floating point.
        percent = int(100 * run.accuracy + 1e-9)
        return str(percent), "right in every 100"

    @property
    def verdict(self) -> str:
        """How it compares with the best."""
        if self.best and self.is_best:
            return f"A new best, up from {standing(self.best)}!"
        if self.best:
            return f"Your best is {standing(self.best)}."
        if self.is_best and not self.learner.is_guest:
            return "Your first best!"
        return ""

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
        """The learner's rank, and how far it is to the next, which is empty at the top."""
        if not self.pace:
            return []
        rank = self.pace.rank
        onward = f"{rank.to_go:.0f} more a minute for {rank.following}" if rank.following else ""
        return [f"Rank: {rank.name}", onward]

    @property
    def means(self) -> str:
        """A sentence with the learner's best mean speeds over several runs, if they have any."""
        parts = []
        for count in MEAN_RUNS:
            before = best_mean(self.earlier, count)
            if mean := best_mean([*self.earlier, self.run], count):
                news = " (new!)" if mean > before else ""
                parts.append(f"{mean:.0f} over {count} runs{news}")
        return f"Best means: {listed(parts)}." if parts else ""

    @property
    def splits(self) -> list[str]:
        """Each roll's time, and how far ahead of the best run or behind it that was."""
        if not self.run.challenge.has_rolls:
            return []
        best_laps = self.best.laps if self.best else ()
        splits = []
        for place, lap in enumerate(self.run.laps):
            split = f"Roll {place + 1}: {lap.seconds:.1f} s"
            if place < len(best_laps):
                seconds_behind = lap.seconds - best_laps[place].seconds
                split += f" ({seconds_behind:+z.1f})".replace("-", "−")
            if lap.missed:
                split += f", {lap.missed} missed"
            splits.append(split)
        return splits

    @property
    def advice(self) -> list[str]:
        """What the coach says: any training's news, what to work on, and what would set a best."""
        run = self.run
        lines = [news_of_training(self._coached)]
        if self.aim:
            lines.append(self.aim.says)
        lines += self.notes
        outranks_the_best = not self.best or run.rank > self.best.rank
        if run.is_too_careless:
            lines.append("Get 9 in 10 right, and then your speed counts for a best.")
        elif run.flaw and run.total("found") and outranks_the_best:
            lines.append(f"This run is kept, but sets no best: {run.flaw}.")
        if self.limit and self.limit < run.challenge.seconds:
            lines.append(f"You have time to spare. Try {self.limit} seconds?")
        elif self.limit:
            lines.append(f"The clock keeps catching you. Try {self.limit} seconds?")
        return [line for line in lines if line]

    @property
    def race_result(self) -> str:
        """Who did best with these very dice. Empty unless two or more have played them."""
        if len(self.race) < 2:
            return ""
        leader, best = self.race[0]
        _, second = self.race[1]
        is_level = best.rank == second.rank and not second.ranking_flaw
        # Runs that count come first, so if the best one does not count, none does.
        is_tie = best.ranking_flaw or is_level
        outcome = "The race is a tie" if is_tie else f"{leader.name} wins the race"
        scores = []
        for learner, run in self.race[:_MOST_RACERS]:
            caveat = " (does not count)" if run.ranking_flaw else ""
            scores.append(f"{learner.name} {standing(run)}{caveat}")
        return f"{outcome}: {', '.join(scores)}."

    @property
    def lines(self) -> list[str]:
        """All of the results, for line mode."""
        counts = self.counts
        if self.run.challenge.mode != TABLES_CHECK:
            counts += f", {self.run.per_minute:.1f} {self.unit}"
        rank = " ".join(f"{line}." for line in self.rank_lines if line)
        lines = (
            self.headline,
            f"{counts}.",
            self.race_result,
            rank,
            self.means,
            *self.splits,
            *self.advice,
            f"Challenge code: {self.run.challenge.code}",
        )
        return [line for line in lines if line]


def race_on(store: Store, run: Run) -> list[tuple[Learner, Run]]:
    """Return each learner's first go at this run's dice, the best first.

    A go that was paused or not finished is left out. One with any other flaw comes last.
    """
    goes = []
    for learner in store.compared:
        for theirs in store.runs.of(learner):
            counts = theirs.finished and not (theirs.replayed or theirs.paused)
            if counts and theirs.challenge == run.challenge:
                goes.append((learner, theirs))

    def merit(go: tuple[Learner, Run]) -> tuple[object, ...]:
        _, theirs = go
        return not theirs.ranking_flaw, theirs.rank

    return sorted(goes, key=merit, reverse=True)


def misses(responses: Iterable[Response]) -> list[CrossOff]:
    """Return the rolls that had misses, each with the numbers that were found crossed off."""
    rolls = []
    for response in responses:
        question = response.question
        if isinstance(question, CrossOff) and response.judged.missed:
            crossed = question.crossed.union(response.judged.found)
            rolls.append(replace(question, crossed=crossed))
    return rolls
