"""A game as it is saved: how it was set up, and every action since."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

import content
from tutor.learner.names import GUEST
from tutor.store.tables import GameRow, GameStatus
from tutor.store.values import decoder, moment_of, of_type, packed, utc_text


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
        """By seat. A computer has the guest's."""
        return [seat["learner"] for seat in self.setup["seats"]]

    @property
    def is_contest(self) -> bool:
        """Whether there was somebody to beat: not alone, and not Together."""
        return len(self.setup["seats"]) > 1 and not self.setup["rules"].get("together")

    @property
    def is_win(self) -> bool:
        return self.is_contest and self.won


def game_row(game: SavedGame) -> GameRow:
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


@decoder
def game_from(row: GameRow, *, with_actions: bool = True) -> SavedGame:
    setup = json.loads(row.setup)
    if row.key not in content.table("games"):
        raise ValueError(f"There is no game {row.key}.")
    for seat in of_type(list, setup["seats"]):
        of_type(str, seat["learner"])
    of_type(dict, setup["rules"])
    return SavedGame(
        id=row.sitting,
        key=row.key,
        setup=setup,
        actions=tuple(of_type(dict, it) for it in json.loads(row.actions)) if with_actions else (),
        draft=of_type(dict, json.loads(row.draft)),
        progress=row.progress,
        status=GameStatus(row.status),
        at=moment_of(row.at),
        day=date.fromisoformat(row.day),
        learner_id=row.learner_id,
        place=range(len(setup["seats"]))[row.place],
        won=row.won,
        take_backs=row.take_backs,
    )


@decoder
def among_guests(row: GameRow) -> GameRow:
    """The copy with guests in every other learner's seat."""
    setup = json.loads(row.setup)
    for place, seat in enumerate(setup["seats"]):
        seat["learner"] = row.learner_id if place == row.place else GUEST.id
    return row.but(setup=packed(setup))
