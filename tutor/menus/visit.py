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
from tutor.menus.steps import Dialog, Page, SlowWork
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
    """Whether the dialog under way must end if the player is removed or merged away."""
    left_set: Activity | None = None
    """A set that was left part way, and can be gone on with."""
    sign_in: "SignIn | None" = None
    """It is set only where learners must sign in with their pictures."""
    hall: "Hall | None" = None
    """It is set only where there are other devices to play with."""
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
        """Change who is playing, and who is signed in. With None, nobody is."""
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
        """Forget the PIN and any other players' pictures, since a child may now be here alone."""
        self.household.pin_given = None
        if self.sign_in:
            self.sign_in.part_from_companions()

    @contextmanager
    def following_news(self, news: Callable[[], object]) -> Iterator[None]:
        """Within the block, the page is shown afresh whenever the result of `news` changes."""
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
        """A value that changes with anything that a page of this visit could show.

        A child's own pages show nothing of their classmates' answers, so those are left out.
        """
        store = self.household.store
        today = self.household.clock.today()
        is_a_learners_page = self.player and self.needs_learner and not self.is_guarded
        if not is_a_learners_page:
            return store.database.cache.version, today
        return store.record_version(self.learner), store.family, today

    def check_learner(self) -> None:
        """Go home if the player has been removed or merged away."""
        if self.needs_learner and (news := self.news_of_learner):
            raise BackHome(news)

    @property
    def is_signed_out(self) -> bool:
        """Whether the learner who was playing is no longer signed in on this device."""
        if not (self.sign_in and self.player) or self.player.is_guest:
            return False
        signed_in = self.sign_in.learner
        return not signed_in or signed_in.id != self.player.id

    def check_sign_in(self) -> None:
        """Go home if a sign-in has ended. A browser calls this before it does or shows anything."""
        if not self.sign_in:
            return
        self.household.reload()
        if self.is_signed_out:
            raise BackHome(self.news_of_learner or "You are signed out. Your work is saved.")
        if self.sign_in.has_lost_a_companion:
            raise BackHome("Another player is signed out, so that was closed. It is saved.")
        if self.household.pin_given and self.sign_in.is_left:
            raise BackHome("That was left open, so it was closed.")

    def check_pin(self, *, must_see: bool) -> None:
        """Go home if the PIN has changed while a guarded dialog is open.

        With `must_see`, as before an act, the file has to be read, and what is cached will not do.
        """
        if self.is_guarded and not is_unlocked(self.household, must_see=must_see):
            raise BackHome("The PIN has just changed, so that was closed.")

    def leave_if_mastery_is_slow(self) -> None:
        """Go home if the learner's mastery needs a long read, since home can show the wait."""
        if self.household.needs_long_read(self.learner):
            raise BackHome

    def check_access(self) -> None:
        """Raise `BackHome` unless whoever is here is still signed in, and has given any PIN."""
        self.check_sign_in()
        self.check_pin(must_see=True)

    def get_ready_to_act(self) -> None:
        """Reload the data and check the PIN, so that an action is judged by what is true now."""
        self.household.reload()
        self.check_pin(must_see=True)

    def start_as(self, remembered: Learner) -> None:
        """Decide who plays first in a browser, whose page may remember who was playing there.

        Sign-in overrules the page. A page that remembers nobody names the guest.
        """
        if self.sign_in:
            self.player = self.sign_in.learner
        elif remembered.is_guest:
            self.player = self.household.only_learner()
        else:
            self.player = remembered

    def loading(self, learners: Sequence[Learner]) -> Dialog[None]:
        """Have each learner's mastery at hand, showing any long wait for that."""
        slow = [learner for learner in learners if not self.household.catch_up_quickly(learner)]

        def catch_up(track: Track) -> None:
            for learner in slow:
                self.household.catch_up(learner, track)

        if slow:
            yield SlowWork("What a lot of practice! I am reading it all.", catch_up)
