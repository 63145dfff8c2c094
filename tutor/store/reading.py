"""Every read, through `sqlite3`: SQLModel takes longer to import than Textual does to start."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from tutor.learner.model import snapshot
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.store.corrections import CORRECTED, COUNTS_FOR_LEARNER, LEFT_OUT
from tutor.store.games import SavedGame, Status, game_from
from tutor.store.log import AttemptLog, Track
from tutor.store.rows import Row, setting_from
from tutor.store.runs import run_from
from tutor.store.view import View

_GRADES = range(13)
_FRESH_SNAPSHOT = """
    SELECT * FROM snapshot WHERE learner_id = :learner AND stamp = :stamp
    AND attempt_id = (SELECT id FROM attempt WHERE seq = attempt_seq)
    AND correction_id IS (SELECT id FROM correction WHERE seq = correction_seq)
    AND NOT EXISTS (
        SELECT 1 FROM correction CROSS JOIN attempt ON attempt.id = correction.attempt_id
        WHERE correction.seq > snapshot.correction_seq AND attempt.seq <= snapshot.attempt_seq)
"""
_ADDED = f"""
    SELECT seq FROM attempt WHERE learner_id = :learner AND seq > :seq
    UNION SELECT seq FROM attempt WHERE id IN ({CORRECTED}) AND (+seq > :seq OR at > :at)
"""
_SINCE_SNAPSHOT = f"""
    seq IN ({_ADDED} UNION SELECT seq FROM attempt WHERE learner_id = :learner AND at > :at)
"""
"""Each part has an index, so that the cost grows with neither the history nor the class."""


def _settings(rows: Iterable[Any]) -> Row:
    return dict(filter(None, map(setting_from, rows)))


def learners(view: View) -> list[Learner]:
    """In the order they were added."""
    return [
        Learner(
            row["id"],
            str(row["name"]),
            row["grade"] if row["grade"] in _GRADES else None,
            _settings(view.rows("SELECT * FROM setting WHERE learner_id = :id", id=row["id"])),
        )
        for row in view.rows("SELECT * FROM learner WHERE typeof(id) = 'text' ORDER BY rowid")
    ]


def family(view: View) -> Row:
    return _settings(view.rows("SELECT * FROM family"))


def game(view: View, game_id: str) -> SavedGame | None:
    seats = view.rows("SELECT * FROM seat WHERE game_id = :id", id=game_id)
    rows = view.rows("SELECT * FROM game WHERE id = :id", id=game_id)
    return game_from(rows[0], seats) if rows else None


def unfinished_games(view: View) -> dict[str, SavedGame | None]:
    """By id, oldest first. None is one that cannot be read."""
    rows = view.rows("SELECT id FROM game WHERE status = :it ORDER BY at", it=Status.PLAYING.value)
    return {row["id"]: game(view, row["id"]) for row in rows}


def games(view: View, learner: Learner) -> list[SavedGame]:
    """The learner's games, oldest first, each with that learner's seat alone and no moves."""
    query = """
        SELECT id, key, setup, '[]' AS actions, draft, progress, status, at, day, seat.*
        FROM game JOIN seat ON game_id = id WHERE learner_id = :learner AND NOT left_out ORDER BY at
    """
    return [it for row in view.each(query, learner=learner.id) if (it := game_from(row, [row]))]


def runs(view: View, learner: Learner) -> list[Run]:
    query = "SELECT * FROM run WHERE learner_id = :learner AND NOT left_out ORDER BY at, rowid"
    return list(filter(None, map(run_from, view.each(query, learner=learner.id))))


def log(
    view: View,
    learner: Learner,
    passed_over: set[int],
    days: tuple[date | None, date | None] = (None, None),
    *,
    left_out: bool = False,
    sitting: str = "",
) -> AttemptLog:
    tests = [LEFT_OUT if left_out else COUNTS_FOR_LEARNER]
    tests += [f"day {sign} '{day}'" for sign, day in zip((">=", "<="), days, strict=True) if day]
    tests += ["seq IN (SELECT seq FROM attempt WHERE sitting = :sitting)"] * bool(sitting)
    return AttemptLog(view, " AND ".join(tests), passed_over, learner=learner.id, sitting=sitting)


class Replay:
    """What it takes to know a learner's mastery: their snapshot, and the attempts since.

    Attempts are learned from in the order of their times. Any that a wrong clock dated in the
    future are left out of snapshots, or each new answer would come too early to add to one.
    """

    def __init__(self, view: View, learner: Learner, passed_over: set[int], now: str) -> None:
        self.mastery = Mastery.new_for(learner)
        stamp = snapshot.stamp(self.mastery)
        test, since = COUNTS_FOR_LEARNER, {}
        query = _FRESH_SNAPSHOT if view.version > 1 else "SELECT 1 WHERE 0"
        for row in view.rows(query, learner=learner.id, stamp=stamp):
            place = {"seq": row["attempt_seq"], "at": row["attempt_at"]}
            too_early = f"""
                SELECT 1 FROM attempt NOT INDEXED WHERE seq IN ({_ADDED}) AND at <= :at AND {test}
            """
            is_in_order = place["at"] and not view.value(too_early, learner=learner.id, **place)
            if is_in_order and snapshot.load_into(self.mastery, row["mastery"]):
                test, since = f"{_SINCE_SNAPSHOT} AND {test}", place
        now = max(now, str(since.get("at", "")))
        self._past, self._future = (
            AttemptLog(
                view, f"{test} AND +at {it} :now", passed_over, learner=learner.id, now=now, **since
            )
            for it in ("<=", ">")
        )
        last = view.value("SELECT max(seq) FROM attempt")
        corrected = view.value("SELECT max(seq) FROM correction") or 0
        latest = self._past.places[-1] if self._past else 0
        self._made_from = {
            "learner_id": learner.id,
            "stamp": stamp,
            "attempt_seq": last,
            "attempt_id": view.value("SELECT id FROM attempt WHERE seq = :it", it=last),
            "attempt_at": view.value("SELECT at FROM attempt WHERE seq = :it", it=latest),
            "correction_seq": corrected,
            "correction_id": view.value("SELECT id FROM correction WHERE seq = :it", it=corrected),
        }

    def __len__(self) -> int:
        return len(self._past) + len(self._future)

    def run(self, track: Track = iter) -> Row | None:
        """Bring `mastery` up to date. Returns a newer snapshot, if the stored one is behind."""
        for attempt in track(self._past):
            self.mastery.learn(attempt)
        newer = self._made_from | {"mastery": snapshot.dump(self.mastery)} if self._past else None
        for attempt in track(self._future):
            self.mastery.learn(attempt)
        return newer
