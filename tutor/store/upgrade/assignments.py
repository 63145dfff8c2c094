"""Before format 4, work for everyone was one row, and a clearing took away whatever was there."""

from collections.abc import Collection
from datetime import timedelta
from itertools import zip_longest

from sqlmodel import Session

from tutor.store import queries
from tutor.store.tables import EVERYONE, AssignmentRow, LearnerRow
from tutor.store.values import moment_or_none, utc_text

_AT_ONCE = timedelta(seconds=0.1)


def convert_assignments(session: Session, row_ids: Collection[str]) -> None:
    """Give each learner their own copy of everyone's rows, and make each clearing name its work.

    Only the rows with these ids are from an older format. Any others are left as they are.
    """
    if not row_ids:
        return
    learners = queries.rows_of(session, LearnerRow)
    for learner in learners:
        if not learner.same_as:
            _convert_for_learner(session, queries.ids_of(learners, learner.id), row_ids)


def _convert_for_learner(session: Session, ids: list[str], row_ids: Collection[str]) -> None:
    rows = queries.rows_of(session, AssignmentRow, [*ids, EVERYONE])
    rows.sort(key=lambda row: row.precedence)
    held_since = None
    for row, following in zip_longest(rows, rows[1:]):
        if row.is_focus or _never_reached_them(row, following):
            continue
        own = row.copy_with(learner_id=ids[0]) if row.learner_id == EVERYONE else row
        gives_work = own.code or own.tables != "[]" or own.skills != "[]"
        if gives_work:
            given = moment_or_none(own.given_at)
            held_since = utc_text(given) if given else None
        if row.id not in row_ids:
            continue
        if not gives_work:
            own.changes = held_since
        session.merge(own)


def _never_reached_them(row: AssignmentRow, following: AssignmentRow | None) -> bool:
    """Whether one act set everyone's work, and then at once put a pupil's own in its place."""
    if not following or row.learner_id != EVERYONE or following.learner_id == EVERYONE:
        return False
    first = moment_or_none(row.at or "")
    second = moment_or_none(following.at or "")
    if not (first and second):
        return False
    return second - first < _AT_ONCE
