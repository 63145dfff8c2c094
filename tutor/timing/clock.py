"""Time, passed in so that tests need no sleeps."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime

_BEAT_SECONDS = 0.25
_ASLEEP_SECONDS = 5.0


class Clock:
    """The time of day, and the time between two moments."""

    def __init__(self) -> None:
        self._input_at: float | None = None
        self._stopped_seconds = 0.0
        self._players_thread = threading.get_ident()
        self._beating = threading.Lock()
        self._last_beat: tuple[float, float] | None = None
        self._fell_asleep_at: float | None = None
        self.slept_seconds = 0.0
        """All the sleep so far that `monotonic` has not counted."""

    def now(self) -> datetime:
        """The local date and time. It is only ever recorded, never used to measure."""
        return datetime.now().astimezone()

    def elapsed(self) -> float:
        """Seconds since some fixed moment."""
        return time.monotonic()

    def monotonic(self) -> float:
        """The same, leaving out the times when the clock was stopped. Answers are timed by this."""
        return self.elapsed() - self._stopped_seconds

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """While the learner is kept waiting. Work in another thread keeps nobody waiting."""
        began = self.elapsed()
        stopped_before = self._stopped_seconds
        try:
            yield
        finally:
            if threading.get_ident() == self._players_thread:
                self._stopped_seconds = stopped_before + self.elapsed() - began

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def elapsed_with_sleep(self) -> float:
        """`monotonic` counts the computer's sleep on Windows, but not elsewhere."""
        if sys.platform == "win32":
            return time.monotonic()
        return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))

    def watch_for_sleep(self) -> None:
        """Keep up a heartbeat. A long gap in it is sleep, however the system counts that."""

        def beat_on() -> None:
            while True:
                self._beat()
                time.sleep(_BEAT_SECONDS)

        if not self._last_beat:
            threading.Thread(target=beat_on, name="heartbeat", daemon=True).start()

    def _beat(self) -> None:
        with self._beating:
            last = self._last_beat
            self._last_beat = (self.elapsed_with_sleep(), self.elapsed())
            if last:
                gap = self._last_beat[0] - last[0]
                counted = self._last_beat[1] - last[1]
                self.slept_seconds += gap - counted if gap - counted > _BEAT_SECONDS else 0.0
            if last and self._last_beat[0] - last[0] > _ASLEEP_SECONDS:
                self._fell_asleep_at = self._fell_asleep_at or last[1] - self._stopped_seconds

    def take_sleep(self) -> float | None:
        """The moment when the computer fell asleep, if it has since the last call."""
        if self._last_beat:
            self._beat()
        moment = self._fell_asleep_at
        self._fell_asleep_at = None
        return moment

    def today(self) -> date:
        return self.now().date()

    def moment(self) -> float:
        """When the input being handled arrived, which after a stall is well before now."""
        return self.monotonic() if self._input_at is None else self._input_at

    @contextmanager
    def input_from(self, moment: float) -> Iterator[None]:
        self._input_at = moment
        try:
            yield
        finally:
            self._input_at = None
