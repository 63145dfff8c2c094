"""What becomes of input that arrives once a timed turn is over."""

from collections.abc import Callable

from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask

HUSH_SECONDS = 1.0
"""Whoever is still answering needs this long to see that the time is up."""


class Deadline:
    """Ends an activity's turn when its time is up, and says which input to drop."""

    def __init__(self, activity: Activity, time_up: Callable[[], object]) -> None:
        self._activity = activity
        self._time_up = time_up
        self._hushed_until: float | None = None

    def end_turn(self, at: float) -> None:
        self._hushed_until = at + HUSH_SECONDS
        self._time_up()

    def is_too_late(self, at: float, char: str = "", *, is_urgent: bool = False) -> bool:
        """Whether an input came after the deadline, or too soon after it to be meant."""
        with self._activity.household.clock.input_from(at):
            is_late = self._activity.late
        if is_late:
            self.end_turn(at)
            return True
        if self._hushed_until is None:
            return False
        is_asking = self._activity.prompt.ask in (Ask.LINE, Ask.MARKS)
        is_typing_on = char.isdecimal() and not is_asking
        is_hushed = is_typing_on or (at < self._hushed_until and not is_urgent)
        if is_hushed and char:
            self._hushed_until = at + HUSH_SECONDS
        return is_hushed
