"""Getting rows safely to disk: checked, retried, backed up, and never dropped at the end."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlmodel import Session

from tutor.learner.names import GUEST
from tutor.store import migrate_waiting, waiting
from tutor.store.cache import Cache, join_into
from tutor.store.copies import upgraded_copy
from tutor.store.daily import DailyBackup
from tutor.store.database import FILE_ERRORS, LOCK_SECONDS, stored_format
from tutor.store.format import FORMAT_VERSION, Damaged, StoreError, is_about_the_file, is_damage
from tutor.store.progress_file import ProgressFile
from tutor.store.records import Records
from tutor.store.tables import EVERYONE, AssignmentRow, AttemptRow, LearnerRow, Row, SettingRow
from tutor.store.values import packed
from tutor.store.writer import Writer

_SLOW_SECONDS = 1.0


class SavingRecords(Records):
    """The half of the store that opens, saves and closes, whatever the rows are.

    Rows are *safe* once they are on disk, and *saved* once they are in the database.
    """

    glance_seconds = 0.02
    """How long a look waits for a lock, when what is known already would do."""
    try_seconds = 0.2
    """How long a write waits for one, before its rows go into a waiting file."""
    patience_seconds = 1.0
    """How long writes may fail before that is said. A whole class on one file needs longer."""

    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        self.path, self.now, self.file = path, now, ProgressFile(path, now)
        self.daily_backup = DailyBackup(self.file.backups, now)
        self._writer = Writer(path.parent, self._write)
        self._hurry, self._cleanup = threading.Event(), ExitStack()
        self._this_run: dict[tuple[object, ...], Row] = {}
        self._answers_this_run: list[str] = []
        """As JSON, which takes a tenth of the room. Both are for when the file proves damaged."""
        self._guests_rows: dict[tuple[object, ...], Row] = {}
        self._notices: dict[str, bool] = {}
        """Sentences about spoiled pieces, and whether each has been handed out."""
        super().__init__(Cache(path, lambda: [*self._guests_rows.values(), *self._writer.unsaved]))
        if self.file.checked_format():
            self._upgrade()
        is_writable = self.cache.path == path
        for file in waiting.files_in(path.parent):
            try:
                self._take_up(file, may_write=is_writable)
            except OSError:
                pass  # Another window has just saved it.
            except StoreError:
                is_writable = False  # It goes on waiting.
        self._writer.wait_until_saved(LOCK_SECONDS if is_writable else 0)
        self.cache.add_owner(GUEST.id)
        self.cache.look()
        self.cache.read_ahead([LearnerRow, SettingRow, AssignmentRow], [EVERYONE])

    def _upgrade(self) -> None:
        try:
            self.file.upgrade()
        except Damaged:
            raise
        except (StoreError, *FILE_ERRORS):
            # Each write tries again. Until one succeeds, a copy is read.
            if stored_format(self.path) < FORMAT_VERSION:
                self.cache.path = self._cleanup.enter_context(upgraded_copy(self.path))

    def _take_up(self, file: Path, *, may_write: bool) -> None:
        text = file.read_bytes()
        if migrate_waiting.is_old(text):
            if not may_write:
                return
            with self.file.big_change() as (session, _):
                is_read = migrate_waiting.carry_out(session, file)
            if is_read:
                file.unlink()
        elif is_read := bool(rows := waiting.rows_in(text) or []):
            self._remember(rows)
            self._writer.put(rows, file)
        if not is_read:
            self._notice_set_aside(waiting.set_aside(file))

    def save(self, *rows: Row) -> None:
        """It returns at once, and the rows are written together. The guest's never are."""
        rows = tuple(row for row in rows if row.whose not in self.cache.erased)
        to_write = [row for row in rows if row.whose != GUEST.id]
        for row in rows:
            if row.whose == GUEST.id:
                join_into(self._guests_rows, row)
        self._remember(to_write)
        self._writer.put(to_write)
        self.cache.put(rows)

    def _remember(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if isinstance(row, AttemptRow):
                self._answers_this_run.append(packed(row.model_dump()))
            else:
                join_into(self._this_run, row)

    def _write(self, rows: Sequence[Row]) -> None:
        if self.daily_backup.damage or self.file.backups.undecided:
            raise Damaged(f"{self.path} is damaged.")
        try:
            written = self.file.save(rows, self.try_seconds)
        except Exception as error:
            if is_damage(error):
                self.daily_backup.damage = Damaged(f"{self.path} is damaged.")
            if is_about_the_file(error):
                raise
            # No file could take one of these rows, and it must not hold up the others.
            if rows[1:]:
                for row in rows:
                    self._write([row])
            else:
                self._notice_set_aside(waiting.keep(self.path.parent, rows, "set-aside"))
            return
        self.cache.path = self.path
        for topic, revision_before in written.touched.items():
            self.cache.note_own_write(topic, revision_before, written.revision)
        self.daily_backup.note_write(written.revision)

    def look(self, *, must_see: bool = False) -> None:
        """Notice what has changed. If that cannot be done at once, what is known will do."""
        lock_seconds = (
            max(self.patience_seconds, self.glance_seconds) if must_see else self.glance_seconds
        )
        try:
            if (
                self.cache.path != self.path
                and stored_format(self.path, lock_seconds) == FORMAT_VERSION
            ):
                self.cache.path = self.path  # Another window has upgraded it.
            if self.cache.path.exists():
                self.cache.look(lock_seconds)
        except StoreError:
            if must_see:
                raise

    @contextmanager
    def big_change(
        self, backup_name: str = "", *, keeps_undo: bool = False
    ) -> Iterator[tuple[Session, Path | None]]:
        """A grown-up's act. It is judged and made under one lock, or else refused."""
        self.check_is_saved()
        self.daily_backup.call_off()
        if self.file.backups.undecided:
            raise Damaged(f"{self.path} is damaged.")
        with self.file.big_change(backup_name, keeps_undo=keeps_undo) as change:
            yield change
        self.cache.path = self.path
        self.daily_backup.note_write()
        self.cache.look()

    # How saving is going

    @property
    def is_saved(self) -> bool:
        return not self._writer.unsaved

    @property
    def is_safe(self) -> bool:
        """Whether the next question may show."""
        return self._writer.is_safe

    @property
    def is_slow(self) -> bool:
        return self._writer.behind_seconds >= _SLOW_SECONDS

    @property
    def warning(self) -> str:
        """What to show while writes keep failing. A slow machine alone earns none."""
        writer = self._writer
        is_late = writer.behind_seconds >= self.patience_seconds or not writer.is_on_disk
        return (
            f"Not saved yet: {writer.trouble}."
            if writer.trouble and is_late and writer.is_safe
            else ""
        )

    def wait_until_safe(self) -> None:
        self._writer.wait_until(lambda: self.is_safe)

    def wait_until_saved(self) -> bool:
        """Unless writes are failing."""
        return self._writer.wait_until_saved(0)

    def check_is_saved(self) -> None:
        if not self._writer.wait_until_saved(self.patience_seconds):
            raise StoreError(f"{self.warning or 'Not saved yet.'} So nothing was changed.")

    def make_safe(self) -> None:
        """Have every row on disk now, in a waiting file if need be."""
        self._writer.keep_in_a_file()

    def stop_waiting(self) -> None:
        """Cut short every wait, now and from here on. It loses nothing."""
        self._writer.is_hurried = True
        self._hurry.set()

    def notice(self, sentence: str) -> None:
        self._notices.setdefault(sentence, False)

    def _notice_set_aside(self, file: Path) -> None:
        self.notice(f"Some saved work could not be read. It is set aside as {file.name}.")

    def take_notices(self) -> list[str]:
        """What has been passed over or set aside, each said once."""
        new = [sentence for sentence, said in list(self._notices.items()) if not said]
        self._notices.update(dict.fromkeys(new, True))
        return new

    # Ending

    def _before_closing(self) -> None:
        """Everything is saved, and there is time for more."""

    def close(self, patience_seconds: float = LOCK_SECONDS) -> str:
        """Finish writing. What cannot be written waits for the next run, and a sentence says so."""
        writer, daily = self._writer, self.daily_backup
        if writer.is_stopped:
            return ""
        self.make_safe()
        daily.call_off()
        is_saved = writer.wait_until_saved(0 if daily.damage else patience_seconds)
        writer.stop()
        daily.call_off()
        if is_saved and not writer.is_hurried:
            self._before_closing()
        said = daily.finish(self._hurry) if is_saved else ""
        self._cleanup.close()
        if not writer.is_on_disk:
            raise StoreError(
                f"Your latest work could not be saved in {self.path.parent}: "
                f"{writer.trouble or 'it cannot be written to'}. "
                "Fix that, or choose another folder with --data-dir."
            )
        if daily.damage:
            self.keep_for_restore()
            raise daily.damage
        if not self.is_saved:
            why = f": {writer.trouble}" if writer.trouble else ""
            return f"Not saved yet{why}. It will be saved at the next start."
        return said

    def keep_for_restore(self) -> None:
        """The file is damaged. This run's work went into it, so let that wait for the next file."""
        answers = (AttemptRow(**json.loads(text)) for text in self._answers_this_run)
        if rows := [*self._this_run.values(), *answers]:
            with suppress(OSError):
                waiting.keep(self.path.parent, rows)
        self._this_run, self._answers_this_run = {}, []
