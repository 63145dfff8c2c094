"""Work that a grown-up has set. Each learner has rows of their own, so it belongs to them."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.store.database import Database
from tutor.store.tables import EVERYONE, AssignmentRow
from tutor.store.values import (
    moment_of,
    moment_or_none,
    new_id,
    none_if_spoiled,
    packed,
    stamp_after,
    utc_text,
)

Change = tuple[str, Assignment]
"""A learner's id, or EVERYONE for those who join later; and some work."""
_NO_END = datetime.max.replace(tzinfo=UTC)


class Assignments:
    """Rows are only ever added. What a learner has now is worked out from all of theirs."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = database.cache

    def give(self, changes: Iterable[Change]) -> None:
        self._save([row_giving(task, owner) for owner, task in changes])

    def amend(self, changes: Iterable[tuple[str, Assignment, Assignment]]) -> None:
        """Each change is a learner's id, their work as it was, and that work as it is to be."""
        rows = []
        for owner, old, new in changes:
            row = row_giving(new, owner)
            rows.append(row.copy_with(changes=utc_text(old.given)))
        self._save(rows)

    def take_away(self, changes: Iterable[Change]) -> None:
        now = self._database.now()
        rows = [row_ending(utc_text(task.given), owner, now) for owner, task in changes]
        self._save(rows)

    def _save(self, rows: Sequence[AssignmentRow]) -> None:
        """Save the rows together, stamped later than every change that this computer has seen."""
        seen = self._cache.rows(AssignmentRow, [*self._cache.learner_rows, EVERYONE])
        at = stamp_after(self._database.now(), *(row.at for row in seen))
        self._database.save(*(row.copy_with(at=at) for row in rows))

    def held(self, ids: Sequence[str], *, is_focus: bool = False) -> Assignment | None:
        """The work that nothing has replaced or taken away, even if its last day has passed."""
        for task in history_in(self._cache.rows(AssignmentRow, ids)):
            if not task.replaced and task.is_focus == is_focus:
                return task
        return None

    @property
    def for_newcomers(self) -> Assignment | None:
        return _latest_work(self._cache.rows(AssignmentRow, [EVERYONE]))

    def history(self, learner: Learner) -> list[Assignment]:
        ids = self._cache.ids_of(learner.id)
        return history_in(self._cache.rows(AssignmentRow, ids))

    def rows_on_joining(self, learner_id: str) -> list[AssignmentRow]:
        for_everyone = self._cache.rows(AssignmentRow, [EVERYONE])
        return rows_on_joining(learner_id, for_everyone, self._database.now())


def history_in(rows: Iterable[AssignmentRow]) -> list[Assignment]:
    """All the work of one learner, oldest first. Work that was changed is there once.

    New work replaces what is held of its own kind: an assignment, or a focus. A row that only
    changes some work touches no other, so an old change that arrives late does no harm.
    """
    tasks: list[Assignment] = []
    for row in sorted(rows, key=lambda row: row.precedence):
        new = _assignment_from(row)
        if new and not row.changes:
            tasks = _with_new_work(tasks, row, new)
        else:
            tasks = [_changed(old, row, new) for old in tasks]
    return tasks


def _with_new_work(
    earlier: Iterable[Assignment], row: AssignmentRow, new: Assignment
) -> list[Assignment]:
    """The history after a row that gives new work, which ends earlier work of the same kind."""
    tasks = []
    for old in earlier:
        if old.is_focus != new.is_focus:
            tasks.append(old)
        elif not _is_set_again(old, new):
            tasks.append(_ended(old, row))
    return [*tasks, new]


def _is_set_again(old: Assignment, new: Assignment) -> bool:
    """Whether it is the same work with the same start.

    An earlier start counts too, since that means that a wrong clock has been put right.
    """
    return old.is_same_work(new) and new.given <= old.given


def _changed(old: Assignment, row: AssignmentRow, new: Assignment | None) -> Assignment:
    """Some earlier work, after a row that may amend it or take it away."""
    if utc_text(old.given) != row.changes:
        return old
    if new:
        return new._replace(replaced=old.replaced)
    return _ended(old, row)


def _ended(old: Assignment, row: AssignmentRow) -> Assignment:
    """The work, marked as replaced at the row's time.

    If a wrong clock puts that time before the work began, no answer is cut off from it.
    """
    if old.replaced:
        return old
    moment = moment_or_none(row.given_at)
    if moment and moment >= old.given:
        return old._replace(replaced=moment)
    return old._replace(replaced=_NO_END)


def rows_on_joining(
    learner_id: str, rows: Sequence[AssignmentRow], now: datetime
) -> list[AssignmentRow]:
    """A newcomer's copy of the work for everyone, if that is still open and they have not had it.

    `rows` are everyone's, and any that the newcomer has brought.
    """
    task = _latest_work([row for row in rows if row.learner_id == EVERYONE])
    own = [row for row in rows if row.learner_id != EVERYONE]
    if not (task and task.holds_on(now.date())):
        return []
    if any(had.as_first_set == task.as_first_set for had in history_in(own)):
        return []
    at = stamp_after(now, *(row.at for row in rows))
    return [row_giving(task, learner_id).copy_with(at=at)]


def _latest_work(rows: Sequence[AssignmentRow]) -> Assignment | None:
    if not rows:
        return None
    latest = max(rows, key=lambda row: row.precedence)
    return _assignment_from(latest)


def row_ending(given_at: str | None, learner_id: str, now: datetime) -> AssignmentRow:
    """A row with no work in it, which takes away the work that was given at `given_at`."""
    return AssignmentRow(
        learner_id=learner_id, id=new_id(), given_at=utc_text(now), changes=given_at
    )


def row_giving(task: Assignment, learner_id: str) -> AssignmentRow:
    last_day = task.until.isoformat() if task.until else None
    code = task.challenge.code if task.challenge else None
    return AssignmentRow(
        learner_id=learner_id,
        id=new_id(),
        given_at=utc_text(task.given),
        last_day=last_day,
        tables=packed(task.tables),
        skills=packed(task.skills),
        code=code,
        questions=task.questions or None,
        is_focus=task.is_focus or None,
    )


@none_if_spoiled
def _assignment_from(row: AssignmentRow) -> Assignment | None:
    """The work that a row gives, or None if it gives none or is spoiled."""
    coded = read_code(row.code) if row.code else None
    challenge = coded if isinstance(coded, Challenge) else None
    given = moment_of(row.given_at).astimezone()
    last_day = date.fromisoformat(row.last_day) if row.last_day else None
    stored_tables = json.loads(row.tables)
    stored_skills = json.loads(row.skills)
    tables = tuple(table for table in TABLES if table in stored_tables)
    skills = tuple(skill for skill in SKILLS if skill in stored_skills)
    if not (tables or skills or challenge):
        return None
    questions = max(row.questions or 0, 0)
    is_focus = bool(row.is_focus)
    return Assignment(given, last_day, tables, skills, challenge, questions, is_focus=is_focus)
