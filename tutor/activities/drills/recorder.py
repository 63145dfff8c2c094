"""Save a run in the learner's history as it goes, and compare it with their best."""

from dataclasses import replace
from typing import Any

from exercises.challenges import Challenge
from tutor.household.household import Household
from tutor.learner import records
from tutor.learner.names import Learner
from tutor.learner.records import Lap, Run


class RunRecorder:
    """Saves one run as it goes, and knows the earlier runs that it competes with."""

    def __init__(
        self, household: Household, learner: Learner, challenge: Challenge, run_id: str
    ) -> None:
        """If the run is stored already, it is being resumed, and that counts as a pause."""
        self._store = household.store
        runs = self._store.runs.of(learner)
        others = [run for run in runs if run.id != run_id]
        self.earlier = records.like(challenge, others)
        self.best = records.best(self.earlier)
        stored = next((run for run in runs if run.id == run_id), None)
        if stored:
            self.run = replace(stored, paused=True)
        else:
            now = household.clock.now()
            replayed = any(challenge.same_dice(run.challenge) for run in others)
            self.run = Run(run_id, learner.id, challenge, now, now.date(), replayed=replayed)

    def update(self, **changes: Any) -> None:
        """Change the run and save it. Call this once dice show, so that they count as seen."""
        self.run = replace(self.run, **changes)
        self._store.runs.save(self.run)

    def add(self, lap: Lap) -> None:
        self.update(laps=(*self.run.laps, lap))

    def pace(self, marked: int, seconds: float) -> str:
        """Say how the lap under way compares with the same lap of the best run."""
        place = len(self.run.laps)
        so_far = f"{marked} right" if self.run.challenge.is_sprint else f"{marked} so far"
        if self.best is None or place >= len(self.best.laps):
            return so_far
        best_lap = self.best.laps[place]
        if self.run.challenge.has_rolls:
            # Rolls offer different numbers, so only their times can be compared.
            return f"{so_far} · best took {best_lap.seconds:.0f} s"
        right_by_now = sum(moment <= seconds for moment in best_lap.moments)
        return f"{so_far} · best run {right_by_now}"
