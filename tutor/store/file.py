"""One SQLite file of ours: the progress file, a backup, an export, or a scratch copy."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from secrets import token_hex
from typing import Any

from sqlalchemy import NullPool
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlmodel import Session, create_engine

from tutor.store.errors import Damaged, NotOurs, StoreError, explained
from tutor.store.tables import TABLE_SHAPES

FORMAT_VERSION = 4
APPLICATION_ID = int.from_bytes(b"Dice")
LOCK_SECONDS = 5.0
DRAFT_PATTERN = ".*.part*"
"""It matches the names of unfinished copies, and of their journals."""

_file_to_open = ContextVar["File"]("file to open")
_ENGINE = create_engine(
    "sqlite://", creator=lambda: _file_to_open.get().connect(), poolclass=NullPool
)
"""One engine serves every file, so that each statement is compiled only once."""


class File:
    """An SQLite file. It is open only while in use, so it can be moved or replaced in between."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._has_held_data = False

    def connect(self) -> sqlite3.Connection:
        """Open it by its plain path, since SQLite refuses the URI of a Windows network folder.

        The driver's own transactions are off, so that BEGIN covers changes to the tables too.
        The default journal stays, since WAL does not work in the network folders of schools.
        """
        return sqlite3.connect(self.path, isolation_level=None)

    def size(self) -> int:
        """In bytes. It is 0 if there is no file."""
        with explaining(self.path), suppress(FileNotFoundError):
            return self.path.stat().st_size
        return 0

    def _make(self) -> None:
        make_privately(self.path)

    @contextmanager
    def _session(self, lock_seconds: float = LOCK_SECONDS) -> Iterator[Session]:
        # If the file has gone, SQLite would silently begin a new one.
        if self._has_held_data and not self.size():
            raise Damaged(f"{self.path} is gone.")
        _file_to_open.set(self)
        with explaining(self.path), Session(_ENGINE, expire_on_commit=False) as session:
            # One spoiled letter must not make a whole table unreadable.
            _driver(session).text_factory = partial(str, encoding="utf-8", errors="replace")
            wait_for_locks(session, lock_seconds)
            yield session

    def format_in(self, session: Session) -> int:
        """The file's format version, or 0 if it is empty.

        Another program's file, or a newer Dice Tutor's, is refused before anything touches it.
        """
        application = run_sql(session, "PRAGMA application_id")
        version = run_sql(session, "PRAGMA user_version")
        is_unmarked = not (application or version)
        if is_unmarked and not run_sql(session, "SELECT name FROM sqlite_master"):
            return 0
        if application != APPLICATION_ID or version < 1:
            raise NotOurs(self.path)
        if version > FORMAT_VERSION:
            raise StoreError(f"{self.path} was saved by a newer Dice Tutor. Upgrade to open it.")
        self._has_held_data = True
        return int(version)

    def format(self, lock_seconds: float = LOCK_SECONDS) -> int:
        """The file's format version, or 0 if it is missing or empty."""
        if not self.size():
            return 0
        with self._session(lock_seconds) as session:
            return self.format_in(session)

    @contextmanager
    def reading(self, lock_seconds: float = LOCK_SECONDS) -> Iterator[Session]:
        """A read transaction. Nobody can commit while it lasts, so slow work belongs outside it.

        A file that has not been begun reads as one with empty tables.
        """
        if self._has_held_data or self.size():
            with self._session(lock_seconds) as session:
                run_sql(session, "BEGIN")
                if self.format_in(session):
                    yield session
                    return
        empty = Scratch(self.path)
        with empty.writing() as session:
            make_tables(session)
        with empty.reading() as session:
            yield session

    @contextmanager
    def writing(self, lock_seconds: float = LOCK_SECONDS) -> Iterator[Session]:
        """A write transaction. Once it has ended, its changes outlast a power cut."""
        if not self._has_held_data:
            with explaining(self.path):
                self._make()
        with self._session(lock_seconds) as session:
            _make_durable(_driver(session))
            run_sql(session, "BEGIN IMMEDIATE")
            yield session
            session.commit()
        self._has_held_data = True

    def run(self, statement: str) -> None:
        """Run one of the few statements that SQLite refuses inside a transaction."""
        with self._session() as session:
            run_sql(session, statement)

    def check(self) -> None:
        """Read every page, and raise `Damaged` for a bad one. A spoiled row is not damage."""
        with self.reading() as session:
            _check(_driver(session), self.path)

    def is_good(self) -> bool:
        """Whether it is an undamaged file of ours, and not empty."""
        with suppress(StoreError):
            self.check()
            return bool(self.format())
        return False

    def scratch_copy(self) -> "Scratch":
        scratch = Scratch(self.path)
        with self.reading() as session:
            _driver(session).backup(scratch.connect())
        return scratch

    def copy_to(self, target: Path) -> None:
        """The copy is checked before it replaces the target, so a good target is never lost."""
        draft = target.with_name(f".{target.name}.{token_hex(4)}.part")
        with explaining(target), ExitStack() as cleanup:
            draft.touch(mode=0o600)
            cleanup.callback(draft.unlink, missing_ok=True)
            with closing(File(draft).connect()) as copy:
                # Saves wait while we read, so the slow work of flushing comes afterward.
                copy.execute("PRAGMA synchronous = OFF")
                with self.reading() as session, explaining(target):
                    version = self.format_in(session)
                    _driver(session).backup(copy)
                _make_durable(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                copy.execute(f"PRAGMA user_version = {version}")  # Any write flushes the copy.
                _check(copy, self.path)
            draft.replace(target)


class _KeptOpen(sqlite3.Connection):
    def close(self) -> None:
        """Do nothing. A session closes its connection, which would delete the scratch file."""


class Scratch(File):
    """A temporary file with no name, so that not even a killed program leaves it behind.

    Its `path` is that of the file that it stands for, and is only ever used in messages.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._connection = sqlite3.connect(
            "", isolation_level=None, check_same_thread=False, factory=_KeptOpen
        )
        weakref.finalize(self, sqlite3.Connection.close, self._connection)

    def connect(self) -> sqlite3.Connection:
        return self._connection

    def size(self) -> int:
        """It has no path to measure, so it always counts as not empty."""
        return 1

    def _make(self) -> None:
        pass


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and of the system into our own."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise explained(error, path) from error


def _check(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damaged(f"{path} is damaged.")


def make_privately(path: Path) -> None:
    """Make an empty file that only its user can read. An empty folder is made private too."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(path.parent.iterdir()):
        with suppress(OSError):  # Some file systems have no permissions to set.
            path.parent.chmod(0o700)
    if not path.exists():
        path.touch(mode=0o600)


def _make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")


def _driver(session: Session) -> sqlite3.Connection:
    """The sqlite3 connection that lies under a session."""
    driver = session.connection().connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def run_sql(session: Session, statement: str) -> Any:
    """Run SQL that SQLModel cannot express. Returns the first value, if there is one."""
    rows = _driver(session).execute(statement).fetchall()
    return rows[0][0] if rows else None


def wait_for_locks(session: Session, seconds: float) -> None:
    run_sql(session, f"PRAGMA busy_timeout = {round(seconds * 1000)}")


def column_names(session: Session, table: str) -> list[str]:
    described = _driver(session).execute("SELECT name FROM pragma_table_info(?)", [table])
    return [name for (name,) in described]


def make_tables(session: Session) -> None:
    """Make whichever of today's tables the file lacks, and mark it with today's format."""
    for statement in _definitions():
        run_sql(session, statement)


@cache
def _definitions() -> list[str]:
    """The SQL that `make_tables` runs."""
    statements = [
        f"PRAGMA application_id = {APPLICATION_ID}",
        f"PRAGMA user_version = {FORMAT_VERSION}",
    ]
    for table in TABLE_SHAPES.values():
        create_table = CreateTable(table, if_not_exists=True)
        statements.append(str(create_table.compile(_ENGINE)))
        for index in sorted(table.indexes, key=str):
            create_index = CreateIndex(index, if_not_exists=True)
            statements.append(str(create_index.compile(_ENGINE)))
    return statements
