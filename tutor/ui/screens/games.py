"""Choose a game, set it up, or go back to one that was left."""

from functools import partial
from typing import TYPE_CHECKING

from tutor.activities.form import Field
from tutor.activities.play import lobby
from tutor.activities.play.form import fields
from tutor.activities.play.setup import GAMES, GameKind, Setup
from tutor.ui.drawing.text import Block, Span, paragraph
from tutor.ui.screens.choosing import Choosing
from tutor.ui.screens.form import Form
from tutor.ui.screens.frame import Key
from tutor.ui.screens.lesson import with_board_taught
from tutor.ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor

_KINDS = list(GAMES.values())


class Games(Choosing):
    question = "Which game?"

    def __init__(self, tutor: "DiceTutor", kind: GameKind | None = None) -> None:
        super().__init__(tutor)
        items = [
            Item(it.title, f"{it.blurb:<29}{it.players_text}", partial(self._set_up, it))
            for it in _KINDS
        ]
        self.menu = Menu(
            items, _KINDS.index(kind or lobby.last_game(self.household, tutor.learner))
        )

    def heading(self) -> str:
        return "Play"

    @property
    def help_page(self) -> str:  # type: ignore[override]
        return f"rules/{_KINDS[self.menu.place].key}"

    def below(self, width: int) -> Block:
        return paragraph("Press ? to read the rules of this game.", width, "muted")

    def _set_up(self, kind: GameKind) -> None:
        self.tutor.go(SetUp(self.tutor, kind))


class SetUp(Form):
    enter_label = "play"

    def __init__(self, tutor: "DiceTutor", kind: GameKind) -> None:
        super().__init__(tutor)
        self.help_page = f"rules/{kind.key}"
        self.setup = lobby.last_setup(self.household, kind, tutor.learner)

    def heading(self) -> str:
        return f"Play · {self.setup.kind.title}"

    def fields(self) -> list[Field]:
        return fields(self.setup, self.household.store.learners)

    def changed(self, result: Setup) -> None:
        self.setup = result

    def above(self, width: int) -> Block:
        return [[Span("  Press Enter to play  ", "bold on-color on good", self.keys()[0].action)]]

    def finish(self) -> None:
        self.setup.check()
        lobby.remember(self.household, self.tutor.learner, self.setup)
        play = partial(self.tutor.play, self.setup)
        if "top" in self.setup.rules:
            with_board_taught(self.tutor, play)
        else:
            play()

    def back(self) -> None:
        self.tutor.go(Games(self.tutor, self.setup.kind))


class SavedGames(Choosing):
    question = "Which game shall we go on with?"

    def __init__(self, tutor: "DiceTutor") -> None:
        super().__init__(tutor)
        self._games = lobby.unfinished_games(self.household, tutor.learner)
        self.menu = Menu(
            [
                Item(
                    f"{it.day:%b} {it.day.day}",
                    lobby.describe(self.household, it, tutor.learner),
                    partial(tutor.continue_game, it),
                )
                for it in self._games
            ]
        )

    def heading(self) -> str:
        return "Continue"

    def more_keys(self) -> list[Key]:
        return [Key("x", "put away", self._put_away)]

    def _put_away(self) -> None:
        self.household.store.put_away(self._games[self.menu.place].id)
        if self._games[1:]:
            self.tutor.go(SavedGames(self.tutor))
        else:
            self.tutor.home()
