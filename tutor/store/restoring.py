"""A grown-up's own backups, and putting everyone's progress back to a backup."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import column, insert
from sqlalchemy import table as untyped_table
from sqlmodel import SQLModel, col, func, select

from exercises.errors import Illegal
from tutor.store.backups import is_good
from tutor.store.copies import scratch_file
from tutor.store.daily import DailyBackup
from tutor.store.database import copy, reading, revision_of, writing
from tutor.store.format import Damaged, StoreError
from tutor.store.log import PAGE_ROWS
from tutor.store.progress_file import ProgressFile
from tutor.store.store import Store
from tutor.store.tables import AttemptRow, ErasedRow, LearnerRow, RevisionRow, TouchedRow
from tutor.store.values import decoder, moment_of


def back_up(store: Store, target: Path) -> None:
    """Only an earlier backup of this same folder is replaced."""
    store.check_is_saved()
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'dice.db'}.")
    if target.exists() and target.samefile(store.path):
        raise Illegal(f"{target} is the progress file itself. Choose another name.")
    if target.exists() and target.stat().st_size and not _is_backup_of(store, target):
        raise Illegal(
            f"{target} is not a backup that this data folder made, so it was left alone. "
            "Choose another name."
        )
    with scratch_file() as draft:
        copy(store.cache.path, draft)
        with writing(draft) as session:
            session.merge(revision_of(session)).backup_of = str(store.path.resolve())
        copy(draft, target.resolve())


def _is_backup_of(store: Store, target: Path) -> bool:
    """The folder may have been moved since. One that was copied is another folder."""
    with suppress(StoreError, OSError), reading(target) as old, reading(store.cache.path) as new:
        theirs, ours = revision_of(old), revision_of(new)
        if theirs.backup_of and theirs.file_id == ours.file_id:
            made_from = Path(theirs.backup_of)
            return not made_from.exists() or made_from.samefile(store.path)
    return False


def one_step_back(file: ProgressFile) -> Path | None:
    """The backup that undoes the latest change, if it made one; or else the newest good one."""
    with suppress(StoreError), reading(file.path) as session:
        undo = revision_of(session).undo
        if undo and is_good(backup := file.backups.folder / Path(undo).name):
            return backup
    return file.backups.newest_good()


def last_written(checked: Path) -> datetime | None:
    """By the file's own account, since copying a folder changes the times of its files."""
    with reading(checked) as session:
        last_answer = select(AttemptRow.at).order_by(col(AttemptRow.seq).desc()).limit(1)
        return decoder(moment_of)(
            revision_of(session).at or session.exec(last_answer).first() or ""
        )


def count_answers(checked: Path) -> int:
    with reading(checked) as session:
        return session.exec(select(func.count()).select_from(AttemptRow)).one()


def restore(file: ProgressFile, checked: Path) -> None:
    """Replace every row with those of a checked copy. What was there is kept first."""
    try:
        file.checked_format(in_full=True)
        _replace_rows(file, checked)
    except Damaged:
        if file.path.exists():
            file.backups.set_aside(file.now())
        _replace_rows(file, checked)
    file.backups.decide()
    DailyBackup(file.backups, file.now).make()


def _replace_rows(file: ProgressFile, checked: Path) -> None:
    with file.big_change("restore") as (target, backup), reading(checked) as source:
        erased = set(target.exec(select(ErasedRow.id)))
        for name, typed in SQLModel.metadata.tables.items():
            if name not in (RevisionRow.__tablename__, TouchedRow.__tablename__):
                target.exec(typed.delete())
                # With no types, so that even a spoiled value is copied as it is.
                table = untyped_table(name, *map(column, typed.columns.keys()))
                rows = source.connection().execute(table.select()).mappings()
                for page in rows.partitions(PAGE_ROWS):
                    target.connection().execute(insert(table), list(map(dict, page)))
        for learner_id in erased - set(target.exec(select(LearnerRow.id))):
            target.merge(ErasedRow(id=learner_id))
        if not backup and (file_id := revision_of(source).file_id):
            revision_of(target).file_id = file_id  # It takes the place of the file that was lost.


def start_afresh(file: ProgressFile) -> None:
    """The new file is made at once, since an empty one beside a backup would look like damage."""
    file.backups.keep_for_good()
    with file.big_change():
        pass
    file.backups.decide()
