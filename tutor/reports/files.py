"""Write a report or worksheet whole or not at all, and somewhere that a parent will find it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store.errors import StoreError

_UNSAFE = re.compile(r"[^\w' -]")
_SQLITE_HEADER = b"SQLite format 3\0"


def write_whole(path: Path, pieces: Iterable[str], database: Path) -> None:
    """Write a draft and then move it into place, so that a failure leaves no half-written file.

    Only this account may read the file, since it can hold a child's record or sign-in pictures.
    A device or a pipe is written to directly. Saved progress is never overwritten.
    """
    draft = None
    try:
        if path.is_char_device() or path.is_fifo():
            _write(path, pieces)
            return
        target = Path(os.path.realpath(path))
        if _is_progress(target, database):
            raise Illegal(
                f"{path} holds saved progress, so it was left alone. Choose another name."
            )
        draft = target.with_name(f".dicetutor-{token_hex(4)}.part")
        draft.touch(mode=0o600)
        _write(draft, pieces)
        draft.replace(target)
    except OSError as error:
        raise StoreError(f"Could not write {path}: {_advice(error, path, draft)}") from error
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(pieces)


def _advice(error: OSError, path: Path, draft: Path | None) -> str:
    """Why a write failed, and what to do about it."""
    if isinstance(error, FileNotFoundError):
        return "its folder does not exist. Choose another place."
    # If even the draft could not be made, the folder is at fault and not the file.
    folder_is_to_blame = draft and not draft.exists()
    if isinstance(error, PermissionError) and path.is_file() and not folder_is_to_blame:
        return "it is open in another program, such as Excel, or read-only. Close it and try again."
    return f"{str(error.strerror).lower()}. Choose another place."


def _is_progress(target: Path, database: Path) -> bool:
    """Whether the target is the database, one of its side files, or any other SQLite file."""
    is_beside_database = target.parent == database.resolve().parent
    if is_beside_database and target.name.startswith(database.name):
        return True
    if not target.is_file():
        return False
    with target.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def file_name(learner: Learner, what: str, extension: str = "html") -> str:
    """A file name that is safe on any system.

    If the learner's name had to be changed, the start of their id is added, so that no two collide.
    """
    safe = _UNSAFE.sub("_", learner.name)
    if safe != learner.name:
        safe += f" {learner.id[:6]}"
    return f"Dice Tutor {what} - {safe}.{extension}"


def save_for_parent(folder: Path, learner: Learner, what: str, html: str, database: Path) -> Path:
    """Save a learner's page, in place of any earlier one of that kind."""
    return _save(folder / file_name(learner, what), html, database)


def save_worksheet(folder: Path, learner: Learner, html: str, database: Path) -> Path:
    """Save it under a new name, since an earlier sheet's answer key may still be needed."""
    path = unused(folder / file_name(learner, "worksheet"))
    return _save(path, html, database)


def save_named(
    folder: Path, name: str, text: str, database: Path, *, keeps_earlier: bool = False
) -> Path:
    """Save as "Dice Tutor <name>". With `keeps_earlier`, an earlier file is not replaced."""
    path = folder / f"Dice Tutor {name}"
    if keeps_earlier:
        path = unused(path)
    return _save(path, text, database)


def unused(path: Path) -> Path:
    """The path itself if it is free, or else the first free one of "name (2)", "name (3)"…"""
    candidate = path
    number = 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem} ({number})")
    return candidate


def _save(path: Path, text: str, database: Path) -> Path:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, [text], database)
    return path
