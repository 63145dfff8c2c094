"""Counting a learner's assignment down as they practice."""

from exercises.questions import Question
from tutor.household.assignment import note_if_finished, progress_of, still_open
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
        self.finished: Assignment | None = None
        """The one whose last answer was counted here."""
        self.follow()

    def follow(self) -> None:
        store = self._household.store
        task = still_open(store.learner(self._learner.id), self._household.clock.today())
        task = None if task and task.challenge else task
        if task != self._task:
            self._task = task
            self.left = progress_of(store, self._learner, task).left if task else 0
            self._note_if_finished()

    def asks(self, question: Question) -> bool:
        """Whether this would be one of those that are left."""
        return bool(self._task and self.left and self._task.asks(question))

    def count(self, response: Response) -> bool:
        """True if this was its last question."""
        was_tried = self._household.mastery(self._learner).efforts.last_was_tried
        if not (response.finished and was_tried and self.asks(response.question)):
            return False
        self.left -= 1
        self._note_if_finished()
        if not self.left:
            self.finished = self._task
        return not self.left

    def _note_if_finished(self) -> None:
        if self._task:
            note_if_finished(self._household.store, self._learner, self._task, self.left)
