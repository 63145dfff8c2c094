"""What every activity is given: the store, the clock, the dice generator and each mastery."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from exercises.dice import DiceSet
from tutor.household.dice import dice_from
from tutor.household.settings import FRESH_REPORT
from tutor.learner.attempt import Attempt, Response, Round
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.store.log import Track
from tutor.store.store import Store
from tutor.store.values import new_id
from tutor.timing.clock import Clock


class _Sources(NamedTuple):
    """What a mastery is built from: two of the learner's settings, and their log."""

    settings: tuple[int | None, str]
    log_version: object


@dataclass
class _Reading:
    """A mastery, and what it was read from."""

    mastery: Mastery
    sources: _Sources
    slow_sources: _Sources | None = None
    """Newer sources that `reload` found too slow to read, and left for `catch_up`."""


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
    """The device's network address, if this window is in a browser."""
    changed: set[str] = field(default_factory=set)
    """The learners whose history has changed since their saved report was last refreshed."""
    pin_given: object = None
    """The PIN as it stood when it was last typed rightly, until a child has the keys again."""
    _readings: dict[str, _Reading] = field(default_factory=dict)

    def reload(self) -> None:
        """Notice what other windows have changed. A front end calls this before every act.

        Each mastery in memory is updated now if that is quick, and else at the next `catch_up`.
        """
        self.store.database.reload()
        for learner_id, reading in list(self._readings.items()):
            learner = self.store.learner(learner_id)
            sources = self._sources(learner)
            was_merged_away = learner.id != learner_id
            if was_merged_away:
                del self._readings[learner_id]
            elif reading.slow_sources != sources and not self.catch_up_quickly(learner):
                reading.slow_sources = sources

    def _sources(self, learner: Learner) -> _Sources:
        version = None if learner.is_guest else self.store.answers.version(learner)
        return _Sources((learner.grade, learner.thinking), version)

    def mastery(self, learner: Learner) -> Mastery:
        """The learner's mastery. It is read once, and then learns from each answer as it is given.

        A change of settings has it read again, unless `reload` has found that to be slow.
        """
        learner = self.store.learner(learner.id)
        reading = self._readings.get(learner.id)
        sources = self._sources(learner)
        has_old_settings = reading and reading.sources.settings != sources.settings
        if not reading or (has_old_settings and reading.slow_sources != sources):
            self.catch_up(learner)
        return self._readings[learner.id].mastery

    def _is_behind(self, learner: Learner) -> bool:
        """Whether the mastery is still to be read, or is out of date."""
        reading = self._readings.get(learner.id)
        return not reading or reading.sources != self._sources(learner)

    def needs_long_read(self, learner: Learner) -> bool:
        """Whether `catch_up` would take long, as after a sitting is moved or the model changes."""
        learner = self.store.learner(learner.id)
        if not self._is_behind(learner):
            return False
        return self.store.answers.is_slow_to_replay(learner)

    def catch_up(self, learner: Learner, track: Track | None = None) -> None:
        """Bring the learner's mastery up to date, however long that takes."""
        learner = self.store.learner(learner.id)
        if not self._is_behind(learner):
            return
        sources = self._sources(learner)
        mastery = self.store.answers.mastery(learner, track or self.track)
        self._remember(learner, mastery, sources)

    def catch_up_quickly(self, learner: Learner) -> bool:
        """Bring the mastery up to date if that is quick, and return whether it is up to date."""
        learner = self.store.learner(learner.id)
        if not self._is_behind(learner):
            return True
        sources = self._sources(learner)
        mastery = self.store.answers.quick_mastery(learner)
        if mastery:
            self._remember(learner, mastery, sources)
        return mastery is not None

    def _remember(self, learner: Learner, mastery: Mastery, sources: _Sources) -> None:
        if earlier := self._readings.get(learner.id):
            # Update the old object in place, since a set that is under way still holds it.
            vars(earlier.mastery).update(vars(mastery))
            mastery = earlier.mastery
        self._readings[learner.id] = _Reading(mastery, sources)

    def attempt(self, learner: Learner, sitting: str, activity: str, response: Response) -> Attempt:
        """Stamp a response and learn from it. The caller stores it."""
        attempt = self.stamped(learner, sitting, activity, response)
        self.mastery(learner).learn(attempt)
        return attempt

    def stamped(self, learner: Learner, sitting: str, activity: str, response: Response) -> Attempt:
        """Make an attempt of a response, dated now, and note that the learner has changed."""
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
        """The learners whose saved report is kept up to date, and needs it since the last call."""
        changed_ids = self.changed
        self.changed = set()
        changed = [learner for learner in self.store.learners if learner.id in changed_ids]
        return [learner for learner in changed if FRESH_REPORT.of(learner)]

    @property
    def dice(self) -> DiceSet:
        return dice_from(self.store.family.get("dice", {}))

    def only_learner(self) -> Learner | None:
        learners = self.store.learners
        return learners[0] if len(learners) == 1 else None

    def new_rng(self) -> Random:
        """A generator of its own, so that one use of chance cannot disturb another."""
        return Random(self.rng.getrandbits(64))
