"""Which of a child's answers in a race move their team."""

from dataclasses import dataclass

from tutor.learner.attempt import Response

_UNTHINKING_SECONDS = 3.0
_MISSES_FOR_DOUBT = 2
_RUN_TO_CLEAR = 3


@dataclass
class Steps:
    """Each right answer is a step. After quick misses, steps wait for a run of right answers.

    So a child who was only careless loses nothing, and one who guesses on gains next to nothing.
    """

    right: int = 0
    made: int = 0
    """The steps that they have made for their team."""
    _quick_misses: int = 0
    """The misses that came too fast for any thought, since the last step was made."""
    _waiting: int = 0
    """The right answers in a row that have not yet been turned into steps."""

    @property
    def wanted_in_a_row(self) -> int:
        """How many more right answers it takes to move the team again. 0 if there is no doubt."""
        if self._quick_misses < _MISSES_FOR_DOUBT:
            return 0
        return _RUN_TO_CLEAR - self._waiting

    def take(self, response: Response, *, is_in_time: bool) -> None:
        """Count one answer. If it came after the race ended, it makes no step."""
        if not response.correct:
            self._waiting = 0
            if response.typed and response.took_under(_UNTHINKING_SECONDS):
                self._quick_misses += 1
            return
        self.right += 1
        self._waiting += 1
        if self.wanted_in_a_row:
            return
        if is_in_time:
            self.made += self._waiting
        self._waiting = 0
        self._quick_misses = 0
