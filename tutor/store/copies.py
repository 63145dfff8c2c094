"""One copy of the database: making it, bringing it up to date, and telling what it holds."""

import os
import sqlite3
import threading
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from exercises.phrases import counted, listed
from tutor.store.format import FORMAT_VERSION, Damaged, StoreError, cause, is_damage
from tutor.store.rows import moment_of
from tutor.store.view import LOCK_SECONDS, View, connect, viewing

_MOST_NAMED = 6
_PAGES_A_STEP, _INSTRUCTIONS_A_STEP = 500, 50_000
_LOGS = ("attempt", "correction")
"""The tables that only grow, and are far the biggest."""


class Canceled(Exception):
    """A copy was called off before it was whole."""


class Age(NamedTuple):
    """What puts copies in order. Format 1 has no revisions, so there the logs' lengths decide."""

    revision: int = -1
    attempts: int = 0
    corrections: int = 0


def age(path: Path) -> Age:
    """A file that cannot be read is the oldest."""
    with suppress(StoreError, ValueError), viewing(path) as view:
        revision = view.value("SELECT number FROM revision") if view.version > 1 else 0
        lengths = [
            view.value("SELECT seq FROM sqlite_sequence WHERE name = :log", log=it) for it in _LOGS
        ]
        return Age(*(int(it or 0) for it in (revision, *lengths)))
    return Age()


def last_written(path: Path) -> datetime | None:
    """By its own account, since copying a folder changes the times of its files."""
    with suppress(StoreError, ValueError, TypeError), viewing(path) as view:
        table = "revision" if view.version > 1 else "attempt ORDER BY seq DESC"
        return moment_of(view.value(f"SELECT at FROM {table} LIMIT 1"))
    return None


def is_good(path: Path) -> bool:
    with suppress(StoreError), viewing(path) as view:
        view.check()
        return bool(view.version)
    return False


def unusable(backup: Path) -> StoreError:
    return StoreError(f"{backup} is damaged or is not a backup, so nothing was restored.")


def contents(backup: Path) -> str:
    """ "Ada and Ben, with 214 answers"."""
    try:
        with viewing(backup) as view:
            names = [str(row["name"]) for row in view.rows("SELECT * FROM learner ORDER BY rowid")]
            answers = view.value("SELECT count(*) FROM attempt")
    except Damaged as error:
        raise unusable(backup) from error
    if answers is None:
        raise unusable(backup)
    who = listed(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), "learner")
    return f"{who}, with {counted(answers, 'answer')}"


def answers_only_in(one: Path, other: Path) -> int:
    with viewing(one) as view:
        ids = {row[0] for row in view.each("SELECT id FROM attempt")}
    with viewing(other) as view:
        return len(ids.difference(row[0] for row in view.each("SELECT id FROM attempt")))


def holds_more(backup: Path, database: Path) -> bool:
    """Whether a backup has a learner or a latest answer that the database now lacks."""
    try:
        with viewing(backup) as old:
            learners = old.rows("SELECT id FROM learner")
            latest = old.rows("SELECT id FROM attempt ORDER BY seq DESC LIMIT 1")
    except StoreError:
        return False
    with viewing(database) as new:
        return not all(
            new.value(f"SELECT 1 FROM {table} WHERE id = :id", id=row["id"])
            for table, rows in (("learner", learners), ("attempt", latest))
            for row in rows
        )


def copy(
    source: Path,
    target: Path,
    lock_seconds: float = LOCK_SECONDS,
    cancel: threading.Event | None = None,
    while_reading: AbstractContextManager[object] | None = None,
) -> None:
    """The copy is checked before it takes the target's place, so a good one is never lost."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    canceled = (cancel or threading.Event()).is_set

    def go_on(*_: int) -> None:
        if canceled():
            raise Canceled

    try:
        draft.touch(mode=0o600)
        with closing(connect(draft)) as copied:
            with while_reading or nullcontext(), closing(connect(source, lock_seconds)) as original:
                # In a transaction, so that a held lock raises where `backup` would wait forever.
                original.execute("BEGIN")
                View(original, source)
                original.backup(copied, pages=_PAGES_A_STEP, progress=go_on)
            copied.set_progress_handler(canceled, _INSTRUCTIONS_A_STEP)
            View(copied, source).check()
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        go_on()
        if is_damage(error):
            raise Damaged(f"{source} is damaged.") from error
        reason = getattr(error, "strerror", None) or cause(error)
        raise StoreError(f"Could not write {target}: {reason.lower()}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def top_up(backup: Path, database: Path, lock_seconds: float) -> bool:
    """Bring a backup up to date in one transaction, in a time that barely grows with the logs.

    False, with nothing changed, unless the backup is an earlier state of this very database.
    """
    with suppress(sqlite3.Error, StoreError), closing(connect(backup, lock_seconds)) as connection:
        connection.execute("ATTACH ? AS live", [str(database)])
        connection.execute("BEGIN")
        view = View(connection, backup)
        if not view.version == view.value("PRAGMA live.user_version") == FORMAT_VERSION:
            return False
        if not all(_is_start_of_live(view, log) for log in _LOGS):
            return False
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for (table,) in view.rows(tables):
            columns = ", ".join(["rowid", *(f'"{it}"' for it in view.columns(table))])
            ours, live = (f"SELECT {columns} FROM {it}.{table}" for it in ("main", "live"))
            if table in _LOGS:
                news = f"{live} WHERE seq > (SELECT coalesce(max(seq), 0) FROM main.{table})"
            else:
                outdated = f"SELECT rowid FROM ({ours} EXCEPT {live})"
                connection.execute(f"DELETE FROM main.{table} WHERE rowid IN ({outdated})")
                news = f"{live} WHERE rowid NOT IN (SELECT rowid FROM main.{table})"
            connection.execute(f"INSERT INTO main.{table} ({columns}) {news}")
        connection.execute("COMMIT")
        return True
    return False


def _is_start_of_live(view: View, log: str) -> bool:
    """Only removing a learner takes rows out of a log."""
    last = view.value(f"SELECT max(seq) FROM main.{log}") or 0
    query = f"""
        SELECT (SELECT id FROM main.{log} WHERE seq = :last)
            IS (SELECT id FROM live.{log} WHERE seq = :last)
        AND NOT EXISTS (SELECT id FROM main.learner EXCEPT SELECT id FROM live.learner)
    """
    return bool(view.value(query, last=last))
