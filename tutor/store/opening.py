"""Opening the store of a data folder, or a checked copy of any other file of ours."""

from pathlib import Path

from exercises.errors import Illegal
from tutor.store import queries
from tutor.store.backups import Backups
from tutor.store.database import Database
from tutor.store.errors import Damaged, NotOurs, StoreError
from tutor.store.file import FORMAT_VERSION, File, Scratch
from tutor.store.patience import Patience
from tutor.store.shared_rows import SharedRows
from tutor.store.store import Store
from tutor.store.upgrade import formats
from tutor.store.upgrade.waiting_files import take_in_waiting_files
from tutor.timing.clock import Clock

_QUICK_TO_CHECK_BYTES = 2_000_000


def open_store(path: Path, clock: Clock, patience: Patience | None = None) -> Store:
    """The file is checked, and upgraded if need be. A new one is begun only by the first save."""
    database = Database(File(path), patience or Patience(clock))
    version = database.patience.keep_trying(lambda: checked_format(database.file))
    if version:
        upgrade_and_adopt(database)
    take_in_waiting_files(database)
    database.reload(must_see=True)
    return Store(database)


class Windows:
    """Opens more windows on a store that is open already, each for a thread of its own.

    They share one daily backup, which is finished when the first store is closed.
    """

    def __init__(self, first: Store) -> None:
        self._first = first
        self._rows = SharedRows()

    def open(self, patience: Patience) -> Store:
        database = Database(self._first.database.file, patience)
        database.daily_backup = self._first.database.daily_backup
        database.cache.read_rows = self._rows.read
        database.reload(must_see=True)
        store = Store(database)
        store.share_learners_with(self._first)
        return store


def checked_format(file: File, *, in_full: bool = False) -> int:
    """Check the progress file, and return its format version, or 0 if it has yet to be begun.

    Raises `Damaged` if it cannot be trusted. A big file is read through only with `in_full`.
    """
    backups = Backups(file)
    try:
        version = file.format(Database.try_seconds)
    except NotOurs as error:
        # The error has a cause if SQLite could not even open the file. Such a file is taken to be
        # ours only if there are backups of ours beside it.
        if error.__cause__ and backups.newest_good():
            raise Damaged(f"{file.path} is damaged.") from error
        raise
    if not version:
        if backups.newest_good():
            raise Damaged(f"{file.path} is gone.")
        return 0
    if in_full or file.size() < _QUICK_TO_CHECK_BYTES:
        file.check()
    if version == FORMAT_VERSION:
        formats.check_columns(file)
    elif in_full:
        rebuilt_copy(file)  # This raises `Damaged` if the upgrade would fail.
    return version


def upgrade_and_adopt(database: Database) -> None:
    """Upgrade an older file. If it is a backup that was put here by hand, make it our own."""
    database.keep_trying(lambda: _upgrade(database), "Not upgraded yet")
    with database.reading() as session:
        is_a_backup = queries.revision_of(session).backup_of
    if is_a_backup:
        with database.big_change():
            pass  # Any write makes it ours.


def _upgrade(database: Database) -> None:
    file = database.file
    if file.format(database.try_seconds) == FORMAT_VERSION:
        return
    file.run("PRAGMA journal_mode = DELETE")
    with file.writing() as session:
        if file.format_in(session) == FORMAT_VERSION:
            return  # Another window has just upgraded it.
        database.backups.make_before_upgrade()
        formats.rebuild(file, session)
    file.run("VACUUM")  # Give back the room of the old tables, which is half of the file.


def rebuilt_copy(file: File) -> Scratch:
    """A checked copy in today's format. It has only the file's rows, and none of its triggers."""
    copy = file.scratch_copy()
    copy.check()
    with copy.writing() as session:
        formats.rebuild(copy, session)
    return copy


def checked_copy(path: Path) -> Scratch:
    """A checked copy of an export or a backup, in today's format.

    Its faults are raised as plain errors, so they cannot pass for trouble with the progress file.
    """
    if not path.is_file():
        raise Illegal(f"There is no file named {path}.")
    file = File(path)
    try:
        if not file.format():
            raise NotOurs(path)
        return rebuilt_copy(file)
    except NotOurs:
        raise StoreError(f"{path} is not a Dice Tutor export or backup.") from None
    except Damaged:
        raise StoreError(f"{path} is damaged, so nothing was taken from it.") from None


def view_of(copy: Scratch) -> Store:
    """A store for reading what the copy holds now."""
    return Store(Database(copy, Patience(Clock())))
