"""Keep the day's backup fresh, without ever making a learner wait for a long history."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from tutor.store.backups import Backups
from tutor.store.copies import Canceled
from tutor.store.format import Damaged, StoreError

QUICK_TO_CHECK_BYTES = 2_000_000


class DailyBackup:
    """Makes the day's backup in the background, and brings it up to date at the end."""

    def __init__(self, backups: Backups, now: Callable[[], datetime]) -> None:
        self._backups, self._now = backups, now
        self._thread: threading.Thread | None = None
        self._cancel = threading.Event()
        self.turn = threading.Lock()
        """Held to copy and to write, so that our own copy never passes for another program."""
        self.damage: Damaged | None = None
        """A copy is checked, so this is how damage deep in a big file comes to light."""
        self._trouble, self._is_ending = "", False

    @property
    def _is_made(self) -> bool:
        return self._backups.has_daily(self._now().date())

    def begin(self) -> None:
        """In the background, so that there is one even for a family that never quits cleanly."""
        busy = self._thread and self._thread.is_alive()
        if not (busy or self._is_ending or self._trouble or self._is_made):
            self._cancel = threading.Event()
            thread = threading.Thread(target=self._make, args=[self._cancel], daemon=True)
            thread.start()
            self._thread = thread

    def make_if_due(self) -> None:
        if not self._is_made:
            self._make(threading.Event())

    def wind_down(self) -> None:
        """The app is ending, so a copy under way can stop while the screens close."""
        self._is_ending = True
        self._cancel.set()

    def call_off(self) -> None:
        self._cancel.set()
        if self._thread:
            self._thread.join()

    def finish(self, cancel: threading.Event) -> str:
        """Bring it up to date. Returns a sentence if the day is left with no backup."""
        self.call_off()
        is_big = self._backups.database.stat().st_size >= QUICK_TO_CHECK_BYTES
        with suppress(StoreError):
            if self.damage or (is_big and self._backups.top_up_daily()):
                return ""
        self._make(cancel)
        if self._trouble and not self._is_made:
            return f"Your work is saved, but today has no backup. {self._trouble}"
        return ""

    def _make(self, cancel: threading.Event) -> None:
        self._trouble = ""
        try:
            with suppress(Canceled):
                self._backups.daily(self._now().date(), cancel, self.turn)
        except Damaged as damage:
            self.damage = damage
        except (StoreError, OSError) as error:
            self._trouble = str(error)
