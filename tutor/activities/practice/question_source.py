"""Where a set's questions come from: what was asked for, and a chooser that keeps to it."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from exercises.dice import DiceSet
from exercises.path import Stop
from exercises.puzzles.base import Puzzle
from exercises.questions import Question
from tutor.activities.practice.task_count import TaskCount
from tutor.household.assignment import focus_for
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Round
from tutor.learner.model import snapshot
from tutor.learner.names import Learner
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.plan import Plan
from tutor.learner.selection.rounds import Turn


class Request(NamedTuple):
    """The options that a set was started with, so that another like it can be started."""

    skills: tuple[str, ...] = ()
    size: int | None = None
    tables: tuple[int, ...] = ()
    stop: Stop | None = None
    level: int = 0


class Scope(NamedTuple):
    """What the questions must keep to, and the dice that they are rolled with."""

    focus: Focus
    dice: DiceSet


class QuestionSource:
    """Chooses one learner's questions. It follows their answers, settings and assignment."""

    def __init__(
        self,
        household: Household,
        learner: Learner,
        request: Request,
        task_count: TaskCount,
        *,
        has_puzzles: bool,
    ) -> None:
        """Without `has_puzzles`, a puzzle comes only if the request names it."""
        self._household = household
        self._learner = learner
        self.request = request
        self._task_count = task_count
        self._has_puzzles = has_puzzles
        mastery = household.mastery(learner)
        self.mastery = snapshot.copy(mastery) if household.seeded else mastery
        """What the choices go by. A seeded set must choose the same questions on every run, so it
        has a copy of the learner's mastery, which is never told how long an answer took."""
        self._rng = household.new_rng()
        self.scope = self._wanted_scope()
        self._scope_of_last_question = self.scope
        self._chooser = Chooser(self.mastery, self._rng, *self.scope)

    def _wanted_scope(self) -> Scope:
        """Work out the scope from the request, or else from the assignment as it now stands."""
        household = self._household
        learner = household.store.learner(self._learner.id)
        request = self.request
        if request.skills or request.tables or request.stop:
            focus = Focus.of(learner.settings, request.skills, request.tables, request.stop)
        else:
            assignment = self._task_count.in_hand.to_practice(household.clock.today())
            focus = focus_for(learner, assignment)
        if not self._has_puzzles:
            focus = focus.without(Puzzle.skill)
        return Scope(replace(focus, level=request.level), household.dice)

    def follow_settings(self) -> None:
        """Start a new chooser if the settings, the assignment or the family's dice have changed."""
        scope = self._wanted_scope()
        if scope != self.scope:
            self.scope = scope
            self._chooser = Chooser(self.mastery, self._rng, *scope)

    def begin_question(self) -> None:
        """Follow the settings, and remember the scope that the next question is asked under."""
        self.follow_settings()
        self._scope_of_last_question = self.scope

    @property
    def has_scope_changed(self) -> bool:
        """Whether the settings now call for other questions than when the last one was asked."""
        return self._wanted_scope() != self._scope_of_last_question

    def plan(self, day: date) -> Plan:
        return self._chooser.plan(day)

    def question_for(self, turn: Turn) -> Question:
        return self._chooser.question_for(turn)

    def learn(self, attempt: Attempt) -> None:
        """Teach an answer to the learner's mastery, and to a seeded set's copy of it."""
        self._household.mastery(self._learner).learn(attempt)
        if self._household.seeded:
            untimed = replace(attempt.response, seconds=0.0, doubtful_seconds=0.0)
            self.mastery.learn(replace(attempt, response=untimed))

    def end_round(self, round: Round, day: date) -> None:
        """End a round of the day in the learner's mastery, and in a seeded set's copy of it."""
        for mastery in {self._household.mastery(self._learner), self.mastery}:
            mastery.end_round(round, day.toordinal())
