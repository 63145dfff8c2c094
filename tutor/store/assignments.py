"""Work that a grown-up has set, for some learners or for everyone."""

import json
from collections.abc import Sequence
from datetime import date, timedelta

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.learner.assignment import Assignment
from tutor.learner.names import GUEST, Learner
from tutor.store.database import Database
from tutor.store.tables import EVERYONE, AssignmentRow
from tutor.store.values import decoder, moment_of, new_id, packed, stamp_after, utc_text

_AT_ONCE = timedelta(seconds=0.1)
"""Work for everyone that a pupil's own replaces in the same act never reached them."""


class Assignments:
    """A learner's assignment is the latest that is theirs or everyone's."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = database.cache

    def give(self, learners: Sequence[Learner] | None, task: Assignment | None) -> None:
        """With None for the learners, it is for everyone, and for those who join later too."""
        owners = [EVERYONE] if learners is None else [learner.id for learner in learners]
        earlier = self._rows(list(self._cache.learner_rows))
        at = stamp_after(self._database.now(), *(row.at for row in earlier[-1:]))
        self._database.save(*(_row_for(task, owner, at) for owner in owners))

    def latest(self, ids: Sequence[str] = ()) -> Assignment | None:
        """With no ids, it is what a learner who joins now would have."""
        rows = self._rows(ids)
        return _assignment_from(rows[-1]) if rows and ids != [GUEST.id] else None

    def history(self, learner: Learner) -> list[Assignment]:
        """All that they have had, oldest first. One whose last day was moved is there once."""
        rows = self._rows(self._cache.ids_of(learner.id))
        tasks: dict[object, Assignment] = {}
        stamps = [decoder(moment_of)(row.at or "") for row in rows]
        for row, set_at, replaced in zip(rows, stamps, [*stamps[1:], None], strict=False):
            task = _assignment_from(row)
            if task and not (set_at and replaced and replaced - set_at < _AT_ONCE):
                tasks[task.given, task.what] = task._replace(replaced=replaced)
        return list(tasks.values())

    def _rows(self, ids: Sequence[str]) -> list[AssignmentRow]:
        """Theirs and everyone's, with the latest last."""
        rows = self._cache.rows(AssignmentRow, [*ids, EVERYONE])
        return sorted(rows, key=lambda row: row.precedence)


def _row_for(task: Assignment | None, learner_id: str, at: str) -> AssignmentRow:
    cleared = AssignmentRow(learner_id=learner_id, id=new_id(), at=at, given_at=at)
    if task is None:
        return cleared
    return cleared.but(
        given_at=utc_text(task.given),
        last_day=task.until and task.until.isoformat(),
        tables=packed(task.tables),
        skills=packed(task.skills),
        code=task.challenge and task.challenge.code,
        questions=task.questions or None,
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
    )
    return task if task.tables or task.skills or task.challenge else None
