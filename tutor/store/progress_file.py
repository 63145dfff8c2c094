"""Transactions on the progress file: set up or upgraded first, with its revision raised."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlmodel import Session, SQLModel, select

from tutor.store import queries
from tutor.store.backups import Backups, is_good
from tutor.store.cache import Topic
from tutor.store.copies import upgraded_copy
from tutor.store.daily import QUICK_TO_CHECK_BYTES
from tutor.store.database import (
    FILE_ERRORS,
    LOCK_SECONDS,
    check,
    column_names,
    connected,
    format_of,
    reading,
    revision_of,
    run_sql,
    stored_format,
    writing,
)
from tutor.store.format import (
    FORMAT_VERSION,
    Damaged,
    NotOurs,
    StoreError,
    cause,
    is_damage,
)
from tutor.store.migrate import rebuild
from tutor.store.tables import ErasedRow, RevisionRow, Row, TouchedRow
from tutor.store.values import new_id, utc_text


class Written(NamedTuple):
    """What came of saving some rows."""

    revision: int
    touched: dict[Topic, int]
    """Each with the revision that had touched it last."""


class ProgressFile:
    """The database of one data folder, with its backups."""

    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        self.path, self.backups, self.now = path, Backups(path), now
        self._least_revision: int | None = None
        """Revisions go on from the backups', even in a file that is new or was put back by hand."""

    def checked_format(self, *, in_full: bool = False) -> int:
        """0 while there is no file. Raises `Damaged` if it cannot be trusted."""
        path, backups = self.path, self.backups
        if backups.undecided and is_good(path):
            backups.decide()  # Someone has put a file back by hand.
        if backups.undecided:
            raise Damaged(f"{path} was damaged.")
        try:
            version = stored_format(path)
        except NotOurs as error:
            # What SQLite cannot even open is taken for ours only beside backups of ours.
            if error.__cause__ and backups.newest_good():
                raise Damaged(f"{path} is damaged.") from error
            raise
        if not version and path.exists() and backups.newest_good():
            raise Damaged(f"{path} was emptied.")
        if version and (in_full or path.stat().st_size < QUICK_TO_CHECK_BYTES):
            check(path)
        if version == FORMAT_VERSION:
            self._check_columns()
        elif version and in_full:
            with upgraded_copy(path):
                pass
        return version

    def _check_columns(self) -> None:
        with reading(self.path) as session:
            for name, table in SQLModel.metadata.tables.items():
                if not set(table.columns.keys()) <= set(column_names(session, name)):
                    raise Damaged(f"{self.path} is damaged.")

    @contextmanager
    def transaction(
        self, lock_seconds: float = LOCK_SECONDS
    ) -> Iterator[tuple[Session, RevisionRow]]:
        if self._least_revision is None:
            self._least_revision = self.backups.highest_revision()
        with writing(self.path, lock_seconds) as session:
            if (version := format_of(session, self.path)) < FORMAT_VERSION:
                if version:
                    self.backups.make_before_upgrade()
                rebuild(session, self.path)
            revision = revision_of(session)
            revision = revision if revision in session else session.merge(revision)
            if not revision.file_id or revision.backup_of:
                revision.file_id, revision.era, revision.backup_of = new_id(), new_id(), None
            revision.number = max(revision.number, self._least_revision) + 1
            revision.at = utc_text(self.now())
            yield session, revision

    def save(self, rows: Sequence[Row], lock_seconds: float) -> Written:
        """All of them or none, leaving out those of a learner who has been erased."""
        with self.transaction(lock_seconds) as (session, revision):
            revision.undo = None
            erased, touched = set(session.exec(select(ErasedRow.id))), dict[Topic, int]()
            for row in rows:
                topic = type(row), row.owner
                if row.whose not in erased and queries.keep(session, row) and topic not in touched:
                    key = {"table": str(row.__tablename__), "owner": row.owner}
                    mark = session.get(TouchedRow, key) or TouchedRow(**key, revision=0)
                    touched[topic], mark.revision = mark.revision, revision.number
                    session.add(mark)
        return Written(revision.number, touched)

    @contextmanager
    def big_change(
        self, backup_name: str = "", *, keeps_undo: bool = False
    ) -> Iterator[tuple[Session, Path | None]]:
        """A change that may touch anything. With a name, a backup is made first, under the lock."""
        try:
            has_data = bool(stored_format(self.path))
            if has_data and backup_name:
                self.upgrade()
            with self.transaction() as (session, revision):
                backup = None
                if has_data and backup_name:
                    backup = self.backups.make_before(backup_name, self.now())
                revision.era = new_id()
                if not keeps_undo:
                    revision.undo = backup.name if backup else None
                yield session, backup
        except FILE_ERRORS as error:
            if is_damage(error):
                raise Damaged(f"{self.path} is damaged.") from error
            raise StoreError(f"Nothing was changed, since {cause(error)}.") from error

    def upgrade(self) -> None:
        """Make the file one of today's format, and this folder's own if it was a backup."""
        if stored_format(self.path) == FORMAT_VERSION:
            with reading(self.path) as session:
                if not revision_of(session).backup_of:
                    return
        with connected(self.path) as session:
            run_sql(session, "PRAGMA journal_mode = DELETE")
        with self.transaction():
            pass
        compact(self.path)


def compact(path: Path) -> None:
    """Give back the room of deleted rows, and with it every trace of them."""
    with connected(path) as session:
        run_sql(session, "VACUUM")
