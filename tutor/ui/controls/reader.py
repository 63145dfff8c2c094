"""Read a long history off the screen's thread, showing how far it has got."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from textual.widget import Widget
from textual.worker import get_current_worker

from exercises.errors import Refused
from tutor.learner.attempt import Attempt
from tutor.store.format import StoreError
from tutor.store.log import Attempts
from tutor.ui.drawing.text import Block, Click, Line, meter, paragraph

_ANSWERS_A_STEP = 1000


class _NoLongerWanted(Exception):
    pass


def _raise(error: Exception) -> None:
    raise error


class BackgroundReader:
    """Runs a screen's slow work in a thread."""

    def __init__(self, screen: Widget, act: Callable[[Click], None], redraw: Click) -> None:
        self._screen, self._act, self._redraw = screen, act, redraw
        self._share: float | None = None
        self._next: Callable[[], object] | None = None
        self._lock, self._is_reading = threading.Lock(), False

    def start(self, work: Callable[[], object], job: str = "read") -> None:
        """A refusal becomes the screen's notice.

        Tracked work ends when the screen is left, or the same job is started again.
        """

        def worked() -> None:
            try:
                work()
            except _NoLongerWanted:
                return
            except (Refused, StoreError) as refusal:
                self._screen.app.call_later(self._act, partial(_raise, refusal))
            else:
                self._screen.app.call_later(self._redraw)

        self._share = None
        self._screen.run_worker(worked, group=job, thread=True, exclusive=True)

    def read_again(self, work: Callable[[], object]) -> None:
        """As soon as any reading under way has ended, so that steady change cannot starve it."""
        with self._lock:
            self._next = work
            is_idle, self._is_reading = not self._is_reading, True
        if is_idle:
            self.start(self._read_until_current, "follow")

    def _read_until_current(self) -> None:
        while True:
            with self._lock:
                work, self._next = self._next, None
                self._is_reading = bool(work)
            if not work:
                return
            with suppress(StoreError):  # What cannot be read just now stays as it was shown.
                work()
            self._screen.app.call_later(self._redraw)

    def track(self, answers: Attempts) -> Iterator[Attempt]:
        worker = get_current_worker()
        for done, answer in enumerate(answers, 1):
            yield answer
            if not done % _ANSWERS_A_STEP:
                if worker.is_cancelled:
                    raise _NoLongerWanted
                self._share = done / len(answers)
                self._screen.app.call_later(self._redraw)

    @property
    def bar(self) -> Line:
        return [] if self._share is None else meter(self._share, 40)

    def draw(self, width: int) -> Block:
        return [*paragraph("Reading the answers…", width, "muted"), [], self.bar]
