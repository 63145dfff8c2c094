"""What a grown-up has set a learner to do: some tables, some skills, or one drill."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from exercises.challenges import Challenge, read_code
from exercises.phrases import listed
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.learner.names import Learner
from tutor.learner.records import Run, describe
from tutor.learner.selection.focus import Focus
from tutor.store.store import Store

_KEY = "assignment"


class Assignment(NamedTuple):
    """It holds from `given` to the end of `until`, or until it is cleared."""

    given: datetime
    until: date | None = None
    tables: tuple[int, ...] = ()
    skills: tuple[str, ...] = ()
    challenge: Challenge | None = None

    @classmethod
    def of(cls, learner: Learner) -> "Assignment | None":
        """The latest, even if it has ended."""
        kept: Any = learner.settings.get(_KEY)
        with suppress(LookupError, TypeError, ValueError):
            code = read_code(kept["code"]) if kept["code"] else None
            found = cls(
                datetime.fromisoformat(kept["given"]).astimezone(),
                kept["until"] and date.fromisoformat(kept["until"]),
                tuple(it for it in TABLES if it in kept["tables"]),
                tuple(it for it in SKILLS if it in kept["skills"]),
                code if isinstance(code, Challenge) else None,
            )
            return found if found.tables or found.skills or found.challenge else None
        return None

    def holds_on(self, day: date) -> bool:
        return not self.until or day <= self.until

    @property
    def what(self) -> str:
        if self.challenge:
            return f"the drill {self.challenge.code}"
        tables = [f"the {listed(self.tables)} times table{'s' * (len(self.tables) > 1)}"]
        return listed([*tables * bool(self.tables), *(SKILLS[it].title for it in self.skills)])

    @property
    def for_a_child(self) -> str:
        return describe(self.challenge) if self.challenge else self.what

    def runs_among(self, runs: list[Run]) -> list[Run]:
        return [run for run in runs if run.finished and run.challenge == self.challenge]


def current(learner: Learner, today: date) -> Assignment | None:
    assignment = Assignment.of(learner)
    return assignment if assignment and assignment.holds_on(today) else None


def to_practice(learner: Learner, day: date) -> Assignment | None:
    """One that leads Practice on this day, as a drill does not."""
    task = current(learner, day)
    return task if task and not task.challenge else None


def assigned_drills(learners: Iterable[Learner]) -> list[Challenge]:
    return [it.challenge for it in map(Assignment.of, learners) if it and it.challenge]


def focus_for(learner: Learner, today: date) -> Focus:
    """What Practice keeps to when nothing is chosen by hand."""
    if task := to_practice(learner, today):
        return Focus.of(learner.settings, task.skills, task.tables, with_rolls=True)
    return Focus.of(learner.settings)


def assign(store: Store, learner: Learner, assignment: Assignment | None) -> None:
    """It takes the place of any earlier one. One that only moves the last day keeps its start."""
    if not (assignment or Assignment.of(learner)):
        return
    old = assignment and current(learner, assignment.given.date())
    if (
        assignment
        and old
        and old._replace(given=assignment.given, until=assignment.until) == assignment
    ):
        assignment = assignment._replace(given=old.given)
    kept = assignment and {
        "given": assignment.given.isoformat(),
        "until": assignment.until and assignment.until.isoformat(),
        "tables": list(assignment.tables),
        "skills": list(assignment.skills),
        "code": assignment.challenge and assignment.challenge.code,
    }
    store.set_setting(learner, _KEY, kept)
