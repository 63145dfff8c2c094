"""As much of a screen as the app itself needs to know."""

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from tutor.activities.core.note import Note


class Page(Screen[None]):
    """The app tells it what no key announces."""

    notice: Note | None = None
    """What to say about the last key, such as why it was turned down."""
    is_for_grown_ups = False
    """It is left as soon as the PIN that now stands has not been given."""
    needs_learner = True
    """It is left once its learner has been removed or merged away."""
    needs_mastery = False
    """It is left for a wait, if their history must be read again."""
    is_working = False
    """Nothing interrupts it."""
    shown_version = -1
    """Of the store, when it was last brought up to date."""

    @property
    def is_asking(self) -> bool:
        """Whether a question is under way."""
        return False

    def follow(self) -> None:
        """The data has changed, here or in another window."""

    def redraw(self) -> None:
        pass

    def leave(self) -> None:
        """The screen is being replaced, or the app is ending."""

    def looked_away(self) -> None:
        """The app is in the background or behind another window, or the computer is asleep."""

    def looked_back(self) -> None:
        """A browser's tab can be seen again."""

    def speech_cut_short(self) -> None:
        """The voice was stopped before it said that it had finished."""


class FirstFrame(Page):
    """What shows while the store is being opened."""

    def compose(self) -> ComposeResult:
        yield Static(" Dice Tutor", id="title")
        yield Static("Getting the dice out…", id="opening")
