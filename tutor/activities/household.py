"""What every activity is given: the store, the clock, the dice generator and each mastery."""

from dataclasses import dataclass, field
from random import Random

from tutor.activities.clock import Clock
from tutor.learner.attempt import Attempt, Response
from tutor.learner.mastery import Mastery
from tutor.learner.names import Learner
from tutor.store.store import Store, new_id


@dataclass
class Household:
    store: Store
    clock: Clock
    rng: Random
    seeded: bool = False
    answers: int = 0
    """How many attempts have been made, so that a screen knows when there is one to wait for."""
    _masteries: dict[tuple[str, int | None], Mastery] = field(default_factory=dict)

    def mastery(self, learner: Learner) -> Mastery:
        """Read once, then kept up to date here, so that it is right even while saves wait."""
        learner = self.store.learner(learner.id)
        key = learner.id, learner.grade
        if key not in self._masteries:
            self.store.settle()
            self._masteries[key] = self.store.mastery(learner)
        return self._masteries[key]

    def forget(self, learner_id: str) -> None:
        """Have a mastery read again, after a correction to the log."""
        self._masteries = {key: it for key, it in self._masteries.items() if key[0] != learner_id}

    def attempt(self, learner: Learner, sitting: str, activity: str, response: Response) -> Attempt:
        """Stamp a response and learn from it. The caller stores it."""
        now = self.clock.now()
        attempt = Attempt(
            id=new_id(),
            learner_id=learner.id,
            sitting=sitting,
            activity=activity,
            at=now,
            day=now.date(),
            response=response,
        )
        self.mastery(learner).learn(attempt)
        self.answers += 1
        return attempt

    def only_learner(self) -> Learner | None:
        learners = self.store.learners
        return learners[0] if len(learners) == 1 else None

    def new_rng(self) -> Random:
        """A generator of its own, so that one use of chance cannot disturb another."""
        return Random(self.rng.getrandbits(64))
