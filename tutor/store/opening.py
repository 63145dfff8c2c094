"""What a first screen needs, read with `sqlite3`: SQLModel takes longer to import than Textual."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tutor.learner import snapshot
from tutor.learner.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.store.format import COUNTS_FOR_LEARNER, Damaged, is_set_up, is_whole, read_error
from tutor.store.games import SavedGame, Status, game_from
from tutor.store.rows import Row, attempt_from
from tutor.store.runs import run_from

_LOCK_SECONDS = 5.0
_FRESH_SNAPSHOT = """
    SELECT * FROM snapshot WHERE learner_id = ? AND stamp = ? AND NOT EXISTS (
        SELECT 1 FROM correction CROSS JOIN attempt ON attempt.id = correction.attempt_id
        WHERE correction.seq > snapshot.correction_seq AND attempt.seq <= snapshot.attempt_seq)
"""
_LATER_ATTEMPTS = f"SELECT * FROM attempt WHERE seq > :after AND {COUNTS_FOR_LEARNER} ORDER BY seq"


@contextmanager
def _reading(
    path: Path, lock_seconds: float = _LOCK_SECONDS
) -> Iterator[sqlite3.Connection | None]:
    """One consistent view of the database, or None while there is none."""
    try:
        if not path.exists():
            yield None
            return
        with closing(
            sqlite3.connect(path, timeout=lock_seconds, isolation_level=None)
        ) as connection:
            connection.execute("BEGIN")
            ready = is_set_up(connection, path)
            connection.row_factory = lambda cursor, row: {
                column[0]: value for column, value in zip(cursor.description, row, strict=True)
            }
            yield connection if ready else None
    except (sqlite3.Error, OSError, ValueError, KeyError, TypeError) as error:
        raise read_error(error, path) from error


def check_whole(path: Path) -> None:
    """Read every page, which takes a second or so on a history of many years."""
    with _reading(path) as database:
        whole = database is None or is_whole(database)
    if not whole:
        raise Damaged(f"{path} is damaged.")


def read_family(
    path: Path, lock_seconds: float = _LOCK_SECONDS
) -> tuple[list[Learner], list[SavedGame], Row]:
    """The learners in the order they were added, their unfinished games, and shared settings."""
    with _reading(path, lock_seconds) as database:
        if database is None:
            return [], [], {}
        settings = database.execute("SELECT * FROM setting").fetchall()
        learners = [
            Learner(
                **row,
                settings={
                    it["key"]: json.loads(it["value"])
                    for it in settings
                    if it["learner_id"] == row["id"]
                },
            )
            for row in database.execute("SELECT id, name, grade FROM learner ORDER BY rowid")
        ]
        playing = database.execute(
            "SELECT * FROM game WHERE status = ? ORDER BY at", [Status.PLAYING.value]
        )
        games = [
            game_from(row, database.execute("SELECT * FROM seat WHERE game_id = ?", [row["id"]]))
            for row in playing.fetchall()
        ]
        shared = {
            it["key"]: json.loads(it["value"]) for it in database.execute("SELECT * FROM family")
        }
        return learners, games, shared


def count_attempts(path: Path, learner: Learner) -> int:
    with _reading(path) as database:
        query = "SELECT count(*) AS count FROM attempt WHERE learner_id = ?"
        return int(database.execute(query, [learner.id]).fetchone()["count"]) if database else 0


def read_runs(path: Path, learner: Learner) -> list[Run]:
    with _reading(path) as database:
        query = "SELECT * FROM run WHERE learner_id = ? AND NOT left_out ORDER BY rowid"
        return [run_from(row) for row in database.execute(query, [learner.id])] if database else []


def read_mastery(path: Path, learner: Learner) -> tuple[Mastery, Row | None]:
    """The learner's mastery, and a newer snapshot of it if the stored one is behind."""
    mastery, read_to, stamp = Mastery.of(learner.grade), 0, snapshot.stamp(learner.grade)
    with _reading(path) as database:
        if database is None:
            return mastery, None
        if saved := database.execute(_FRESH_SNAPSHOT, [learner.id, stamp]).fetchone():
            with suppress(ValueError, KeyError, TypeError):
                mastery = snapshot.load(learner.grade, saved["mastery"])
                read_to = saved["attempt_seq"]
        later = database.execute(
            _LATER_ATTEMPTS, {"learner": learner.id, "after": read_to}
        ).fetchall()
        corrected = database.execute("SELECT max(seq) AS seq FROM correction").fetchone()["seq"]
    for row in later:
        try:
            attempt = attempt_from(row)
        except (ValueError, KeyError, TypeError) as error:
            raise read_error(error, path) from error
        mastery.learn(attempt)
    if not later:
        return mastery, None
    return mastery, {
        "learner_id": learner.id,
        "stamp": stamp,
        "attempt_seq": later[-1]["seq"],
        "correction_seq": corrected or 0,
        "mastery": snapshot.dump(mastery),
    }
