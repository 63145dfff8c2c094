"""Erase learners for good: from the progress file, and from every backup in its folder."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlmodel import Session, col, delete, select

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.backups import is_good
from tutor.store.database import FILE_ERRORS, format_of, run_sql, writing
from tutor.store.format import FORMAT_VERSION, StoreError
from tutor.store.migrate import rebuild
from tutor.store.progress_file import compact
from tutor.store.store import Store
from tutor.store.tables import (
    LEARNER_TABLES,
    SITTING_TABLES,
    AttemptRow,
    CorrectionRow,
    ErasedRow,
    LearnerRow,
    SnapshotRow,
    TouchedRow,
)


def ids_to_erase(store: Store, learners: Sequence[Learner]) -> set[str]:
    everyone = store.learner_rows.values()
    return {
        learner_id for learner in learners for learner_id in queries.ids_of(everyone, learner.id)
    }


def erase(store: Store, ids: set[str]) -> list[Path]:
    """Returns the files of ours that may still hold some of them, since they cannot be changed."""
    with store.big_change() as (session, _):
        everyone = queries.rows_of(session, LearnerRow)
        if any(row.same_as and (row.id in ids) != (row.same_as in ids) for row in everyone):
            raise Illegal("They were just merged with another learner, so nothing was erased.")
        others = {row.id for row in everyone} - ids
        _delete(session, ids, others)
        for learner_id in ids:
            session.merge(ErasedRow(id=learner_id))
    store.daily_backup.call_off()
    folder, backups, left = store.path.parent, store.file.backups.folder, []
    for draft in backups.glob(".*.part*"):
        with suppress(OSError):
            draft.unlink()
    for file in (store.path, *backups.glob("*.db"), *folder.glob("damaged-*.db")):
        try:
            if file != store.path:
                _erase_from(file, ids, others)
            compact(file)
        except (StoreError, *FILE_ERRORS):
            left.append(file)
    for file in (*folder.glob("set-aside-*.json"), *folder.glob("waiting-*.json")):
        with suppress(OSError):
            if any(learner_id.encode() in file.read_bytes() for learner_id in ids):
                left.append(file)
    return left


def _erase_from(backup: Path, ids: set[str], others: set[str]) -> None:
    if not is_good(backup):
        raise StoreError(f"{backup} is damaged.")
    with writing(backup) as session:
        if format_of(session, backup) < FORMAT_VERSION:
            rebuild(session, backup)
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
    for other in set(LEARNER_TABLES) - {*SITTING_TABLES, AttemptRow, CorrectionRow}:
        session.exec(delete(other).where(other.owned_by(ids)))
    session.exec(delete(SnapshotRow).where(col(SnapshotRow.learner_id).in_(ids)))
    session.exec(delete(TouchedRow).where(col(TouchedRow.owner).in_(ids)))
    session.exec(delete(LearnerRow).where(col(LearnerRow.id).in_(ids)))
