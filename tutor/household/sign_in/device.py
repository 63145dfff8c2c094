"""Who is signed in at one browser tab, and for how long."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from exercises.errors import Illegal
from tutor.household.household import Household
from tutor.household.sign_in.cards import Card, card_to_show, stamp_of
from tutor.learner.names import Learner
from tutor.store.errors import StoreError
from tutor.store.store import Store
from tutor.timing.clock import Clock

LEFT_SECONDS = 15 * 60
"""A shared device with no tap for this long has been left."""
_NOTED_SECONDS = 60
"""How often its use is written down."""


class Caller(NamedTuple):
    """Where a request comes from."""

    address: str = ""
    cookie: str = ""
    """A random name that the server gave this browser. It is empty if cookies are blocked."""
    tab: str = ""


class Pass(BaseModel, frozen=True):
    """That one learner has signed in."""

    learner_id: str
    card_stamp: str
    used_at: float

    def has_run_out(self, now: float) -> bool:
        return abs(now - self.used_at) > LEFT_SECONDS


class FamilyDevice(BaseModel, frozen=True):
    """A browser that a grown-up has made a family's."""

    signed_in: Pass | None = None


class SignIn:
    """On a shared device each tab has its own pass. A family's device has one for all of its tabs.

    Passes are read again for every request, so a change anywhere counts at once.
    """

    def __init__(self, household: Household, caller: Caller) -> None:
        self._household = household
        self._store = household.store
        self._locker = household.store.locker
        self._caller = caller
        self._used_at = self._now
        self._companions: dict[str, str] = {}
        """The card's stamp of each other learner who has given their pictures here."""

    @property
    def _now(self) -> float:
        return self._household.clock.now().timestamp()

    # The learner

    @property
    def learner(self) -> Learner | None:
        held = self._pass
        if not held or (held.has_run_out(self._now) and not self.is_a_familys):
            return None
        if not self._still_holds(held.learner_id, held.card_stamp):
            return None
        return self._store.learner(held.learner_id)

    def _still_holds(self, learner_id: str, card_stamp: str) -> bool:
        """Not once they are removed or merged away, or have a new card."""
        learner = self._store.player(learner_id)
        return learner.id == learner_id and stamp_of(self._store, learner) == card_stamp

    def begin(self, learner: Learner) -> None:
        """For one who has given their pictures, or whom a grown-up has handed the device to."""
        stamp = card_to_show(self._store, learner).stamp
        self._keep(Pass(learner_id=learner.id, card_stamp=stamp, used_at=self._now))

    def end(self, learner: Learner) -> None:
        """Someone else may have signed in on another tab of a family's device. They stay."""
        held = self._pass
        if held and held.learner_id == learner.id:
            self._keep(None)

    @property
    def _pass(self) -> Pass | None:
        family = self._family
        return family.signed_in if family else self._locker.read(Pass, self._caller)

    def _keep(self, held: Pass | None) -> None:
        if self.is_a_familys:
            self._locker.write(FamilyDevice(signed_in=held), (self._caller.cookie,))
        elif held:
            self._locker.write(held, self._caller)
        else:
            self._locker.delete(Pass, self._caller)

    # Others in the same game

    def add_companion(self, learner: Learner, card: Card) -> None:
        self._companions[learner.id] = card.stamp

    def is_a_companion(self, learner: Learner) -> bool:
        return learner.id in self._companions

    @property
    def has_lost_a_companion(self) -> bool:
        if self._companions and self.is_left:
            return True
        return not all(self._still_holds(*companion) for companion in self._companions.items())

    def part_from_companions(self) -> None:
        self._companions = {}

    # Being left

    def note_use(self) -> None:
        self._used_at = self._now
        with suppress(StoreError):  # At worst, they are asked for their pictures too soon.
            held = self._locker.read(Pass, self._caller)
            if held and _NOTED_SECONDS < abs(self._now - held.used_at) <= LEFT_SECONDS:
                self._locker.write(held.model_copy(update={"used_at": self._now}), self._caller)

    @property
    def is_left(self) -> bool:
        return abs(self._now - self._used_at) > LEFT_SECONDS and not self.is_a_familys

    # Whose device it is

    @property
    def _family(self) -> FamilyDevice | None:
        return self._locker.read(FamilyDevice, (self._caller.cookie,))

    @property
    def is_a_familys(self) -> bool:
        return self._family is not None

    def make_a_familys(self) -> None:
        if not self._caller.cookie:
            raise Illegal("This browser keeps no cookies, so it cannot stay signed in.")
        self._locker.write(FamilyDevice(signed_in=self._pass), (self._caller.cookie,))
        self._locker.delete(Pass, self._caller)

    def make_shared(self) -> None:
        learner = self.learner
        self._locker.delete(FamilyDevice, (self._caller.cookie,))
        if learner:
            self.begin(learner)


def forget_old_passes(store: Store, clock: Clock) -> None:
    """Each tab that was just closed has left one behind."""
    now = clock.now().timestamp()
    store.locker.sweep(Pass, lambda held: held.has_run_out(now))
