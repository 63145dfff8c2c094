"""Time, passed in so that tests need no sleeps."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime


class Clock:
    def __init__(self) -> None:
        self._input_at: float | None = None

    def now(self) -> datetime:
        """The local date and time. It is only ever recorded, never used to measure."""
        return datetime.now().astimezone()

    def monotonic(self) -> float:
        return time.monotonic()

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


class Stopwatch:
    """It starts when the learner can see the question, and stops when their key arrived."""

    def __init__(self, clock: Clock, seconds: float = 0.0) -> None:
        self._clock = clock
        self._banked = seconds
        self._since: float | None = clock.monotonic()

    @property
    def seconds(self) -> float:
        running = 0.0 if self._since is None else max(self._clock.moment() - self._since, 0.0)
        return round(self._banked + running, 3)

    def add(self, seconds: float) -> None:
        self._banked += seconds

    def pause(self, at_most: float = float("inf")) -> None:
        self._banked, self._since = min(self.seconds, at_most), None

    def resume(self) -> None:
        if self._since is None:
            self._since = self._clock.monotonic()
