"""Counting a learner's assignment down as they practice."""

from exercises.questions import Question
from tutor.household.assignment import left_to_do, note_finished, still_open
from tutor.household.household import Household
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Response
from tutor.learner.names import Learner


class TaskCount:
    """It reads the log once for each assignment, and then counts by itself."""

    def __init__(self, household: Household, learner: Learner) -> None:
        self._household, self._learner = household, learner
        self._task: Assignment | None = None
        self.left = 0
        self.follow()

    def follow(self) -> None:
        store = self._household.store
        task = still_open(store.learner(self._learner.id), self._household.clock.today())
        task = None if task and task.challenge else task
        if task != self._task:
            self._task, self.left = task, left_to_do(store, self._learner, task) if task else 0
            self._note_if_finished()

    def asks(self, question: Question) -> bool:
        """Whether this would be one of those that are left."""
        return bool(self._task and self.left and self._task.asks(question))

    def count(self, response: Response) -> bool:
        """True if this was its last question."""
        if not (self._task and self.left and self._task.counts(response)):
            return False
        self.left -= 1
        self._note_if_finished()
        return not self.left

    def _note_if_finished(self) -> None:
        if self._task and self._task.questions and not self.left:
            note_finished(self._household.store, self._learner, self._task)
