"""Keep the day's backup fresh, without ever making a learner wait for a long history."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from tutor.store.backups import Backups
from tutor.store.database import Canceled
from tutor.store.format import Damaged, StoreError

QUICK_TO_CHECK_BYTES = 2_000_000
QUICK_TO_COPY_BYTES = 10_000_000
_WRITES_BETWEEN_COPIES = 500


class DailyBackup:
    """Makes the day's backup in the background, and again at the end if that is quick."""

    def __init__(self, backups: Backups, now: Callable[[], datetime]) -> None:
        self._backups, self._now = backups, now
        self._thread: threading.Thread | None = None
        self._cancel = threading.Event()
        self._trouble, self._is_behind = "", False
        self.damage: Damaged | None = None
        """A copy is checked, so this is how damage deep in a big file comes to light."""

    @property
    def is_made(self) -> bool:
        return self._backups.has_daily(self._now().date())

    def note_write(self, revision: int = 1) -> None:
        """Of all the windows, just the one that made a round-numbered write copies again."""
        self._is_behind = True
        is_due = not (self._trouble or self.is_made) or not revision % _WRITES_BETWEEN_COPIES
        if is_due and not (self._thread and self._thread.is_alive()):
            self._cancel = threading.Event()
            thread = threading.Thread(target=self.make, args=[self._cancel], daemon=True)
            thread.start()
            self._thread = thread

    def call_off(self) -> None:
        self._cancel.set()
        if self._thread:
            self._thread.join()

    def finish(self, cancel: threading.Event) -> str:
        """Returns a sentence if the day is left with no backup for want of a way to make one."""
        self.call_off()
        with suppress(OSError):
            is_quick = self._backups.database.stat().st_size < QUICK_TO_COPY_BYTES
            if self._is_behind and is_quick and not self.damage:
                self.make(cancel)
        if self._trouble and not self.is_made:
            return f"Your work is saved, but today has no backup. {self._trouble}"
        return ""

    def make(self, cancel: threading.Event | None = None) -> None:
        self._trouble = ""
        try:
            with suppress(Canceled):
                self._backups.make_daily(self._now().date(), cancel or threading.Event())
        except Damaged as damage:
            self.damage = damage
        except (StoreError, OSError) as error:
            self._trouble = str(error)
