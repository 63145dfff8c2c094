"""Merging, removing and bringing back. Each changes a learner's own row, and none of their work."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from sqlmodel import Session, select

from exercises.errors import Illegal
from tutor.learner.names import MOST_LEARNERS, Learner
from tutor.store import queries
from tutor.store.assignments import history_in, row_ending, row_giving, rows_on_joining
from tutor.store.store import Store
from tutor.store.tables import EVERYONE, AssignmentRow, LearnerRow, SettingRow
from tutor.store.values import stamp_after, utc_text


def present_row(session: Session, learner: Learner) -> LearnerRow:
    row = session.get(LearnerRow, learner.id)
    if not (row and queries.is_here(row)):
        raise Illegal(f"{learner.name} is not here any more, so nothing was changed.")
    return row


def check_has_room(session: Session) -> None:
    if sum(map(queries.is_here, queries.rows_of(session, LearnerRow))) > MOST_LEARNERS:
        raise Illegal(f"That would make more than {MOST_LEARNERS} learners.")


def remove(store: Store, learners: Sequence[Learner], *, is_everyone: bool = False) -> None:
    """When it is everyone, their work is closed to newcomers, such as next year's class."""
    store.check_is_here(*learners)
    with store.database.big_change("removal") as (session, _):
        earlier = [row.removed_at for row in queries.rows_of(session, LearnerRow)]
        earlier += session.exec(select(AssignmentRow.at))
        at = stamp_after(store.database.now(), *earlier)
        for learner in learners:
            present_row(session, learner).removed_at = at
        if is_everyone:
            session.add(row_ending(None, EVERYONE, store.database.now()).but(at=at))


def welcome(session: Session, learner_id: str, now: datetime) -> None:
    """Whoever joins is given the work that is open for everyone."""
    ids = queries.ids_of(queries.rows_of(session, LearnerRow), learner_id)
    rows = queries.rows_of(session, AssignmentRow, [*ids, EVERYONE])
    for row in rows_on_joining(learner_id, rows, now):
        queries.keep(session, row)


def put_back(session: Session, row: LearnerRow) -> None:
    named = queries.with_free_name(session, row)
    row.name = named.name
    row.name_at = named.name_at
    row.removed_at = None
    check_has_room(session)


def check_can_merge(store: Store, source: Learner, into: Learner) -> None:
    store.check_is_here(source, into)
    if source.id == into.id:
        raise Illegal(f"Both of those are {into.name}. Name two different learners.")


def merge(store: Store, source: Learner, into: Learner) -> Path | None:
    """Returns the backup that was made first."""
    check_can_merge(store, source, into)
    with store.database.big_change("merge") as (session, backup):
        merge_rows(
            session, present_row(session, source), present_row(session, into), store.database.now()
        )
    return backup


def merge_rows(session: Session, source: LearnerRow, into: LearnerRow, now: datetime) -> None:
    """`into` keeps their name, grade, settings and assignment. `source` fills any gaps."""
    everyone = queries.rows_of(session, LearnerRow)
    source_ids = queries.ids_of(everyone, source.id)
    ids = queries.ids_of(everyone, into.id)
    rivals = queries.rows_of(session, SettingRow, source_ids)
    settings = sorted(queries.rows_of(session, SettingRow, ids), key=lambda row: row.precedence)
    for key, setting in {row.key: row for row in settings}.items():
        if stamps := [row.at for row in rivals if row.key == key]:
            setting.at = stamp_after(now, setting.at, *stamps)
    own = queries.rows_of(session, AssignmentRow, ids)
    if others := queries.rows_of(session, AssignmentRow, source_ids):
        at = stamp_after(now, *(row.at for row in (*own, *others)))
        for task in history_in(own):
            if not task.replaced and task.is_open_on(now.date()):
                session.add(row_giving(task, into.id).but(at=at))
    if into.grade is None:
        into.grade = source.grade
        into.grade_at = utc_text(now)
    for row in everyone:
        if row.id in source_ids:
            row.same_as = into.id
            row.merged_with = source.id
            row.removed_at = None
