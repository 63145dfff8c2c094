"""Go back to a game that was left."""

from exercises.errors import Illegal, Refused
from tutor.activities import saved_games
from tutor.store.games import SavedGame
from tutor.ui.controls.menu import Item
from tutor.ui.drawing.footer import Key
from tutor.ui.frames.game import GameScreen
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route


class SavedGames(MenuScreen):
    question = "Which game shall we go on with?"

    def items(self) -> list[Item]:
        tutor = self.tutor
        self._games = saved_games.unfinished_games(self.household, tutor.learner)
        return [
            Item(
                f"{it.day:%b} {it.day.day}",
                saved_games.describe(self.household, it, tutor.learner),
                tutor.to(Route.SAVED_GAME, it),
            )
            for it in self._games
        ]

    def follow(self) -> None:
        if self.household.store.unfinished_games(self.tutor.learner):
            super().follow()
        else:
            self.tutor.go_home()

    def heading(self) -> str:
        return "Continue"

    def more_keys(self) -> list[Key]:
        return [Key("x", "put away", self._put_away)]

    def _put_away(self) -> None:
        self.household.store.put_away(self._games[self.menu.place])


def open_saved_games(tutor: Host) -> None:
    games = saved_games.unfinished_games(tutor.household, tutor.learner)
    if games[1:]:
        tutor.show(SavedGames(tutor))
    elif games:
        open_saved_game(tutor, games[0])
    else:
        raise Illegal("That game is over now.")


def open_saved_game(tutor: Host, saved: SavedGame) -> None:
    def resume() -> None:
        try:
            session = saved_games.resume(tutor.household, saved)
        except Refused as refusal:
            tutor.household.store.notice(str(refusal))
            tutor.go(Route.HOME)
        else:
            screen = Route.MATCH.opener if session.setup.code else GameScreen
            tutor.show(screen(tutor, session))

    tutor.after_loading(list(map(tutor.household.store.player, saved.player_ids)), resume)
