"""The store that the rest of the app sees. Writes return at once; a guest's are dropped."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.learner.attempt import Attempt
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import GUEST, MOST_LEARNERS, Learner, find_learner, new_name
from tutor.learner.records import Run
from tutor.store import reading
from tutor.store.changes import TOUCH, Change
from tutor.store.durable import PATIENCE_SECONDS, DurableStore
from tutor.store.format import StoreError
from tutor.store.games import SavedGame, Status, fingerprint, game_rows
from tutor.store.log import Attempts, Track
from tutor.store.rows import Row, attempt_row, packed, utc_text
from tutor.store.runs import run_row
from tutor.store.view import LOCK_SECONDS, viewing

QUICK_TO_REPLAY = 1000
"""How many attempts can be learned from without anyone having to wait."""
_GLANCE_SECONDS = 0.1
"""How long to wait for a lock when what is already in memory would do."""
_MOST_ROWS_NAMED = 5


def new_id() -> str:
    return os.urandom(16).hex()


def _added(learner: Learner) -> Change:
    row = {"id": learner.id, "name": learner.name, "grade": learner.grade}
    return Change("add-learner", "learner", row)


class Store(DurableStore):
    """Learners, attempts, games and runs, as plain dataclasses."""

    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        super().__init__(path, now)
        self.guest = GUEST
        self._runs: dict[str, dict[str, Run]] = {}
        self._unfinished: dict[str, SavedGame] = {}
        self._guests_games: dict[str, SavedGame] = {}
        self._behind_cache: set[str] = set()
        self._passed_over: set[int] = set()
        self._read_family(LOCK_SECONDS)

    def _read_family(self, lock_seconds: float) -> None:
        with viewing(self.path, lock_seconds) as view:
            learners, games = reading.learners(view), reading.unfinished_games(view)
            self.family = reading.family(view)
        self._learners = {learner.id: learner for learner in learners}
        guests = [game for game in self._unfinished.values() if not game.learner_ids]
        self._unfinished = {game.id: game for game in (*games.values(), *guests) if game}
        for game_id in games.keys() - self._unfinished.keys():
            self.put_away_unreadable(game_id)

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

    def add_learners(self, names_and_grades: Iterable[tuple[str, int | None]]) -> None:
        for name, grade in names_and_grades:
            self.add_learner(name, grade)

    def check_is_saved(self) -> None:
        if not self._writer.finish(PATIENCE_SECONDS):
            raise StoreError(f"{self.warning or 'Not saved yet.'} So nothing was changed.")

    def rewrite(self, what: str, change: Callable[[], None]) -> Path | None:
        """Make a change that has its own transaction. Returns the backup that was made first."""
        self.check_is_saved()
        self._daily.call_off()
        backup = self.backups.before_merging(what, self._now())
        with self._daily.turn:
            change()
        self._runs = {key: runs for key, runs in self._runs.items() if key == GUEST.id}
        self._read_family(LOCK_SECONDS)
        self._put(TOUCH)
        return backup

    def check_is_learner(self, learner: Learner) -> None:
        if learner.is_guest:
            raise Illegal("The guest is always here, and keeps nothing. Choose a learner instead.")

    def rename(self, learner: Learner, name: str) -> Learner:
        self.check_is_learner(learner)
        self.refresh()
        name = new_name(name, [other for other in self.learners if other.id != learner.id])
        return self._edit(learner, "name", name)

    def set_grade(self, learner: Learner, grade: int) -> Learner:
        return self._edit(learner, "grade", grade)

    def _edit(self, learner: Learner, column: str, value: Any) -> Learner:
        row = {"id": learner.id, column: value, f"{column}_at": utc_text(self._now())}
        edited = replace(self.learner(learner.id), **{column: value})
        return self._keep(edited, Change("edit-learner", "learner", row))

    def set_setting(self, learner: Learner, key: str, value: object) -> Learner:
        learner = self.learner(learner.id)
        row = {"learner_id": learner.id, "key": key, **self._stamped(value)}
        changed = replace(learner, settings={**learner.settings, key: value})
        return self._keep(changed, Change("put", "setting", row))

    def set_family(self, key: str, value: object) -> None:
        self.family = self.family | {key: value}
        self._put(Change("put", "family", {"key": key, **self._stamped(value)}))

    def _stamped(self, value: object) -> Row:
        return {"value": packed(value), "at": utc_text(self._now())}

    def remove(self, learner: Learner) -> Path | None:
        """Returns the backup that was made first."""
        if not self._writer.finish(PATIENCE_SECONDS):
            raise StoreError(
                f"{self.warning or 'Not saved yet.'} So {learner.name} was not removed."
            )
        self._wants_backup = False
        self._daily.call_off()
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
        self._behind_cache.add(learner.id)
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
        self.flush()
        self._runs = {key: runs for key, runs in self._runs.items() if key == GUEST.id}

    def _replay(self, learner: Learner) -> reading.Replay:
        self.flush("attempt", "correction")
        with viewing(self.path) as view:
            return reading.Replay(view, learner, self._passed_over, utc_text(self._now()))

    def mastery(self, learner: Learner, track: Track = iter) -> Mastery:
        if learner.is_guest:
            return Mastery.new_for(learner)
        replay = self._replay(learner)
        snapshot = replay.run(track)
        if snapshot:
            self._behind_cache.add(learner.id)
        if snapshot and len(replay) > QUICK_TO_REPLAY:
            # A long replay is cached at once, so that it is never waited for twice.
            self._put(Change("cache", "snapshot", snapshot))
        return replay.mastery

    def count_unread(self, learner: Learner) -> int:
        """How many attempts must be replayed before the learner's mastery is known."""
        return 0 if learner.is_guest else len(self._replay(learner))

    def log(
        self,
        learner: Learner,
        first: date | None = None,
        last: date | None = None,
        *,
        left_out: bool = False,
        sitting: str = "",
    ) -> Attempts:
        """The learner's attempts between two days, in order. They are read as they are needed."""
        self.flush("attempt", "correction")
        with viewing(self.path) as view:
            return reading.log(
                view, learner, self._passed_over, (first, last), left_out=left_out, sitting=sitting
            )

    def notice_passed_over(self) -> None:
        """Say which rows of the log have turned out to be spoiled, if any."""
        if places := sorted(self._passed_over):
            named = listed(places[:_MOST_ROWS_NAMED] + ["more"] * (len(places) > _MOST_ROWS_NAMED))
            self.notice(
                f"{counted(len(places), 'saved answer')} could not be read, so the report leaves "
                f"out {'row' if len(places) == 1 else 'rows'} {named} of the log."
            )

    # Games

    def save_game(
        self, game: SavedGame, replacing: SavedGame | None, attempts: Iterable[Attempt] = ()
    ) -> None:
        """Save a game with its last action's attempts, so that a crash keeps both or neither.

        If another window has gone on from `replacing`, its game stays. The attempts count anyway.
        """
        self._unfinished.pop(game.id, None)
        if game.status is Status.PLAYING:
            self._unfinished[game.id] = game
        if not game.learner_ids:
            self._guests_games[game.id] = game
        else:
            row, seats = game_rows(game)
            save = {"game": row, "seats": seats, "replacing": fingerprint(replacing)}
            self._put(
                Change("save-game", "game", save),
                *(change for attempt in attempts for change in self._appended(attempt)),
            )

    def moved_on(self, game: SavedGame) -> SavedGame | None:
        """The game as another window has left it, if that has made other moves in it."""
        on_their_way = (it.row for it in self._writer.unwritten if it.action == "save-game")
        ours = {fingerprint(game)[0], *(row["replacing"][0] for row in on_their_way)}
        if game.learner_ids and not self._writer.trouble:
            with suppress(StoreError), viewing(self.path, _GLANCE_SECONDS) as view:
                stored = reading.game(view, game.id)
                if stored and fingerprint(stored)[0] not in ours:
                    return stored
        return None

    def put_away(self, game_id: str) -> None:
        """Stop offering to continue a game. Its answers still count."""
        game = self._unfinished.pop(game_id, None)
        if game is None or game.learner_ids:
            self._put(Change("put-away", "game", {"id": game_id}))

    def put_away_unreadable(self, game_id: str) -> None:
        self.put_away(game_id)
        self.notice(f"Saved game {game_id!s:.6} could not be read, so it was put away.")

    def unfinished_games(self, learner: Learner) -> list[SavedGame]:
        """Newest first. The guest's are those with no learner, which last until the app ends."""
        return [
            game
            for game in reversed(self._unfinished.values())
            if learner.id in (game.learner_ids.values() or [GUEST.id])
        ]

    def games(self, learner: Learner) -> list[SavedGame]:
        """Oldest first. The guest's last until the app ends."""
        if learner.is_guest:
            return list(self._guests_games.values())
        self.flush("game", "correction")
        with viewing(self.path) as view:
            return reading.games(view, learner)

    # Drills

    def runs(self, learner: Learner) -> list[Run]:
        """Oldest first. The guest's last until the app ends."""
        if learner.is_guest:
            self._runs.setdefault(learner.id, {})
        elif learner.id not in self._runs:
            self.flush("run", "correction")
            self._read_runs(learner, PATIENCE_SECONDS)
        elif self.saved:
            with suppress(StoreError):
                self._read_runs(learner, _GLANCE_SECONDS)
        return list(self._runs[learner.id].values())

    def _read_runs(self, learner: Learner, lock_seconds: float) -> None:
        with viewing(self.path, lock_seconds) as view:
            self._runs[learner.id] = {run.id: run for run in reading.runs(view, learner)}

    def save_run(self, run: Run) -> None:
        if run.learner_id in self._runs:
            self._runs[run.learner_id][run.id] = run
        if run.learner_id != GUEST.id:
            self._put(Change("save-run", "run", run_row(run)))

    def _write_caches(self) -> None:
        """Never after a long replay: quitting must be quick, and the next start can show a bar."""
        with suppress(StoreError):
            for learner in self.learners:
                if learner.id in self._behind_cache and not self._writer.hurried:
                    replay = self._replay(learner)
                    if len(replay) <= 2 * QUICK_TO_REPLAY and (row := replay.run()):
                        self._put(Change("cache", "snapshot", row))
        self._writer.finish(0)
