"""Checked copies of the database, and what happens when it is found damaged."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from exercises.phrases import counted, listed
from tutor.store import waiting
from tutor.store.checks import EVERY_ATTEMPT, check
from tutor.store.format import (
    Damaged,
    StoreError,
    begin_privately,
    cause,
    is_damage,
    is_set_up,
)

_KEPT, _MOST_NAMED = 10, 6
_LOCK_SECONDS, _BRIEF_LOCK_SECONDS = 5.0, 0.5
_DECODED_IN_PLAY, _DECODED_AT_THE_END = 500, 20_000
"""How many of its latest attempts a daily copy decodes. Nobody should have to wait for one."""
_ABANDONED_SECONDS = 3600
_MOMENT = "%Y-%m-%d-%H%M%S-%f"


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


def is_good(path: Path, attempts: int = EVERY_ATTEMPT) -> bool:
    try:
        with _opened(path) as connection:
            check(connection, path, attempts)
    except StoreError:
        return False
    return True


def copy(
    source: Path, target: Path, lock_seconds: float = _LOCK_SECONDS, attempts: int = EVERY_ATTEMPT
) -> None:
    """The copy is checked before it takes the target's place, so a good one is never lost."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copied:
            with _opened(source, lock_seconds) as original:
                original.backup(copied)
            check(copied, source, attempts)
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise Damaged(f"{source} is damaged.") from error
        reason = getattr(error, "strerror", None) or cause(error)
        raise StoreError(f"Could not write {target}: {reason.lower()}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _unusable(backup: Path) -> StoreError:
    return StoreError(f"{backup} is damaged or is not a backup, so nothing was restored.")


def contents(backup: Path) -> str:
    """ "Ada and Ben, with 214 answers"."""
    try:
        with _opened(backup) as source:
            names = [name for (name,) in source.execute("SELECT name FROM learner ORDER BY rowid")]
            [answers] = source.execute("SELECT count(*) FROM attempt").fetchone()
    except Damaged as error:
        raise _unusable(backup) from error
    who = listed(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), "learner")
    return f"{who}, with {counted(answers, 'answer')}"


def _holds_more(backup: Path, database: Path) -> bool:
    """Whether a backup has a learner or a latest answer that the database now lacks."""
    latest = "SELECT id FROM attempt ORDER BY seq DESC LIMIT 1"
    with _opened(backup) as old, _opened(database, _BRIEF_LOCK_SECONDS) as new:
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
        self._restoring: Path | None = None

    def _keep(
        self,
        kind: str,
        name: str,
        lock_seconds: float = _LOCK_SECONDS,
        attempts: int = EVERY_ATTEMPT,
    ) -> Path:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
        new = self._folder / f"{kind}-{name}.db"
        copy(self._database, new, lock_seconds, attempts)
        # The new one is never pruned, even if a wrong clock once dated the others ahead of it.
        spared = (new.resolve(), self._restoring)
        others = [it for it in self._newest_first(f"{kind}-*.db") if it.resolve() not in spared]
        abandoned = new.stat().st_mtime - _ABANDONED_SECONDS
        with suppress(OSError):
            drafts = [it for it in self._folder.glob(".*.part*") if it.stat().st_mtime < abandoned]
            for old in others[_KEPT - 1 :] + drafts:
                old.unlink(missing_ok=True)
        return new

    def _newest_first(self, pattern: str = "*.db") -> list[Path]:
        return sorted(
            self._folder.glob(pattern), key=lambda it: (it.stat().st_mtime, it), reverse=True
        )

    def has_daily(self, day: date) -> bool:
        return f"day-{day}.db" in (it.name for it in self._folder.glob("day-*"))

    def daily(self, day: date, *, in_play: bool) -> None:
        earlier = self._folder / f"day-{day}.db"
        if (
            earlier.exists()
            and is_good(earlier, attempts=0)
            and _holds_more(earlier, self._database)
        ):
            earlier.rename(earlier.with_name(f"before-{day}-{earlier.stat().st_mtime_ns}-loss.db"))
        attempts = _DECODED_IN_PLAY if in_play else _DECODED_AT_THE_END
        self._keep("day", str(day), _BRIEF_LOCK_SECONDS, attempts)

    def before(self, what: str, now: datetime, lock_seconds: float = _LOCK_SECONDS) -> Path | None:
        if self._database.exists() and self._database.stat().st_size:
            return self._keep("before", f"{now:{_MOMENT}}-{what}", lock_seconds)
        return None

    def newest_good(self) -> Path | None:
        """The nearest there is to how things last stood."""
        return next(filter(is_good, self._newest_first()), None)

    def one_step_back(self) -> Path | None:
        """The newest good backup. While all is well, a restore goes back to before the last one."""
        if not is_good(self._database):
            return self.newest_good()
        earlier = (it for it in self._newest_first() if not it.name.startswith("restored-"))
        return next(filter(is_good, earlier), None)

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
        kept = self._database.with_name(f"damaged-{now:{_MOMENT}}.db")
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
        self._restoring = backup.resolve()
        try:
            with _opened(backup) as source:
                check(source, backup, EVERY_ATTEMPT)
                try:
                    self.before("restore", now)
                except Damaged:
                    self.set_aside(now)
                begin_privately(self._database)
                with closing(sqlite3.connect(self._database, timeout=_LOCK_SECONDS)) as target:
                    target.executescript("BEGIN EXCLUSIVE; ROLLBACK")
                    source.backup(target)
        except Damaged as error:
            raise _unusable(backup) from error
        except OSError as error:
            raise StoreError(f"Could not restore {backup}: {cause(error)}.") from error
        self._undecided.unlink(missing_ok=True)
        waiting.drop_removals(self._database.parent)
        with suppress(StoreError):
            self._keep("restored", f"{now:{_MOMENT}}")
