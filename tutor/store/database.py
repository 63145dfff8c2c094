"""Sessions on a file of ours: the progress file, a backup or an export."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path

from sqlalchemy import NullPool, inspect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateIndex, CreateTable, ExecutableDDLElement
from sqlmodel import Session, SQLModel, create_engine, select

from tutor.store.format import (
    APPLICATION_ID,
    FORMAT_VERSION,
    Damaged,
    StoreError,
    cause,
    is_damage,
    make_privately,
    not_ours,
    put_in_place,
    read_error,
)
from tutor.store.tables import RevisionRow

LOCK_SECONDS = 5.0
FILE_ERRORS = (DBAPIError, sqlite3.Error, OSError)
_IN_MEMORY = Path(":memory:")
_PAGES_A_STEP, _INSTRUCTIONS_A_STEP = 500, 50_000


class Canceled(Exception):
    """A copy was called off before it was whole."""


def _connect(path: Path) -> sqlite3.Connection:
    """By plain path, since SQLite refuses the URI of a Windows network folder.

    The driver's own transactions are off, so that BEGIN covers changes to the tables too.
    The default journal stays: WAL does not work in the network folders that schools use.
    """
    connection = sqlite3.connect(path, isolation_level=None)
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


_path_to_open = ContextVar[Path]("path to open")
_ENGINE = create_engine(
    "sqlite://", creator=lambda: _connect(_path_to_open.get()), poolclass=NullPool
)
"""One for every file, so that each statement is compiled once. It keeps no file open."""


def run_sql(session: Session, statement: str) -> object:
    """For what SQLModel has no words for. Returns the first value, if there is one."""
    return next((row[0] for row in _driver(session).execute(statement).fetchall()), None)


def column_names(session: Session, table: str) -> list[str]:
    described = _driver(session).execute("SELECT name FROM pragma_table_info(?)", [table])
    return [name for (name,) in described]


@contextmanager
def connected(path: Path, lock_seconds: float = LOCK_SECONDS) -> Iterator[Session]:
    """With no transaction begun."""
    _path_to_open.set(path)
    with Session(_ENGINE, expire_on_commit=False) as session:
        run_sql(session, f"PRAGMA busy_timeout = {round(lock_seconds * 1000)}")
        yield session


def _driver(session: Session) -> sqlite3.Connection:
    driver = session.connection().connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def format_of(session: Session, path: Path) -> int:
    """0 for an empty file. A foreign or newer file is refused before anything touches it."""
    application = run_sql(session, "PRAGMA application_id")
    version = int(str(run_sql(session, "PRAGMA user_version")))
    if not (application or version or inspect(session.connection()).get_table_names()):
        return 0
    if application != APPLICATION_ID or version < 1:
        raise not_ours(path)
    if version > FORMAT_VERSION:
        raise StoreError(f"{path} was saved by a newer Dice Tutor. Upgrade to open it.")
    return version


def stored_format(path: Path, lock_seconds: float = LOCK_SECONDS) -> int:
    if not path.exists():
        return 0
    with _explaining_errors(path), connected(path, lock_seconds) as session:
        return format_of(session, path)


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FILE_ERRORS as error:
        raise read_error(error, path) from error


@contextmanager
def reading(path: Path, lock_seconds: float = LOCK_SECONDS) -> Iterator[Session]:
    """One consistent look. It holds off every commit, so slow work belongs outside it.

    A file that has not been begun reads as one with empty tables.
    """
    with _explaining_errors(path):
        if path.exists():
            with connected(path, lock_seconds) as session:
                run_sql(session, "BEGIN")
                if format_of(session, path):
                    yield session
                    return
        with connected(_IN_MEMORY) as session:
            make_tables(session)
            yield session


def make_tables(session: Session) -> None:
    for statement in _table_definitions():
        run_sql(session, statement)


@cache
def _table_definitions() -> list[str]:
    tables = SQLModel.metadata.tables.values()
    indexes = sorted((index for table in tables for index in table.indexes), key=str)
    statements: list[ExecutableDDLElement] = [*map(CreateTable, tables), *map(CreateIndex, indexes)]
    return [str(statement.compile(_ENGINE)) for statement in statements]


@contextmanager
def writing(path: Path, lock_seconds: float = LOCK_SECONDS) -> Iterator[Session]:
    """One transaction, which outlasts a power cut once it has ended."""
    make_privately(path)
    with connected(path, lock_seconds) as session:
        run_sql(session, "PRAGMA synchronous = EXTRA")
        run_sql(session, "PRAGMA fullfsync = ON")
        run_sql(session, "BEGIN IMMEDIATE")
        yield session
        session.commit()


def revision_of(session: Session) -> RevisionRow:
    stored = session.exec(select(RevisionRow)).first()
    return stored if stored and isinstance(stored.number, int) else RevisionRow()


def check(path: Path) -> None:
    """Read every page. What a row holds is no matter here: a spoiled one is passed over."""
    with reading(path) as session:
        _check(session, path)


def _check(session: Session, path: Path) -> None:
    if run_sql(session, "PRAGMA integrity_check(1)") != "ok":
        raise Damaged(f"{path} is damaged.")


def copy(
    source: Path,
    target: Path,
    lock_seconds: float = LOCK_SECONDS,
    cancel: threading.Event | None = None,
) -> None:
    """The copy is checked before it takes the target's place, so a good one is never lost."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    is_canceled = (cancel or threading.Event()).is_set

    def go_on(*_: int) -> None:
        if is_canceled():
            raise Canceled

    try:
        draft.touch(mode=0o600)
        with closing(_connect(draft)) as copied, connected(source, lock_seconds) as original:
            # In a transaction, so that a held lock raises where `backup` would wait forever.
            run_sql(original, "BEGIN")
            format_of(original, source)
            copied.execute("PRAGMA synchronous = OFF")
            _driver(original).backup(copied, pages=_PAGES_A_STEP, progress=go_on)
        with connected(draft) as session:
            run_sql(session, "PRAGMA journal_mode = DELETE")
            _driver(session).set_progress_handler(is_canceled, _INSTRUCTIONS_A_STEP)
            _check(session, source)
        put_in_place(draft, target)
    except FILE_ERRORS as error:
        go_on()
        if is_damage(error):
            raise Damaged(f"{source} is damaged.") from error
        reason = getattr(error, "strerror", None) or cause(error)
        raise StoreError(f"Could not write {target}: {reason.lower()}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
