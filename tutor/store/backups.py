"""The folder of automatic backups: making them, putting them in order, and pruning them."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from sqlmodel import col, func, select

from tutor.store.errors import StoreError, explained
from tutor.store.file import DRAFT_PATTERN, File
from tutor.store.tables import AttemptRow, LearnerRow, RevisionRow

_KEPT_OF_EACH_KIND = 10
_ABANDONED_SECONDS = 3600
_MOMENT = "%Y-%m-%d-%H%M%S-%f"


class Backups:
    """The automatic backups of one progress file."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.folder = file.path.parent / "backups"
        self.spared: Path | None = None
        """A backup that must not be pruned, since it is being restored."""

    def newest_first(self, kind: str = "") -> list[Path]:
        backups = self.folder.glob(f"{kind}*.db")
        return sorted(backups, key=lambda backup: (_order_of(backup), backup), reverse=True)

    def newest_good(self) -> Path | None:
        for backup in self.newest_first():
            if File(backup).is_good():
                return backup
        return None

    def highest_revision(self) -> int:
        orders = map(_order_of, self.folder.glob("*.db"))
        return max((revision for revision, _ in orders), default=0)

    def daily(self, day: date) -> Path:
        return self.folder / f"day-{day}.db"

    def make_daily(self, day: date) -> None:
        """Make or renew the day's backup. One that holds something since lost is kept aside."""
        earlier = self.daily(day)
        if earlier.exists() and self._holds_more(earlier):
            earlier.replace(self.folder / f"before-loss-{_name_by_order(earlier)}.db")
        self._make("day", str(day))

    def make_before(self, act_name: str, now: datetime) -> Path:
        return self._make("before", f"{now:{_MOMENT}}-{act_name}")

    def make_before_upgrade(self) -> None:
        """The backup is named by the file's revision, so a retried upgrade makes only one."""
        self._make("before", f"upgrade-{_name_by_order(self.file.path)}")

    def _make(self, kind: str, name: str) -> Path:
        with suppress(OSError):  # The copy will fail too, and say why.
            self.folder.mkdir(mode=0o700, exist_ok=True)
        new = self.folder / f"{kind}-{name}.db"
        self.file.copy_to(new)
        self._prune(kind, new)
        return new

    def _prune(self, kind: str, new: Path) -> None:
        """Delete the oldest backups of this kind, and any draft that was abandoned long ago."""
        spared = (new.resolve(), self.spared)
        others = [path for path in self.newest_first(kind) if path.resolve() not in spared]
        with suppress(OSError):
            long_ago = new.stat().st_mtime - _ABANDONED_SECONDS
            drafts = self.folder.glob(DRAFT_PATTERN)
            abandoned = [path for path in drafts if path.stat().st_mtime < long_ago]
            surplus = others[_KEPT_OF_EACH_KIND - 1 :]  # The new one is kept too.
            for old in surplus + abandoned:
                old.unlink()

    def _holds_more(self, backup: Path) -> bool:
        """Whether a backup has a learner or a latest answer that the progress file now lacks."""
        last_answer = select(AttemptRow.id).order_by(col(AttemptRow.seq).desc()).limit(1)
        try:
            with File(backup).reading() as old:
                old_learner_ids = set(old.exec(select(LearnerRow.id)))
                last_answer_id = old.exec(last_answer).first()
        except StoreError:
            return False
        with self.file.reading() as new:
            if last_answer_id and not new.get(AttemptRow, last_answer_id):
                return True
            learner_ids = set(new.exec(select(LearnerRow.id)))
            return bool(old_learner_ids - learner_ids)

    def preserve_newest(self) -> None:
        """Copy the newest good backup to a name that is never pruned, when it is turned down."""
        if backup := self.newest_good():
            target = self.folder / f"kept-{_name_by_order(backup)}.db"
            File(backup).copy_to(target)

    def set_aside(self, now: datetime) -> Path:
        """Move a damaged progress file out of the way, under a name that nothing writes to."""
        damaged = self.file.path
        kept = damaged.with_name(f"damaged-{now:{_MOMENT}}.db")
        try:
            for suffix in ("-journal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{damaged}{suffix}").rename(f"{kept}{suffix}")
        except OSError as error:
            raise StoreError(f"{damaged} is damaged. {explained(error, damaged)}") from error
        return kept


def _order_of(path: Path) -> list[int]:
    """A copy's revision and the length of its log. Either is 0 if it cannot be read."""
    order = []
    for column in (col(RevisionRow.number), col(AttemptRow.seq)):
        highest = None
        with suppress(StoreError), File(path).reading() as session:
            highest = session.exec(select(func.max(column))).one()
        order.append(highest if isinstance(highest, int) else 0)
    return order


def _name_by_order(path: Path) -> str:
    return "-".join(map(str, _order_of(path)))
