"""A game in play, and its result."""

from typing import TYPE_CHECKING, Any

from tutor.activities.play.color_up import ColorUpTable
from tutor.activities.play.table import Table
from tutor.ui.drawing.pixels import stars
from tutor.ui.drawing.scores import draw_cards, draw_rows, draw_standings
from tutor.ui.drawing.text import Block, Line, Span, paragraph, stacked
from tutor.ui.screens.activity import ActivityScreen
from tutor.ui.screens.frame import Key

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor


class GameScreen(ActivityScreen):
    activity: Table[Any]

    def __init__(self, tutor: "DiceTutor", table: Table[Any]) -> None:
        super().__init__(tutor, table)
        self.updated()

    def updated(self) -> None:
        self._players = self.activity.players

    def corner(self) -> Line:
        return [Span(self.activity.goal, "muted")]

    def above(self, width: int, roomy: bool) -> list[Block]:
        if isinstance(self.activity, ColorUpTable):
            return [draw_rows(self._players, width, roomy=roomy and len(self._players) <= 4)]
        return [draw_cards(self._players, width)]

    def draw_over(self, width: int, height: int) -> Block:
        headline = paragraph(self.prompt.text, width, "bold good")
        tip = paragraph(self.prompt.tip, width, "hint")
        return stacked(
            [stars(3), headline, draw_standings(self._players), tip], height, settle=True
        )

    def over_keys(self) -> list[Key]:
        table = self.activity
        undo = [Key("u", "undo roll", table.take_back)] if self.prompt.can_take_back else []
        return [Key("enter", "rematch", lambda: self.tutor.play(table.setup.tidied())), *undo]

    def keys(self) -> list[Key]:
        *keys, explain, back = super().keys()
        return [
            *keys,
            Key(explain.name, "rules", explain.action),
            Key(back.name, "leave", back.action),
        ]

    def leave(self) -> None:
        self.activity.leave()
