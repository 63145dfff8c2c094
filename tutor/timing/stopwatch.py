"""The time that a learner takes over a question."""

from tutor.learner.attempt import AWAY_SECONDS
from tutor.timing.clock import Clock


class Stopwatch:
    """It starts when the learner can see the question, and stops when their key arrived."""

    def __init__(self, clock: Clock, seconds: float = 0.0, doubtful_seconds: float = 0.0) -> None:
        self._clock = clock
        self._banked = seconds
        self._doubtful = doubtful_seconds - clock.slept_seconds
        self._since: float | None = clock.monotonic()
        self._started_at = clock.monotonic()
        self._paused_at = 0.0
        self._is_pause_doubtful = False

    @property
    def seconds(self) -> float:
        running = 0.0 if self._since is None else max(self._clock.moment() - self._since, 0.0)
        return round(self._banked + running, 3)

    @property
    def doubtful_seconds(self) -> float:
        """Time that was not counted, though the learner may have been thinking in it."""
        if self._since is not None and not self._banked and self._clock.moment() < self._since:
            return AWAY_SECONDS  # It was typed before the question showed.
        pause = self._clock.monotonic() - self._paused_at if self._is_pause_doubtful else 0.0
        return round(max(self._doubtful + self._clock.slept_seconds + pause, 0.0), 3)

    @property
    def all_seconds(self) -> float:
        """Since it was started, with every pause."""
        return round(self._clock.moment() - self._started_at, 3)

    def add(self, seconds: float) -> None:
        self._banked += seconds

    def pause(self, at_most: float = float("inf")) -> None:
        """While the learner cannot yet have the question, or can no longer answer it."""
        if self._since is not None:
            self._paused_at = self._clock.moment()
        self._banked = min(self.seconds, at_most)
        self._since = None

    def doubt(self) -> None:
        """Pause, if need be. The learner may have the question in mind for all of this pause."""
        self.pause()
        self._is_pause_doubtful = True

    def resume(self) -> None:
        if self._since is None:
            self._since = self._clock.monotonic()
            if self._is_pause_doubtful:
                self._doubtful += self._since - self._paused_at
            self._is_pause_doubtful = False
