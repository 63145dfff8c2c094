"""A wait for slow work, such as reading a long history again, that says what it is for."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.widgets import ProgressBar, Static

from exercises.errors import Refused
from tutor.learner.attempt import Attempt
from tutor.menus.steps import Page, SlowWork
from tutor.store.errors import StoreError
from tutor.store.log import Attempts
from tutor.ui.art.dice import draw_logo
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.art import Art

_ANSWERS_A_STEP = 1000


class _GivenUp(Exception):
    pass


class Waiting(Frame[Page]):
    """Does some work. The screen itself is shown only if the work turns out to be slow."""

    DEFAULT_CSS = "Waiting Art { max-height: 9; }"

    def __init__(self, work: SlowWork) -> None:
        super().__init__(Page())
        self._work = work
        self._host = self.tutor
        self.is_given_up = False
        self._bar = ProgressBar(show_eta=False, show_percentage=False)

    def body(self) -> ComposeResult:
        yield Art(draw_logo)
        yield Static(Content(self._work.doing), classes="question")
        yield Center(self._bar)

    def work(self) -> object:
        """Do the work, in a thread. Returns its result, or else the exception that ended it."""
        try:
            return self._work.work(self._track)
        except (Refused, StoreError, _GivenUp) as refusal:
            return refusal

    def _track(self, answers: Attempts) -> Iterator[Attempt]:
        """Pass the answers on, moving the bar now and then. Stop if nobody is waiting any more."""
        for done, answer in enumerate(answers, 1):
            yield answer
            if done % _ANSWERS_A_STEP == 0:
                if self.is_given_up or not self._host.is_running:
                    raise _GivenUp
                self._host.call_later(self._bar.update, total=len(answers), progress=done)

    def keys(self) -> list[Key]:
        return [Key("escape", "back", self.back)] if self._work.can_be_left else []

    def back(self) -> None:
        self.is_given_up = True
        super().back()
