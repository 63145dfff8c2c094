"""Keep a run in the learner's history as it goes, and say how it went."""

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
        now = household.clock.now()
        replayed = any(challenge.same_dice(run.challenge) for run in others)
        begun = next((replace(run, paused=True) for run in runs if run.id == run_id), None)
        self.run = begun or Run(run_id, learner.id, challenge, now, now.date(), replayed=replayed)

    def update(self, **changes: Any) -> None:
        """Save the run. It is saved as soon as dice show, so that those dice count as seen."""
        self.run = replace(self.run, **changes)
        self._store.runs.save(self.run)

    def add(self, lap: Lap) -> None:
        self.update(laps=(*self.run.laps, lap))

    def pace(self, marked: int, seconds: float) -> str:
        """How this lap compares with the same moment of the best run."""
        place = len(self.run.laps)
        so_far = f"{marked} {'right' if self.run.challenge.is_sprint else 'so far'}"
        if self.best is None or place >= len(self.best.laps):
            return so_far
        if self.run.challenge.has_rolls:
            # Rolls offer different numbers, so only their times can be compared.
            return f"{so_far} · best took {self.best.laps[place].seconds:.0f} s"
        ghost = sum(moment <= seconds for moment in self.best.laps[place].moments)
        return f"{so_far} · best run {ghost}"
