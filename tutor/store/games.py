"""Saved games, each with its set-up and every action since; and the best scores in them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

import content
from tutor.learner.attempt import Attempt
from tutor.learner.names import GUEST, Learner
from tutor.store.answers import Answers
from tutor.store.database import Database
from tutor.store.tables import BestRow, GameRow, GameStatus
from tutor.store.values import (
    Moment,
    Unpacked,
    moment_of,
    none_if_spoiled,
    packed,
    stamp_after,
    utc_text,
)

_ACTIONS = TypeAdapter(tuple[dict[str, Any], ...])


@dataclass(frozen=True)
class SavedGame:
    """One learner's copy of a game."""

    id: str
    key: str
    setup: Mapping[str, Any]
    actions: tuple[Mapping[str, Any], ...]
    draft: Mapping[str, Any]
    """The marks, tries, hints and clock of the question under way, and the rolls taken back."""
    progress: str
    """Where it stands, such as "round 4"."""
    status: GameStatus
    at: datetime
    day: date
    learner_id: str
    """Whose copy it is."""
    place: int
    """Their seat."""
    won: bool = False
    take_backs: int = field(default=0, kw_only=True)

    @property
    def player_ids(self) -> list[str]:
        """The learner's id for each seat. A computer's seat has the guest's id."""
        return [seat["learner"] for seat in self.setup["seats"]]

    @property
    def division(self) -> int:
        """The league's division that it was dealt in, or 0."""
        return int(self.setup.get("division", 0))

    @property
    def season(self) -> int:
        """The number of the league's season that it was dealt in."""
        return int(self.setup.get("season", 1))

    @property
    def is_apart(self) -> bool:
        """Whether each player has a device of their own."""
        return bool(self.setup.get("apart"))

    @property
    def is_contest(self) -> bool:
        """Whether there was somebody to beat: not alone, and not Together."""
        has_other_players = len(self.setup["seats"]) > 1
        return has_other_players and not self.setup["rules"].get("together")

    @property
    def is_win(self) -> bool:
        return self.is_contest and self.won and not self.is_draw

    @property
    def is_draw(self) -> bool:
        """Whether the learner shared first place."""
        winners = self.draft.get("winners")
        has_several_winners = isinstance(winners, list) and len(winners) > 1
        return self.is_contest and self.won and has_several_winners

    @property
    def is_against_computers(self) -> bool:
        """Whether every other seat is a computer's. Only a computer has a strength."""
        seats = self.setup["seats"]
        others = [seat for place, seat in enumerate(seats) if place != self.place]
        return all(seat.get("strength") for seat in others)


class Contest(NamedTuple):
    """A kind of game that has a best score of its own."""

    together: bool
    top: int
    size: int
    """The number of players in a game Together, and otherwise the number of dice."""
    by_sum: bool = False


