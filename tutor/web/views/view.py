"""What every view has. A view shows one kind of step, and turns a tap into that step's reply."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar, cast

from tutor.menus.spoken import words_of
from tutor.menus.steps import Option, Page
from tutor.menus.visit import Visit
from tutor.web.replies import Reply

Step = TypeVar("Step", bound=Page)


class Answer(NamedTuple):
    """The reply for the dialog. Its value is None for going back."""

    value: object


class View(Generic[Step]):
    """Shows one page of the dialog, and lasts for as long as the dialog stays on that page."""

    template: str
    """Its file in `templates`."""
    has_help = True

    def __init__(self, page: Step, visit: Visit) -> None:
        self.page = page
        self.visit = visit
        self.name = secrets.token_hex(4)
        """While this stays the same, the browser changes the page in place."""
        self.remarks: Sequence[str] = ()
        """What there is to say of the last act."""
        self.sound = ""
        """A sound to play as the page is next shown: see `static/sounds.js`."""
        self.deaf_seconds = 0.0
        """How long the next page takes no taps, since they would be meant for the last one."""

    # What the frame shows

    @property
    def title(self) -> str:
        return self.page.title or ("Grown-ups" if self.visit.is_guarded else "Dice Tutor")

    @property
    def help_page(self) -> str:
        return self.page.help_page

    @property
    def can_go_back(self) -> bool:
        return not self.page.is_first

    @property
    def buttons(self) -> list[Option]:
        return [button for button in self.page.buttons if not button.is_hidden]

    def worded(self, text: str) -> str:
        """A view with a pad says "tap" for "type"."""
        return text

    def rendered(self) -> None:
        """Called once a page is made. It clears whatever was to happen on that page only."""
        self.remarks = ()
        self.sound = ""
        self.deaf_seconds = 0.0

    # Replies

    @property
    def position(self) -> object:
        """A value that changes whenever an earlier tap would no longer mean the same thing."""
        return None

    def take(self, reply: Reply) -> "Answer | AnyView | None":
        """Returns the dialog's reply, or a view to lay over this one, or None to stay."""
        if reply.do == "back":
            return Answer(None)
        if reply.do == "button" and (button := self.button_named(reply.what)):
            return self.answer(button.value)
        return None

    def button_named(self, label: str) -> Option | None:
        buttons = (*self.buttons, *self.page.buttons)
        return next((button for button in buttons if button.label == label), None)

    def answer(self, value: object) -> Answer:
        """Make the dialog's reply, after checking that the learner is still here."""
        self.visit.check_learner()
        return Answer(value)

    def after_action(self) -> Answer | None:
        """Called after every act. Returns the dialog's reply, if the step has come to its end."""
        return None

    @property
    def is_asking(self) -> bool:
        """Whether a question is under way, which no news interrupts."""
        return False

    def data_changed(self) -> Answer | None:
        """Called when the data has changed. Returns the dialog's reply, if that ends the step."""
        self.build_page_again()
        return None

    def build_page_again(self) -> None:
        if self.page.build_again:
            rebuilt = self.page.build_again()
            rebuilt.help_page = rebuilt.help_page or self.page.help_page
            self.page = cast("Step", rebuilt)

    # Time

    @contextmanager
    def held(self, *, is_doubtful: bool) -> Iterator[None]:
        """The clock is advanced inside this block by the time that the child had to wait."""
        yield

    def covered(self) -> None:
        """Called just before help or the coach is laid over this view."""

    def looked_away(self) -> None:
        """Called when the tab is hidden, asleep or gone."""

    def looked_back(self) -> None:
        """Called when this view can be seen again."""

    # Speaking

    @property
    def reads_aloud(self) -> bool:
        return self.visit.reads_aloud(self.page)

    def words(self) -> Iterable[str]:
        """Everything to say aloud about this page, for a child who cannot read."""
        return words_of(self.page, self.visit.device)

    def words_for_a_screen_reader(self) -> Iterable[str]:
        """What changes on the page without the focus moving to it."""
        return ()


AnyView = View[Any]
