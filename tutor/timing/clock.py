"""Time, passed in so that tests need no sleeps."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import NamedTuple

_BEAT_SECONDS = 0.25
_ASLEEP_SECONDS = 5.0
"""A longer gap than this between two heartbeats means that the computer was asleep."""


class _Beat(NamedTuple):
    """Two readings that are taken at a heartbeat, in seconds."""

    elapsed_with_sleep: float
    elapsed: float


class Clock:
    """The time of day, and the time between two moments."""

    def __init__(self) -> None:
        self._input_at: float | None = None
        self._stopped_seconds = 0.0
        self._players_thread = threading.get_ident()
        self._beat_lock = threading.Lock()
        self._last_beat: _Beat | None = None
        self._fell_asleep_at: float | None = None
        self.slept_seconds = 0.0
        """How long the computer has slept so far without `monotonic` counting it."""

    def now(self) -> datetime:
        """The local date and time. It is only ever recorded, never used to measure."""
        return datetime.now().astimezone()

    def elapsed(self) -> float:
        """Seconds since some fixed moment."""
        return time.monotonic()

    def monotonic(self) -> float:
        """Like `elapsed`, less the time that the clock was stopped. Answers are timed by this."""
        return self.elapsed() - self._stopped_seconds

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Stop the clock while the learner is kept waiting.

        It has no effect in another thread, since work there keeps nobody waiting.
        """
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
        """Like `elapsed`, but including the time that the computer was asleep."""
        if sys.platform == "win32":
            return time.monotonic()  # It counts sleep on Windows, but not elsewhere.
        clock_id = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
        return time.clock_gettime(clock_id)

    def watch_for_sleep(self) -> None:
        """Start a heartbeat. A long gap in it reveals sleep, however the system counts time."""

        def beat_forever() -> None:
            while True:
                self._beat()
                time.sleep(_BEAT_SECONDS)

        if not self._last_beat:
            threading.Thread(target=beat_forever, name="heartbeat", daemon=True).start()

    def _beat(self) -> None:
        """Read both clocks, and record any sleep since the last heartbeat."""
        with self._beat_lock:
            previous = self._last_beat
            beat = _Beat(self.elapsed_with_sleep(), self.elapsed())
            self._last_beat = beat
            if not previous:
                return
            gap_seconds = beat.elapsed_with_sleep - previous.elapsed_with_sleep
            counted_seconds = beat.elapsed - previous.elapsed
            uncounted_seconds = gap_seconds - counted_seconds
            if uncounted_seconds > _BEAT_SECONDS:
                self.slept_seconds += uncounted_seconds
            if gap_seconds > _ASLEEP_SECONDS and not self._fell_asleep_at:
                self._fell_asleep_at = previous.elapsed - self._stopped_seconds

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
        """When the input that is being handled arrived, or else the present, by `monotonic`.

        After a stall, an input may have arrived well before the present.
        """
        return self.monotonic() if self._input_at is None else self._input_at

    @contextmanager
    def input_from(self, moment: float) -> Iterator[None]:
        """Handle an input that arrived at this moment. Meanwhile `self.moment()` returns it."""
        self._input_at = moment
        try:
            yield
        finally:
            self._input_at = None
