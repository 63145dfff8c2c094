"""Getting changes safely to disk: checked, retried, backed up, and never dropped at the end."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tutor.store import waiting
from tutor.store.backups import Backups
from tutor.store.changes import TOUCH, Change
from tutor.store.copies import is_good
from tutor.store.daily import QUICK_TO_CHECK_BYTES, DailyBackup
from tutor.store.format import FORMAT_VERSION, Damaged, StoreError, is_damage
from tutor.store.view import LOCK_SECONDS, viewing
from tutor.store.writer import Apply, Writer

PATIENCE_SECONDS = 1.0
"""How long a learner waits for the database, once their answer is safe in a waiting file."""
_LATE_SECONDS = 5.0
"""How long they wait even for that."""
_QUEUEING_SECONDS = 10.0


class DurableStore:
    """The half of the store that opens, writes and closes, whatever is written."""

    is_busy_file = False
    """Whether a whole class writes to it, so that queueing for a while is no trouble."""

    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        self.path, self.backups, self._now = path, Backups(path), now
        self._daily = DailyBackup(self.backups, now)
        self._writer = Writer(path.parent, self._connect, self._after_writing)
        self._hurry = threading.Event()
        self._this_run: list[Change] = []
        self._wants_backup = False
        self._notices: dict[str, bool] = {}
        """Sentences about spoiled pieces, and whether each has been handed out."""
        version = self._checked_version()
        left_over, spoiled = waiting.left_over(path.parent)
        for file in spoiled:
            self._notice_set_aside(file.name)
        for file, changes in left_over.items():
            self._put(*changes, file=file)
        if 0 < version < FORMAT_VERSION:
            self._put(TOUCH)
        self._writer.finish(LOCK_SECONDS)

    def _checked_version(self) -> int:
        if self.backups.undecided and is_good(self.path):
            self.backups.decide()  # Someone has put a file back by hand.
        if self.backups.undecided:
            raise Damaged(f"{self.path} was damaged.")
        with viewing(self.path) as view:
            if view.version and self.path.stat().st_size < QUICK_TO_CHECK_BYTES:
                view.check()
        if not view.version and self.path.exists() and self.backups.newest_good():
            raise Damaged(f"{self.path} was emptied.")
        return view.version

    def _put(self, *changes: Change, file: Path | None = None) -> None:
        for change in changes:
            # After a removal, the backup made just before it must stay the newest.
            if change.table != "snapshot":
                self._wants_backup = change.action != "remove-learner"
                self._this_run.append(change)
        self._writer.put(changes, file)

    def _connect(self) -> Apply:
        from tutor.store.database import Database

        database = Database(self.backups, self._now)

        def apply(changes: Sequence[Change]) -> None:
            if self._daily.damage or self.backups.undecided:
                raise Damaged(f"{self.path} is damaged.")
            try:
                with self._daily.turn:
                    set_aside = database.apply(changes)
            except Exception as error:
                if is_damage(error):
                    self._daily.damage = Damaged(f"{self.path} is damaged.")
                raise
            if set_aside:
                self._notice_set_aside(set_aside)

        return apply

    def _after_writing(self) -> None:
        if self._wants_backup:
            self._daily.begin()

    def notice(self, sentence: str) -> None:
        self._notices.setdefault(sentence, False)

    def _notice_set_aside(self, name: str) -> None:
        self.notice(f"Some saved work could not be read. It is set aside as {name}.")

    def take_notices(self) -> list[str]:
        """What has been passed over or set aside, each said once."""
        new = [sentence for sentence, said in list(self._notices.items()) if not said]
        self._notices.update(dict.fromkeys(new, True))
        return new

    def warm_up(self) -> None:
        """Get ready to write, in the background."""
        self._writer.start()

    def make_daily_backup(self) -> None:
        """Ahead of many windows, which would otherwise each begin one at their first answer."""
        if self.path.exists():
            self._daily.make_if_due()

    @property
    def saved(self) -> bool:
        """Whether all progress is in the database."""
        return self._writer.behind_seconds is None

    @property
    def settled(self) -> bool:
        """Whether a learner has waited long enough for their answer to be saved."""
        writer = self._writer
        if writer.at_risk and writer.can_set_aside:
            return writer.at_risk_seconds >= _LATE_SECONDS
        return self.saved or self._is_behind_by(PATIENCE_SECONDS)

    def _is_behind_by(self, seconds: float) -> bool:
        return (self._writer.behind_seconds or 0) >= seconds

    @property
    def warning(self) -> str:
        """What to show while writes fail or are really late. A slow machine alone earns none."""
        writer = self._writer
        is_late = writer.at_risk_seconds >= _LATE_SECONDS
        patience = _QUEUEING_SECONDS if self.is_busy_file else PATIENCE_SECONDS
        if not (is_late or (writer.trouble and self._is_behind_by(patience))):
            return ""
        return f"Not saved yet: {writer.trouble or 'the disk is slow'}."

    def settle(self) -> None:
        self._writer.wait_until(lambda: self.settled)

    def flush(self, *tables: str) -> bool:
        """Before a read: wait for the writes to these tables, or to any, unless writes fail."""
        pending = {change.table for change in self._writer.unwritten}
        return not (pending.intersection(tables) if tables else pending) or self._writer.finish(0)

    def secure(self) -> None:
        """Have all progress on disk now, in a waiting file if need be."""
        self._writer.secure()

    def wind_down(self) -> None:
        self._daily.wind_down()

    def hurry(self) -> None:
        """Cut short every wait, now and from here on. It loses nothing."""
        self._writer.hurried = True
        self._hurry.set()

    def _write_caches(self) -> None:
        """Everything is saved, and the store is about to close."""

    def close(self, patience_seconds: float = LOCK_SECONDS) -> str:
        """Finish writing. What cannot be written waits for the next run, and a sentence says so."""
        writer = self._writer
        if writer.stopped:
            return ""
        writer.secure()
        self._daily.call_off()
        wants_backup, self._wants_backup = self._wants_backup, False
        if writer.finish(0 if self._daily.damage or self.saved else patience_seconds):
            self._write_caches()
        writer.stop()
        said = self._daily.finish(self._hurry) if wants_backup and not writer.unwritten else ""
        self._daily.call_off()
        if writer.at_risk:
            raise StoreError(
                f"Your latest work could not be saved in {self.path.parent}: "
                f"{writer.trouble or 'it cannot be written to'}. "
                "Fix that, or choose another folder with --data-dir."
            )
        if self._daily.damage:
            self.keep_for_restore()
            raise self._daily.damage
        if not self.saved:
            why = f": {writer.trouble}" if writer.trouble else ""
            return f"Not saved yet{why}. It will be saved at the next start."
        return said

    def keep_for_restore(self) -> None:
        """The file is damaged. This run's work went into it, so let that wait for the next file."""
        if progress := [change for change in self._this_run if change.is_progress]:
            with suppress(OSError):
                waiting.keep(self.path.parent, progress)
        self._this_run = []
