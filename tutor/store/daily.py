"""The day's backup. It is made in a thread, since checking a long history takes a while."""

import threading
from collections.abc import Callable
from datetime import date

from tutor.store.backups import Backups
from tutor.store.errors import Damaged, StoreError

_QUICK_TO_COPY_BYTES = 10_000_000
_WRITES_BETWEEN_COPIES = 500


class DailyBackup:
    """Makes it after the day's first write, and keeps it fresh."""

    def __init__(self, backups: Backups, today: Callable[[], date]) -> None:
        self._backups = backups
        self._today = today
        self._thread = threading.Thread()
        self._starting = threading.Lock()
        self._written_on: date | None = None
        self._is_behind = False
        """Whether this window has written since the backup was last begun."""
        self._trouble = ""
        self.damage: Damaged | None = None
        """Every copy is checked, so this is how damage deep in a big file comes to light."""

    @property
    def is_made(self) -> bool:
        return self._backups.daily(self._today()).exists()

    def note_write(self, revision: int = 1) -> None:
        """Start a backup if this is the day's first write, or if enough writes have gone by.

        Writes are counted by the file's revision, so only one of the windows makes each copy.
        """
        self._is_behind = True
        today = self._today()
        is_first = today != self._written_on and not self.is_made
        self._written_on = today
        is_due = is_first or revision % _WRITES_BETWEEN_COPIES == 0
        with self._starting:
            if is_due and not self._thread.is_alive():
                self._thread = threading.Thread(target=self.make, daemon=True)
                self._thread.start()

    def wait(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def finish(self) -> str:
        """Wait for the backup, and renew it if that is quick or if the day still has none.

        Returns a sentence if no backup could be made.
        """
        self.wait()
        is_quick = self._backups.file.size() < _QUICK_TO_COPY_BYTES
        if (self._is_behind and is_quick) or self._has_failed_today:
            self.make()
        if self._has_failed_today:
            return f"Your work is saved, but today has no backup. {self._trouble}"
        return ""

    @property
    def _has_failed_today(self) -> bool:
        """Whether the latest try failed, and the day has no backup from an earlier one."""
        return bool(self._trouble) and not self.is_made

    def make(self) -> None:
        """Make the backup now. A failure is noted and not raised, since a thread may run this."""
        self._is_behind = False
        self._trouble = ""
        try:
            self._backups.make_daily(self._today())
        except Damaged as damage:
            self.damage = damage
        except (StoreError, OSError) as error:
            self._trouble = str(error)
