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
from tutor.store.values import decoder, moment_of, new_id, packed, stamp_after, utc_text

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
        """Each is a learner's id, their work as it was, and that work as it is to be."""
        rows = (
            row_giving(new, owner).but(changes=utc_text(old.given)) for owner, old, new in changes
        )
        self._save(list(rows))

    def take_away(self, changes: Iterable[Change]) -> None:
        now = self._database.now()
        self._save([row_ending(utc_text(task.given), owner, now) for owner, task in changes])

    def _save(self, rows: Sequence[AssignmentRow]) -> None:
        """All at once, and after every change that this computer has seen."""
        seen = self._cache.rows(AssignmentRow, [*self._cache.learner_rows, EVERYONE])
        at = stamp_after(self._database.now(), *(row.at for row in seen))
        self._database.save(*(row.but(at=at) for row in rows))

    def held(self, ids: Sequence[str], *, is_focus: bool = False) -> Assignment | None:
        """The one that nothing has replaced or taken away, even if its last day has passed."""
        tasks = history_in(self._cache.rows(AssignmentRow, ids))
        return next(
            (task for task in tasks if not task.replaced and task.is_focus == is_focus), None
        )

    @property
    def for_newcomers(self) -> Assignment | None:
        return _latest_work(self._cache.rows(AssignmentRow, [EVERYONE]))

    def history(self, learner: Learner) -> list[Assignment]:
        return history_in(self._cache.rows(AssignmentRow, self._cache.ids_of(learner.id)))

    def rows_on_joining(self, learner_id: str) -> list[AssignmentRow]:
        everyones = self._cache.rows(AssignmentRow, [EVERYONE])
        return rows_on_joining(learner_id, everyones, self._database.now())


def history_in(rows: Iterable[AssignmentRow]) -> list[Assignment]:
    """All the work of one learner, oldest first. Work that was changed is there once.

    New work replaces what is held of its own kind: an assignment, or a focus. A row that only
    changes some work touches no other, so an old change that arrives late does no harm.
    """
    tasks: list[Assignment] = []
    for row in sorted(rows, key=lambda row: row.precedence):
        new = _assignment_from(row)
        if new and not row.changes:
            others = [old for old in tasks if not _is_set_again(old, new)]
            tasks = [_ended(old, row) if old.is_focus == new.is_focus else old for old in others]
            tasks.append(new)
        else:
            tasks = [_changed(old, row, new) for old in tasks]
    return tasks


def _is_set_again(old: Assignment, new: Assignment) -> bool:
    """With the same start, or with an earlier one because a wrong clock has been put right."""
    return old.is_same_work(new) and old.is_focus == new.is_focus and new.given <= old.given


def _changed(old: Assignment, row: AssignmentRow, new: Assignment | None) -> Assignment:
    if utc_text(old.given) != row.changes:
        return old
    return new._replace(replaced=old.replaced) if new else _ended(old, row)


def _ended(old: Assignment, row: AssignmentRow) -> Assignment:
    """As of the row's time. If a wrong clock makes that too early, none of its work is cut off."""
    if old.replaced:
        return old
    moment = decoder(moment_of)(row.given_at)
    return old._replace(replaced=moment if moment and moment >= old.given else _NO_END)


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
    return [row_giving(task, learner_id).but(at=stamp_after(now, *(row.at for row in rows)))]


def _latest_work(rows: Sequence[AssignmentRow]) -> Assignment | None:
    return _assignment_from(max(rows, key=lambda row: row.precedence)) if rows else None


def row_ending(given_at: str | None, learner_id: str, now: datetime) -> AssignmentRow:
    return AssignmentRow(
        learner_id=learner_id, id=new_id(), given_at=utc_text(now), changes=given_at
    )


def row_giving(task: Assignment, learner_id: str) -> AssignmentRow:
    return AssignmentRow(
        learner_id=learner_id,
        id=new_id(),
        given_at=utc_text(task.given),
        last_day=task.until.isoformat() if task.until else None,
        tables=packed(task.tables),
        skills=packed(task.skills),
        code=task.challenge.code if task.challenge else None,
        questions=task.questions or None,
        is_focus=task.is_focus or None,
    )


@decoder
def _assignment_from(row: AssignmentRow) -> Assignment | None:
    code = row.code and read_code(row.code)
    task = Assignment(
        moment_of(row.given_at).astimezone(),
        date.fromisoformat(row.last_day) if row.last_day else None,
        tuple(table for table in TABLES if table in json.loads(row.tables)),
        tuple(skill for skill in SKILLS if skill in json.loads(row.skills)),
        code if isinstance(code, Challenge) else None,
        max(row.questions or 0, 0),
        is_focus=bool(row.is_focus),
    )
    return task if task.tables or task.skills or task.challenge else None
