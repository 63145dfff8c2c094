"""Temporary copies in today's format. Any file that is only being read is read through one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from exercises.errors import Illegal
from tutor.learner.names import MOST_LEARNERS
from tutor.store.database import FILE_ERRORS, copy, format_of, reading, stored_format, writing
from tutor.store.format import (
    FORMAT_VERSION,
    Damaged,
    NotOurs,
    StoreError,
    cause,
    is_about_the_file,
    is_damage,
)
from tutor.store.migrate import rebuild
from tutor.store.queries import is_here, rows_of
from tutor.store.tables import LearnerRow

LARGEST_MEGABYTES = 500


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="dicetutor-", ignore_cleanup_errors=True) as folder:
        yield Path(folder) / "copy.db"


@contextmanager
def upgraded_copy(path: Path, *, is_our_own: bool = True) -> Iterator[Path]:
    """One from outside is rebuilt whatever its format, so that only its rows are taken."""
    with scratch_file() as scratch:
        try:
            if path.exists():
                copy(path, scratch)
            with writing(scratch) as session:
                if not is_our_own or format_of(session, path) < FORMAT_VERSION:
                    rebuild(session, path)
        except FILE_ERRORS as error:
            if is_damage(error) or not is_about_the_file(error):
                raise Damaged(f"{path} is damaged.") from error
            raise StoreError(f"Could not make a copy of {path}: {cause(error)}.") from error
        yield scratch


@contextmanager
def checked_copy(path: Path) -> Iterator[Path]:
    """Of a file from outside, for `import` and `restore` alike. Only our own rows are in it."""
    if not path.is_file():
        raise Illegal(f"There is no file named {path}.")
    if path.stat().st_size > LARGEST_MEGABYTES * 10**6:
        raise StoreError(f"{path} is too large: the limit is {LARGEST_MEGABYTES} MB.")
    with ExitStack() as cleanup:
        # Its faults must not pass for trouble with our own file, which would be set aside.
        try:
            if not stored_format(path):
                raise NotOurs
            scratch = cleanup.enter_context(upgraded_copy(path, is_our_own=False))
        except NotOurs:
            raise StoreError(f"{path} is not a Dice Tutor export or backup.") from None
        except Damaged:
            raise StoreError(f"{path} is damaged, so nothing was taken from it.") from None
        with reading(scratch) as session:
            if sum(map(is_here, rows_of(session, LearnerRow))) > MOST_LEARNERS:
                raise StoreError(f"{path} is too large: the limit is {MOST_LEARNERS} learners.")
        yield scratch
