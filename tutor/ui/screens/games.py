"""Choose a game, set it up and start it."""

from functools import partial

from tutor.activities.games import lobby, suited
from tutor.activities.games.form import fields
from tutor.activities.games.setup import GAMES, GameKind, Setup
from tutor.family.field import Field
from tutor.ui.controls.menu import Item
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Span, paragraph
from tutor.ui.frames.form import FormScreen
from tutor.ui.frames.game import GameScreen
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route

_KINDS = list(GAMES.values())


class Games(MenuScreen):
    question = "Which game?"

    def __init__(self, tutor: Host, kind: GameKind | None = None) -> None:
        super().__init__(
            tutor, _KINDS.index(kind or lobby.last_game(tutor.household, tutor.learner))
        )

    def items(self) -> list[Item]:
        return [
            Item(it.title, f"{it.blurb:<29}{it.players_text}", partial(self._set_up, it))
            for it in _KINDS
        ]

    def heading(self) -> str:
        return "Play"

    @property
    def help_page(self) -> str:  # type: ignore[override]
        return f"rules/{_KINDS[self.menu.place].key}"

    def below(self, width: int) -> Block:
        return paragraph("Press ? for help with this game's rules.", width, "muted")

    def more_keys(self) -> list[Key]:
        return [Key("r", "rivals", self.tutor.to(Route.RIVALS))]

    def _set_up(self, kind: GameKind) -> None:
        self.tutor.show(SetUp(self.tutor, kind))


class SetUp(FormScreen):
    enter_label = "play"

    def __init__(self, tutor: Host, kind: GameKind) -> None:
        super().__init__(tutor)
        self.help_page = f"rules/{kind.key}"
        self.setup = lobby.last_setup(self.household, kind, tutor.learner)

    def heading(self) -> str:
        return f"Play · {self.setup.kind.title}"

    def fields(self) -> list[Field]:
        return fields(self.setup, self.household.store.learners)

    def follow(self) -> None:
        self.setup = lobby.as_it_stands(self.household, self.setup)

    def changed(self, result: Setup) -> None:
        self.setup = result

    def above(self, width: int) -> Block:
        return [[Span("  Press Enter to play  ", "bold on-color on good", self.keys()[0].action)]]

    def finish(self) -> None:
        self.setup.check()
        lobby.remember(self.household, self.tutor.learner, self.setup)
        self.tutor.go(Route.GAME, self.setup)

    def back(self) -> None:
        self.tutor.show(Games(self.tutor, self.setup.kind))


def open_game(tutor: Host, setup: Setup) -> None:
    learners = [seat.learner for seat in setup.seats]
    tutor.after_loading(
        learners, lambda: GameScreen.begin(tutor, lobby.start(tutor.household, setup))
    )


def open_suited_game(tutor: Host) -> None:
    open_game(tutor, suited.for_learner(tutor.household, tutor.learner))
