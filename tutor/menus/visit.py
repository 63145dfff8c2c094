"""One window's use of the app: who is playing, and what ends whatever they are in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tutor.activities.core.activity import Activity
from tutor.activities.core.device import Device
from tutor.household.household import Household
from tutor.household.pin import is_unlocked
from tutor.household.settings import READ_ALOUD
from tutor.learner.names import Learner
from tutor.menus.steps import Dialog, Page, Work
from tutor.store.log import Track
from tutor.voice.voices import Voice

Opening = Callable[["Visit"], Dialog[object]]
"""Where to go first, once it is known who is playing."""


class BackHome(Exception):
    """Raised in a dialog, to end it and all that led to it. Its text says why."""


class StartPlaying(Exception):
    """Raised in a dialog, to leave it and hand the keys to a learner."""

    def __init__(self, learner: Learner, opening: Opening) -> None:
        self.learner, self.opening = learner, opening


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
        self.player = learner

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

        def catch_up(track: Track | None = None) -> None:
            for learner in learners:
                self.household.catch_up(learner, track)

        if any(map(self.household.needs_long_read, learners)):
            yield Work("What a lot of practice! I am reading it all.", catch_up)
        else:
            catch_up()
