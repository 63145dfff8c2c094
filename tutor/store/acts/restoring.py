"""A grown-up's own backups, and putting everyone's progress back to a backup."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import column, insert, table
from sqlmodel import Session, col, func, select

from exercises.errors import Illegal
from tutor.store.backups import Backups
from tutor.store.database import Database
from tutor.store.errors import Damaged, StoreError
from tutor.store.file import File, Scratch
from tutor.store.log import PAGE_ROWS
from tutor.store.opening import checked_format, upgrade_and_adopt
from tutor.store.queries import revision_of, update_revision
from tutor.store.store import Store
from tutor.store.tables import TABLE_SHAPES, AttemptRow, ErasedRow, LearnerRow
from tutor.store.upgrade.waiting_files import take_in_waiting_files
from tutor.store.values import moment_or_none

_ABOUT_THE_FILE = ("revision", "touched")
"""The tables that a restore leaves as they are."""


def back_up(store: Store, target: Path) -> None:
    """Copy the progress file. The only thing it replaces is an earlier backup of this folder."""
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'dice.db'}.")
    if target.exists() and target.samefile(store.path):
        raise Illegal(f"{target} is the progress file itself. Choose another name.")
    has_contents = target.exists() and target.stat().st_size
    if has_contents and not _is_backup_of(store, target):
        raise Illegal(
            f"{target} is not a backup that this data folder made, so it was left alone. "
            "Choose another name."
        )
    draft = store.database.keep_trying(store.database.file.scratch_copy)
    with draft.writing() as session:
        update_revision(session, revision_of(session), backup_of=str(store.path.resolve()))
    draft.copy_to(target.resolve())


def _is_backup_of(store: Store, target: Path) -> bool:
    """Whether the target is a backup that this data folder made.

    A folder that has been moved since is the same folder, but a copy of a folder is not.
    """
    with store.database.reading() as session:
        ours = revision_of(session)
    with suppress(StoreError), File(target).reading() as session:
        theirs = revision_of(session)
        if theirs.backup_of and theirs.file_id == ours.file_id:
            made_from = Path(theirs.backup_of)
            return not made_from.exists() or made_from.samefile(store.path)
    return False


def one_step_back(progress: Path) -> Path | None:
    """The backup that undoes the latest change, if it made one; or else the newest good one."""
    backups = Backups(File(progress))
    with suppress(StoreError), backups.file.reading() as session:
        undo = revision_of(session).undo
        if undo:
            backup = backups.folder / Path(undo).name
            if File(backup).is_good():
                return backup
    return backups.newest_good()


def last_written(checked: Scratch) -> datetime | None:
    """When a file was last written, by its own rows. Copying a folder changes its files' times."""
    last_answer = select(AttemptRow.at).order_by(col(AttemptRow.seq).desc()).limit(1)
    with checked.reading() as session:
        stamp = revision_of(session).at or session.exec(last_answer).first()
    return moment_or_none(stamp or "")


def count_answers(checked: Scratch) -> int:
    with checked.reading() as session:
        return session.exec(select(func.count()).select_from(AttemptRow)).one()


def restore(database: Database, checked: Scratch) -> None:
    """Replace every row with those of a checked copy. What was there is backed up first."""
    try:
        # Check with a separate `File`, since ours refuses to begin again once it has seen data.
        if checked_format(File(database.file.path), in_full=True):
            upgrade_and_adopt(database)
    except Damaged:
        if database.file.size():
            database.backups.set_aside(database.now())
    with database.big_change("restore") as (target, backup), checked.reading() as source:
        if not backup:
            # There was no file to back up, so the new one takes the id of the file that was lost.
            file_id = revision_of(source).file_id
            if file_id:
                update_revision(target, revision_of(target), file_id=file_id)
        erased_ids = set(target.exec(select(ErasedRow.id)))
        for name in TABLE_SHAPES:
            if name not in _ABOUT_THE_FILE:
                _replace_rows(name, source, target)
        # Whoever was erased stays marked so, unless the backup brings them back.
        restored_ids = set(target.exec(select(LearnerRow.id)))
        for learner_id in erased_ids - restored_ids:
            target.merge(ErasedRow(id=learner_id))
    take_in_waiting_files(database)
    database.daily_backup.wait()
    database.daily_backup.make()


def _replace_rows(table_name: str, source: Session, target: Session) -> None:
    shape = TABLE_SHAPES[table_name]
    target.exec(shape.delete())
    # The columns have no types, so that even a spoiled value is copied as it is.
    untyped = table(table_name, *map(column, shape.columns.keys()))
    rows = source.connection().execute(untyped.select()).mappings()
    for page in rows.partitions(PAGE_ROWS):
        values = [dict(row) for row in page]
        target.connection().execute(insert(untyped), values)


def start_afresh(database: Database) -> None:
    """Turn down the backup and begin an empty progress file.

    The file is made at once, since with none the backup would be offered again.
    """
    database.backups.preserve_newest()
    with database.big_change():
        pass
    database.daily_backup.wait()
