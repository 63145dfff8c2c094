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
from tutor.store.waiting import take_in_waiting_files
from tutor.timing.clock import Clock

_QUICK_TO_CHECK_BYTES = 2_000_000


def open_store(path: Path, clock: Clock, patience: Patience | None = None) -> Store:
    """The file is checked, and upgraded if need be. A new one is begun only by the first save."""
    database = Database(File(path), patience or Patience(clock))
    if database.patience.keep_trying(lambda: checked_format(database.file)):
        make_our_own(database)
    take_in_waiting_files(database)
    database.look(must_see=True)
    return Store(database)


class Windows:
    """Opens more windows on a store that is open already, each for a thread of its own.

    They have one daily backup between them, which closing the first store finishes.
    """

    def __init__(self, first: Store) -> None:
        self._first = first
        self._rows = SharedRows()

    def open(self, patience: Patience) -> Store:
        database = Database(self._first.database.file, patience)
        database.daily_backup = self._first.database.daily_backup
        database.cache.read_rows = self._rows.read
        database.look(must_see=True)
        store = Store(database)
        store.share_learners_with(self._first)
        return store


def checked_format(file: File, *, in_full: bool = False) -> int:
    """0 if the progress file has yet to be begun. Raises `Damaged` if it cannot be trusted."""
    backups = Backups(file)
    try:
        version = file.format(Database.try_seconds)
    except NotOurs as error:
        # What SQLite cannot even open is taken for ours only if it has backups of ours beside it.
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
        rebuilt_copy(file)
    return version


def make_our_own(database: Database) -> None:
    """Upgrade an older file. A grown-up's backup that was put here by hand stops being one."""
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
    file.run("VACUUM")  # The old tables have left as much room as the new ones take.


def rebuilt_copy(file: File) -> Scratch:
    """A checked copy in today's format. Only the file's rows are in it: no trigger, for one."""
    copy = file.scratch_copy()
    copy.check()
    with copy.writing() as session:
        formats.rebuild(copy, session)
    return copy


def checked_copy(path: Path) -> Scratch:
    """Of an export or a backup. Its faults must not pass for trouble with the progress file."""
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
