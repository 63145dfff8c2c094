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
    """A learner's row. It refuses if they have been removed, merged away or erased."""
    row = session.get(LearnerRow, learner.id)
    if not (row and queries.is_here(row)):
        raise Illegal(f"{learner.name} is not here any more, so nothing was changed.")
    return row


def _check_has_room(session: Session) -> None:
    present = [row for row in queries.rows_of(session, LearnerRow) if queries.is_here(row)]
    if len(present) > MOST_LEARNERS:
        raise Illegal(f"That would make more than {MOST_LEARNERS} learners.")


def remove(store: Store, learners: Sequence[Learner], *, is_everyone: bool = False) -> None:
    """Mark learners as removed, after a backup.

    With `is_everyone`, their work is also closed to newcomers, such as next year's class.
    """
    store.check_is_here(*learners)
    with store.database.big_change("removal") as (session, _):
        earlier_stamps = [row.removed_at for row in queries.rows_of(session, LearnerRow)]
        earlier_stamps += session.exec(select(AssignmentRow.at))
        at = stamp_after(store.database.now(), *earlier_stamps)
        for learner in learners:
            present_row(session, learner).removed_at = at
        if is_everyone:
            no_work = row_ending(None, EVERYONE, store.database.now())
            session.add(no_work.copy_with(at=at))


def give_open_work(session: Session, learner_id: str, now: datetime) -> None:
    """Give a learner who joins or comes back the work that is open for everyone."""
    ids = queries.ids_of(queries.rows_of(session, LearnerRow), learner_id)
    rows = queries.rows_of(session, AssignmentRow, [*ids, EVERYONE])
    for row in rows_on_joining(learner_id, rows, now):
        queries.add_or_join(session, row)


def put_back(session: Session, row: LearnerRow) -> None:
    """Make a learner present, with a number after their name if it is taken."""
    named = queries.with_free_name(session, row)
    row.name = named.name
    row.name_at = named.name_at
    row.removed_at = None
    _check_has_room(session)


def check_can_merge(store: Store, source: Learner, into: Learner) -> None:
    store.check_is_here(source, into)
    if source.id == into.id:
        raise Illegal(f"Both of those are {into.name}. Name two different learners.")


def merge(store: Store, source: Learner, into: Learner) -> Path | None:
    """Give all of `source`'s work to `into`. Returns the backup that was made first."""
    check_can_merge(store, source, into)
    with store.database.big_change("merge") as (session, backup):
        source_row = present_row(session, source)
        into_row = present_row(session, into)
        merge_rows(session, source_row, into_row, store.database.now())
    return backup


def merge_rows(session: Session, source: LearnerRow, into: LearnerRow, now: datetime) -> None:
    """`into` keeps their name, grade, settings and assignment. `source` fills any gaps."""
    everyone = queries.rows_of(session, LearnerRow)
    source_ids = queries.ids_of(everyone, source.id)
    into_ids = queries.ids_of(everyone, into.id)
    _make_settings_prevail(session, into_ids, source_ids, now)
    _make_work_prevail(session, into_ids, source_ids, now)
    if into.grade is None:
        into.grade = source.grade
        into.grade_at = utc_text(now)
    for row in everyone:
        if row.id in source_ids:
            row.same_as = into.id
            row.merged_with = source.id
            row.removed_at = None


def _make_settings_prevail(
    session: Session, into_ids: Sequence[str], source_ids: Sequence[str], now: datetime
) -> None:
    """Where both learners have a setting, stamp that of `into` as the later."""
    source_settings = queries.rows_of(session, SettingRow, source_ids)
    into_settings = queries.rows_of(session, SettingRow, into_ids)
    into_settings.sort(key=lambda row: row.precedence)
    latest_by_key = {row.key: row for row in into_settings}
    for key, setting in latest_by_key.items():
        source_stamps = [row.at for row in source_settings if row.key == key]
        if source_stamps:
            setting.at = stamp_after(now, setting.at, *source_stamps)


def _make_work_prevail(
    session: Session, into_ids: Sequence[str], source_ids: Sequence[str], now: datetime
) -> None:
    """Give `into` their open work again, so that none of the source's rows replaces it."""
    into_rows = queries.rows_of(session, AssignmentRow, into_ids)
    source_rows = queries.rows_of(session, AssignmentRow, source_ids)
    if not source_rows:
        return
    earlier_stamps = [row.at for row in into_rows + source_rows]
    at = stamp_after(now, *earlier_stamps)
    for task in history_in(into_rows):
        if not task.replaced and task.is_open_on(now.date()):
            session.add(row_giving(task, into_ids[0]).copy_with(at=at))
