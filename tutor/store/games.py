"""A game as it is saved: how it was set up, and every action since."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any
from zlib import crc32

import content
from tutor.store.rows import Row, count_of, decoder, moment_of, of_type, packed, utc_text


class Status(StrEnum):
    """Whether a game can still be gone on with."""

    PLAYING = "playing"
    FINISHED = "finished"
    PUT_AWAY = "put-away"


@dataclass(frozen=True)
class SavedGame:
    """A game as one row and its seats."""

    id: str
    key: str
    setup: Mapping[str, Any]
    actions: tuple[Mapping[str, Any], ...]
    draft: Mapping[str, Any]
    """The marks, tries, hints and clock of the question under way, and the rolls taken back."""
    progress: str
    """Where it stands, such as "round 4"."""
    status: Status
    at: datetime
    day: date
    learner_ids: Mapping[int, str]
    """By seat."""
    winners: tuple[int, ...] = ()
    """The seats of learners who won."""

    @property
    def is_contest(self) -> bool:
        """Whether there was somebody to beat: not alone, and not Together."""
        return len(self.setup["seats"]) > 1 and not self.setup["rules"].get("together")

    @property
    def is_win(self) -> bool:
        return self.is_contest and bool(self.winners)


def game_rows(game: SavedGame) -> tuple[Row, list[Row]]:
    row = {
        "id": game.id,
        "key": game.key,
        "setup": packed(game.setup),
        "actions": packed(game.actions),
        "draft": packed(game.draft),
        "progress": game.progress,
        "status": game.status.value,
        "at": utc_text(game.at),
        "day": game.day.isoformat(),
    }
    return row, [
        {"game_id": game.id, "learner_id": learner_id, "place": seat, "won": seat in game.winners}
        for seat, learner_id in game.learner_ids.items()
    ]


@decoder
def game_from(row: Mapping[Any, Any], seats: Iterable[Mapping[Any, Any]] = ()) -> SavedGame:
    seats, setup = list(seats), json.loads(row["setup"])
    if row["key"] not in content.table("games"):
        raise ValueError(f"There is no game {row['key']}.")
    of_type(list, setup["seats"])
    of_type(dict, setup["rules"])
    return SavedGame(
        id=row["id"],
        key=row["key"],
        setup=setup,
        actions=tuple(of_type(dict, it) for it in json.loads(row["actions"])),
        draft=of_type(dict, json.loads(row["draft"])),
        progress=of_type(str, row["progress"]),
        status=Status(row["status"]),
        at=moment_of(row["at"]),
        day=date.fromisoformat(row["day"]),
        learner_ids={count_of(seat["place"]): seat["learner_id"] for seat in seats},
        winners=tuple(seat["place"] for seat in seats if seat["won"]),
    )


def fingerprint(game: SavedGame | None) -> list[int]:
    """Of its moves, and of the rest. A save carries the fingerprint of what it means to replace."""
    parts = (game.actions, (game.draft, game.status)) if game else ((), ())
    return [crc32(packed(part).encode()) for part in parts]


def may_replace_game(stored: SavedGame, new: SavedGame, replacing: list[int]) -> bool:
    """A save with no new move needs the stored game unchanged; one with a move, its moves."""
    if fingerprint(new)[0] == replacing[0]:
        return fingerprint(stored) == replacing
    only_adds = new.actions[:-1][: len(stored.actions)] == stored.actions
    return only_adds or fingerprint(stored)[0] == replacing[0]
