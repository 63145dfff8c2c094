"""The family's best score at a game played Together."""

from exercises.thirteen_up.game import Game
from tutor.activities.games.setup import Setup
from tutor.store.games import Contest
from tutor.store.store import Store


class FamilyBest:
    """The best for one board, way of scoring and number of players.

    A game's score is stored with each person who played it.
    """

    def __init__(self, store: Store, setup: Setup, game: Game, sitting: str) -> None:
        self._store = store
        self._sitting = sitting
        self._people = [seat.learner for seat in setup.seats if seat.is_person]
        self._contest = Contest(True, game.rules.top, game.players, game.rules.by_sum)
        self.before = self._best_of_other_games()

    def _best_of_other_games(self) -> int:
        store = self._store
        return max(
            store.games.best(learner, self._contest, other_than=self._sitting)
            for learner in store.compared
        )

    def save(self, game: Game) -> None:
        """Save this game's score. If its ending has been taken back, its score is too."""
        self.before = self._best_of_other_games()
        score = game.score(0) if game.over else 0
        for learner in self._people:
            self._store.games.save_score(learner, self._sitting, self._contest, score)

    def verdict(self, game: Game) -> str:
        if game.score(0) > self.before:
            return "That's a new family best!"
        return f"Your family's best is {self.before}."
