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
    """Work that was set at the moment `given`, and is due by the end of the day `until`."""

    given: datetime
    until: date | None = None
    tables: tuple[int, ...] = ()
    skills: tuple[str, ...] = ()
    challenge: Challenge | None = None
    questions: int = 0
    """How many questions finish the work. With 0, Practice keeps to it until its last day."""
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
        """The work without what can be changed later, so that it is equal for all who got it."""
        return self._replace(until=None, questions=0, replaced=None)

    def covers(self, moment: datetime) -> bool:
        """Whether the work had been set by this moment, and not yet replaced."""
        was_replaced = self.replaced is not None and self.replaced < moment
        return self.given <= moment and not was_replaced

    def asks(self, question: Question) -> bool:
        """Whether the question is one of those that the work is about."""
        if self.tables and isinstance(question, Total) and question.operation.tables_of:
            main_skill = "divide" if "divide" in self.skills else "multiply"
            wanted_skills = {main_skill, "hidden-die", *self.skills}
            tables = question.operation.tables_of(question.terms)
            is_in_a_set_table = any(table in self.tables for table in tables)
            return question.skill in wanted_skills and is_in_a_set_table
        return question.skill in self.skills

    def is_same_work(self, other: "Assignment") -> bool:
        same_tables = set(self.tables) == set(other.tables)
        same_skills = set(self.skills) == set(other.skills)
        return same_tables and same_skills and self.challenge == other.challenge

    def holds_on(self, day: date) -> bool:
        """Whether the last day, if there is one, has not yet passed."""
        return not self.until or day <= self.until

    def is_open_on(self, day: date) -> bool:
        """Whether the work is current, or ended so recently that it can still be done late."""
        return not self.until or (day - self.until).days <= DAYS_OF_GRACE

    def ends_before(self, other: "Assignment") -> bool:
        return (self.until or date.max) < (other.until or date.max)

    def blocks_focus(self, day: date, *, is_done: bool) -> bool:
        """Whether this work makes a focus wait.

        It does until its last day, and in the days of grace while any of it is owed. Work with no
        last day does until it is done.
        """
        can_be_finished = bool(self.questions or self.challenge)
        if can_be_finished and not is_done:
            return self.is_open_on(day)
        if can_be_finished and self.until is None:
            return False
        return self.holds_on(day)

    def leads(self, day: date, *, is_done: bool) -> bool:
        """Whether Practice keeps to this work on this day. Practice never keeps to a drill."""
        if self.challenge or not self.is_open_on(day):
            return False
        if self.questions:
            return not is_done
        return self.holds_on(day)

    @property
    def what(self) -> str:
        """The work in words for a grown-up, such as "the 7 times table"."""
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
        """The same as `what`, except that a drill is described and not given by its code."""
        return describe(self.challenge) if self.challenge else self.what
