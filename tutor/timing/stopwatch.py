"""The time that a learner takes over a question."""

from tutor.learner.attempt import AWAY_SECONDS
from tutor.timing.clock import Clock


class Stopwatch:
    """It starts when the learner can see the question, and stops when their key arrived."""

    def __init__(self, clock: Clock, seconds: float = 0.0, doubtful_seconds: float = 0.0) -> None:
        self._clock = clock
        self._banked_seconds = seconds
        # The clock's whole sleep is added when this is read, so take off what came before now.
        self._doubtful_offset_seconds = doubtful_seconds - clock.slept_seconds
        self._running_since: float | None = clock.monotonic()
        self._started_at = clock.monotonic()
        self._paused_at = 0.0
        self._is_pause_doubtful = False

    @property
    def seconds(self) -> float:
        """The time that has been counted, which leaves out every pause."""
        running_seconds = 0.0
        if self._running_since is not None:
            running_seconds = max(self._clock.moment() - self._running_since, 0.0)
        return round(self._banked_seconds + running_seconds, 3)

    @property
    def doubtful_seconds(self) -> float:
        """Time that was not counted, though the learner may have been thinking in it."""
        if self._was_typed_before_the_question():
            return AWAY_SECONDS
        seconds = self._doubtful_offset_seconds + self._clock.slept_seconds
        if self._is_pause_doubtful:
            seconds += self._clock.monotonic() - self._paused_at
        return round(max(seconds, 0.0), 3)

    def _was_typed_before_the_question(self) -> bool:
        """Whether the input that is being handled arrived before the question showed."""
        if self._running_since is None or self._banked_seconds:
            return False
        return self._clock.moment() < self._running_since

    @property
    def all_seconds(self) -> float:
        """The time since the stopwatch was started, including every pause."""
        return round(self._clock.moment() - self._started_at, 3)

    def add(self, seconds: float) -> None:
        self._banked_seconds += seconds

    def pause(self, at_most: float = float("inf")) -> None:
        """Stop counting while the learner cannot yet have the question, or can no longer answer.

        The time counted so far is cut down to `at_most` seconds.
        """
        if self._running_since is not None:
            self._paused_at = self._clock.moment()
        self._banked_seconds = min(self.seconds, at_most)
        self._running_since = None

    def doubt(self) -> None:
        """Pause, and count the whole pause as doubtful: the learner may be thinking during it."""
        self.pause()
        self._is_pause_doubtful = True

    def resume(self) -> None:
        if self._running_since is None:
            self._running_since = self._clock.monotonic()
            if self._is_pause_doubtful:
                self._doubtful_offset_seconds += self._running_since - self._paused_at
            self._is_pause_doubtful = False
