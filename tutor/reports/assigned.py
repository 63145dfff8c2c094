"""How a learner's assignment has gone."""

from datetime import date
from typing import NamedTuple

from exercises.phrases import counted
from exercises.questions import Question, Total
from tutor.learner.assignment import Assignment
from tutor.learner.model.mastery import went_well
from tutor.learner.names import Learner
from tutor.learner.records import Run, scored
from tutor.store.store import Store


class Assigned(NamedTuple):
    """An assignment, with the questions of it that were done, or else its most telling run."""

    assignment: Assignment
    questions: int = 0
    well: int = 0
    days: int = 0
    run: Run | None = None

    @property
    def result(self) -> str:
        if run := self.run:
            late = ", played late" * (not self.assignment.holds_on(run.day))
            return scored(run) + late if run.finished else "started, but not finished"
        if not self.questions:
            return "not started"
        return f"{self.well} of {self.questions} went well, on {counted(self.days, 'day')}"

    @property
    def short_result(self) -> str:
        return f"{self.well} of {self.questions} went well" if self.questions else self.result

    def task(self, today: date) -> str:
        what, until = self.assignment.what, self.assignment.until
        if not until:
            return what
        ending = "until" if self.assignment.holds_on(today) else "ended"
        return f"{what}, {ending} {until:%b} {until.day}"

    def sentence(self, today: date) -> str:
        return f"Assigned {self.task(today)}: {self.result}."


def _is_part(question: Question, assignment: Assignment) -> bool:
    if assignment.tables and isinstance(question, Total) and question.operation.sign == "×":
        return not set(question.terms).isdisjoint(assignment.tables)
    return question.skill in assignment.skills


def how_it_went(store: Store, learner: Learner, today: date) -> Assigned | None:
    if (assignment := learner.assignment) is None:
        return None
    if assignment.challenge:
        runs = [it for it in store.runs(learner) if it.challenge == assignment.challenge]
        telling = min(runs, key=lambda it: (bool(it.class_flaw), not it.finished), default=None)
        return Assigned(assignment, run=telling)
    done = [
        (it.day, went_well(it.response))
        for it in store.log(learner, assignment.given.date(), min(assignment.until or today, today))
        if it.at >= assignment.given
        and it.response.finished
        and _is_part(it.response.question, assignment)
    ]
    return Assigned(assignment, len(done), sum(it for _, it in done), len(dict(done)))
