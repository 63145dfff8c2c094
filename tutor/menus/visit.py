"""One window's use of the app: who is playing, and what ends whatever they are in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tutor.activities.core.activity import Activity
from tutor.activities.core.device import Device
from tutor.activities.together.presence import Presence
from tutor.household.household import Household
from tutor.household.pin import is_unlocked
from tutor.household.settings import READ_ALOUD
from tutor.learner.names import Learner
from tutor.menus.steps import Dialog, Page, Work
from tutor.store.log import Track
from tutor.voice.voices import Voice

if TYPE_CHECKING:  # Only a browser's window has these.
    from tutor.activities.together.hall import Hall
    from tutor.household.sign_in.device import SignIn

Opening = Callable[["Visit"], Dialog[object]]
"""Where to go first, once it is known who is playing."""


class BackHome(Exception):
    """Raised in a dialog, to end it and all that led to it. Its text says why."""


class StartPlaying(Exception):
    """Raised in a dialog, to leave it and hand the keys to a learner."""

    def __init__(self, learner: Learner, opening: Opening) -> None:
        self.learner = learner
        self.opening = opening


@dataclass
class Visit:
    """What every dialog is given."""

    household: Household
    device: Device
    player: Learner | None = None
    """Who is playing, as they were last seen here."""
    voice: Voice = field(default_factory=Voice)
    is_guarded: bool = False
    """Whether the dialog under way is behind the PIN."""
    needs_learner: bool = True
    left_set: Activity | None = None
    """A set that was left part way, and can be gone on with."""
    sign_in: "SignIn | None" = None
    """Where learners must give their pictures."""
    hall: "Hall | None" = None
    """Where other devices can be played with."""
    presence: Presence = field(default_factory=Presence)
    news: Callable[[], object] = lambda: None
    """Its result changes whenever other devices change what is on this page."""

    def __post_init__(self) -> None:
        if self.sign_in:
            self.household.store.may_show = self.may_play_as

    @property
    def learner(self) -> Learner:
        store = self.household.store
        return store.learner(self.player.id) if self.player else store.guest

    def reads_aloud(self, page: Page) -> bool:
        is_wanted = page.is_read_to_anyone or READ_ALOUD.of(self.learner)
        return is_wanted and self.voice.exists and not self.is_guarded

    def play_as(self, learner: Learner | None) -> None:
        if not learner or learner.id != self.learner.id:
            self.end_left_set()
        if self.sign_in and self.player:
            self.sign_in.end(self.player)
        self.player = None
        if self.sign_in and learner and not learner.is_guest:
            self.sign_in.begin(learner)
        self.player = learner

    def may_play_as(self, learner: Learner) -> bool:
        """Whether this learner may be played as, and their scores be shown."""
        if not self.sign_in or learner.is_guest or learner.id == self.learner.id:
            return True
        return self.sign_in.is_a_companion(learner)

    def note_tap(self) -> None:
        self.presence.tapped_at = self.household.clock.elapsed()
        if self.sign_in:
            self.sign_in.note_use()

    def lock_up(self) -> None:
        """Whoever is here now may be a child, and on their own."""
        self.household.pin_given = None
        if self.sign_in:
            self.sign_in.part_from_companions()

    @contextmanager
    def following_news(self, news: Callable[[], object]) -> Iterator[None]:
        earlier = self.news
        self.news = news
        try:
            yield
        finally:
            self.news = earlier

    def end_left_set(self) -> None:
        if self.left_set:
            self.left_set.leave()
            self.left_set = None

    @property
    def news_of_learner(self) -> str:
        """A sentence, if whoever is playing has been removed or merged away."""
        return self.household.store.what_became_of(self.player) if self.player else ""

    @property
    def version(self) -> object:
        """It changes with anything that a page of this visit could show.

        A child's own pages show nothing of their classmates' answers, so those are left out.
        """
        store = self.household.store
        today = self.household.clock.today()
        if self.is_guarded or not (self.player and self.needs_learner):
            return store.database.cache.version, today
        return store.record_version(self.learner), store.family, today

    def check_learner(self) -> None:
        if self.needs_learner and (news := self.news_of_learner):
            raise BackHome(news)

    @property
    def is_signed_out(self) -> bool:
        """Whether whoever was playing may no longer."""
        if not (self.sign_in and self.player) or self.player.is_guest:
            return False
        signed_in = self.sign_in.learner
        return not signed_in or signed_in.id != self.player.id

    def check_sign_in(self) -> None:
        """A browser's window calls this before it does or shows anything."""
        if not self.sign_in:
            return
        self.household.look()
        if self.is_signed_out:
            raise BackHome(self.news_of_learner or "You are signed out. Your work is saved.")
        if self.sign_in.has_lost_a_companion:
            raise BackHome("Another player is signed out, so that was closed. It is saved.")
        if self.household.pin_given and self.sign_in.is_left:
            raise BackHome("That was left open, so it was closed.")

    def check_pin(self, *, must_see: bool) -> None:
        """With `must_see`, as before an act, a file that cannot be read just now is refused."""
        if self.is_guarded and not is_unlocked(self.household, must_see=must_see):
            raise BackHome("The PIN has just changed, so that was closed.")

    def check_mastery(self) -> None:
        """A page that shows it is left for a wait, if the history must be read again."""
        if self.household.needs_long_read(self.learner):
            raise BackHome

    def loading(self, learners: Sequence[Learner]) -> Dialog[None]:
        """Have each learner's mastery at hand, showing any long wait for that."""
        slow = [learner for learner in learners if not self.household.catch_up_quickly(learner)]

        def catch_up(track: Track) -> None:
            for learner in slow:
                self.household.catch_up(learner, track)

        if slow:
            yield Work("What a lot of practice! I am reading it all.", catch_up)
