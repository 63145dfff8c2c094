"""A game in play, and its result."""

from typing import Any

from tutor.activities.games.color_up import ColorUpSession
from tutor.activities.games.session import GameSession
from tutor.ui.drawing.pixels import stars
from tutor.ui.drawing.scores import draw_cards, draw_rows, draw_standings
from tutor.ui.drawing.text import Block, Line, Span, paragraph, stacked
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.frames.frame import Key
from tutor.ui.host import Host
from tutor.ui.routes import Route


class GameScreen(ActivityScreen):
    """An activity's screen with a scoreboard."""

    activity: GameSession[Any]

    def __init__(self, tutor: Host, session: GameSession[Any]) -> None:
        super().__init__(tutor, session)
        self.updated()

    def updated(self) -> None:
        self._players = self.activity.players

    def corner(self) -> Line:
        return [Span(self.activity.goal, "muted")]

    def above(self, width: int, roomy: bool) -> list[Block]:
        if isinstance(self.activity, ColorUpSession):
            return [draw_rows(self._players, width, roomy=roomy and len(self._players) <= 4)]
        return [draw_cards(self._players, width)]

    def draw_over(self, width: int, height: int) -> Block:
        headline = paragraph(self.prompt.text, width, "bold good")
        tip = paragraph(self.prompt.tip, width, "hint")
        return stacked(
            [stars(3), headline, draw_standings(self._players), tip], height, settle=True
        )

    def over_keys(self) -> list[Key]:
        session = self.activity
        undo = [Key("u", "undo roll", session.take_back)] if self.prompt.can_take_back else []
        return [Key("enter", "rematch", self.tutor.to(Route.GAME, session.setup.tidied())), *undo]

    def keys(self) -> list[Key]:
        *keys, explain, back = super().keys()
        return [
            *keys,
            Key(explain.name, "rules", explain.action),
            Key(back.name, "leave", back.action),
        ]

    def leave(self) -> None:
        self.activity.leave()
