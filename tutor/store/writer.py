"""The thread that writes, so that a slow or locked disk never stops the typing.

Rows that the database does not take at the first try go into a waiting file as well.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from tutor.store import waiting
from tutor.store.format import cause
from tutor.store.tables import Row

_RETRY_SECONDS = 0.25
_SIGNAL_SECONDS = 0.05
"""A signal handler cannot wake a wait, so each wait looks up this often."""


@dataclass
class _Queued:
    row: Row
    file: Path | None = None
    """The waiting file that holds it too."""
    since: float = field(default_factory=monotonic)


class Writer:
    """A queue of rows, and the thread that gets them onto the disk."""

    def __init__(self, folder: Path, write: Callable[[Sequence[Row]], None]) -> None:
        self._folder, self._write = folder, write
        self._changed = threading.Condition()
        self._queue: list[_Queued] = []
        self._thread: threading.Thread | None = None
        self._can_keep_files = True
        self.is_stopped = False
        self.is_hurried = False
        """Once this is set, nothing waits for a write. A signal handler may set it."""
        self.trouble = ""
        """Why the last write failed, if it did."""

    def put(self, rows: Iterable[Row], file: Path | None = None) -> None:
        """Queue rows, which are written together. `file` is the waiting file they came from."""
        with self._changed:
            self._queue += [_Queued(row, file) for row in rows]
            self._changed.notify_all()
            if self._queue and not self._thread:
                self._thread = threading.Thread(target=self._run, name="store", daemon=True)
                self._thread.start()

    @property
    def unsaved(self) -> list[Row]:
        """The rows that are not in the database yet."""
        return [queued.row for queued in list(self._queue)]

    @property
    def behind_seconds(self) -> float:
        return next((monotonic() - queued.since for queued in self._queue[:1]), 0.0)

    @property
    def is_on_disk(self) -> bool:
        """Whether every row is in the database or a waiting file."""
        return all(queued.file for queued in list(self._queue))

    @property
    def is_safe(self) -> bool:
        """Whether every row is on disk, or else waiting longer would not get it there."""
        return self.is_on_disk or not self._can_keep_files

    def wait_until(self, is_done: Callable[[], object]) -> None:
        with self._changed:
            while not (is_done() or self.is_hurried or self.is_stopped):
                self._changed.wait(_SIGNAL_SECONDS)

    def wait_until_saved(self, patience_seconds: float) -> bool:
        """However slow the disk, unless writes fail for that long. Says whether all are saved."""
        end = monotonic() + patience_seconds
        self.wait_until(lambda: not self._queue or (self.trouble and monotonic() >= end))
        return not self._queue

    def keep_in_a_file(self) -> None:
        """Put what is in memory alone into a waiting file."""
        with self._changed:
            if late := [queued for queued in self._queue if not queued.file]:
                try:
                    file = waiting.keep(self._folder, (queued.row for queued in late))
                except OSError:
                    self._can_keep_files = False
                else:
                    for queued in late:
                        queued.file = file
                    self._can_keep_files = True
                self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self.is_stopped = True
            self._changed.notify_all()
        if self._thread and not self.is_hurried:
            self._thread.join()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self.is_stopped)
                rows = self.unsaved
            if self.is_stopped:
                return
            try:
                self._write(rows)
            except Exception as error:  # Whatever went wrong, the answers must go on waiting.
                self.trouble = cause(error)
                self.keep_in_a_file()
                with self._changed:
                    self._changed.wait(_RETRY_SECONDS)
            else:
                self._forget(len(rows))

    def _forget(self, count: int) -> None:
        with self._changed:
            saved, rest = self._queue[:count], self._queue[count:]
            for file in {queued.file for queued in saved} - {queued.file for queued in rest}:
                if file:
                    with suppress(OSError):
                        file.unlink()
            self._queue, self.trouble, self._can_keep_files = rest, "", True
            self._changed.notify_all()
