"""A clock that times answers only by what it is told has passed."""

from datetime import datetime

from tutor.timing.clock import Clock


class ToldClock(Clock):
    """A clock whose `monotonic` moves only when `advance` is called.

    The time of day, and the length of any wait for the disk, still come from the server's clock.
    """

    def __init__(self, servers: Clock) -> None:
        super().__init__()
        self._server_clock = servers
        self._seconds = 0.0

    def now(self) -> datetime:
        return self._server_clock.now()

    def elapsed(self) -> float:
        return self._server_clock.elapsed()

    def sleep(self, seconds: float) -> None:
        self._server_clock.sleep(seconds)

    def monotonic(self) -> float:
        return self._seconds

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
