"""Changes that could not be written before the app ended. They wait in a file for the next run."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import time_ns

from tutor.store.writer import Change


def set_aside(folder: Path, changes: Iterable[Change]) -> None:
    target = folder / f"waiting-{time_ns()}-{os.getpid()}.json"
    draft = target.with_suffix(".part")
    try:
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(list(changes), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def left_over(folder: Path) -> Iterator[tuple[Path, list[Change]]]:
    """Each waiting file, oldest first. One that cannot be read is left where it is."""
    for file in sorted(folder.glob("waiting-*.json")):
        try:
            yield file, [Change(*it) for it in json.loads(file.read_text(encoding="utf-8"))]
        except (OSError, ValueError, TypeError):
            continue


def drop_removals(folder: Path) -> None:
    """After a restore, a removal that was still waiting is no longer wanted. Answers still are."""
    for file, changes in list(left_over(folder)):
        if any(change.action == "remove-learner" for change in changes):
            if wanted := [it for it in changes if it.action != "remove-learner"]:
                set_aside(folder, wanted)
            file.unlink()
