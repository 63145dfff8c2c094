"""Erase learners for good: from the progress file, and from every other file in its folder."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlmodel import Session, col, delete, select

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.errors import StoreError
from tutor.store.file import DRAFT_PATTERN, File, run_sql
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
from tutor.store.upgrade.waiting_files import take_in_waiting_files


def ids_to_erase(store: Store, learners: Sequence[Learner]) -> set[str]:
    """Every id that these learners have, including those of anyone merged into them."""
    everyone = store.database.cache.learner_rows.values()
    ids: set[str] = set()
    for learner in learners:
        ids.update(queries.ids_of(everyone, learner.id))
    return ids


def erase(store: Store, ids: set[str]) -> list[Path]:
    """Erase the learners with these ids.

    Returns the files of ours that could not be changed, and so may still hold some of their work.
    """
    database = store.database
    take_in_waiting_files(database)
    with database.big_change() as (session, _):
        everyone = queries.rows_of(session, LearnerRow)
        _check_no_new_merge(everyone, ids)
        other_ids = {row.id for row in everyone} - ids
        _delete(session, ids, other_ids)
        for learner_id in ids:
            session.merge(ErasedRow(id=learner_id))
    database.daily_backup.wait()
    _delete_drafts(store)
    not_cleaned = _clean_databases(store, ids, other_ids)
    not_cleaned += _clean_set_aside_files(store.path.parent, ids, other_ids)
    return not_cleaned


def _check_no_new_merge(everyone: Sequence[LearnerRow], ids: set[str]) -> None:
    """Refuse if a merge has joined one of these ids to an id that is not to be erased."""
    for row in everyone:
        if row.same_as and (row.id in ids) != (row.same_as in ids):
            raise Illegal("They were just merged with another learner, so nothing was erased.")


def _delete_drafts(store: Store) -> None:
    """Delete the files that were never finished. Nothing will miss them."""
    backup_drafts = store.database.backups.folder.glob(DRAFT_PATTERN)
    waiting_drafts = store.path.parent.glob("waiting-*.part")
    for draft in (*backup_drafts, *waiting_drafts):
        with suppress(OSError):
            draft.unlink()


def _clean_databases(store: Store, ids: set[str], other_ids: set[str]) -> list[Path]:
    """Erase the learners from every backup, and wipe deleted rows from the progress file too.

    Returns the files that could not be cleaned.
    """
    not_cleaned = []
    tried: set[Path] = set()
    # Another window may rename a backup meanwhile, so we look again until nothing is new.
    while paths := _database_paths(store) - tried:
        for path in sorted(paths):
            try:
                file = File(path)
                if path != store.path:
                    _erase_from(file, ids, other_ids)
                file.run("VACUUM")  # This drops the free pages, where deleted rows could linger.
            except StoreError:
                if path.exists():
                    not_cleaned.append(path)
        tried |= paths
    return not_cleaned


def _database_paths(store: Store) -> set[Path]:
    backups = store.database.backups.folder.glob("*.db")
    damaged = store.path.parent.glob("damaged-*.db")
    return {store.path, *backups, *damaged}


def _clean_set_aside_files(folder: Path, ids: set[str], other_ids: set[str]) -> list[Path]:
    """Delete the set-aside files that name these learners. Returns those that must stay."""
    not_cleaned = []
    for path in folder.glob("set-aside-*.json"):
        try:
            text = path.read_text(encoding="utf-8", errors="replace")
        except OSError:
            not_cleaned.append(path)
            continue
        if not any(learner_id in text for learner_id in ids):
            continue
        if any(learner_id in text for learner_id in other_ids):
            not_cleaned.append(path)  # It is the only copy of someone else's work.
        else:
            path.unlink()
    return not_cleaned


def _erase_from(backup: File, ids: set[str], other_ids: set[str]) -> None:
    """Delete these learners from a backup, which is first converted if its tables are old.

    `other_ids` are everyone else in the progress file. They stay, even if this backup has them
    merged into a learner who is being erased.
    """
    if not backup.is_good():
        raise StoreError(f"{backup.path} is damaged.")
    with backup.writing() as session:
        if backup.format_in(session) < FIRST_WITH_TODAYS_TABLES:
            rebuild(backup, session)
        _delete(session, ids, other_ids)


def _delete(session: Session, ids: set[str], other_ids: set[str]) -> None:
    """Delete these learners from one file. `other_ids` are everyone else in the progress file.

    Work that was moved to someone else stays theirs. Work that was moved to these learners goes.
    """
    run_sql(session, "PRAGMA secure_delete = ON")
    everyone = queries.rows_of(session, LearnerRow)
    for learner in everyone:
        if learner.same_as in ids and learner.id in other_ids:
            # This backup holds a merge that has been undone since.
            learner.same_as = None
            learner.merged_with = None
    ids = ids | {row.id for row in everyone if row.same_as in ids}
    staying_ids = {row.id for row in everyone} - ids
    _delete_sitting_rows(session, ids, staying_ids)
    _delete_answers(session, ids, staying_ids)
    for table in (SettingRow, AssignmentRow, EarningRow):
        session.exec(delete(table).where(table.owned_by(ids)))
    session.exec(delete(SnapshotRow).where(col(SnapshotRow.learner_id).in_(ids)))
    session.exec(delete(TouchedRow).where(col(TouchedRow.owner).in_(ids)))
    session.exec(delete(LearnerRow).where(col(LearnerRow.id).in_(ids)))


def _delete_sitting_rows(session: Session, ids: set[str], staying_ids: set[str]) -> None:
    """Delete the learners' games, runs and bests, except those moved to someone who stays."""
    moved = queries.moved_sittings(session)
    for table in SITTING_TABLES:
        for row in session.exec(select(table)).all():
            move = moved.get((row.sitting, row.learner_id))
            owner = move.counts_for if move else row.learner_id
            is_left_with_nobody = row.learner_id in ids and owner not in staying_ids
            if owner in ids or is_left_with_nobody:
                session.delete(row)


def _delete_answers(session: Session, ids: set[str], staying_ids: set[str]) -> None:
    """Delete the learners' answers and corrections, except those moved to someone who stays."""
    is_theirs = queries.is_in_record_of(ids) | AttemptRow.owned_by(ids)
    answers = delete(AttemptRow).where(is_theirs, ~queries.is_in_record_of(staying_ids))
    # No attempt is loaded in the session, so there is nothing to synchronize.
    session.exec(answers.execution_options(synchronize_session=False))
    has_no_attempt = col(CorrectionRow.attempt_id).not_in(select(AttemptRow.id))
    session.exec(delete(CorrectionRow).where(CorrectionRow.owned_by(ids), has_no_attempt))
