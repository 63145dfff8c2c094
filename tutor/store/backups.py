"""The folder of automatic backups, and what happens when the database is found damaged."""

import threading
from contextlib import AbstractContextManager, suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

from tutor.store.copies import age, copy, holds_more, is_good, top_up
from tutor.store.format import StoreError, cause
from tutor.store.view import LOCK_SECONDS

_KEPT = 10
_BRIEF_LOCK_SECONDS = 0.5
_ABANDONED_SECONDS = 3600
_MOMENT = "%Y-%m-%d-%H%M%S-%f"


class Backups:
    """Makes, orders and prunes the automatic backups of one database."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self._folder = database.parent / "backups"
        self._undecided = database.parent / "damage-found"
        """While this file is there, no new database is begun: a backup is still on offer."""
        self.in_use: Path | None = None
        """A backup that must not be pruned, since it is being restored."""

    def _keep(self, kind: str, name: str, *how: Any) -> Path:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
        new = self._folder / f"{kind}-{name}.db"
        copy(self.database, new, *how)
        spared = (new.resolve(), self.in_use)
        others = [it for it in self.newest_first(f"{kind}-*.db") if it.resolve() not in spared]
        abandoned = new.stat().st_mtime - _ABANDONED_SECONDS
        with suppress(OSError):
            drafts = [it for it in self._folder.glob(".*.part*") if it.stat().st_mtime < abandoned]
            for old in others[_KEPT - 1 :] + drafts:
                old.unlink(missing_ok=True)
        return new

    def newest_first(self, pattern: str = "*.db") -> list[Path]:
        return sorted(self._folder.glob(pattern), key=lambda it: (age(it), it), reverse=True)

    def _name_by_age(self, path: Path) -> str:
        return "-".join(map(str, age(path)))

    def highest_revision(self) -> int:
        return max((age(it).revision for it in self._folder.glob("*.db")), default=0)

    def has_daily(self, day: date) -> bool:
        return any(self._folder.glob(f"day-{day}.db"))

    def daily(
        self,
        day: date,
        cancel: threading.Event | None = None,
        while_reading: AbstractContextManager[object] | None = None,
    ) -> None:
        earlier = self._folder / f"day-{day}.db"
        if holds_more(earlier, self.database):
            earlier.replace(earlier.with_name(f"before-loss-{self._name_by_age(earlier)}.db"))
        self._keep("day", str(day), _BRIEF_LOCK_SECONDS, cancel, while_reading)

    def top_up_daily(self) -> bool:
        """Add what is new to the newest daily backup, and say whether that could be done."""
        return any(
            not holds_more(it, self.database) and top_up(it, self.database, _BRIEF_LOCK_SECONDS)
            for it in self.newest_first("day-*.db")[:1]
        )

    def before(self, what: str, now: datetime, lock_seconds: float = LOCK_SECONDS) -> Path | None:
        return self._keep_if_any("before", what, now, lock_seconds)

    def before_merging(self, what: str, now: datetime) -> Path | None:
        """A kind of its own, so that a term of imports never pushes out a removed learner."""
        return self._keep_if_any("unmerged", what, now, LOCK_SECONDS)

    def _keep_if_any(self, kind: str, what: str, now: datetime, lock_seconds: float) -> Path | None:
        if self.database.exists() and self.database.stat().st_size:
            return self._keep(kind, f"{now:{_MOMENT}}-{what}", lock_seconds)
        return None

    def before_upgrade(self) -> None:
        """Named by what it holds, so that an upgrade which is tried again makes only one."""
        self._keep("before", f"upgrade-{self._name_by_age(self.database)}")

    def after_restore(self, now: datetime) -> None:
        self._keep("restored", f"{now:{_MOMENT}}")

    def newest_good(self) -> Path | None:
        """The latest backup that passes its check."""
        return next(filter(is_good, self.newest_first()), None)

    def one_step_back(self) -> Path | None:
        """The newest good backup. While all is well, a restore goes back to before the last one."""
        if not is_good(self.database):
            return self.newest_good()
        earlier = (it for it in self.newest_first() if not it.name.startswith("restored-"))
        return next(filter(is_good, earlier), None)

    @property
    def undecided(self) -> bool:
        return self._undecided.exists()

    def decide(self) -> None:
        self._undecided.unlink(missing_ok=True)

    def keep_for_good(self) -> None:
        """The newest backup has been turned down, and is put out of the way of newer ones."""
        if backup := self.newest_good():
            copy(backup, backup.with_name(f"kept-{self._name_by_age(backup)}.db"))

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
