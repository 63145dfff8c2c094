"""Getting changes safely to disk: checked, retried, backed up, and never dropped at the end."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tutor.store import reading, waiting
from tutor.store.backups import Backups
from tutor.store.format import Damaged, StoreError
from tutor.store.writer import Apply, Change, Writer

PATIENCE_SECONDS = 1.0
"""How long a learner waits for a save before the app goes on without it."""
CLOSING_SECONDS = 5.0
_QUICK_TO_CHECK_BYTES = 2_000_000


class Saving:
    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        self.path, self.backups, self._now = path, Backups(path), now
        self._writer = Writer(self._connect, self._back_up_once_a_day)
        self._damage: Damaged | None = None
        self._has_new_work = False
        self._backup_trouble = ""
        emptied = path.is_file() and not path.stat().st_size and self.backups.newest_good()
        if self.backups.undecided or emptied:
            raise Damaged(f"{path} was damaged.")
        self._checked = not path.is_file() or path.stat().st_size < _QUICK_TO_CHECK_BYTES
        if self._checked:
            reading.check_whole(path)
        self._left_over = dict(waiting.left_over(path.parent))
        if changes := [it for changes in self._left_over.values() for it in changes]:
            self._put(*changes)
        if self._writer.wait(CLOSING_SECONDS):
            self._forget_left_over()

    def _put(self, *changes: Change) -> None:
        # After a removal, the backup made just before it must stay the newest.
        self._has_new_work = changes[-1].action != "remove-learner"
        self._writer.put(*changes)

    def _connect(self) -> Apply:
        from tutor.store.database import Database

        database = Database(self.path)

        def apply(changes: Sequence[Change]) -> None:
            self._check_once(needed=any(change.table != "snapshot" for change in changes))
            if self._damage or self.backups.undecided:
                raise self._damage or Damaged(f"{self.path} was damaged.")
            database.apply(changes)

        return apply

    def _check_once(self, *, needed: bool) -> None:
        """A big file is checked before its first write, off the screen's thread."""
        if needed and not self._checked:
            try:
                reading.check_whole(self.path)
            except Damaged as damage:
                self._damage = damage
            self._checked = True

    def _back_up_once_a_day(self) -> None:
        """So that there is a backup even for a family that never quits cleanly."""
        wanted = self._has_new_work and not self._backup_trouble
        if wanted and not self.backups.has_daily(self._now().date()):
            self._back_up(in_play=True)

    def _back_up(self, *, in_play: bool = False) -> None:
        """A backup that cannot be made must not stop the learner. It is tried again at the end."""
        self._backup_trouble = ""
        try:
            self.backups.daily(self._now().date(), in_play=in_play)
        except Damaged as damage:
            self._damage = damage
        except (StoreError, OSError) as error:
            self._backup_trouble = str(error)

    def _forget_left_over(self) -> None:
        while self._left_over:
            with suppress(OSError):
                self._left_over.popitem()[0].unlink()

    def warm_up(self) -> None:
        """Get ready to write, in the background."""
        self._writer.start()

    @property
    def saved(self) -> bool:
        return self._writer.behind_seconds is None

    @property
    def warning(self) -> str:
        """What to show while a write is overdue; empty otherwise."""
        if (self._writer.behind_seconds or 0) < PATIENCE_SECONDS:
            return ""
        return f"Not saved yet: {self._writer.trouble or 'the disk is slow'}."

    def settle(self) -> bool:
        """Wait until everything is saved or a write is overdue, and say whether it is saved."""
        return self._writer.wait(PATIENCE_SECONDS - (self._writer.behind_seconds or 0))

    def _before_closing(self) -> None:
        """Everything is saved. A last chance to write caches."""

    def close(self, seconds: float = CLOSING_SECONDS) -> str:
        """Finish writing. What cannot be written is set aside, and a sentence says so."""
        if self._writer.stopped:
            return ""
        if self._writer.wait(0 if self._damage else seconds):
            self._before_closing()
        unsaved = [change for change in self._writer.stop() if change.table != "snapshot"]
        trouble = self._writer.trouble or "the disk is slow"
        if unsaved:
            try:
                waiting.set_aside(self.path.parent, unsaved)
            except OSError as error:
                raise StoreError(
                    f"Your latest work could not be saved in {self.path.parent}: {trouble}. "
                    "Fix that, or choose another folder with --data-dir."
                ) from error
        elif self._has_new_work:
            self._back_up()
        self._forget_left_over()
        if self._damage:
            raise self._damage
        if unsaved:
            return f"Not saved yet: {trouble}. It will be saved at the next start."
        if self._backup_trouble and not self.backups.has_daily(self._now().date()):
            return f"Your work is saved, but today has no backup. {self._backup_trouble}"
        return ""
