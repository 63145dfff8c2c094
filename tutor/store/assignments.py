"""Work that a grown-up has set. Each learner has rows of their own, so it belongs to them."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime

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


class Assignments:
    """Rows are only ever added. What a learner has now is worked out from all of theirs."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = database.cache

    def give(self, changes: Iterable[Change]) -> None:
        self._save([_row_for(task, owner) for owner, task in changes])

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
    """All the work of one learner, oldest first. Work that was changed is there once."""
    tasks: dict[Assignment, Assignment] = {}
    for row in sorted(rows, key=lambda row: row.precedence):
        new = _assignment_from(row)
        is_news = not new or new.as_first_set not in tasks
        # A stamp may have been pushed on by a wrong clock, so `given_at` is nearer the truth.
        moment = decoder(moment_of)(row.given_at if is_news else row.at or "")
        for key, old in tasks.items():
            is_over = old.is_focus == new.is_focus if new else utc_text(old.given) == row.ends
            if is_over and not old.replaced:
                tasks[key] = old._replace(replaced=moment or old.given)
        if new:
            tasks.pop(new.as_first_set, None)
            tasks[new.as_first_set] = new
    return [task for task in tasks.values() if not task.replaced or task.given <= task.replaced]


def rows_on_joining(
    learner_id: str, everyones: Sequence[AssignmentRow], now: datetime
) -> list[AssignmentRow]:
    """A newcomer's copy of the work for everyone, if that is still open."""
    task = _latest_work(everyones)
    if not (task and task.holds_on(now.date())):
        return []
    return [max(everyones, key=lambda row: row.precedence).but(learner_id=learner_id)]


def _latest_work(rows: Sequence[AssignmentRow]) -> Assignment | None:
    return _assignment_from(max(rows, key=lambda row: row.precedence)) if rows else None


def row_ending(given_at: str | None, learner_id: str, now: datetime) -> AssignmentRow:
    return AssignmentRow(learner_id=learner_id, id=new_id(), given_at=utc_text(now), ends=given_at)


def _row_for(task: Assignment, learner_id: str) -> AssignmentRow:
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
