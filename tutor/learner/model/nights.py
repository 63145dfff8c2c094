"""Two days means a night between. Knowing something on two days shows that it outlasts sleep."""

from dataclasses import dataclass

from tutor.learner.attempt import Attempt

_SHORTEST_NIGHT_SECONDS = 6 * 3600


@dataclass(slots=True)
class Nights:
    """Follows a learner's answers, to tell when they have slept."""

    woke_on: int = 0
    last_answer_at: float = 0.0

    def waking_day(self, attempt: Attempt) -> int:
        """The ordinal of the day on which they last woke. Staying up past midnight begins none."""
        at = attempt.at.timestamp()
        if abs(at - self.last_answer_at) >= _SHORTEST_NIGHT_SECONDS:
            self.woke_on = attempt.day.toordinal()
        self.last_answer_at = at
        return self.woke_on
