"""Saving a game as it goes: a copy for each learner who plays it."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tutor.activities.games.setup import Setup
from tutor.learner.attempt import Attempt
from tutor.learner.names import GUEST
from tutor.store.games import SavedGame
from tutor.store.store import Store
from tutor.store.tables import GameStatus
from tutor.store.values import packed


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

    def take_newer(self) -> SavedGame | None:
        """The game as another window has left it, if that has made other moves in it."""
        if not self.saved:
            return None
        stored = self._store.games.as_it_stands(self.saved)
        if (stored.actions, stored.take_backs) == (self.saved.actions, self.saved.take_backs):
            return None
        self.saved = stored
        self._take_backs = stored.take_backs
        return stored

    def save(
        self,
        actions: Sequence[Mapping[str, Any]],
        draft: Mapping[str, Any],
        progress: str,
        winners: Sequence[int] | None,
        attempts: Sequence[Attempt],
        absent: Collection[int],
    ) -> None:
        """`winners` is None until the game is over. A computer has the seats that are `absent`."""
        store = self._store
        before = self.saved
        stored = before and store.games.as_it_stands(before)
        moves = tuple(json.loads(packed(actions)))  # As they will be read back.
        if before and stored and stored.at != before.at and moves == before.actions:
            return  # With no move of its own, it must not wipe another window's marks.
        places = self._places or {GUEST.id: 0}
        followed = store.learner(before.learner_id).id if before else ""
        learner_id = followed if followed in places else next(iter(places))
        self.saved = SavedGame(
            id=self._sitting,
            key=self._setup.kind.key,
            setup=before.setup if before else self._setup.as_data(),
            actions=moves,
            draft={key: value for key, value in draft.items() if value},
            progress=progress,
            status=GameStatus.PLAYING if winners is None else GameStatus.FINISHED,
            at=store.games.next_stamp(stored),
            day=store.database.now().date(),
            learner_id=learner_id,
            place=places[learner_id],
            take_backs=self._take_backs,
        )
        copies = [
            replace(self.saved, learner_id=whose, place=place, won=place in (winners or ()))
            for whose, place in places.items()
        ]
        if self._setup.is_apart:
            copies = [self._as_a_device_has_it(copy, absent) for copy in copies]
        store.games.save([copy for copy in copies if not self._is_over_for(copy, before)], attempts)

    def _as_a_device_has_it(self, copy: SavedGame, absent: Collection[int]) -> SavedGame:
        """A game that a child has ended, or that a robot finished, is not their win or loss."""
        has_ended_it = self._store.games.as_it_stands(copy).status is GameStatus.PUT_AWAY
        robot_finished = copy.place in absent and copy.status is GameStatus.FINISHED
        if has_ended_it or robot_finished:
            return replace(copy, status=GameStatus.PUT_AWAY, won=False)
        return copy

    def _is_over_for(self, copy: SavedGame, before: SavedGame | None) -> bool:
        """Whether that player has finished the game by themselves, as at home."""
        theirs = self._store.games.as_it_stands(copy) if before else copy
        is_in_step = theirs is copy or (before and theirs.actions == before.actions)
        return theirs.status is GameStatus.FINISHED and not is_in_step

    def take_back(self, attempt_ids: Sequence[str]) -> None:
        """A roll has been undone, and with it these attempts."""
        self._take_backs += 1
        self._store.answers.take_back(attempt_ids, list(self._places))
