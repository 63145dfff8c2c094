"""Changes that are late for the database wait in files, which any later run will take up."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import time_ns

from tutor.store.changes import Change
from tutor.store.format import make_privately
from tutor.store.rows import of_type

_written = count()


def _write(folder: Path, kind: str, changes: Iterable[Change]) -> Path:
    target = folder / f"{kind}-{time_ns()}-{os.getpid()}-{next(_written):06}.json"
    draft = target.with_suffix(".part")
    try:
        make_privately(draft)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(list(changes), file)
            file.flush()
            os.fsync(file.fileno())
        return draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep(folder: Path, changes: Iterable[Change]) -> Path:
    return _write(folder, "waiting", changes)


def set_aside(folder: Path, changes: Iterable[Change]) -> Path:
    """For changes that can never be written. Nothing reads the file again."""
    return _write(folder, "set-aside", changes)


def left_over(folder: Path) -> tuple[dict[Path, list[Change]], list[Path]]:
    """The changes of each waiting file, oldest first; and the files set aside as unreadable."""
    found, spoiled = {}, []
    for file in sorted(folder.glob("waiting-*.json")):
        with suppress(OSError):  # Another window has just saved it, or it waits for the next run.
            try:
                found[file] = [
                    Change(of_type(str, action), of_type(str, table), of_type(dict, row))
                    for action, table, row in json.loads(file.read_bytes())
                ]
            except (ValueError, TypeError):
                aside = file.with_name(file.name.replace("waiting", "set-aside"))
                spoiled.append(file.replace(aside))
    return found, spoiled


def drop_removals(folder: Path) -> None:
    """After a restore, a removal that was still waiting is no longer wanted. Answers still are."""
    for file, changes in left_over(folder)[0].items():
        if any(change.action == "remove-learner" for change in changes):
            if wanted := [it for it in changes if it.action != "remove-learner"]:
                keep(folder, wanted)
            file.unlink()
