"""What becomes of input that arrives once a timed turn is over."""

from collections.abc import Callable

from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask

HUSH_SECONDS = 1.0
"""Input is dropped for this long after a turn ends, so the learner can see that time is up."""


class Deadline:
    """Ends an activity's turn when its time is up, and says which input to drop."""

    def __init__(self, activity: Activity, time_up: Callable[[], object]) -> None:
        self._activity = activity
        self._time_up = time_up
        self._hushed_until: float | None = None

    def end_turn(self, at: float) -> None:
        """End the turn at this moment, and drop the input that closely follows it."""
        self._hushed_until = at + HUSH_SECONDS
        self._time_up()

    def is_too_late(self, at: float, char: str = "", *, is_urgent: bool = False) -> bool:
        """Whether to drop an input that arrived at this moment. The first late one ends the turn.

        Input soon after that is dropped too, unless it is urgent. So is a digit while nothing is
        being asked, since it is the rest of a late answer. Each dropped character extends the hush.
        """
        with self._activity.household.clock.input_from(at):
            is_late = self._activity.is_late
        if is_late:
            self.end_turn(at)
            return True
        if self._hushed_until is None:
            return False
        is_asking = self._activity.prompt.ask in (Ask.LINE, Ask.MARKS)
        is_still_typing = char.isdecimal() and not is_asking
        is_too_soon = at < self._hushed_until and not is_urgent
        is_hushed = is_still_typing or is_too_soon
        if is_hushed and char:
            self._hushed_until = at + HUSH_SECONDS
        return is_hushed
