"""A game as it is saved: how it was set up, and every action since."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from tutor.store.rows import Row, decoder, packed, utc_text


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    PUT_AWAY = "put-away"


@dataclass(frozen=True)
class SavedGame:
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
    def is_win(self) -> bool:
        """Whether a learner beat somebody: not alone, and not Together."""
        contest = len(self.setup["seats"]) > 1 and not self.setup["rules"].get("together")
        return contest and bool(self.winners)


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
def game_from(row: Mapping[Any, Any], seats: Iterable[Mapping[Any, Any]]) -> SavedGame:
    seats = list(seats)
    return SavedGame(
        id=row["id"],
        key=row["key"],
        setup=json.loads(row["setup"]),
        actions=tuple(json.loads(row["actions"])),
        draft=json.loads(row["draft"]),
        progress=row["progress"],
        status=Status(row["status"]),
        at=datetime.fromisoformat(row["at"]),
        day=date.fromisoformat(row["day"]),
        learner_ids={seat["place"]: seat["learner_id"] for seat in seats},
        winners=tuple(seat["place"] for seat in seats if seat["won"]),
    )
