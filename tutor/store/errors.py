"""What can go wrong with a file of ours, in words that name the cause."""

import errno
from pathlib import Path


class StoreError(Exception):
    """A file cannot be used. Its text names the cause."""


class NotOurs(StoreError):
    """The file was made by another program."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is not a Dice Tutor file, so it was left alone. "
            "Move it, or choose another folder with --data-dir."
        )


class Blocked(StoreError):
    """A lock, a full disk or a read-only folder is in the way. No other error is retried."""

    def __init__(self, sentence: str, reason: str) -> None:
        super().__init__(sentence)
        self.reason = reason


class CannotGoOn(StoreError):
    """Nothing more can be saved, so the program must end."""


class Damaged(CannotGoOn):
    """The file is ours, or was, but it is gone or cannot be trusted."""


_LOCKED = "another program is using the progress file"
_FULL = "the disk is full"
_READ_ONLY = "the folder cannot be written to"
_OBSTACLES = {
    "SQLITE_BUSY": _LOCKED,
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_CANTOPEN": _READ_ONLY,
    "ENOSPC": _FULL,
    "EDQUOT": _FULL,
    "EROFS": _READ_ONLY,
    "EACCES": _READ_ONLY,
    "EPERM": _READ_ONLY,
}
"""The reason to give for each error that can be waited out, by its name."""


def explained(error: BaseException, path: Path) -> StoreError:
    """Our own error, for one that SQLite or the system raised while `path` was in use."""
    name, detail = _name_and_detail(error)
    if name == "SQLITE_NOTADB":
        return NotOurs(path)
    if name == "SQLITE_CORRUPT":
        return Damaged(f"{path} is damaged.")
    reason = _OBSTACLES.get(name, detail)
    sentence = f"Could not use {path}: {reason}."
    if name in _OBSTACLES:
        return Blocked(sentence, reason)
    return StoreError(sentence)


def _name_and_detail(error: BaseException) -> tuple[str, str]:
    """The name that SQLite or the system has for an error, and its own words for it."""
    error = getattr(error, "orig", error)  # SQLAlchemy wraps SQLite's errors.
    if isinstance(error, OSError):
        name = errno.errorcode.get(error.errno or 0, "")
        return name, str(error.strerror).lower()
    # A name such as SQLITE_IOERR_WRITE is one kind of SQLITE_IOERR.
    words = getattr(error, "sqlite_errorname", "").split("_")
    name = "_".join(words[:2])
    return name, str(error)
