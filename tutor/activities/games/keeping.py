"""Saving a game as it goes: a copy for each learner who plays it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tutor.activities.games.log import ActionLog
from tutor.activities.games.position import Position
from tutor.activities.games.setup import Setup
from tutor.activities.games.stand_ins import absent_seats
from tutor.learner.attempt import Attempt
from tutor.learner.names import GUEST
from tutor.store.games import SavedGame
from tutor.store.store import Store
from tutor.store.tables import GameStatus
from tutor.store.values import packed


def draft_of(
    setup: Setup,
    game: Position,
    log: ActionLog,
    work_in_hand: Mapping[str, Any],
    typed_parts: Sequence[object],
) -> dict[str, Any]:
    """Return all that is saved beside a game's actions, leaving out whatever is empty.

    `typed_parts` are the parts of a real roll that have been typed so far.
    """
    draft = {
        **work_in_hand,
        "absent": absent_seats(setup),
        "winners": list(game.winners),
        "entered": list(typed_parts),
        "seen": log.seen_rolls,
    }
    if setup.division:
        draft["work"] = log.work_of(0)
    return {key: value for key, value in draft.items() if value}


class GameKeeper:
    """Saves one game, and never over what another window has saved since."""

    def __init__(self, store: Store, setup: Setup, sitting: str, saved: SavedGame | None) -> None:
        self._store = store
        self._setup = setup
        self._sitting = sitting
        self.saved = saved
        """The copy that this window follows, as it last saved or read it."""
        self._take_backs = saved.take_backs if saved else 0
        seats = enumerate(setup.seats)
        self._places = {seat.learner.id: place for place, seat in seats if seat.is_learner}
        """Each learner's seat, by their id."""

    @property
    def saves_from_the_start(self) -> bool:
        """A league game, or one at several devices, is saved even before its first move."""
        return bool(self._setup.division or self._setup.is_apart)

    def should_save(self, log: ActionLog) -> bool:
        """Whether the game has got far enough to be saved."""
        return bool(self.saved or log or self.saves_from_the_start)

    def take_newer(self) -> SavedGame | None:
        """If another window has made or undone moves, follow its save and return that."""
        if not self.saved:
            return None
        stored = self._store.games.latest_copy(self.saved)
        if stored.actions == self.saved.actions and stored.take_backs == self.saved.take_backs:
            return None
        self.saved = stored
        self._take_backs = stored.take_backs
        return stored

    def save(
        self,
        game: Position,
        log: ActionLog,
        draft: Mapping[str, Any],
        progress: str,
        attempts: Sequence[Attempt],
    ) -> None:
        """Save each learner's copy of the game, together with the attempts of its last move."""
        store = self._store
        before = self.saved
        stored = store.games.latest_copy(before) if before else None
        moves = tuple(json.loads(packed(log.entries)))  # As they will be read back.
        has_saved_elsewhere = before and stored and stored.at != before.at
        if before and has_saved_elsewhere and moves == before.actions:
            return  # With no move of its own, this window must not wipe the other's marks.
        places = self._places or {GUEST.id: 0}
        learner_id = self._learner_to_follow(places)
        self.saved = SavedGame(
            id=self._sitting,
            key=self._setup.kind.key,
            setup=before.setup if before else self._setup.as_data(),
            actions=moves,
            draft=draft,
            progress=progress,
            status=GameStatus.FINISHED if game.over else GameStatus.PLAYING,
            at=store.games.next_stamp(stored),
            day=store.database.now().date(),
            learner_id=learner_id,
            place=places[learner_id],
            take_backs=self._take_backs,
        )
        copies = []
        for player_id, place in places.items():
            copy = replace(self.saved, learner_id=player_id, place=place, won=place in game.winners)
            if self._setup.is_apart:
                copy = self._put_away_if_abandoned(copy)
            if not self._was_finished_separately(copy, before):
                copies.append(copy)
        store.games.save(copies, attempts)

    def _learner_to_follow(self, places: Mapping[str, int]) -> str:
        """Return whose copy this window follows: the same one as before, or else the first."""
        if self.saved:
            followed = self._store.learner(self.saved.learner_id).id
            if followed in places:
                return followed
        return next(iter(places))

    def _put_away_if_abandoned(self, copy: SavedGame) -> SavedGame:
        """A game that a child has ended, or that a robot finished, is not their win or loss."""
        has_ended_it = self._store.games.latest_copy(copy).status is GameStatus.PUT_AWAY
        has_a_robot = copy.place in copy.draft.get("absent", ())
        robot_finished = has_a_robot and copy.status is GameStatus.FINISHED
        if has_ended_it or robot_finished:
            return replace(copy, status=GameStatus.PUT_AWAY, won=False)
        return copy

    def _was_finished_separately(self, copy: SavedGame, before: SavedGame | None) -> bool:
        """Whether this copy's player has finished the game by other moves, such as at home."""
        if not before:
            return False
        theirs = self._store.games.latest_copy(copy)
        is_in_step = theirs is copy or theirs.actions == before.actions
        return theirs.status is GameStatus.FINISHED and not is_in_step

    def take_back(self, attempt_ids: Sequence[str]) -> None:
        """Count a roll that has been undone, and remove the attempts that were made with it."""
        self._take_backs += 1
        self._store.answers.take_back(attempt_ids, list(self._places))

    def put_away(self) -> None:
        if self.saved:
            self._store.games.put_away(self.saved)
