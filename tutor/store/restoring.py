"""Put everyone's progress back to a backup, or turn the backup down."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from tutor.store import waiting
from tutor.store.backups import Backups
from tutor.store.changes import TOUCH
from tutor.store.copies import is_good, unusable
from tutor.store.database import Database
from tutor.store.format import Damaged, StoreError, cause, make_privately
from tutor.store.view import connect


def restore(backups: Backups, backup: Path, now: datetime) -> None:
    """What was there is kept first. SQLite does the copying, so a running app stays safe."""
    if not is_good(backup):
        raise unusable(backup)
    backups.in_use = backup.resolve()
    try:
        backups.before("restore", now)
    except Damaged:
        backups.set_aside(now)
    try:
        make_privately(backups.database)
        with closing(connect(backup)) as source, closing(connect(backups.database)) as target:
            # A held lock raises here, where `backup` would wait forever.
            target.executescript("BEGIN EXCLUSIVE; ROLLBACK")
            source.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Could not restore {backup}: {cause(error)}.") from error
    backups.decide()
    waiting.drop_removals(backups.database.parent)
    with suppress(StoreError, DBAPIError):
        # A write makes it the newest state, which it now is.
        Database(backups, lambda: now).apply([TOUCH])
        backups.after_restore(now)


def start_afresh(backups: Backups, now: datetime) -> None:
    """The new file is made at once, since an empty one beside a backup would look like damage."""
    backups.keep_for_good()
    try:
        Database(backups, lambda: now).apply([TOUCH])
    except (OSError, DBAPIError) as error:
        raise StoreError(f"Could not start afresh: {cause(error)}.") from error
    backups.decide()
