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
_SAVE_EVERY_SECONDS = 60
"""How often a pass's time of last use is saved."""


class Caller(NamedTuple):
    """Where a request comes from."""

    address: str = ""
    cookie: str = ""
    """A random name that the server gave this browser. It is empty if cookies are blocked."""
    tab: str = ""


class Admission(BaseModel, frozen=True):
    """The record that one learner has signed in."""

    learner_id: str
    card_stamp: str
    used_at: float

    def has_run_out(self, now: float) -> bool:
        return abs(now - self.used_at) > LEFT_SECONDS


class FamilyDevice(BaseModel, frozen=True):
    """A browser that a grown-up has made a family's."""

    signed_in: Admission | None = None


class SignIn:
    """Who is signed in at one tab.

    On a shared device each tab has its own pass. A family's device has one for all of its tabs.
    Passes are read again for every request, so a change anywhere counts at once.
    """

    def __init__(self, household: Household, caller: Caller) -> None:
        self._household = household
        self._store = household.store
        self._locker = household.store.locker
        self._caller = caller
        self._used_at = self._now
        self._companion_stamps: dict[str, str] = {}
        """By learner id, the stamp of the card that each other player has signed in with here.

        A new card has a new stamp, so its owner must give their pictures again.
        """

    @property
    def _now(self) -> float:
        return self._household.clock.now().timestamp()

    # The learner

    @property
    def learner(self) -> Learner | None:
        """Whoever is signed in here. On a family's device, a pass never runs out."""
        signed_in = self._pass
        if not signed_in:
            return None
        if signed_in.has_run_out(self._now) and not self.is_a_familys:
            return None
        if not self._still_holds(signed_in.learner_id, signed_in.card_stamp):
            return None
        return self._store.learner(signed_in.learner_id)

    def _still_holds(self, learner_id: str, card_stamp: str) -> bool:
        """Whether a sign-in is still good. A removal, a merge or a new card ends it."""
        learner = self._store.player(learner_id)
        return learner.id == learner_id and stamp_of(self._store, learner) == card_stamp

    def begin(self, learner: Learner) -> None:
        """Sign in a learner who has given their pictures, or got the device from a grown-up."""
        stamp = card_to_show(self._store, learner).stamp
        self._save_pass(Admission(learner_id=learner.id, card_stamp=stamp, used_at=self._now))

    def end(self, learner: Learner) -> None:
        """Sign a learner out. If another has since signed in on a family's device, they stay."""
        signed_in = self._pass
        if signed_in and signed_in.learner_id == learner.id:
            self._save_pass(None)

    @property
    def _pass(self) -> Admission | None:
        family = self._family_device
        return family.signed_in if family else self._locker.read(Admission, self._caller)

    def _save_pass(self, signed_in: Admission | None) -> None:
        if self.is_a_familys:
            self._locker.write(FamilyDevice(signed_in=signed_in), (self._caller.cookie,))
        elif signed_in:
            self._locker.write(signed_in, self._caller)
        else:
            self._locker.delete(Admission, self._caller)

    # Others in the same game

    def add_companion(self, learner: Learner, card: Card) -> None:
        self._companion_stamps[learner.id] = card.stamp

    def is_a_companion(self, learner: Learner) -> bool:
        return learner.id in self._companion_stamps

    @property
    def has_lost_a_companion(self) -> bool:
        """Whether a companion must give their pictures again, as when the device has been left."""
        if self._companion_stamps and self.is_left:
            return True
        companions = self._companion_stamps.items()
        return not all(self._still_holds(*companion) for companion in companions)

    def part_from_companions(self) -> None:
        self._companion_stamps = {}

    # Being left

    def note_use(self) -> None:
        """Note a tap, so that the tab's pass does not run out. One that has is not revived."""
        self._used_at = self._now
        with suppress(StoreError):  # At worst, they are asked for their pictures too soon.
            signed_in = self._locker.read(Admission, self._caller)
            if not signed_in:
                return
            seconds_since_saved = abs(self._now - signed_in.used_at)
            if _SAVE_EVERY_SECONDS < seconds_since_saved <= LEFT_SECONDS:
                renewed = signed_in.model_copy(update={"used_at": self._now})
                self._locker.write(renewed, self._caller)

    @property
    def is_left(self) -> bool:
        """Whether this is a shared device that has had no tap for a long time."""
        return abs(self._now - self._used_at) > LEFT_SECONDS and not self.is_a_familys

    # Whose device it is

    @property
    def _family_device(self) -> FamilyDevice | None:
        return self._locker.read(FamilyDevice, (self._caller.cookie,))

    @property
    def is_a_familys(self) -> bool:
        return self._family_device is not None

    def make_a_familys(self) -> None:
        """Make this browser a family's device, on which this tab's learner stays signed in."""
        if not self._caller.cookie:
            raise Illegal("This browser keeps no cookies, so it cannot stay signed in.")
        self._locker.write(FamilyDevice(signed_in=self._pass), (self._caller.cookie,))
        self._locker.delete(Admission, self._caller)

    def make_shared(self) -> None:
        """Make this browser a shared device. Its learner stays signed in on this tab alone."""
        learner = self.learner
        self._locker.delete(FamilyDevice, (self._caller.cookie,))
        if learner:
            self.begin(learner)


def forget_old_passes(store: Store, clock: Clock) -> None:
    """Delete the passes that have run out. A tab closed without signing out leaves one behind."""
    now = clock.now().timestamp()
    store.locker.sweep(Admission, lambda signed_in: signed_in.has_run_out(now))
