"""Whether a database can be trusted."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from exercises.skills import SKILLS
from tutor.learner.attempt import Outcome
from tutor.store.format import Damaged
from tutor.store.games import game_from
from tutor.store.rows import SpoiledRow, attempt_from, setting_from
from tutor.store.runs import run_from

EVERY_ATTEMPT = -1
_SPOILED_ATTEMPT = f"""
    SELECT 1 FROM attempt WHERE typeof(seconds) != 'real' OR date(day) IS NULL OR date(at) IS NULL
    OR NOT (json_valid(dice) AND json_valid(question) AND json_valid(marks) AND json_valid(typed)
            AND json_valid(mistakes))
    OR skill NOT IN {tuple(SKILLS)} OR outcome NOT IN {tuple(map(str, Outcome))}
"""


def check(connection: sqlite3.Connection, path: Path, attempts: int = 0) -> None:
    """Read every page and the shape of every attempt: a second or so for many years of them.

    With `attempts`, also decode that many of the latest, and every other row.
    """
    cursor = connection.cursor()
    cursor.row_factory = sqlite3.Row
    [verdict] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    sound = verdict == "ok" and not cursor.execute(_SPOILED_ATTEMPT).fetchone()
    if not sound or (attempts and not _decodes(cursor, attempts)):
        raise Damaged(f"{path} is damaged.")


def _decodes(cursor: sqlite3.Cursor, attempts: int) -> bool:
    decoders: dict[str, Callable[[Any], object]] = {
        **dict.fromkeys(("learner", "seat", "correction", "snapshot"), tuple),
        "setting": setting_from,
        "family": setting_from,
        "run": run_from,
        "game": lambda row: game_from(row, ()),
        f"attempt ORDER BY seq DESC LIMIT {attempts}": attempt_from,
    }
    try:
        for rows, decode in decoders.items():
            for row in cursor.execute(f"SELECT * FROM {rows}"):
                decode(row)
    except SpoiledRow:
        return False
    return True
