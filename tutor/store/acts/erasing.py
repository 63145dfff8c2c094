"""Erase learners for good: from the progress file, and from every other file in its folder."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlmodel import Session, col, delete, select

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.errors import StoreError
from tutor.store.file import DRAFTS, File, run_sql
from tutor.store.store import Store
from tutor.store.tables import (
    SITTING_TABLES,
    AssignmentRow,
    AttemptRow,
    CorrectionRow,
    EarningRow,
    ErasedRow,
    LearnerRow,
    SettingRow,
    SnapshotRow,
    TouchedRow,
)
from tutor.store.upgrade.formats import FIRST_WITH_TODAYS_TABLES, rebuild
from tutor.store.waiting import take_in_waiting_files


def ids_to_erase(store: Store, learners: Sequence[Learner]) -> set[str]:
    everyone = store.database.cache.learner_rows.values()
    return {
        learner_id for learner in learners for learner_id in queries.ids_of(everyone, learner.id)
    }


def erase(store: Store, ids: set[str]) -> list[Path]:
    """Returns the files of ours that may still hold some of them, since they cannot be changed."""
    database = store.database
    take_in_waiting_files(database)
    with database.big_change() as (session, _):
        everyone = queries.rows_of(session, LearnerRow)
        if any(row.same_as and (row.id in ids) != (row.same_as in ids) for row in everyone):
            raise Illegal("They were just merged with another learner, so nothing was erased.")
        others = {row.id for row in everyone} - ids
        _delete(session, ids, others)
        for learner_id in ids:
            session.merge(ErasedRow(id=learner_id))
    database.daily_backup.wait()
    folder = store.path.parent
    backups = database.backups.folder
    # These were never finished, so nothing will miss them.
    for draft in (*backups.glob(DRAFTS), *folder.glob("waiting-*.part")):
        with suppress(OSError):
            draft.unlink()
    left = []
    cleaned: set[Path] = set()
    # Another window may rename a backup meanwhile, so we look again until nothing is new.
    while paths := {store.path, *backups.glob("*.db"), *folder.glob("damaged-*.db")} - cleaned:
        for path in sorted(paths):
            try:
                file = File(path)
                if path != store.path:
                    _erase_from(file, ids, others)
                file.run("VACUUM")  # Every trace of a deleted row goes with its room.
            except StoreError:
                if path.exists():
                    left.append(path)
        cleaned |= paths
    for path in folder.glob("set-aside-*.json"):
        text = path.read_text(encoding="utf-8", errors="replace")
        if not any(learner_id in text for learner_id in ids):
            continue
        if any(learner_id in text for learner_id in others):
            left.append(path)  # It is the only copy of someone else's work.
        else:
            path.unlink()
    return left


def _erase_from(backup: File, ids: set[str], others: set[str]) -> None:
    if not backup.is_good():
        raise StoreError(f"{backup.path} is damaged.")
    with backup.writing() as session:
        if backup.format_in(session) < FIRST_WITH_TODAYS_TABLES:
            rebuild(backup, session)
        _delete(session, ids, others)


def _delete(session: Session, ids: set[str], others: set[str]) -> None:
    """What was moved to someone else stays theirs. What was moved to these learners goes."""
    run_sql(session, "PRAGMA secure_delete = ON")
    everyone = queries.rows_of(session, LearnerRow)
    for learner in everyone:
        if learner.same_as in ids and learner.id in others:
            learner.same_as = learner.merged_with = None  # A merge that has been undone since.
    ids = ids | {row.id for row in everyone if row.same_as in ids}
    here = {row.id for row in everyone} - ids
    moved = queries.moved_sittings(session)
    for table in SITTING_TABLES:
        for row in session.exec(select(table)).all():
            move = moved.get((row.sitting, row.learner_id))
            owner = move.counts_for if move else row.learner_id
            if owner in ids or (row.learner_id in ids and owner not in here):
                session.delete(row)
    theirs = queries.is_in_record_of(ids) | AttemptRow.owned_by(ids)
    answers = delete(AttemptRow).where(theirs, ~queries.is_in_record_of(here))
    session.exec(answers.execution_options(synchronize_session=False))  # None is loaded.
    of_no_attempt = col(CorrectionRow.attempt_id).not_in(select(AttemptRow.id))
    session.exec(delete(CorrectionRow).where(CorrectionRow.owned_by(ids), of_no_attempt))
    for other in (SettingRow, AssignmentRow, EarningRow):
        session.exec(delete(other).where(other.owned_by(ids)))
    session.exec(delete(SnapshotRow).where(col(SnapshotRow.learner_id).in_(ids)))
    session.exec(delete(TouchedRow).where(col(TouchedRow.owner).in_(ids)))
    session.exec(delete(LearnerRow).where(col(LearnerRow.id).in_(ids)))
