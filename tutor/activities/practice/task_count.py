"""Counting a learner's assignment down as they practice."""

from exercises.questions import Question
from tutor.household.assignment import InHand, in_hand
from tutor.household.household import Household
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Response
from tutor.learner.names import Learner


class TaskCount:
    """Counts this sitting's answers toward the task, and rereads the log after any other change."""

    def __init__(self, household: Household, learner: Learner) -> None:
        self._household = household
        self._learner = learner
        self._in_hand = InHand()
        self._counted_from: object = None
        self.finished: Assignment | None = None
        """The assignment that this sitting has finished, if any."""

    @property
    def in_hand(self) -> InHand:
        """The assignment and what is left of it. It is cached until it could have changed."""
        store = self._household.store
        learner = store.learner(self._learner.id)
        today = self._household.clock.today()
        state = learner.assignment, learner.focus, today, store.answers.version(learner)
        if state != self._counted_from:
            self._counted_from = state
            self._in_hand = in_hand(store, learner, today)
        return self._in_hand

    @property
    def left(self) -> int:
        return self.in_hand.left

    def asks(self, question: Question) -> bool:
        """Whether answering this question would count toward the assignment."""
        return _is_wanted(question, self.in_hand, self._household)

    def count(self, response: Response) -> bool:
        """Count a response that has just been saved. Return True if it finished the assignment."""
        before = self._in_hand
        was_tried = self._household.mastery(self._learner).efforts.last_was_tried
        if not (response.finished and was_tried):
            return False
        if not _is_wanted(response.question, before, self._household):
            return False
        self._in_hand = before._replace(left=before.left - 1)
        # If another window has answered too, this reads the log, which has both.
        after = self.in_hand
        if after.task == before.task and after.left:
            return False
        self.finished = before.task
        return True


def _is_wanted(question: Question, work: InHand, household: Household) -> bool:
    """Whether this work still has questions left, and would count this one now."""
    task = work.task
    if not (task and work.left):
        return False
    return task.asks(question) and task.covers(household.clock.now())
