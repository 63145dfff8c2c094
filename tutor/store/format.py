"""What marks a file as ours, and what to say when it cannot be used."""

import errno
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"Dice")


class StoreError(Exception):
    """The database cannot be used. Its text names the cause and the cure."""


class Damaged(StoreError):
    """The file is ours, or was, but cannot be trusted."""


class NotOurs(StoreError):
    """The file was made by another program."""


def _unwrapped(error: BaseException) -> BaseException:
    """SQLAlchemy wraps the errors of `sqlite3` in its own."""
    return getattr(error, "orig", None) or error


def is_damage(error: BaseException) -> bool:
    name = getattr(_unwrapped(error), "sqlite_errorname", "")
    return isinstance(error, Damaged) or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_about_the_file(error: BaseException) -> bool:
    """Whether any write would have failed like this, so that the one tried is not to blame."""
    troubles = sqlite3.OperationalError | OSError | StoreError
    return is_damage(error) or isinstance(_unwrapped(error), troubles)


def make_privately(path: Path) -> None:
    """Make an empty file that only its user can read. So is its folder, unless that holds more."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(path.parent.iterdir()):
        with suppress(OSError):  # Some file systems have no permissions to set.
            path.parent.chmod(0o700)
    if not path.exists():
        path.touch(mode=0o600)


def put_in_place(draft: Path, target: Path) -> Path:
    """Give a finished file its name, so that both outlast a power cut."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return target


def not_ours(path: Path) -> StoreError:
    return NotOurs(
        f"{path} is not a Dice Tutor file, so it was left alone. "
        "Move it, or choose another folder with --data-dir."
    )


def read_error(error: BaseException, path: Path) -> StoreError:
    if getattr(_unwrapped(error), "sqlite_errorname", "") == "SQLITE_NOTADB":
        return not_ours(path)
    if is_damage(error):
        return Damaged(f"{path} is damaged.")
    return StoreError(f"Could not read {path}: {cause(error)}. Nothing was changed.")


def cause(error: BaseException) -> str:
    """Why a read or write failed, in a few plain words."""
    error = _unwrapped(error)
    name = getattr(error, "sqlite_errorname", "")
    number = getattr(error, "errno", None)
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "another program is using the progress file"
    if name.startswith("SQLITE_FULL") or number in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    if is_damage(error):
        return "the progress file is damaged"
    if name.startswith("SQLITE_IOERR"):
        return "the disk is full or failing"
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")) or isinstance(error, OSError):
        return "the progress folder cannot be written to"
    if isinstance(error, StoreError) and error.__cause__:
        return cause(error.__cause__)
    return str(error).rstrip(".") or type(error).__name__
