"""Write a report or worksheet whole or not at all, and somewhere that a parent will find it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store.format import StoreError

_UNSAFE = re.compile(r"[^\w' -]")
_SQLITE_HEADER = b"SQLite format 3\0"


def write_whole(path: Path, text: str, database: Path) -> None:
    data, draft = text.encode("utf-8", "replace"), None
    try:
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        if _is_progress(target, database):
            raise Illegal(
                f"{path} holds saved progress, so it was left alone. Choose another name."
            )
        draft = target.with_name(f".dicetutor-{os.getpid()}.part")
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        reason = (
            "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        )
        raise StoreError(
            f"Could not write {path}: {str(reason).lower()}. Choose another place."
        ) from error
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def _is_progress(target: Path, database: Path) -> bool:
    if target.parent == database.resolve().parent and target.name.startswith(database.name):
        return True
    if not target.is_file():
        return False
    with target.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def file_name(learner: Learner, what: str) -> str:
    """Safe on any system. A name that had to be changed gets a mark, so that no two collide."""
    safe = _UNSAFE.sub("_", learner.name)
    mark = "" if safe == learner.name else f" {learner.id[:6]}"
    return f"Dice Tutor {what} - {safe}{mark}.html"


def save_for_parent(folder: Path, learner: Learner, what: str, html: str, database: Path) -> Path:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    path = folder / file_name(learner, what)
    write_whole(path, html, database)
    return path
