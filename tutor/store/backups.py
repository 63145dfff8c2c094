"""Checked copies of the database, and what happens when it is found damaged."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from tutor.store import waiting
from tutor.store.format import (
    Damaged,
    StoreError,
    begin_privately,
    cause,
    is_damage,
    is_set_up,
    is_whole,
)

_KEPT = 10
_LOCK_SECONDS = 5.0


@contextmanager
def _opened(path: Path, lock_seconds: float = _LOCK_SECONDS) -> Iterator[sqlite3.Connection]:
    """In a read transaction, so that a held lock raises where `backup` would wait forever."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    try:
        with closing(
            sqlite3.connect(uri, timeout=lock_seconds, isolation_level=None, uri=True)
        ) as source:
            source.execute("BEGIN")
            if not is_set_up(source, path):
                raise StoreError(f"{path} holds no progress.")
            yield source
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(f"{path} is damaged.") from error
        raise StoreError(f"Could not copy {path}: {cause(error)}.") from error


def check(connection: sqlite3.Connection, path: Path) -> None:
    if not is_whole(connection):
        raise Damaged(f"{path} is damaged.")


def is_good(path: Path) -> bool:
    try:
        with _opened(path) as connection:
            check(connection, path)
    except StoreError:
        return False
    return True


def copy(source: Path, target: Path, lock_seconds: float = _LOCK_SECONDS) -> None:
    """The copy is checked before it takes the target's place, so a good one is never lost."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copied:
            with _opened(source, lock_seconds) as original:
                original.backup(copied)
            check(copied, source)
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise Damaged(f"{source} is damaged.") from error
        reason = getattr(error, "strerror", None) or cause(error)
        raise StoreError(f"Could not write {target}: {reason.lower()}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _holds_more(backup: Path, database: Path) -> bool:
    """Whether a backup has a learner or a latest answer that the database now lacks."""
    latest = "SELECT id FROM attempt ORDER BY seq DESC LIMIT 1"
    with _opened(backup) as old, _opened(database, 0.5) as new:
        return any(
            not new.execute(f"SELECT 1 FROM {table} WHERE id = ?", row).fetchone()
            for table, query in (("learner", "SELECT id FROM learner"), ("attempt", latest))
            for row in old.execute(query)
        )


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._folder = database.parent / "backups"
        self._undecided = database.parent / "damage-found"
        """While this file is there, no new database is begun: a backup is still on offer."""

    def _keep(self, kind: str, name: str, lock_seconds: float = _LOCK_SECONDS) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
        copy(self._database, self._folder / f"{kind}-{name}.db", lock_seconds)
        for old in self._newest_first(f"{kind}-*.db")[_KEPT:]:
            old.unlink(missing_ok=True)

    def _newest_first(self, pattern: str = "*.db") -> list[Path]:
        return sorted(
            self._folder.glob(pattern), key=lambda it: (it.stat().st_mtime, it), reverse=True
        )

    def has_daily(self, day: date) -> bool:
        return (self._folder / f"day-{day}.db").exists()

    def daily(self, day: date) -> None:
        earlier = self._folder / f"day-{day}.db"
        if earlier.exists() and is_good(earlier) and _holds_more(earlier, self._database):
            earlier.rename(earlier.with_name(f"before-{day}-{earlier.stat().st_mtime_ns}-loss.db"))
        self._keep("day", str(day), lock_seconds=0.5)

    def before(self, what: str, now: datetime) -> None:
        if self._database.exists() and self._database.stat().st_size:
            self._keep("before", f"{now:%Y-%m-%d-%H%M%S-%f}-{what}")

    def newest_good(self) -> Path | None:
        return next(filter(is_good, self._newest_first()), None)

    @property
    def undecided(self) -> bool:
        return self._undecided.exists()

    def start_afresh(self) -> None:
        """The backup that was turned down is kept for good, out of the way of newer ones."""
        if backup := self.newest_good():
            copy(backup, backup.with_name(f"kept-{backup.stat().st_mtime_ns}.db"))
        self._undecided.unlink(missing_ok=True)

    def set_aside(self, now: datetime) -> Path:
        """Move a damaged database out of the way, under a name that nothing writes to."""
        kept = self._database.with_name(f"damaged-{now:%Y-%m-%d-%H%M%S-%f}.db")
        try:
            if self.newest_good():
                self._undecided.touch(mode=0o600)
            for suffix in ("-journal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self._database}{suffix}").rename(f"{kept}{suffix}")
        except OSError as error:
            raise StoreError(f"{self._database} is damaged, and {cause(error)}.") from error
        return kept

    def restore(self, backup: Path, now: datetime) -> None:
        """What was there is kept first. SQLite does the copying, so a running app stays safe."""
        try:
            with _opened(backup) as source:
                check(source, backup)
                try:
                    self.before("restore", now)
                except Damaged:
                    self.set_aside(now)
                begin_privately(self._database)
                with closing(sqlite3.connect(self._database, timeout=_LOCK_SECONDS)) as target:
                    target.executescript("BEGIN EXCLUSIVE; ROLLBACK")
                    source.backup(target)
        except Damaged as error:
            raise StoreError(f"{backup} is damaged, so nothing was restored.") from error
        except OSError as error:
            raise StoreError(f"Could not restore {backup}: {cause(error)}.") from error
        self._undecided.unlink(missing_ok=True)
        waiting.drop_removals(self._database.parent)
