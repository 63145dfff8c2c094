"""What every activity is given: the store, the clock, the dice generator and each mastery."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from exercises.dice import DiceSet
from tutor.household.dice import dice_from
from tutor.household.settings import FRESH_REPORT
from tutor.learner.attempt import Attempt, Response, Round
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.store.answers import QUICK_TO_REPLAY
from tutor.store.log import Track
from tutor.store.store import Store
from tutor.store.values import new_id
from tutor.timing.clock import Clock


@dataclass
class _Reading:
    """A mastery, and what it was read from."""

    mastery: Mastery
    settings: object
    log_version: object
    too_long_at: object = None
    """The settings and version for which reading it again was found to be slow."""


@dataclass
class Household:
    """Everyone who uses this data folder, and what is known of each."""

    store: Store
    clock: Clock
    rng: Random
    seeded: bool = False
    documents: Callable[[], Path] = Path.home
    """Gives the folder where a parent will look for saved pages."""
    track: Track = iter
    """Shows how far the reading of a long history has got."""
    is_piped: bool = False
    """Whether a program may be counting on exactly one line for each question."""
    is_on_network: bool = False
    """Whether whoever is playing may be at any device on the network."""
    has_sign_in: bool = False
    address: str = ""
    """That of the device, if this window is in a browser."""
    changed: set[str] = field(default_factory=set)
    """The learners whose history has changed since their saved report was last refreshed."""
    pin_given: object = None
    """The PIN as it stood when it was last typed rightly, until a child has the keys again."""
    _readings: dict[str, _Reading] = field(default_factory=dict)

    def look(self) -> None:
        """Notice what other windows have changed. A front end calls this before every act.

        Each mastery at hand follows now if that is quick, and else at the next `catch_up`.
        """
        self.store.database.look()
        for learner_id, reading in list(self._readings.items()):
            learner = self.store.learner(learner_id)
            sources = self._sources(learner)
            if learner.id != learner_id:
                del self._readings[learner_id]
            elif reading.too_long_at != sources and not self.catch_up_quickly(learner):
                reading.too_long_at = sources

    def _sources(self, learner: Learner) -> tuple[object, object]:
        """What a mastery rests on: two settings, and the log."""
        version = None if learner.is_guest else self.store.answers.version(learner)
        return (learner.grade, learner.thinking), version

    def mastery(self, learner: Learner) -> Mastery:
        """It is read once, and then learns from each answer as that is given."""
        learner = self.store.learner(learner.id)
        reading = self._readings.get(learner.id)
        sources = self._sources(learner)
        if not reading or (reading.settings != sources[0] and reading.too_long_at != sources):
            self.catch_up(learner)
        return self._readings[learner.id].mastery

    def _is_behind(self, learner: Learner) -> bool:
        """Whether the mastery is still to be read, or is out of date."""
        reading = self._readings.get(learner.id)
        return not reading or (reading.settings, reading.log_version) != self._sources(learner)

    def needs_long_read(self, learner: Learner) -> bool:
        """Whether `catch_up` would take long, as after a sitting is moved or the model changes."""
        learner = self.store.learner(learner.id)
        return (
            self._is_behind(learner) and self.store.answers.count_unread(learner) > QUICK_TO_REPLAY
        )

    def catch_up(self, learner: Learner, track: Track | None = None) -> None:
        """Have the mastery at hand and up to date, however long that takes."""
        learner = self.store.learner(learner.id)
        if not self._is_behind(learner):
            return
        sources = self._sources(learner)
        self._take(learner, self.store.answers.mastery(learner, track or self.track), sources)

    def catch_up_quickly(self, learner: Learner) -> bool:
        """False, with nothing done, if it would take long."""
        learner = self.store.learner(learner.id)
        if not self._is_behind(learner):
            return True
        sources = self._sources(learner)
        mastery = self.store.answers.quick_mastery(learner)
        if mastery:
            self._take(learner, mastery, sources)
        return mastery is not None

    def _take(self, learner: Learner, mastery: Mastery, sources: tuple[object, object]) -> None:
        if earlier := self._readings.get(learner.id):
            # In place, since a set that is under way still holds it.
            vars(earlier.mastery).update(vars(mastery))
            mastery = earlier.mastery
        self._readings[learner.id] = _Reading(mastery, *sources)

    def attempt(self, learner: Learner, sitting: str, activity: str, response: Response) -> Attempt:
        """Stamp a response and learn from it. The caller stores it."""
        attempt = self.stamped(learner, sitting, activity, response)
        self.mastery(learner).learn(attempt)
        return attempt

    def stamped(self, learner: Learner, sitting: str, activity: str, response: Response) -> Attempt:
        now = self.clock.now()
        self.changed.add(learner.id)
        return Attempt(
            id=new_id(),
            learner_id=learner.id,
            sitting=sitting,
            activity=activity,
            at=now,
            day=now.date(),
            response=response,
            round=Round.EXTRA,
        )

    def stale_reports(self) -> list[Learner]:
        """Those whose saved report is kept up to date, and now needs it."""
        changed = self.changed
        self.changed = set()
        return [
            learner
            for learner in self.store.learners
            if learner.id in changed and FRESH_REPORT.of(learner)
        ]

    @property
    def dice(self) -> DiceSet:
        return dice_from(self.store.family.get("dice", {}))

    def only_learner(self) -> Learner | None:
        learners = self.store.learners
        return learners[0] if len(learners) == 1 else None

    def new_rng(self) -> Random:
        """A generator of its own, so that one use of chance cannot disturb another."""
        return Random(self.rng.getrandbits(64))
