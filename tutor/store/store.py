"""The store that the rest of the app sees. Writes return at once, and reads include them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Attempt
from tutor.learner.earned import Win
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import GUEST, MOST_LEARNERS, Learner, new_name
from tutor.learner.records import Run
from tutor.store.assignments import assignment_row
from tutor.store.attempts import attempt_row
from tutor.store.database import FILE_ERRORS, reading, writing
from tutor.store.format import StoreError
from tutor.store.games import SavedGame, game_from, game_row
from tutor.store.log import AttemptLog, Track
from tutor.store.records import Contest
from tutor.store.replay import Replay
from tutor.store.runs import run_row
from tutor.store.saving import SavingRecords
from tutor.store.tables import (
    EVERYONE,
    LEARNER_TABLES,
    LOST,
    AttemptRow,
    BestRow,
    CorrectionKind,
    CorrectionRow,
    EarningKind,
    EarningRow,
    GameRow,
    GameStatus,
    LearnerRow,
    Row,
    SettingRow,
    SnapshotRow,
)
from tutor.store.values import moment_of, new_id, packed, stamp_after, utc_text

QUICK_TO_REPLAY = 1000
"""How many attempts can be learned from without anyone having to wait."""
_MOST_ROWS_NAMED = 5


class Store(SavingRecords):
    """Learners, attempts, games and runs, as plain dataclasses."""

    def __init__(self, path: Path, now: Callable[[], datetime]) -> None:
        super().__init__(path, now)
        self._behind_snapshot: set[str] = set()
        self._seen: dict[str, Learner] = {}
        """Each learner whose mastery was read, as they then were."""

    # Learners

    def what_became_of(self, learner: Learner) -> str:
        """A sentence, if the learner is no longer here."""
        now = self.learner(learner.id)
        if now.is_removed:
            return f"{now.name} has been removed. A grown-up can bring them back."
        if now.id == learner.id:
            return ""
        if now.is_guest:
            return f"{learner.name} is not on this computer any more."
        return f"{learner.name}'s work is with {now.name} now."

    def check_is_here(self, *learners: Learner) -> None:
        """As the file now stands."""
        self.look()
        for learner in learners:
            if learner.is_guest:
                raise Illegal(
                    "The guest is always here, and keeps nothing. Choose a learner instead."
                )
            if news := self.what_became_of(learner):
                raise Illegal(f"{news} So nothing was changed.")

    def add_learner(self, name: str, grade: int | None = None) -> Learner:
        return self.add_learners([(name, grade)])[0]

    def add_learners(self, names_and_grades: Iterable[tuple[str, int | None]]) -> list[Learner]:
        """All of them, or none."""
        self.look()
        here, new = self.learners, list[Learner]()
        for name, grade in names_and_grades:
            new.append(Learner(new_id(), new_name(name, here + new), grade))
        if len(here + new) > MOST_LEARNERS:
            raise Illegal(f"There is room for only {MOST_LEARNERS} learners. Remove one first.")
        for learner in new:
            self.cache.add_owner(learner.id)
        self.save(*(LearnerRow(id=it.id, name=it.name, grade=it.grade) for it in new))
        return [self.learner(learner.id) for learner in new]

    def rename(self, learner: Learner, name: str) -> Learner:
        self.check_is_here(learner)
        name = new_name(name, [other for other in self.learners if other.id != learner.id])
        row = self.learner_rows[learner.id]
        self.save(row.but(name=name, name_at=stamp_after(self.now(), row.name_at)))
        return self.learner(learner.id)

    def set_grade(self, learner: Learner, grade: int) -> Learner:
        learner = self.learner(learner.id)
        row = self.learner_rows.get(learner.id) or LearnerRow(id=GUEST.id, name=GUEST.name)
        self.save(row.but(grade=grade, grade_at=stamp_after(self.now(), row.grade_at)))
        return self.learner(learner.id)

    def set_setting(self, learner: Learner, key: str, value: object) -> Learner:
        self._set(self.ids_of(learner), key, value)
        return self.learner(learner.id)

    def set_family(self, key: str, value: object) -> None:
        self._set([EVERYONE], key, value)

    def _set(self, ids: Sequence[str], key: str, value: object) -> None:
        earlier = (row.at for row in self.cache.rows(SettingRow, ids) if row.key == key)
        at = stamp_after(self.now(), *earlier)
        self.save(SettingRow(learner_id=ids[0], key=key, value=packed(value), at=at))

    def assign(self, learners: Sequence[Learner] | None, task: Assignment | None) -> None:
        """With None for the learners, it is for everyone, and those who join later too."""
        owners = [EVERYONE] if learners is None else [learner.id for learner in learners]
        earlier = self.assignment_rows([EVERYONE, *self.learner_rows])
        at = stamp_after(self.now(), *(row.at for row in earlier[-1:]))
        self.save(*(assignment_row(task, owner, at) for owner in owners))

    def keep_stops(self, learner: Learner, passed: Iterable[str], gold: Iterable[str]) -> None:
        learner, at = self.learner(learner.id), utc_text(self.now())
        new = {
            EarningKind.PASSED: set(passed) - learner.earned.passed,
            EarningKind.GOLD: set(gold) - learner.earned.gold,
        }
        self.save(
            *(
                EarningRow(learner_id=learner.id, kind=kind, stop=stop, at=at)
                for kind, stops in new.items()
                for stop in sorted(stops)
            )
        )

    def keep_win(self, learner: Learner, win: Win) -> None:
        what, at = f"{win.prize.key} {win.milestone}", utc_text(self.now())
        theirs = self.learner(learner.id).id
        self.save(
            EarningRow(learner_id=theirs, kind=EarningKind.PRIZE, stop=what, amount=win.day, at=at)
        )

    def keep_score(self, learner: Learner, sitting: str, contest: Contest, score: int) -> None:
        """A game's bid for a best. With 0, an ending that was taken back gives its best back."""
        earlier = [row for row in self.cache.rows(BestRow, [learner.id]) if row.sitting == sitting]
        if score or earlier:
            at = stamp_after(self.now(), *(row.at for row in earlier))
            values: dict[str, Any] = contest._asdict() | {
                "sitting": sitting,
                "score": score,
                "at": at,
            }
            self.save(BestRow(learner_id=learner.id, **values))

    # Attempts

    def record(self, attempt: Attempt) -> None:
        self.save(*self._attempt_rows(attempt))

    def _attempt_rows(self, attempt: Attempt) -> list[Row]:
        """Its learner goes with it, so that it has a home in a backup that is restored later.

        If a restore has already taken them away, they come along as a removed learner.
        """
        learner = self.learner(attempt.learner_id)
        is_gone = learner.is_guest
        if is_gone and (learner := self._seen.get(attempt.learner_id, GUEST)).is_guest:
            return []
        self._behind_snapshot.add(learner.id)
        removed_at = LOST if is_gone or learner.is_removed else None
        own = LearnerRow(
            id=learner.id, name=learner.name, grade=learner.grade, removed_at=removed_at
        )
        return [own, attempt_row(attempt)]

    def take_back(self, attempt_ids: Sequence[str], player_ids: Sequence[str]) -> None:
        """Stop counting attempts that some of these players made on a mistyped roll."""
        kind, at = CorrectionKind.TAKEN_BACK, utc_text(self.now())
        self.save(
            *(
                CorrectionRow(id=new_id(), learner_id=player, attempt_id=attempt, kind=kind, at=at)
                for attempt in attempt_ids
                for player in player_ids
            )
        )

    def notice_spoiled(self, log: AttemptLog) -> None:
        """Say which rows have turned out to be unreadable, if any."""
        if places := sorted(log.spoiled_places):
            named = listed(
                places[:_MOST_ROWS_NAMED] + (["more"] if len(places) > _MOST_ROWS_NAMED else [])
            )
            self.notice(
                f"{counted(len(places), 'saved answer')} could not be read, so the report leaves "
                f"out {'row' if len(places) == 1 else 'rows'} {named} of the log."
            )

    def log_version(self, learner: Learner) -> object:
        """It changes whenever their log does, other than by this window's own answers."""
        return self._version(learner, (AttemptRow, CorrectionRow))

    def record_version(self, learner: Learner) -> object:
        """Likewise, for all that is kept of them."""
        return self.learner(learner.id), self._version(learner, LEARNER_TABLES)

    def _version(self, learner: Learner, tables: Sequence[type[Row]]) -> object:
        ids, changes = self.ids_of(learner), self.cache.changes
        return self.cache.eras, sum(changes[table, owner] for table in tables for owner in ids)

    def _replay(self, learner: Learner) -> Replay:
        self.wait_until_saved()
        ids, path = self.ids_of(learner), self.cache.path
        with reading(path) as session:
            return Replay(session, path, learner, ids, utc_text(self.now()))

    def mastery(self, learner: Learner, track: Track = iter) -> Mastery:
        if learner.is_guest:
            return Mastery.new_for(learner)
        self._seen[learner.id] = learner
        replay = self._replay(learner)
        if snapshot := replay.run(track):
            self._behind_snapshot.add(learner.id)
            if len(replay) > QUICK_TO_REPLAY:  # So that it is never waited for twice.
                self._keep_snapshot(snapshot)
        return replay.mastery

    def count_unread(self, learner: Learner) -> int:
        """How many attempts must be replayed before the learner's mastery is known."""
        return 0 if learner.is_guest else len(self._replay(learner))

    def _keep_snapshot(self, snapshot: SnapshotRow) -> None:
        """It is only a cache, so it raises no revision, and a failure is no loss."""
        with suppress(*FILE_ERRORS), writing(self.cache.path, self.try_seconds) as session:
            if session.get(LearnerRow, snapshot.learner_id):
                session.merge(snapshot)

    def _before_closing(self) -> None:
        """Never after a long replay: quitting must be quick, and the next start can show a bar."""
        with suppress(StoreError):
            for learner in map(self.learner, self._behind_snapshot):
                replay = self._replay(learner)
                if len(replay) <= 2 * QUICK_TO_REPLAY and (snapshot := replay.run()):
                    self._keep_snapshot(snapshot)

    # Games and drills

    def save_game(self, copies: Sequence[SavedGame], attempts: Iterable[Attempt] = ()) -> None:
        """Each learner's copy, with the last move's attempts: a crash keeps all or none."""
        answers = (row for attempt in attempts for row in self._attempt_rows(attempt))
        self.save(*map(game_row, copies), *answers)

    def game_as_it_stands(self, game: SavedGame) -> SavedGame:
        """As this window or another has left it."""
        rows = self.cache.rows(GameRow, self.ids_of(self.learner(game.learner_id)))
        copies = (row for row in rows if row.sitting == game.id)
        furthest = max(copies, key=lambda row: row.precedence, default=None)
        return (furthest and game_from(furthest)) or game

    def next_stamp(self, game: SavedGame | None) -> datetime:
        """For the next save of a game."""
        return moment_of(stamp_after(self.now(), utc_text(game.at) if game else None))

    def put_away(self, game: SavedGame) -> None:
        """Stop offering to continue a game, to any of its players. Its answers still count."""
        players = map(self.learner, {game.learner_id, *game.player_ids})
        rows = (row for player in players for row in self.own_game_rows(player))
        self._put_away([row for row in rows if row.sitting == game.id])

    def take_out_again(self, game: SavedGame) -> None:
        """Undo `put_away`. It counts as a take-back, since a game's row only ever goes forward."""
        players = map(self.learner, {game.learner_id, *game.player_ids})
        rows = (row for player in players for row in self.own_game_rows(player))
        away = [row for row in rows if (row.sitting, row.status) == (game.id, GameStatus.PUT_AWAY)]
        self.save(
            *(row.but(status=GameStatus.PLAYING, take_backs=row.take_backs + 1) for row in away)
        )

    def _put_away(self, rows: Iterable[GameRow]) -> None:
        playing = (row for row in rows if row.status == GameStatus.PLAYING)
        self.save(*(row.but(status=GameStatus.PUT_AWAY) for row in playing))

    def unfinished_games(self, learner: Learner) -> list[SavedGame]:
        """One that cannot be read is put away, with a word."""
        for row in self.own_game_rows(learner):
            if row.status == GameStatus.PLAYING and not game_from(row):
                self._put_away([row])
                self.notice_unreadable_game(row.sitting)
        return super().unfinished_games(learner)

    def notice_unreadable_game(self, game_id: str) -> None:
        self.notice(f"Saved game {game_id:.6} could not be read, so it was put away.")

    def save_run(self, run: Run) -> None:
        self.save(run_row(run))
