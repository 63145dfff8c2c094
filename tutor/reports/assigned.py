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
from tutor.store.store import Store

_STATES = DONE, DONE_LATE, STARTED, NOT_STARTED = "done", "done late", "started", "not started"


class Assigned(NamedTuple):
    """An assignment, with the questions of it that were done, or else its most telling run."""

    assignment: Assignment
    questions: int = 0
    well: int = 0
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
        if run := self.run:
            return f"{self.state}, {scored(run)}" if run.finished else "started, but not finished"
        if not self.questions:
            return self.state
        late = " late" if self.late_questions == self.questions else ""
        state = (
            self.state
            if self.done_on
            else f"started{late}, {self.assignment.size - self.questions} to go"
        )
        return f"{state}: {self.well} of {self.questions} went well"

    @property
    def result(self) -> str:
        return self.short_result + (f", on {counted(self.days, 'day')}" if self.questions else "")

    def in_a_word(self, today: date) -> str:
        task = self.assignment
        if self.done_on:
            return self.state
        if not task.holds_on(today):
            return "late"
        if task.challenge or not self.questions:
            return "started" if self.run else "to do"
        return f"{task.size - self.questions} to go"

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
    if not (until := task.until):
        return task.what
    return f"{task.what}, {'until' if task.holds_on(today) else 'ended'} {until:%b} {until.day}"


def tally(results: Sequence[Assigned]) -> str:
    """Such as "12 done, 3 started, 5 not started"."""
    counts = Counter(result.state for result in results)
    return ", ".join(f"{counts[state]} {state}" for state in _STATES if counts[state])


def how_it_went(store: Store, learner: Learner, task: Assignment) -> Assigned:
    if task.challenge:
        runs = runs_for(store, learner, task)
        telling = min(runs, key=lambda run: (not run.finished, bool(run.class_flaw)), default=None)
        return Assigned(
            task, run=telling, done_on=next((run.day for run in runs if run.finished), None)
        )
    days = []
    well = 0
    for attempt in work_on(store, learner, task):
        days.append(attempt.day)
        well += went_well(attempt.response)
    late = sum(not task.holds_on(day) for day in days)
    done_on = next(iter(days[task.size - 1 :]), None)
    return Assigned(task, len(days), well, len(set(days)), None, done_on, late)
