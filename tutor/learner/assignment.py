"""What a grown-up has set a learner to do: some tables, some skills, or one drill."""

from datetime import date, datetime
from typing import NamedTuple

from exercises.challenges import Challenge
from exercises.phrases import listed
from exercises.questions import Question, Total
from exercises.skills import SKILLS
from tutor.learner.records import describe

USUAL_QUESTIONS = 30
DAYS_OF_GRACE = 14
"""For this long after its last day, work can be done late, or given more time."""


class Assignment(NamedTuple):
    """It is set at `given`, and is due by the end of `until`."""

    given: datetime
    until: date | None = None
    tables: tuple[int, ...] = ()
    skills: tuple[str, ...] = ()
    challenge: Challenge | None = None
    questions: int = 0
    """How many end it. With 0, Practice keeps to it until its last day."""
    replaced: datetime | None = None
    """When other work took its place, if any has."""
    is_focus: bool = False
    """Whether a report advised it. Work that was assigned always comes first."""

    @property
    def size(self) -> int:
        """How many questions count as done."""
        return self.questions or USUAL_QUESTIONS

    @property
    def as_first_set(self) -> "Assignment":
        """It is the same for every pupil who was given it, whatever has been changed since."""
        return self._replace(until=None, questions=0, replaced=None)

    def covers(self, moment: datetime) -> bool:
        return self.given <= moment and not (self.replaced and self.replaced < moment)

    def asks(self, question: Question) -> bool:
        if self.tables and isinstance(question, Total) and question.operation.tables_of:
            wanted = {
                "divide" if "divide" in self.skills else "multiply",
                "hidden-die",
                *self.skills,
            }
            tables = question.operation.tables_of(question.terms)
            return question.skill in wanted and not set(tables).isdisjoint(self.tables)
        return question.skill in self.skills

    def is_same_work(self, other: "Assignment") -> bool:
        mine, theirs = (
            (set(task.tables), set(task.skills), task.challenge) for task in (self, other)
        )
        return mine == theirs

    def holds_on(self, day: date) -> bool:
        return not self.until or day <= self.until

    def is_open_on(self, day: date) -> bool:
        """Current, or not long ended."""
        return not self.until or (day - self.until).days <= DAYS_OF_GRACE

    def ends_before(self, other: "Assignment") -> bool:
        return (self.until or date.max) < (other.until or date.max)

    def stands_in_the_way(self, day: date, *, is_done: bool) -> bool:
        """Of a focus. It does until its last day, and after that while any of it is owed."""
        can_be_finished = bool(self.questions or self.challenge)
        if can_be_finished and not is_done:
            return self.is_open_on(day)
        return self.holds_on(day) and not (can_be_finished and self.until is None)

    def leads(self, day: date, *, is_done: bool) -> bool:
        """Whether Practice keeps to it on this day. It never does to a drill."""
        if self.challenge or not self.is_open_on(day):
            return False
        return not is_done if self.questions else self.holds_on(day)

    @property
    def what(self) -> str:
        if self.challenge:
            return f"the drill {self.challenge.code}"
        named_tables = listed(self.tables)
        skills = list(self.skills)
        divides = bool(self.tables) and "divide" in skills
        parts = []
        if self.tables and ("multiply" in skills or not divides):
            noun = "times tables" if len(self.tables) > 1 else "times table"
            parts.append(f"the {named_tables} {noun}")
        if divides:
            parts.append(f"dividing by {named_tables}")
            skills = [skill for skill in skills if skill not in ("divide", "multiply")]
        parts += [SKILLS[skill].title for skill in skills]
        return listed(parts)

    @property
    def for_a_child(self) -> str:
        return describe(self.challenge) if self.challenge else self.what
