"""Every read, through `sqlite3`: SQLModel takes longer to import than Textual does to start."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from tutor.learner import snapshot
from tutor.learner.attempt import Attempt
from tutor.learner.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.store.checks import check
from tutor.store.corrections import COUNTS_FOR_LEARNER, LEFT_OUT
from tutor.store.format import is_set_up, read_error
from tutor.store.games import SavedGame, Status, game_from
from tutor.store.rows import Row, SpoiledRow, attempt_from, setting_from
from tutor.store.runs import run_from

Track = Callable[[Sequence[Any]], Iterable[Any]]
"""Goes through a long list, and may show how far it has got. `iter` shows nothing."""

LOCK_SECONDS = 5.0
_FRESH_SNAPSHOT = """
    SELECT * FROM snapshot WHERE learner_id = :learner AND stamp = :stamp AND NOT EXISTS (
        SELECT 1 FROM correction CROSS JOIN attempt ON attempt.id = correction.attempt_id
        WHERE correction.seq > snapshot.correction_seq AND attempt.seq <= snapshot.attempt_seq)
"""
_LATER_ATTEMPTS = f"FROM attempt WHERE seq > :after AND {COUNTS_FOR_LEARNER}"


class _View:
    """One consistent view of the database. While there is none, every query finds nothing."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self.connection = connection

    def rows(self, query: str, **values: object) -> list[Any]:
        return self.connection.execute(query, values).fetchall() if self.connection else []


@contextmanager
def _failures_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, SpoiledRow) as error:
        raise read_error(error, path) from error


@contextmanager
def _viewing(path: Path, lock_seconds: float = LOCK_SECONDS) -> Iterator[_View]:
    with _failures_explained(path):
        if not path.exists():
            yield _View(None)
            return
        connection = sqlite3.connect(path, timeout=lock_seconds, isolation_level=None)
        with closing(connection):
            connection.row_factory = sqlite3.Row
            connection.execute("BEGIN")
            yield _View(connection if is_set_up(connection, path) else None)


def check_whole(path: Path) -> None:
    with _viewing(path) as view:
        if view.connection:
            check(view.connection, path)


def read_family(path: Path, lock_seconds: float) -> tuple[list[Learner], list[SavedGame], Row]:
    """The learners in the order they were added, their unfinished games, and shared settings."""
    with _viewing(path, lock_seconds) as view:
        learners = []
        for row in view.rows("SELECT * FROM learner ORDER BY rowid"):
            settings = view.rows("SELECT * FROM setting WHERE learner_id = :id", id=row["id"])
            learners.append(
                Learner(row["id"], row["name"], row["grade"], dict(map(setting_from, settings)))
            )
        playing = "SELECT * FROM game WHERE status = :status ORDER BY at"
        games = [
            game_from(row, view.rows("SELECT * FROM seat WHERE game_id = :id", id=row["id"]))
            for row in view.rows(playing, status=Status.PLAYING.value)
        ]
        return learners, games, dict(map(setting_from, view.rows("SELECT * FROM family")))


def read_games(path: Path, learner: Learner) -> list[SavedGame]:
    """The learner's games, oldest first, each with that learner's seat alone."""
    query = """
        SELECT * FROM game JOIN seat ON game_id = id
        WHERE learner_id = :learner AND NOT left_out ORDER BY at
    """
    with _viewing(path) as view:
        return [game_from(row, [row]) for row in view.rows(query, learner=learner.id)]


def read_runs(path: Path, learner: Learner, lock_seconds: float) -> list[Run]:
    query = "SELECT * FROM run WHERE learner_id = :learner AND NOT left_out ORDER BY rowid"
    with _viewing(path, lock_seconds) as view:
        return list(map(run_from, view.rows(query, learner=learner.id)))


def read_attempts(
    path: Path, learner: Learner, days: tuple[date, date], track: Track, *, left_out: bool
) -> list[Attempt]:
    whose = LEFT_OUT if left_out else COUNTS_FOR_LEARNER
    query = f"SELECT * FROM attempt WHERE {whose} AND day BETWEEN :first AND :last ORDER BY seq"
    with _viewing(path) as view:
        rows = view.rows(query, learner=learner.id, first=str(days[0]), last=str(days[1]))
    # The lock is let go before the slow part, so that another copy can go on saving.
    with _failures_explained(path):
        return list(map(attempt_from, track(rows)))


def _snapshots(view: _View, learner: Learner) -> list[Any]:
    """The learner's snapshot, unless a correction or another model has outdated it."""
    return view.rows(_FRESH_SNAPSHOT, learner=learner.id, stamp=snapshot.stamp(learner.grade))


def _cached(view: _View, learner: Learner) -> tuple[Mastery, int]:
    """A mastery, and how far into the log it has read."""
    for row in _snapshots(view, learner):
        if mastery := snapshot.load(learner.grade, row["mastery"]):
            return mastery, row["attempt_seq"]
    return Mastery.of(learner.grade), 0


def count_unread(path: Path, learner: Learner) -> int:
    """How many attempts `read_mastery` would have to replay."""
    with _viewing(path) as view:
        after = next((row["attempt_seq"] for row in _snapshots(view, learner)), 0)
        query = f"SELECT count(*) {_LATER_ATTEMPTS}"
        return sum(count for (count,) in view.rows(query, learner=learner.id, after=after))


def read_mastery(path: Path, learner: Learner, track: Track = iter) -> tuple[Mastery, Row | None]:
    """The learner's mastery, and a newer snapshot of it if the stored one is behind."""
    with _viewing(path) as view:
        mastery, after = _cached(view, learner)
        later = view.rows(
            f"SELECT * {_LATER_ATTEMPTS} ORDER BY seq", learner=learner.id, after=after
        )
        corrected = view.rows("SELECT coalesce(max(seq), 0) FROM correction")
    if not later:
        return mastery, None
    with _failures_explained(path):
        for row in track(later):
            mastery.learn(attempt_from(row))
    return mastery, {
        "learner_id": learner.id,
        "stamp": snapshot.stamp(learner.grade),
        "attempt_seq": later[-1]["seq"],
        "correction_seq": corrected[0][0],
        "mastery": snapshot.dump(mastery),
    }