class Games:
    """Each learner who plays a game has a copy of it."""

    def __init__(self, database: Database, answers: Answers) -> None:
        self._database = database
        self._cache = database.cache
        self._answers = answers

    def save(self, copies: Sequence[SavedGame], attempts: Iterable[Attempt] = ()) -> None:
        """The last move's attempts go with it, so that a crash keeps both or neither."""
        answers = [row for attempt in attempts for row in self._answers.rows_for(attempt)]
        self._database.save(*map(_row_for, copies), *answers)

    def next_stamp(self, game: SavedGame | None) -> datetime:
        """The time to give the next save of a game, which is always later than its last."""
        earlier = utc_text(game.at) if game else None
        return moment_of(stamp_after(self._database.now(), earlier))

    def of(self, learner: Learner) -> list[SavedGame]:
        """A learner's readable games, oldest first and without their moves."""
        copies = self._cache.sitting_rows(GameRow, learner.id)
        rows = self._furthest(copies, learner.id)
        games = (_game_from(row, with_actions=False) for row in rows)
        return [game for game in games if game]

    def unfinished(self, learner: Learner) -> list[SavedGame]:
        """The games to go on with, newest first. An unreadable one is put away, with a notice."""
        games = []
        for row in reversed(self._seated(learner.id)):
            if row.status != GameStatus.PLAYING:
                continue
            if game := _game_from(row):
                games.append(game)
            else:
                self._database.save(row.copy_with(status=GameStatus.PUT_AWAY))
                self.notice_unreadable(row.sitting)
        return games

    def notice_unreadable(self, game_id: str) -> None:
        self._database.notice(f"Saved game {game_id:.6} could not be read, so it was put away.")

    def latest_copy(self, game: SavedGame) -> SavedGame:
        """The game as it was last saved by any window, or as given if that cannot be read."""
        rows = self._cache.rows(GameRow, self._cache.ids_of(game.learner_id))
        copies = (row for row in rows if row.sitting == game.id)
        furthest = max(copies, key=lambda row: row.precedence, default=None)
        if not furthest:
            return game
        return _game_from(furthest) or game

    def put_away(self, game: SavedGame, *, for_all: bool = True) -> None:
        """Stop offering to continue a game. Its answers still count."""
        playing = self._copies(game, GameStatus.PLAYING, for_all)
        self._database.save(*(row.copy_with(status=GameStatus.PUT_AWAY) for row in playing))

    def take_out_again(self, game: SavedGame) -> None:
        """Undo `put_away`. It counts as a take-back, since a game's row only ever goes forward."""
        away = self._copies(game, GameStatus.PUT_AWAY, for_all=True)
        rows = [
            row.copy_with(status=GameStatus.PLAYING, take_backs=row.take_backs + 1) for row in away
        ]
        self._database.save(*rows)

    def _copies(self, game: SavedGame, status: GameStatus, for_all: bool) -> list[GameRow]:
        """The copies of a game that have this status: every player's, or just its own learner's."""
        players = {game.learner_id}
        if for_all:
            players.update(game.player_ids)
        rows = (row for player in players for row in self._seated(player))
        return [row for row in rows if row.sitting == game.id and row.status == status]

    def _seated(self, learner_id: str) -> list[GameRow]:
        """The games that a learner has a seat in, even if their answers were moved away."""
        rows = self._cache.rows(GameRow, self._cache.ids_of(learner_id))
        return self._furthest(rows, learner_id)

    def _furthest(self, rows: Iterable[GameRow], learner_id: str) -> list[GameRow]:
        """The furthest copy of each game, oldest first.

        A copy from the learner's own seat is preferred to one that was moved to them.
        """
        ids = self._cache.ids_of(learner_id)

        def merit(row: GameRow) -> tuple[Any, ...]:
            return row.learner_id in ids, row.precedence, row.learner_id

        games: dict[str, GameRow] = {}
        for row in rows:
            other = games.get(row.sitting)
            if not other or merit(row) >= merit(other):
                games[row.sitting] = row
        return sorted(games.values(), key=lambda row: row.at)

    # Bests

    def best(self, learner: Learner, contest: Contest, other_than: str = "") -> int:
        """A learner's best score in a contest, or 0. `other_than` is a sitting to leave out."""
        scores = []
        for row in self._cache.sitting_rows(BestRow, learner.id):
            its_contest = Contest(row.together, row.top, row.size, row.by_sum)
            if its_contest == contest and row.sitting != other_than:
                scores.append(row.score)
        return max(scores, default=0)

    def save_score(self, learner: Learner, sitting: str, contest: Contest, score: int) -> None:
        """Save a game's score. A score of 0 cancels it, for an ending that was taken back."""
        rows = self._cache.rows(BestRow, [learner.id])
        earlier_stamps = [row.at for row in rows if row.sitting == sitting]
        if not (score or earlier_stamps):
            return
        at = stamp_after(self._database.now(), *earlier_stamps)
        best = BestRow(
            learner_id=learner.id, sitting=sitting, score=score, at=at, **contest._asdict()
        )
        self._database.save(best)


def _row_for(game: SavedGame) -> GameRow:
    return GameRow(
        learner_id=game.learner_id,
        sitting=game.id,
        place=game.place,
        won=game.won,
        key=game.key,
        setup=packed(game.setup),
        actions=packed(game.actions),
        draft=packed(game.draft),
        progress=game.progress,
        status=game.status.value,
        moves=len(game.actions),
        take_backs=game.take_backs,
        at=utc_text(game.at),
        day=game.day.isoformat(),
    )


class _Seat(BaseModel):
    learner: str


class _Setup(BaseModel):
    """The parts of a set-up that the store itself reads."""

    seats: list[_Seat]
    rules: dict[str, Any]
    division: int = 0
    season: int = Field(default=1, ge=1, le=100_000)


class _Stored(BaseModel, from_attributes=True):
    """What these columns must hold, for a row to be read."""

    setup: Unpacked[_Setup]
    draft: Unpacked[dict[str, Any]]
    status: GameStatus
    at: Moment
    day: date


@none_if_spoiled
def _game_from(row: GameRow, *, with_actions: bool = True) -> SavedGame:
    stored = _Stored.model_validate(row)
    places = range(len(stored.setup.seats))
    if row.key not in content.table("games") or row.place not in places:
        raise ValueError(f"There is no game {row.key} with a seat {row.place}.")
    actions = _ACTIONS.validate_python(json.loads(row.actions)) if with_actions else ()
    return SavedGame(
        id=row.sitting,
        key=row.key,
        setup=json.loads(row.setup),
        actions=actions,
        draft=stored.draft,
        progress=row.progress,
        status=stored.status,
        at=stored.at,
        day=stored.day,
        learner_id=row.learner_id,
        place=row.place,
        won=row.won,
        take_backs=row.take_backs,
    )


@none_if_spoiled
def among_guests(row: GameRow) -> GameRow:
    """The copy with nameless guests in every other person's seat."""
    setup = json.loads(row.setup)
    for place, seat in enumerate(setup["seats"]):
        seat["learner"] = row.learner_id if place == row.place else GUEST.id
        seat.pop("name", None)
    return row.copy_with(setup=packed(setup))
