"""Telling days apart by sleep. Knowing something on two such days shows that it lasts a night."""

from dataclasses import dataclass

from tutor.learner.attempt import Attempt

_SHORTEST_NIGHT_SECONDS = 6 * 3600


@dataclass(slots=True)
class Nights:
    """Follows a learner's answers, to tell when they have slept."""

    woke_on: int = 0
    last_answer_at: float = 0.0

    def waking_day(self, attempt: Attempt) -> int:
        """Note an answer, and return the ordinal of the day on which the learner last woke.

        Staying up past midnight does not begin a new day.
        """
        at = attempt.at.timestamp()
        if abs(at - self.last_answer_at) >= _SHORTEST_NIGHT_SECONDS:
            self.woke_on = attempt.day.toordinal()
        self.last_answer_at = at
        return self.woke_on
