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
        self._trouble = ""
        self.damage: Damaged | None = None
        """Every copy is checked, so this is how damage deep in a big file comes to light."""

    @property
    def is_made(self) -> bool:
        return self._backups.daily(self._today()).exists()

    def note_write(self, revision: int = 1) -> None:
        """Of all the windows, only the one that made a round-numbered write copies it again."""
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
        """A day of use always gets its backup. Returns a sentence if none could be made."""
        self.wait()
        is_quick = self._backups.file.size() < _QUICK_TO_COPY_BYTES
        if (self._is_behind and is_quick) or (self._trouble and not self.is_made):
            self.make()
        if self._trouble and not self.is_made:
            return f"Your work is saved, but today has no backup. {self._trouble}"
        return ""

    def make(self) -> None:
        self._is_behind = False
        self._trouble = ""
        try:
            self._backups.make_daily(self._today())
        except Damaged as damage:
            self.damage = damage
        except (StoreError, OSError) as error:
            self._trouble = str(error)
