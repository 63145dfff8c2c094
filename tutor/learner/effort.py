"""Telling real tries from skipping and guessing, where one answer alone cannot."""

from dataclasses import dataclass, field

from exercises.skills import SKILLS
from tutor.learner.attempt import Attempt, Effort, Response

_REMEMBERED = 5
_TOO_MANY_UNTRIED = 3
"""This many skips and guesses among the remembered answers call for a word with the child."""
_UNTHINKING_SECONDS = 3.0


@dataclass(slots=True)
class Efforts:
    """Follows a learner's latest answers, to judge each one in the light of those before it."""

    latest: list[Effort] = field(default_factory=list)
    """The effort in each of the latest answers. A lucky guess is listed here as tried."""
    last_was_tried: bool = True
    last_miss: tuple[str, ...] = ()
    """What was typed for the latest question, if that was wrong."""
    last_answer: str = ""
    """That question's right answer."""

    @property
    def is_idling(self) -> bool:
        """Whether two of the last three were not tried, so that another such says nothing."""
        last_three = self.latest[-3:]
        untried = len(last_three) - last_three.count(Effort.TRIED)
        return untried >= 2

    @property
    def needs_a_word(self) -> bool:
        """Whether skipping or guessing has gone on long enough to speak to the child about."""
        untried = len(self.latest) - self.latest.count(Effort.TRIED)
        return untried >= _TOO_MANY_UNTRIED and not self.last_was_tried

    def judge(self, attempt: Attempt) -> bool:
        """Remember an answer, and return whether it was tried.

        In practice, a hasty right answer among guesses is taken for luck, and so was not tried.
        """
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
        """Whether the last wrong answer was quickly typed again, which makes it a guess.

        It is no guess if a wrong method could give the same answer to both questions.
        """
        question = response.question
        if response.correct or not self.last_miss or response.typed != self.last_miss:
            return False
        has_same_answer = str(question.answer) == self.last_answer
        may_be_a_method = has_same_answer or SKILLS[question.skill].has_rules_with_one_answer
        return response.took_under(_UNTHINKING_SECONDS) and not may_be_a_method
