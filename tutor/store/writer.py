"""The one thread that writes, so that a slow or locked disk never stops the typing."""

import threading
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple

from tutor.store.format import cause
from tutor.store.rows import Row

_RETRY_SECONDS = 0.25


class Change(NamedTuple):
    """One write, as plain data, so that it can wait in memory or in a file."""

    action: str
    table: str
    row: Row


Apply = Callable[[Sequence[Change]], None]


class Writer:
    def __init__(self, connect: Callable[[], Apply], after_writing: Callable[[], None]) -> None:
        """Both run in the thread: `connect` does the slow import, and the other may be slow too."""
        self._connect, self._after_writing = connect, after_writing
        self._changed = threading.Condition()
        self._waiting: list[tuple[float, Change]] = []
        self._thread: threading.Thread | None = None
        self.stopped = False
        self.trouble = ""
        """Why the last write failed, if it did."""

    def start(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="store", daemon=True)
            self._thread.start()

    def put(self, *changes: Change) -> None:
        """Queue changes. Those given together are written together."""
        with self._changed:
            self._waiting += [(monotonic(), change) for change in changes]
            self._changed.notify_all()
        self.start()

    @property
    def behind_seconds(self) -> float | None:
        """How long the oldest unwritten change has waited; None when all are written."""
        with self._changed:
            return monotonic() - self._waiting[0][0] if self._waiting else None

    def wait(self, seconds: float) -> bool:
        """Wait for every change to be written, and say whether they were."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, max(seconds, 0))

    def stop(self) -> list[Change]:
        """End the thread, and give back what it could not write."""
        with self._changed:
            self.stopped = True
            self._changed.notify_all()
        if self._thread is not None:
            self._thread.join(5)
        return [change for _, change in self._waiting]

    def _run(self) -> None:
        apply = self._connect()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self.stopped)
                if self.stopped:
                    return
                batch = [change for _, change in self._waiting]
            try:
                apply(batch)
            except Exception as error:  # Whatever went wrong, the answers must go on waiting.
                self.trouble = cause(error)
                with self._changed:
                    self._changed.wait_for(lambda: self.stopped, _RETRY_SECONDS)
            else:
                with self._changed:
                    del self._waiting[: len(batch)]
                    self.trouble = ""
                    self._changed.notify_all()
                self._after_writing()
