"""Rows that are late for the database wait in files, which any later run will take up."""

import json
import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from time import time_ns

from tutor.store.format import make_privately, put_in_place
from tutor.store.tables import TABLES, Row
from tutor.store.values import decoder

_written = count()


def keep(folder: Path, rows: Iterable[Row], kind: str = "waiting") -> Path:
    target = folder / f"{kind}-{time_ns()}-{os.getpid()}-{next(_written):06}.json"
    draft = target.with_suffix(".part")
    listed = [[row.__tablename__, row.model_dump()] for row in rows]
    try:
        make_privately(draft)
        draft.write_text(json.dumps({"rows": listed}), encoding="utf-8")
        return put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob("waiting-*.json"))


@decoder
def rows_in(text: bytes) -> list[Row]:
    return [TABLES[table].model_validate(values) for table, values in json.loads(text)["rows"]]


def set_aside(file: Path) -> Path:
    """For a file that can never be saved. Nothing reads it again."""
    return file.replace(file.with_name(file.name.replace("waiting", "set-aside")))
