"""What a file holds, as plain dataclasses."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sqlmodel import col

from exercises.errors import Illegal
from exercises.prizes import PRIZES
from tutor.learner.assignment import Assignment
from tutor.learner.earned import Earned, Win
from tutor.learner.names import GUEST, Learner, find_learner, name_key
from tutor.learner.records import Run
from tutor.store import queries
from tutor.store.assignments import assignment_from
from tutor.store.cache import CACHED_TABLES, Cache
from tutor.store.database import reading
from tutor.store.games import SavedGame, game_from
from tutor.store.log import AttemptLog
from tutor.store.runs import run_from
from tutor.store.tables import (
    EVERYONE,
    AssignmentRow,
    AttemptRow,
    BestRow,
    CorrectionKind,
    EarningKind,
    EarningRow,
    GameRow,
    GameStatus,
    LearnerRow,
    RunRow,
    SettingRow,
    SittingRow,
)
from tutor.store.values import decoder, moment_of

OfASitting = TypeVar("OfASitting", bound=SittingRow)
_GRADES = range(13)


class Contest(NamedTuple):
    """What a best in a game is a best at."""

    together: bool
    top: int
    size: int
    """How many players, if together, and else how many dice."""
    by_sum: bool = False


_AT_ONCE = timedelta(seconds=0.1)
"""Work for everyone that a pupil's own replaces in the same act never reached them."""


