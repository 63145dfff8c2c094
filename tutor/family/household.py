"""What every activity is given: the store, the clock, the dice generator and each mastery."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from exercises.dice import DiceSet
from tutor.family.clock import Clock
from tutor.family.dice import dice_from
from tutor.family.settings import FRESH_REPORT
from tutor.learner.attempt import Attempt, Response
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.store.format import Damaged, StoreError
from tutor.store.log import Track
from tutor.store.store import QUICK_TO_REPLAY, Store, new_id


def _key(learner: Learner) -> tuple[object, ...]:
    """A mastery is made again when one of the settings that it rests on changes."""
    return learner.id, learner.grade, learner.thinking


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
    is_in_browser: bool = False
    """Whether whoever is playing must be kept from this computer's files."""
    is_on_network: bool = False
    """Whether they may be at any device on the network."""
    changed: set[str] = field(default_factory=set)
    """The learners whose history has changed since their saved report was last refreshed."""
    corrected: set[str] = field(default_factory=set)
    """The learners whose log has been corrected since their mastery was read."""
    answers: int = 0
    """How many attempts have been made, so that a screen knows when there is one to wait for."""
    _masteries: dict[tuple[object, ...], Mastery] = field(default_factory=dict)

    def mastery(self, learner: Learner, track: Track | None = None) -> Mastery:
        """Read once, then kept up to date here, so that it is right even while saves wait."""
        learner = self.store.learner(learner.id)
        key = _key(learner)
        if key not in self._masteries:
            self._masteries[key] = self.store.mastery(learner, track or self.track)
        return self._masteries[key]

    def _is_behind(self, learner: Learner) -> bool:
        """Whether the mastery is still to be read, or can be read again after a correction."""
        if _key(learner) not in self._masteries:
            return True
        return learner.id in self.corrected and self.store.saved

    def needs_long_read(self, learner: Learner) -> bool:
        """Whether `catch_up` would take long, as after a sitting is moved or the model changes."""
        learner = self.store.learner(learner.id)
        with self._unless_it_can_wait(learner):
            return self._is_behind(learner) and self.store.count_unread(learner) > QUICK_TO_REPLAY
        return False

    def catch_up(self, learner: Learner, track: Track | None = None) -> None:
        """Have the mastery at hand, with any corrections. This is for between activities."""
        learner = self.store.learner(learner.id)
        if self._is_behind(learner):
            with self._unless_it_can_wait(learner):
                fresh = self.store.mastery(learner, track or self.track)
                # In place, since a set that was left still holds it.
                known = self._masteries.setdefault(_key(learner), fresh)
                vars(known).update(vars(fresh))
                self.corrected.discard(learner.id)

    @contextmanager
    def _unless_it_can_wait(self, learner: Learner) -> Iterator[None]:
        """If the file cannot be read just now, a mastery that is in memory will do."""
        try:
            yield
        except StoreError as error:
            if isinstance(error, Damaged) or _key(learner) not in self._masteries:
                raise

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
        # One made for an earlier setting has now missed an answer.
        current = _key(self.store.learner(learner.id))
        for key in [it for it in self._masteries if it[0] == learner.id and it != current]:
            del self._masteries[key]
        self.answers += 1
        self.changed.add(learner.id)
        return attempt

    def take_back(self, attempt_ids: Sequence[str], learners: Sequence[Learner]) -> None:
        """Stop counting some of these learners' attempts."""
        self.store.take_back(attempt_ids, self.clock.now())
        self._follow_correction([it for it in learners if not it.is_guest])

    def reassign(self, sitting: str, learner: Learner, to: Learner | None) -> None:
        """Move a learner's sitting to another, or with None leave it out."""
        self.store.reassign(sitting, learner, to, self.clock.now())
        self._follow_correction([learner, to] if to else [learner])

    def _follow_correction(self, learners: Sequence[Learner]) -> None:
        """Mastery follows now if that is quick, and else at the next `catch_up`."""
        self.store.flush()
        for learner in learners:
            self.changed.add(learner.id)
            self.corrected.add(learner.id)
            with suppress(StoreError):
                if self.store.saved and not self.needs_long_read(learner):
                    self.catch_up(learner)

    def read_everyone_again(self) -> None:
        """After records have been merged."""
        self._masteries = {
            key: it for key, it in self._masteries.items() if key[0] == self.store.guest.id
        }
        self.changed |= {it.id for it in self.store.learners}

    def stale_reports(self) -> list[Learner]:
        """Those whose saved report is kept up to date, and now needs it."""
        changed, self.changed = self.changed, set()
        return [it for it in self.store.learners if it.id in changed and FRESH_REPORT.of(it)]

    @property
    def dice(self) -> DiceSet:
        return dice_from(self.store.family.get("dice", {}))

    def only_learner(self) -> Learner | None:
        learners = self.store.learners
        return learners[0] if len(learners) == 1 else None

    def new_rng(self) -> Random:
        """A generator of its own, so that one use of chance cannot disturb another."""
        return Random(self.rng.getrandbits(64))
