"""The clock of one browser tab. It moves only by the time that the device says has passed.

So neither the network nor a busy server is ever counted as a child's thinking.
"""

from typing import NamedTuple, Protocol

from tutor.timing.clock import Clock
from tutor.timing.told_clock import ToldClock

_USUAL_LAG_SECONDS = 3.0
"""The network may keep a report this far behind. A page reports no gap shorter than 5 seconds."""


class Report(Protocol):
    """What a device says of the step that it is showing."""

    @property
    def shown_ms(self) -> int:
        """How long the step has been on show."""

    @property
    def held_ms(self) -> int:
        """How much of that time the child had to wait."""


class Elapsed(NamedTuple):
    """The time between two reports: what the child spent waiting, and the rest."""

    held_seconds: float
    thinking_seconds: float


class DeviceClock(ToldClock):
    """A clock that checks each of the device's reports against the server's own clock."""

    def __init__(self, servers: Clock) -> None:
        super().__init__(servers)
        self.begin_step()

    def begin_step(self) -> None:
        """The device counts from the moment when it shows the step that is about to be sent."""
        self._sent_at = self._server_clock.elapsed_with_sleep()
        self._held_seconds = 0.0
        self._skipped_seconds = 0.0
        self.thinking_seconds = 0.0
        """The thinking time of this step, as far as the device has reported it."""

    def skip_to_now(self) -> None:
        """Catch up with the server's clock, since a device's own may stop while it sleeps."""
        self.advance(max(self._unreported_seconds - self._skipped_seconds, 0.0))
        self._skipped_seconds = self._unreported_seconds

    @property
    def is_up_to_date(self) -> bool:
        """Whether the device's reports account for the time that the server has seen pass."""
        return self._unreported_seconds < _USUAL_LAG_SECONDS

    @property
    def _unreported_seconds(self) -> float:
        """All the time since the step was sent that no report has accounted for."""
        seen_seconds = self._server_clock.elapsed_with_sleep() - self._sent_at
        return max(seen_seconds - self._held_seconds - self.thinking_seconds, 0.0)

    def take_report(self, report: Report) -> Elapsed:
        """Work out what has passed since the last report. The caller then advances the clock.

        The device is believed, but it cannot go back, or claim more time than the server saw.
        """
        claimed_seconds = report.shown_ms / 1000 - self._held_seconds - self.thinking_seconds
        claimed_held_seconds = report.held_ms / 1000 - self._held_seconds
        passed_seconds = min(max(claimed_seconds, 0.0), self._unreported_seconds)
        held_seconds = min(max(claimed_held_seconds, 0.0), passed_seconds)
        thinking_seconds = passed_seconds - held_seconds
        self._held_seconds += held_seconds
        self.thinking_seconds += thinking_seconds
        return Elapsed(held_seconds, thinking_seconds)
