"""The clock of one browser tab. It moves only by the time that the device says has passed.

So neither the network nor a busy server is ever counted as a child's thinking.
"""

from typing import NamedTuple

from tutor.timing.clock import Clock
from tutor.timing.told_clock import ToldClock
from tutor.web.replies import Reply


class Passed(NamedTuple):
    """The time between two replies."""

    held_seconds: float
    thinking_seconds: float


class DeviceClock(ToldClock):
    """It checks each of the device's reports against the server's own clock."""

    def __init__(self, servers: Clock) -> None:
        super().__init__(servers)
        self.begin_step()

    def begin_step(self) -> None:
        """The device counts from the moment when it shows the step that is about to be sent."""
        self._sent_at = self._servers.elapsed_with_sleep()
        self._held_seconds = 0.0
        self._skipped_seconds = 0.0
        self.thinking_seconds = 0.0
        """Over this step, as far as the device has reported."""

    def skip_to_now(self) -> None:
        """A device's own clock may stand still while it sleeps, so this goes by the server's."""
        self.advance(max(self._unreported_seconds - self._skipped_seconds, 0.0))
        self._skipped_seconds = self._unreported_seconds

    @property
    def _unreported_seconds(self) -> float:
        """All the time since the step was sent that no reply has accounted for."""
        seen_seconds = self._servers.elapsed_with_sleep() - self._sent_at
        return max(seen_seconds - self._held_seconds - self.thinking_seconds, 0.0)

    def take_report(self, reply: Reply) -> Passed:
        """The device is believed, but it cannot go back, or claim more than the server saw."""
        reported_seconds = reply.shown_ms / 1000 - self._held_seconds - self.thinking_seconds
        passed = min(max(reported_seconds, 0.0), self._unreported_seconds)
        held = min(max(reply.held_ms / 1000 - self._held_seconds, 0.0), passed)
        self._held_seconds += held
        self.thinking_seconds += passed - held
        return Passed(held, passed - held)
