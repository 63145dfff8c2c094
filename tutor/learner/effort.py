"""Telling real tries from skipping and guessing, where one answer alone cannot."""

from dataclasses import dataclass, field

from exercises.skills import SKILLS
from tutor.learner.attempt import Attempt, Effort, Response

_REMEMBERED = 5
_TOO_MANY = 3
"""Of those, that were not tried."""
_UNTHINKING_SECONDS = 3.0


@dataclass(slots=True)
class Efforts:
    """Follows a learner's answers."""

    latest: list[Effort] = field(default_factory=list)
    """Luck aside."""
    last_was_tried: bool = True
    last_miss: tuple[str, ...] = ()
    """What was typed for the latest question, if that was wrong."""
    last_answer: str = ""
    """That question's right answer."""

    @property
    def is_idling(self) -> bool:
        """Two of the last three were not tried, so another like them says nothing."""
        return self.latest[-3:].count(Effort.TRIED) <= len(self.latest[-3:]) - 2

    @property
    def needs_a_word(self) -> bool:
        """Whether it has gone on long enough to speak of."""
        untried = len(self.latest) - self.latest.count(Effort.TRIED)
        return untried >= _TOO_MANY and not self.last_was_tried

    def judge(self, attempt: Attempt) -> bool:
        """Whether it was tried. Among guesses in practice, a hasty right answer is luck."""
        response = attempt.response
        if not response.finished or response.helped:
            return response.was_tried
        is_guessing = self.is_idling and Effort.GUESSED in self.latest[-3:]
        can_be_lucky = attempt.activity == "practice" and attempt.round is not None
        is_lucky = is_guessing and can_be_lucky and response.is_hasty
        effort = Effort.GUESSED if self._is_the_same_again(response) else response.effort
        self.latest = [*self.latest, effort][-_REMEMBERED:]
        self.last_miss = () if response.correct else response.typed
        # A puzzle is slow to solve, so the answer is worked out only where it will be needed.
        self.last_answer = str(response.question.answer) if self.last_miss else ""
        self.last_was_tried = effort is Effort.TRIED and not is_lucky
        return self.last_was_tried

    def _is_the_same_again(self, response: Response) -> bool:
        """One wrong answer for everything is a guess, unless a wrong method would give it too."""
        question = response.question
        if response.correct or not self.last_miss or response.typed != self.last_miss:
            return False
        has_same_answer = str(question.answer) == self.last_answer
        may_be_a_method = has_same_answer or SKILLS[question.skill].has_rules_with_one_answer
        return response.took_under(_UNTHINKING_SECONDS) and not may_be_a_method
