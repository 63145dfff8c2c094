"""The store that the rest of the app sees. Writes return at once; a guest's are dropped."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from time import monotonic

from exercises.errors import Illegal
from tutor.learner.attempt import Attempt
from tutor.learner.mastery import Mastery
from tutor.learner.names import GUEST, MOST_LEARNERS, Learner, find_learner, new_name
from tutor.learner.records import Run
from tutor.store import reading
from tutor.store.format import StoreError
from tutor.store.games import SavedGame, Status, game_rows
from tutor.store.reading import Track
from tutor.store.rows import Row, attempt_row, packed, utc_text
from tutor.store.runs import run_row
from tutor.store.saving import PATIENCE_SECONDS, Saving
from tutor.store.writer import Change

_GLANCE_SECONDS = 0.1
"""How long to wait for a lock when what is already in memory would do."""


def new_id() -> str:
    return os.urandom(16).hex()


def _added(learner: Learner) -> Change:
    row = {"id": learner.id, "name": learner.name, "grade": learner.grade}
    return Change("add-learner", "learner", row)


class Store(Saving):
    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        super().__init__(path, now)
        self.guest = GUEST
        self._runs: dict[str, dict[str, Run]] = {}
        self._unfinished: dict[str, SavedGame] = {}
        self._runs_read: set[str] = set()
        self._snapshots: dict[str, Row | None] = {}
        self._read_family(reading.LOCK_SECONDS)

    def _read_family(self, lock_seconds: float) -> None:
        learners, games, self.family = reading.read_family(self.path, lock_seconds)
        self._learners = {learner.id: learner for learner in learners}
        guests = [game for game in self._unfinished.values() if not game.learner_ids]
        self._unfinished = {game.id: game for game in (*games, *guests)}

    def refresh(self) -> None:
        """Notice what another copy of the app has changed, if that can be done at once."""
        if self.saved:
            with suppress(StoreError):
                self._read_family(_GLANCE_SECONDS)

    # Learners

    @property
    def learners(self) -> list[Learner]:
        return list(self._learners.values())

    def learner(self, learner_id: str) -> Learner:
        """The learner as they are now. One who has been removed is the guest."""
        return self._learners.get(learner_id, self.guest)

    def find(self, name: str) -> Learner:
        return self.learner(find_learner(name, self.learners).id)

    def add_learner(self, name: str, grade: int | None = None) -> Learner:
        self.refresh()
        if len(self._learners) >= MOST_LEARNERS:
            raise Illegal(f"There are {MOST_LEARNERS} learners already. Remove one first.")
        learner = Learner(new_id(), new_name(name, self.learners), grade)
        return self._keep(learner, _added(learner))

    def check_is_learner(self, learner: Learner) -> None:
        if learner.is_guest:
            raise Illegal("The guest is always here, and keeps nothing. Choose a learner instead.")

    def rename(self, learner: Learner, name: str) -> Learner:
        self.check_is_learner(learner)
        self.refresh()
        name = new_name(name, [other for other in self.learners if other.id != learner.id])
        change = Change("edit-learner", "learner", {"id": learner.id, "name": name})
        return self._keep(replace(self.learner(learner.id), name=name), change)

    def set_grade(self, learner: Learner, grade: int) -> Learner:
        change = Change("edit-learner", "learner", {"id": learner.id, "grade": grade})
        return self._keep(replace(self.learner(learner.id), grade=grade), change)

    def set_setting(self, learner: Learner, key: str, value: object) -> Learner:
        learner = self.learner(learner.id)
        row = {"learner_id": learner.id, "key": key, "value": packed(value)}
        changed = replace(learner, settings={**learner.settings, key: value})
        return self._keep(changed, Change("put", "setting", row))

    def set_family(self, key: str, value: object) -> None:
        self.family = self.family | {key: value}
        self._put(Change("put", "family", {"key": key, "value": packed(value)}))

    def remove(self, learner: Learner) -> Path | None:
        """Returns the backup that was made first."""
        if not self.settle():
            raise StoreError(f"{self.warning} So {learner.name} was not removed.")
        backup = self.backups.before("removal", self._now(), PATIENCE_SECONDS)
        self._learners.pop(learner.id, None)
        self._put(Change("remove-learner", "learner", {"id": learner.id}))
        return backup

    def _keep(self, learner: Learner, change: Change) -> Learner:
        if learner.is_guest:
            self.guest = learner
        else:
            self._learners[learner.id] = learner
            self._put(change)
        return learner

    # Attempts

    def record(self, attempt: Attempt) -> None:
        if changes := self._appended(attempt):
            self._put(*changes)

    def _appended(self, attempt: Attempt) -> list[Change]:
        """Its learner is added again if another copy has removed them, so no answer is dropped."""
        if (learner := self._learners.get(attempt.learner_id)) is None:
            return []
        return [_added(learner), Change("append", "attempt", attempt_row(attempt))]

    def take_back(self, attempt_ids: Iterable[str], at: datetime) -> None:
        """Stop counting attempts that were made on a mistyped roll."""
        for attempt_id in attempt_ids:
            row = {
                "id": new_id(),
                "attempt_id": attempt_id,
                "kind": "taken-back",
                "counts_for": None,
            }
            self._put(Change("append", "correction", row | {"at": utc_text(at)}))

    def reassign(self, sitting: str, learner: Learner, to: Learner | None, at: datetime) -> None:
        row = {"id": new_id(), "sitting": sitting, "from": learner.id, "to": to and to.id}
        self._put(Change("reassign", "correction", row | {"at": utc_text(at)}))
        self.settle()
        self._runs.clear()
        self._runs_read.clear()

    def mastery(self, learner: Learner, track: Track = iter) -> Mastery:
        if learner.is_guest:
            return Mastery.of(learner.grade)
        start = monotonic()
        mastery, snapshot = reading.read_mastery(self.path, learner, track)
        if snapshot and monotonic() - start > PATIENCE_SECONDS / 2:
            # A long replay is cached at once, so that it is never waited for twice.
            self._writer.put(Change("put", "snapshot", snapshot))
        self._snapshots[learner.id] = snapshot
        return mastery

    def count_unread(self, learner: Learner) -> int:
        """How many attempts must be replayed before the learner's mastery is known."""
        return reading.count_unread(self.path, learner) if self._on_disk(learner) else 0

    def attempts(
        self,
        learner: Learner,
        first: date | None = None,
        last: date = date.max,
        *,
        left_out: bool = False,
        track: Track = iter,
    ) -> list[Attempt]:
        """The learner's log between two days, in order."""
        if not self._on_disk(learner):
            return []
        days = first or date.min, last
        return reading.read_attempts(self.path, learner, days, track, left_out=left_out)

    def _on_disk(self, learner: Learner) -> bool:
        self.settle()
        return not learner.is_guest and self.path.exists()

    # Games

    def save_game(self, game: SavedGame, attempts: Iterable[Attempt] = ()) -> None:
        """Save a game with its last action's attempts, so that a crash keeps both or neither."""
        self._unfinished.pop(game.id, None)
        if game.status is Status.PLAYING:
            self._unfinished[game.id] = game
        if game.learner_ids:
            row, seats = game_rows(game)
            self._put(
                Change("put", "game", row),
                *(Change("put", "seat", seat) for seat in seats),
                *(change for attempt in attempts for change in self._appended(attempt)),
            )

    def unfinished_games(self, learner: Learner) -> list[SavedGame]:
        """Newest first. The guest's are those with no learner, which last until the app ends."""
        return [
            game
            for game in reversed(self._unfinished.values())
            if learner.id in (game.learner_ids.values() or [GUEST.id])
        ]

    def games(self, learner: Learner) -> list[SavedGame]:
        return reading.read_games(self.path, learner) if self._on_disk(learner) else []

    # Drills

    def runs(self, learner: Learner) -> list[Run]:
        """Oldest first. The guest's last until the app ends."""
        known = self._runs.setdefault(learner.id, {})
        if learner.id not in (*self._runs_read, GUEST.id):
            stored = reading.read_runs(self.path, learner, PATIENCE_SECONDS)
            known = self._runs[learner.id] = {run.id: run for run in stored} | known
            self._runs_read.add(learner.id)
        elif self.saved and not learner.is_guest:
            with suppress(StoreError):
                stored = reading.read_runs(self.path, learner, _GLANCE_SECONDS)
                known |= {run.id: run for run in stored}
        return list(known.values())

    def save_run(self, run: Run) -> None:
        self._runs.setdefault(run.learner_id, {})[run.id] = run
        if run.learner_id != GUEST.id:
            self._put(Change("put", "run", run_row(run)))

    def _before_closing(self) -> None:
        """First what was replayed at the start, so that only this run's answers are read again."""
        for replayed in filter(None, self._snapshots.values()):
            self._writer.put(Change("put", "snapshot", replayed))
        with suppress(StoreError):
            for learner in self.learners:
                ready = learner.id in self._snapshots and self._writer.wait(PATIENCE_SECONDS)
                if ready and (row := reading.read_mastery(self.path, learner)[1]):
                    self._writer.put(Change("put", "snapshot", row))
        self._writer.wait(PATIENCE_SECONDS)
