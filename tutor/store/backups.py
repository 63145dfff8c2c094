"""The folder of automatic backups, and what happens when the database is found damaged."""

import threading
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from sqlmodel import col, func, select

from tutor.store.database import LOCK_SECONDS, check, copy, reading, stored_format
from tutor.store.format import StoreError, cause
from tutor.store.tables import AttemptRow, LearnerRow, RevisionRow

_KEPT = 10
_ABANDONED_SECONDS = 3600
_MOMENT = "%Y-%m-%d-%H%M%S-%f"


def order_of(path: Path) -> tuple[int, int]:
    """A copy's revision and the length of its log. Either is 0 if it cannot be read."""
    found = []
    for column in (col(RevisionRow.number), col(AttemptRow.seq)):
        value = None
        with suppress(StoreError), reading(path) as session:
            value = session.exec(select(func.max(column))).one()
        found.append(value if isinstance(value, int) else 0)
    return found[0], found[1]


def is_good(path: Path) -> bool:
    with suppress(StoreError):
        check(path)
        return bool(stored_format(path))
    return False


def _holds_more(backup: Path, database: Path) -> bool:
    """Whether a backup has a learner or a latest answer that the database now lacks."""
    try:
        with reading(backup) as old:
            learners = set(old.exec(select(LearnerRow.id)))
            latest = old.exec(
                select(AttemptRow.id).order_by(col(AttemptRow.seq).desc()).limit(1)
            ).first()
    except StoreError:
        return False
    with reading(database) as new:
        has_latest = (
            not latest or new.exec(select(AttemptRow.id).where(AttemptRow.id == latest)).first()
        )
        return not (has_latest and learners <= set(new.exec(select(LearnerRow.id))))


class Backups:
    """Makes, orders and prunes the automatic backups of one database."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.parent / "backups"
        self._undecided = database.parent / "damage-found"
        """While this file is there, no new database is begun: a backup is still on offer."""
        self.spared: Path | None = None
        """A backup that must not be pruned, since it is being restored."""

    def _keep(self, kind: str, name: str, cancel: threading.Event | None = None) -> Path:
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, exist_ok=True)
        new = self.folder / f"{kind}-{name}.db"
        copy(self.database, new, LOCK_SECONDS / 10 if cancel else LOCK_SECONDS, cancel)
        spared = (new.resolve(), self.spared)
        others = [file for file in self.folder.glob(f"{kind}-*.db") if file.resolve() not in spared]
        abandoned = new.stat().st_mtime - _ABANDONED_SECONDS
        with suppress(OSError):
            drafts = [
                file for file in self.folder.glob(".*.part*") if file.stat().st_mtime < abandoned
            ]
            for old in _newest_first(others)[_KEPT - 1 :] + drafts:
                old.unlink(missing_ok=True)
        return new

    def newest_first(self) -> list[Path]:
        return _newest_first(list(self.folder.glob("*.db")))

    def newest_good(self) -> Path | None:
        return next(filter(is_good, self.newest_first()), None)

    def highest_revision(self) -> int:
        return max((order_of(backup)[0] for backup in self.folder.glob("*.db")), default=0)

    def has_daily(self, day: date) -> bool:
        return any(self.folder.glob(f"day-{day}.db"))

    def make_daily(self, day: date, cancel: threading.Event) -> None:
        earlier = self.folder / f"day-{day}.db"
        if self.has_daily(day) and _holds_more(earlier, self.database):
            earlier.replace(earlier.with_name(f"before-loss-{_name_by_order(earlier)}.db"))
        self._keep("day", str(day), cancel)

    def make_before(self, what: str, now: datetime) -> Path:
        return self._keep("before", f"{now:{_MOMENT}}-{what}")

    def make_before_upgrade(self) -> None:
        """Named by what it holds, so that an upgrade which is tried again makes only one."""
        self._keep("before", f"upgrade-{_name_by_order(self.database)}")

    @property
    def undecided(self) -> bool:
        return self._undecided.exists()

    def decide(self) -> None:
        self._undecided.unlink(missing_ok=True)

    def keep_for_good(self) -> None:
        """The newest backup has been turned down, and is put out of the way of newer ones."""
        if backup := self.newest_good():
            copy(backup, backup.with_name(f"kept-{_name_by_order(backup)}.db"))

    def set_aside(self, now: datetime) -> Path:
        """Move a damaged database out of the way, under a name that nothing writes to."""
        kept = self.database.with_name(f"damaged-{now:{_MOMENT}}.db")
        try:
            if self.newest_good():
                self._undecided.touch(mode=0o600)
            for suffix in ("-journal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.database}{suffix}").rename(f"{kept}{suffix}")
        except OSError as error:
            raise StoreError(f"{self.database} is damaged, and {cause(error)}.") from error
        return kept


def _newest_first(backups: list[Path]) -> list[Path]:
    return sorted(backups, key=lambda backup: (order_of(backup), backup), reverse=True)


def _name_by_order(path: Path) -> str:
    return "-".join(map(str, order_of(path)))
