"""The thread that writes, so that a slow or locked disk never stops the typing.

A change that is not written promptly is also kept in a waiting file, so that nothing can lose it.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from tutor.store import waiting
from tutor.store.changes import Change
from tutor.store.format import cause

_RETRY_SECONDS = 0.25
_PROMPT_SECONDS = 0.2
_GLANCE_SECONDS = 0.05

Apply = Callable[[Sequence[Change]], None]


@dataclass
class _Queued:
    change: Change
    file: Path | None = None
    """The waiting file that holds it too."""
    since: float = field(default_factory=monotonic)
    written: bool = False

    @property
    def at_risk(self) -> bool:
        return self.change.is_progress and not (self.file or self.written)


class Writer:
    """A queue of changes, and the threads that get them onto the disk."""

    def __init__(
        self, folder: Path, connect: Callable[[], Apply], after_writing: Callable[[], None]
    ) -> None:
        """Both callbacks run in the thread, where `connect` may do a slow import."""
        self._folder, self._connect, self._after_writing = folder, connect, after_writing
        self._changed, self._filing = threading.Condition(), threading.Lock()
        self._queue: list[_Queued] = []
        self._thread: threading.Thread | None = None
        self._guarded = False
        self._troubled_since = 0.0
        self.stopped = False
        self.hurried = False
        """Once this is set, nothing waits for a write. A signal handler may set it."""
        self.trouble = ""
        """Why the last write failed, if it did."""
        self.can_set_aside = True
        """False if the last waiting file could not be written either."""

    def start(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._write, name="store", daemon=True)
            self._thread.start()

    def put(self, changes: Iterable[Change], file: Path | None = None) -> None:
        """Queue changes, which are written together. `file` is the waiting file they came from."""
        with self._changed:
            self._queue += [_Queued(change, file) for change in changes]
            self._changed.notify_all()
            if not self._guarded and self.at_risk:
                self._guarded = True
                # No daemon, so that it does its work even if the program ends without closing.
                threading.Thread(target=self._guard, name="store-guard", daemon=False).start()
        self.start()

    @property
    def unwritten(self) -> list[Change]:
        with self._changed:
            return [it.change for it in self._queue]

    @property
    def at_risk(self) -> bool:
        """Whether some progress is in memory alone."""
        with self._changed:
            return any(it.at_risk for it in reversed(self._queue))

    @property
    def at_risk_seconds(self) -> float:
        with self._changed:
            return next((monotonic() - it.since for it in self._queue if it.at_risk), 0.0)

    @property
    def behind_seconds(self) -> float | None:
        """How long the oldest unwritten progress has waited; None when all is written."""
        with self._changed:
            return next(
                (monotonic() - it.since for it in self._queue if it.change.is_progress), None
            )

    def wait_until(self, done: Callable[[], object]) -> None:
        with self._changed:
            while not (done() or self.hurried or self.stopped):
                self._changed.wait(_GLANCE_SECONDS)

    def finish(self, patience_seconds: float) -> bool:
        """Wait for every write, however slow, unless they keep failing. Says if all are written."""
        start = monotonic()

        def hopeless() -> bool:
            failing_seconds = monotonic() - max(start, self._troubled_since)
            return bool(self.trouble) and failing_seconds >= patience_seconds

        self.wait_until(lambda: not self._queue or hopeless())
        return not self._queue

    def secure(self) -> None:
        """Put what is in memory alone into a waiting file. If that fails, it stays at risk."""
        with self._filing, suppress(OSError):
            with self._changed:
                late = [it for it in self._queue if it.at_risk]
            if not late:
                return
            try:
                file = waiting.keep(self._folder, [it.change for it in late])
            except OSError:
                self.can_set_aside = False
                return
            with self._changed:
                self.can_set_aside = True
                for queued in late:
                    queued.file = file
                self._changed.notify_all()
                if all(it.written for it in late):
                    file.unlink()

    def stop(self) -> None:
        with self._changed:
            self.stopped = True
            self._changed.notify_all()
        if self._thread and not self.hurried:
            self._thread.join()

    def _guard(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.trouble or not self.at_risk, _PROMPT_SECONDS)
            self._guarded = False
        self.secure()

    def _write(self) -> None:
        apply = None
        while True:
            try:
                apply = apply or self._connect()
                with self._changed:
                    self._changed.wait_for(lambda: self._queue or self.stopped)
                    batch = list(self._queue)
                if self.stopped:
                    return
                apply([it.change for it in batch])
            except Exception as error:  # Whatever went wrong, the answers must go on waiting.
                with self._changed:
                    self._troubled_since = self._troubled_since if self.trouble else monotonic()
                    self.trouble = cause(error)
                    self._changed.notify_all()
                    if self._changed.wait_for(lambda: self.stopped, _RETRY_SECONDS):
                        return
            else:
                self._forget(batch)
                self._after_writing()

    def _forget(self, batch: Sequence[_Queued]) -> None:
        with self._changed:
            for queued in batch:
                queued.written = True
            del self._queue[: len(batch)]
            for file in {it.file for it in batch} - {it.file for it in self._queue}:
                if file:
                    with suppress(OSError):
                        file.unlink()
            self.trouble = ""
            self._changed.notify_all()
