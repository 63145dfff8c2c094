"""A grown-up's own backups, and putting everyone's progress back to a backup."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import column, insert, table
from sqlmodel import col, func, select

from exercises.errors import Illegal
from tutor.store.backups import Backups
from tutor.store.database import Database
from tutor.store.errors import Damaged, StoreError
from tutor.store.file import File, Scratch
from tutor.store.log import PAGE_ROWS
from tutor.store.opening import checked_format, make_our_own
from tutor.store.queries import revise, revision_of
from tutor.store.store import Store
from tutor.store.tables import TABLE_SHAPES, AttemptRow, ErasedRow, LearnerRow
from tutor.store.values import decoder, moment_of
from tutor.store.waiting import take_in_waiting_files

_ABOUT_THE_FILE = ("revision", "touched")
"""The tables that a restore leaves as they are."""


def back_up(store: Store, target: Path) -> None:
    """Only an earlier backup of this same folder is replaced."""
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'dice.db'}.")
    if target.exists() and target.samefile(store.path):
        raise Illegal(f"{target} is the progress file itself. Choose another name.")
    if target.exists() and target.stat().st_size and not _is_backup_of(store, target):
        raise Illegal(
            f"{target} is not a backup that this data folder made, so it was left alone. "
            "Choose another name."
        )
    draft = store.database.keep_trying(store.database.file.scratch_copy)
    with draft.writing() as session:
        revise(session, revision_of(session), backup_of=str(store.path.resolve()))
    draft.copy_to(target.resolve())


def _is_backup_of(store: Store, target: Path) -> bool:
    """The folder may have been moved since. One that was copied is another folder."""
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
        if undo and File(backup := backups.folder / Path(undo).name).is_good():
            return backup
    return backups.newest_good()


def last_written(checked: Scratch) -> datetime | None:
    """By the file's own account, since copying a folder changes the times of its files."""
    last_answer = select(AttemptRow.at).order_by(col(AttemptRow.seq).desc()).limit(1)
    with checked.reading() as session:
        stamp = revision_of(session).at or session.exec(last_answer).first()
    return decoder(moment_of)(stamp or "")


def count_answers(checked: Scratch) -> int:
    with checked.reading() as session:
        return session.exec(select(func.count()).select_from(AttemptRow)).one()


def restore(database: Database, checked: Scratch) -> None:
    """Replace every row with those of a checked copy. What was there is kept first."""
    try:
        # By a `File` of its own, since ours would refuse to begin again once it had seen data.
        if checked_format(File(database.file.path), in_full=True):
            make_our_own(database)
    except Damaged:
        if database.file.size():
            database.backups.set_aside(database.now())
    with database.big_change("restore") as (target, backup), checked.reading() as source:
        if not backup and (file_id := revision_of(source).file_id):
            # It takes the place of the file that was lost.
            revise(target, revision_of(target), file_id=file_id)
        erased = set(target.exec(select(ErasedRow.id)))
        for name, shape in TABLE_SHAPES.items():
            if name in _ABOUT_THE_FILE:
                continue
            target.exec(shape.delete())
            # With no types, so that even a spoiled value is copied as it is.
            untyped = table(name, *map(column, shape.columns.keys()))
            rows = source.connection().execute(untyped.select()).mappings()
            for page in rows.partitions(PAGE_ROWS):
                target.connection().execute(insert(untyped), list(map(dict, page)))
        for learner_id in erased - set(target.exec(select(LearnerRow.id))):
            target.merge(ErasedRow(id=learner_id))
    take_in_waiting_files(database)
    database.daily_backup.wait()
    database.daily_backup.make()


def start_afresh(database: Database) -> None:
    """The new file is made at once, since with none the backup would be offered again."""
    database.backups.keep_for_good()
    with database.big_change():
        pass
    database.daily_backup.wait()
