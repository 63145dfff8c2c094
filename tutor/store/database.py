"""Every write, through SQLModel: one transaction that also sets up or upgrades the file."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import Connection, NullPool, inspect
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.schema import CreateColumn
from sqlmodel import SQLModel, create_engine, select

from tutor.store import actions, waiting
from tutor.store.backups import Backups
from tutor.store.changes import Change
from tutor.store.format import (
    APPLICATION_ID,
    FORMAT_VERSION,
    is_about_the_file,
    make_privately,
    stored_version,
)
from tutor.store.rows import utc_text
from tutor.store.tables import RevisionRow
from tutor.store.view import connect

_TRY_SECONDS = 0.25
"""How long one try waits for a lock. The writer keeps trying."""


class Database:
    """Applies batches of changes to the file."""

    def __init__(
        self, backups: Backups, now: Callable[[], datetime], lock_seconds: float = _TRY_SECONDS
    ) -> None:
        self._lock_seconds = lock_seconds
        self._path, self._backups, self._now = backups.database, backups, now
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        self._revision = backups.highest_revision()
        """Ours go on from the backups', even in a file that is new, or was put back by hand."""

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self._path, self._lock_seconds)
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def apply(self, changes: Iterable[Change]) -> str:
        """Make all of the changes or none, except that a spoiled one is set aside in a file.

        Returns that file's name, if there is one.
        """
        with self.transaction() as connection:
            spoiled = [change for change in changes if not _is_made(connection, change)]
        return waiting.set_aside(self._path.parent, spoiled).name if spoiled else ""

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        make_privately(self._path)
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            connection.info["now"] = utc_text(self._now())
            self._bring_up_to_date(connection)
            yield connection
            self._raise_revision(connection)
            connection.commit()

    def _bring_up_to_date(self, connection: Connection) -> None:
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        version = stored_version(driver, self._path)
        if version == FORMAT_VERSION:
            return
        if version:
            self._backups.before_upgrade()
        SQLModel.metadata.create_all(connection)
        for name, table in SQLModel.metadata.tables.items():
            present = {column["name"] for column in inspect(connection).get_columns(name)}
            for column in table.columns:
                if column.name not in present:
                    definition = CreateColumn(column).compile(connection)
                    connection.exec_driver_sql(f"ALTER TABLE {name} ADD COLUMN {definition}")
            for index in table.indexes:
                index.create(connection, checkfirst=True)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _raise_revision(self, connection: Connection) -> None:
        stored = connection.scalar(select(RevisionRow.number))
        self._revision = max(self._revision, stored if isinstance(stored, int) else 0) + 1
        row = {"id": 1, "number": self._revision, "at": connection.info["now"]}
        connection.execute(insert(RevisionRow).prefix_with("OR REPLACE"), row)


def _is_made(connection: Connection, change: Change) -> bool:
    connection.exec_driver_sql("SAVEPOINT change")
    made = True
    try:
        actions.make(connection, change)
    except Exception as error:
        if is_about_the_file(error):
            raise
        connection.exec_driver_sql("ROLLBACK TO change")
        made = False
    connection.exec_driver_sql("RELEASE change")
    return made or not change.is_progress
