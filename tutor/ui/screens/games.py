"""Choose a game, set it up, or go back to one that was left."""

from functools import partial
from typing import TYPE_CHECKING

from tutor.activities.play import lobby
from tutor.activities.play.form import Field, fields
from tutor.activities.play.setup import GAMES, GameKind
from tutor.ui.drawing.text import Block, Line, Span, fitted, paragraph, stacked
from tutor.ui.screens.choosing import Choosing
from tutor.ui.screens.frame import Frame, Key, Press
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


class SetUp(Frame):
    def __init__(self, tutor: "DiceTutor", kind: GameKind) -> None:
        super().__init__(tutor)
        self.help_page = f"rules/{kind.key}"
        self.setup = lobby.last_setup(self.household, kind, tutor.learner)
        self._place, self._digits = 0, ""

    @property
    def _fields(self) -> list[Field]:
        return fields(self.setup, self.household.store.learners)

    def heading(self) -> str:
        return f"Play · {self.setup.kind.title}"

    def draw(self, width: int, height: int) -> Block:
        shown = self._fields
        rows: Block = []
        for place, field in enumerate(shown):
            rows += [[]] * (bool(rows) and 2 * len(shown) + 4 <= height) + [self._row(place, field)]
        tip = (
            "You can type any number here."
            if shown[self._place].typed
            else "Use the arrows to change things."
        )
        start = [[Span("  Press Enter to play  ", "bold on-color on good", self._start)]]
        return stacked(
            [start, rows, self.refusal_block(width) or paragraph(tip, width, "muted")], height
        )

    def _row(self, place: int, field: Field) -> Line:
        here = place == self._place
        paper = "on-color on accent" if here else "on cell"
        forward, backward = partial(self._step, 1, place), partial(self._step, -1, place)
        return [
            Span(f" {'▶' if here else ' '} {fitted(field.label, 20)}", f"bold {paper}", forward),
            Span(" ‹ ", f"bold {paper}", backward),
            Span(fitted(field.text, 30), paper, forward),
            Span(" › ", f"bold {paper}", forward),
        ]

    def keys(self) -> list[Key]:
        explain, back = super().keys()
        return [
            Key("enter", "play", self._start),
            Key("down", "move", partial(self._move, 1)),
            Key("right", "change", partial(self._step, 1, self._place)),
            Key(explain.name, "rules", explain.action),
            back,
        ]

    def other_key(self, press: Press) -> None:
        field = self._fields[self._place]
        if press.key in ("up", "tab"):
            self._move(-1 if press.key == "up" else 1)
        elif press.key in ("left", " "):
            self._step(-1 if press.key == "left" else 1, self._place)
        elif field.typed and (press.char.isdecimal() or press.key == "backspace"):
            self._digits = (self._digits + press.char)[:5] if press.char else str(field.value)[:-1]
            self.setup = field.set_to(int(self._digits or 0))
        elif (
            press.char.isdecimal()
            and not isinstance(field.value, bool)
            and int(press.char) in field.values
        ):
            self.setup = field.set_to(int(press.char))

    def _move(self, step: int) -> None:
        self._place, self._digits = (self._place + step) % len(self._fields), ""

    def _step(self, step: int, place: int) -> None:
        self.setup = self._fields[place].stepped(step)
        self._place, self._digits = place, ""

    def _start(self) -> None:
        self.tutor.play(self.setup)
        lobby.remember(self.household, self.tutor.learner, self.setup)

    def back(self) -> None:
        self.tutor.go(Games(self.tutor, self.setup.kind))


class SavedGames(Choosing):
    question = "Which game shall we go on with?"

    def __init__(self, tutor: "DiceTutor") -> None:
        super().__init__(tutor)
        self._games = self.household.store.unfinished_games(tutor.learner)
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
        lobby.put_away(self.household, self._games[self.menu.place])
        if self._games[1:]:
            self.tutor.go(SavedGames(self.tutor))
        else:
            self.tutor.home()
