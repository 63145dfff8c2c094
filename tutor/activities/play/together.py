"""The family's best score at a game played Together."""

from exercises.thirteen_up.game import Game
from tutor.activities.play.setup import Setup
from tutor.store.store import Store


class FamilyBest:
    """Kept with each person who played, for each board, way of scoring and number of players."""

    def __init__(self, store: Store, setup: Setup, game: Game) -> None:
        self._store, self._people = store, [it.learner for it in setup.seats if it.is_person]
        self._key = (
            f"together:{game.rules.top}:{'sum' if game.rules.by_sum else 'count'}:{game.players}"
        )
        self.before: int = max(
            it.settings.get(self._key, 0) for it in (*store.learners, store.guest)
        )

    def keep(self, game: Game) -> None:
        """A game whose ending was taken back gives its best back too."""
        best = max(self.before, game.score(0) if game.over else 0)
        for learner in self._people:
            self._store.set_setting(learner, self._key, best)

    def verdict(self, game: Game) -> str:
        if game.score(0) > self.before:
            return "That's a new family best!"
        return f"Your family's best is {self.before}."