class Records:
    """Everyone in one file. A learner is read with all the ids that they have had."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self._learners: tuple[int, dict[str, Learner]] = (-1, {})
        """Those already put together, and from which version of the cache."""

    @classmethod
    def of_file(cls, path: Path) -> "Records":
        cache = Cache(path)
        cache.look()
        return cls(cache)

    def wait_until_saved(self) -> bool:
        """Before the log is read. In a file that is only being read, all is saved."""
        return True

    # Learners

    @property
    def learner_rows(self) -> dict[str, LearnerRow]:
        return {row.id: row for row in self.cache.rows(LearnerRow, [EVERYONE])}

    def ids_of(self, learner: Learner) -> list[str]:
        return queries.ids_of(self.learner_rows.values(), self.learner(learner.id).id)

    @property
    def learners(self) -> list[Learner]:
        """In the order they were added, leaving out those who are removed."""
        return self._several(filter(queries.is_here, self.learner_rows.values()))

    @property
    def removed_learners(self) -> list[Learner]:
        """The latest first."""
        removed = (row for row in self.learner_rows.values() if row.removed_at and not row.same_as)
        return self._several(sorted(removed, key=lambda row: str(row.removed_at), reverse=True))

    def _several(self, rows: Iterable[LearnerRow]) -> list[Learner]:
        ids = [row.id for row in rows if row.id != GUEST.id]
        self.cache.read_ahead([SettingRow, AssignmentRow, EarningRow], ids)  # In one go.
        return list(map(self.learner, ids))

    @property
    def guest(self) -> Learner:
        return self.learner(GUEST.id)

    def learner(self, learner_id: str) -> Learner:
        """As they are now, even if removed, or else whoever they were merged into, or the guest."""
        if self._learners[0] != self.cache.version:
            self._learners = self.cache.version, {}
        known = self._learners[1]
        if learner_id not in known:
            rows = self.learner_rows
            guest = rows.get(GUEST.id) or LearnerRow(id=GUEST.id, name=GUEST.name)
            row = rows.get(learner_id, guest)
            row = rows.get(row.same_as, guest) if row.same_as else row
            known[learner_id] = self._put_together(row, queries.ids_of(rows.values(), row.id))
        return known[learner_id]

    def _put_together(self, row: LearnerRow, ids: Sequence[str]) -> Learner:
        assigned = self.assignment_rows(ids if row.id == GUEST.id else [*ids, EVERYONE])
        return Learner(
            row.id,
            str(row.name),
            row.grade if row.grade in _GRADES else None,
            self._settings(ids),
            assignment_from(assigned[-1]) if assigned else None,
            _earned(self.cache.rows(EarningRow, ids)),
            is_removed=bool(row.removed_at),
        )

    def read_ahead(self, learner: Learner) -> None:
        self.cache.read_ahead(CACHED_TABLES, self.ids_of(learner))

    def player(self, learner_id: str) -> Learner:
        """For a seat in a game, where a guest stands in for a learner who is removed."""
        learner = self.learner(learner_id)
        return self.guest if learner.is_removed else learner

    def find(self, name: str) -> Learner:
        try:
            return self.learner(find_learner(name, self.learners).id)
        except Illegal:
            for learner in self.removed_learners:
                if name_key(learner.name) == name_key(name):
                    how = '"dicetutor learners bring-back" undoes that'
                    raise Illegal(f"{learner.name} has been removed. {how}.") from None
            raise

    def _settings(self, ids: Sequence[str]) -> dict[str, Any]:
        rows = sorted(self.cache.rows(SettingRow, ids), key=lambda row: row.precedence)
        return dict(filter(None, map(_setting_from, rows)))

    @property
    def family(self) -> dict[str, Any]:
        """The settings that are for everyone."""
        return self._settings([EVERYONE])

    def assignments(self, learner: Learner) -> list[Assignment]:
        """All that they have had, oldest first. One whose last day was moved is there once."""
        rows = self.assignment_rows([*self.ids_of(learner), EVERYONE])
        tasks: dict[object, Assignment] = {}
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            if task := assignment_from(row):
                replaced = decoder(moment_of)(following.at) if following and following.at else None
                if not (replaced and row.at and replaced - moment_of(row.at) < _AT_ONCE):
                    tasks[task.given, task.what] = task._replace(replaced=replaced)
        return list(tasks.values())

    @property
    def assignment_for_everyone(self) -> Assignment | None:
        """What a learner who joins now would have."""
        return next(map(assignment_from, self.assignment_rows([EVERYONE])[-1:]), None)

    def assignment_rows(self, ids: Sequence[str]) -> list[AssignmentRow]:
        """The latest last."""
        rows = self.cache.rows(AssignmentRow, ids)
        return sorted(rows, key=lambda row: row.precedence)

    # Sittings

    def log(
        self,
        learner: Learner,
        first: date | None = None,
        last: date | None = None,
        *,
        left_out: bool = False,
        sitting: str = "",
    ) -> AttemptLog:
        """The learner's attempts between two days, in order. They are read as they are needed."""
        self.wait_until_saved()
        ids, day = self.ids_of(learner), col(AttemptRow.day)
        tests = [queries.is_left_out_of(ids) if left_out else queries.counts_for(ids)]
        if first:
            tests.append(day >= first.isoformat())
        if last:
            tests.append(day <= last.isoformat())
        if sitting:
            tests = [*map(queries.unindexed, tests), col(AttemptRow.sitting) == sitting]
        with reading(self.cache.path) as session:
            return AttemptLog(session, self.cache.path, *tests)

    def sitting_rows(
        self, table: type[OfASitting], learner: Learner, *, with_left_out: bool = False
    ) -> list[OfASitting]:
        """A game, a run or a best is theirs if its sitting's last answer is."""
        ids, moved = self.ids_of(learner), self.cache.moved_sittings
        givers = {giver for (_, giver), move in moved.items() if move.counts_for in ids}

        def is_theirs(row: SittingRow) -> bool:
            if not (move := moved.get((row.sitting, row.learner_id))):
                return row.learner_id in ids
            return move.counts_for in ids and (with_left_out or move.kind == CorrectionKind.MOVED)

        return list(filter(is_theirs, self.cache.rows(table, [*ids, *sorted(givers - set(ids))])))

    def runs(self, learner: Learner) -> list[Run]:
        """Oldest first. One whose dice they had played before, on any computer, is a replay."""
        found = filter(None, map(run_from, self.sitting_rows(RunRow, learner)))
        runs, first_runs = sorted(found, key=lambda run: run.at), dict[tuple[str, str], Run]()
        for place, run in enumerate(runs):
            if first_runs.setdefault((run.challenge.mode, run.challenge.word), run).at < run.at:
                runs[place] = replace(run, replayed=True)
        return runs

    def games(self, learner: Learner) -> list[SavedGame]:
        """Oldest first, and without their moves."""
        rows = _furthest(self.sitting_rows(GameRow, learner), self.ids_of(learner))
        return [game for row in rows if (game := game_from(row, with_actions=False))]

    def own_game_rows(self, learner: Learner) -> list[GameRow]:
        """Of the games that they have a seat in, whoever's the answers have become."""
        ids = self.ids_of(learner)
        return _furthest(self.cache.rows(GameRow, ids), ids)

    def unfinished_games(self, learner: Learner) -> list[SavedGame]:
        """Newest first."""
        rows = (row for row in self.own_game_rows(learner) if row.status == GameStatus.PLAYING)
        return list(filter(None, map(game_from, rows)))[::-1]

    def best(self, learner: Learner, contest: Contest, other_than: str = "") -> int:
        """`other_than` is a sitting to leave out."""
        scores = (
            row.score
            for row in self.sitting_rows(BestRow, learner)
            if Contest(row.together, row.top, row.size, row.by_sum) == contest
            and row.sitting != other_than
        )
        return max(scores, default=0)


def _furthest(rows: Iterable[GameRow], ids: Sequence[str]) -> list[GameRow]:
    """One copy of each game, oldest first. A learner's own seat comes before one moved to them."""

    def merit(row: GameRow) -> tuple[Any, ...]:
        return row.learner_id in ids, row.precedence, row.learner_id

    games: dict[str, GameRow] = {}
    for row in rows:
        games[row.sitting] = (
            max(row, games[row.sitting], key=merit) if row.sitting in games else row
        )
    return sorted(games.values(), key=lambda row: row.at)


@decoder
def _setting_from(row: SettingRow) -> tuple[str, Any]:
    return row.key, json.loads(row.value)


def _earned(rows: Sequence[EarningRow]) -> Earned:
    passed, gold = (
        frozenset(row.stop for row in rows if row.kind == kind)
        for kind in (EarningKind.PASSED, EarningKind.GOLD)
    )
    stars = max((row.amount for row in rows if row.kind == EarningKind.STARS), default=0)
    won = ((row, *row.stop.partition(" ")) for row in rows if row.kind == EarningKind.PRIZE)
    wins = {
        Win(row.amount, milestone, PRIZES[key]) for row, key, _, milestone in won if key in PRIZES
    }
    return Earned(stars, passed, gold, tuple(sorted(wins))).on_the_path
