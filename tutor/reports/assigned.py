"""How a learner's assignment has gone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from exercises.phrases import counted
from tutor.household.assignment import runs_for, work_on
from tutor.learner.assignment import Assignment
from tutor.learner.claim import Claim
from tutor.learner.model.mastery import went_well
from tutor.learner.names import Learner
from tutor.learner.records import Run, scored
from tutor.reports.finding import short_day
from tutor.store.store import Store

DONE = "done"
DONE_LATE = "done late"
STARTED = "started"
NOT_STARTED = "not started"
_STATES = (DONE, DONE_LATE, STARTED, NOT_STARTED)


class Assigned(NamedTuple):
    """An assignment, with the work done on it: its questions, or for a drill the run to report."""

    assignment: Assignment
    questions: int = 0
    well: int = 0
    """How many of those questions went well."""
    days: int = 0
    run: Run | None = None
    done_on: date | None = None
    late_questions: int = 0

    @property
    def state(self) -> str:
        if self.done_on:
            return DONE if self.assignment.holds_on(self.done_on) else DONE_LATE
        return STARTED if self.questions or self.run else NOT_STARTED

    @property
    def short_result(self) -> str:
        """The state and how it went, such as "started, 18 to go: 9 of 12 went well"."""
        if self.run and self.run.finished:
            return f"{self.state}, {scored(self.run)}"
        if self.run:
            return "started, but not finished"
        if not self.questions:
            return self.state
        if self.done_on:
            state = self.state
        elif self.late_questions == self.questions:
            state = f"started late, {self._questions_left} to go"
        else:
            state = f"started, {self._questions_left} to go"
        return f"{state}: {self.well} of {self.questions} went well"

    @property
    def _questions_left(self) -> int:
        return self.assignment.size - self.questions

    @property
    def result(self) -> str:
        """The short result, and on how many days its questions were answered."""
        if not self.questions:
            return self.short_result
        return f"{self.short_result}, on {counted(self.days, 'day')}"

    def in_a_word(self, today: date) -> str:
        """The state, short enough for a narrow column."""
        task = self.assignment
        if self.done_on:
            return self.state
        if not task.holds_on(today):
            return "late"
        if task.challenge or not self.questions:
            return "started" if self.run else "to do"
        return f"{self._questions_left} to go"

    def task(self, today: date) -> str:
        return task_words(self.assignment, today)


@dataclass(frozen=True)
class AssignmentState(Claim):
    """How an assignment stands."""

    assigned: Assigned
    today: date

    @property
    def words(self) -> str:
        return f"Assigned {self.assigned.task(self.today)}: {self.assigned.result}."

    @property
    def in_brief(self) -> str:
        return f"Assigned work: {self.assigned.state}."


def task_words(task: Assignment, today: date) -> str:
    """What was assigned and its last day, such as "the 7 times table, until Mar 6"."""
    if not task.until:
        return task.what
    until_or_ended = "until" if task.holds_on(today) else "ended"
    return f"{task.what}, {until_or_ended} {short_day(task.until)}"


def tally(results: Sequence[Assigned]) -> str:
    """How many are in each state, such as "12 done, 3 started, 5 not started"."""
    counts = Counter(result.state for result in results)
    return ", ".join(f"{counts[state]} {state}" for state in _STATES if counts[state])


def how_it_went(store: Store, learner: Learner, task: Assignment) -> Assigned:
    """Count the learner's work on an assignment."""
    if task.challenge:
        return _how_a_drill_went(task, runs_for(store, learner, task))
    day_of_each_answer = []
    well = 0
    for attempt in work_on(store, learner, task):
        day_of_each_answer.append(attempt.day)
        well += went_well(attempt.response)
    questions = len(day_of_each_answer)
    days = len(set(day_of_each_answer))
    late = sum(not task.holds_on(day) for day in day_of_each_answer)
    done_on = None
    if questions >= task.size:
        done_on = day_of_each_answer[task.size - 1]
    return Assigned(task, questions, well, days, done_on=done_on, late_questions=late)


def _how_a_drill_went(task: Assignment, runs: Sequence[Run]) -> Assigned:
    """Report the first run that counts, or else the first finished one, or else the first."""
    finished = [run for run in runs if run.finished]
    if not finished:
        return Assigned(task, run=next(iter(runs), None))
    counting = [run for run in finished if not run.ranking_flaw]
    reported = counting[0] if counting else finished[0]
    return Assigned(task, run=reported, done_on=finished[0].day)
