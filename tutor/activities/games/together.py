"""The family's best score at a game played Together."""

from exercises.thirteen_up.game import Game
from tutor.activities.games.setup import Setup
from tutor.store.store import Store


class FamilyBest:
    """Kept with each person who played, for each board, way of scoring and number of players."""

    def __init__(self, store: Store, setup: Setup, game: Game) -> None:
        self._store, self._people = store, [it.learner for it in setup.seats if it.is_person]
        self._key = (
            f"together:{game.rules.top}:{'sum' if game.rules.by_sum else 'count'}:{game.players}"
        )
        self.before = self._best()
        self._raised_to = 0

    def _best(self) -> int:
        self._store.refresh()
        kept = (it.settings.get(self._key) for it in (*self._store.learners, self._store.guest))
        return max((score for score in kept if isinstance(score, int)), default=0)

    def keep(self, game: Game) -> None:
        """A game whose ending was taken back gives its best back too, unless it has been beaten."""
        best = self._best()
        if game.over:
            self.before, self._raised_to = best, game.score(0)
            self._set(max(best, game.score(0)))
        elif self._raised_to == best:
            self._raised_to = 0
            self._set(self.before)

    def _set(self, best: int) -> None:
        for learner in self._people:
            self._store.set_setting(learner, self._key, best)

    def verdict(self, game: Game) -> str:
        if game.score(0) > self.before:
            return "That's a new family best!"
        return f"Your family's best is {self.before}."
