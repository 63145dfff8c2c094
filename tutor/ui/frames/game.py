"""A game in play, and its score sheet."""

from typing import Any

from tutor.activities.games.session import GameSession
from tutor.ui.drawing.box import draw_band
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.rivals import draw_rival
from tutor.ui.drawing.scores import draw_boards, draw_label, draw_rows, draw_table
from tutor.ui.drawing.text import (
    Block,
    Line,
    Span,
    padded,
    paragraph,
    shortened,
    side_by_side,
    stacked,
)
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route

_FACE_WIDTH, _MOST_BESIDE_A_FACE = 15, 3


class GameScreen(ActivityScreen):
    """An activity's screen with a scoreboard."""

    activity: GameSession[Any]

    def __init__(self, tutor: Host, session: GameSession[Any]) -> None:
        super().__init__(tutor, session)
        self.updated()

    def updated(self) -> None:
        self._players = self.activity.players

    def closing_words(self) -> list[str]:
        return [self.prompt.text, *self.activity.sheet.praise, "Press Enter for a rematch."]

    def corner(self) -> Line:
        said = self.activity.tally if self.activity.game.over else ""
        return [Span(shortened(said or self.activity.goal, 44), "muted")]

    def label(self) -> Line:
        return next((draw_label(it) for it in self._players if it.on_table), [])

    def above(self, width: int, roomy: bool) -> list[Block]:
        """Every player but the one whose board is on the table. With room, beside the rival."""
        session = self.activity
        others = [it for it in self._players if not it.on_table]
        has_face = roomy and session.talk.latest and len(self._players) <= _MOST_BESIDE_A_FACE
        room = width - _FACE_WIDTH * bool(has_face)
        if not others or session.setup.rules.get("together"):
            scores = []
        elif others[0].top:
            scores = draw_boards(others, room, 2 if roomy or len(others) < 3 else 1)
        else:
            scores = draw_rows(others, room, roomy=roomy and not has_face and len(others) <= 4)
        if not has_face:
            return [scores]
        said = [[Span(f"  “{session.talk.latest}”", "accent")], *[[]] * (len(scores) < 3)]
        beside = [padded(line, min(room, 70)) for line in (*said, *scores)]
        return [side_by_side([draw_rival(session.talk.key), beside], 1)]

    def draw_over(self, width: int, height: int) -> Block:
        session, sheet, players = self.activity, self.activity.sheet, self._players
        ink = "bold good" if sheet.has_human_winner else "bold"
        top = paragraph(self.prompt.text, width - _FACE_WIDTH - 2, ink)
        if session.talk.latest and len(players) <= _MOST_BESIDE_A_FACE:
            said = [[], *top, [Span(f"“{session.talk.latest}”", "accent")]]
            top = side_by_side([draw_rival(session.talk.key), said], 3)
        praise = [line for it in sheet.praise for line in paragraph(it, width, "bold hint")]
        if len(praise) == 1:
            praise = draw_band(sheet.praise[0], min(width - 4, 70))
        praise += paragraph(self.prompt.tip, width, "hint")
        if players[0].top:
            boards = draw_boards(
                players, width, 3 if len(players) <= 2 else 2, apart=len(players) <= 2
            )
            key = "★ found alone   ✓ crossed off" + "   « from a steal" * bool(
                session.setup.rules.get("unaided")
            )
            table = draw_table(sheet.rows, [""] * len(sheet.rows), width)
            blocks = [
                top,
                praise,
                [*boards, *[[]] * (len(players) <= 2), [Span(key, "muted")]],
                table,
            ]
        else:
            totals = ["Score", *(it.score for it in players)]
            blocks = [top, praise, draw_table(sheet.rows, totals, width)]
        while sum(map(len, blocks)) > height:
            blocks.pop(-1 if len(blocks) > 3 else 1)
        return stacked(blocks, height, settle=True)

    def over_keys(self) -> list[Key]:
        session, tutor = self.activity, self.tutor
        undo = [Key("u", "undo roll", session.take_back)] if self.prompt.can_take_back else []
        rematch = Key("enter", "rematch", tutor.to(Route.GAME, session.rematch))
        return [rematch, Key("c", "change game", tutor.to(Route.GAMES)), *undo]

    def keys(self) -> list[Key]:
        *keys, explain, back = super().keys()
        if not (
            self.activity.has_begun or self.activity.setup.code or self.activity.setup.own_dice
        ):
            keys.append(Key("c", "change game", self.tutor.to(Route.GAMES)))
        return [*keys, explain._replace(label="rules"), back._replace(label="leave")]

    def leave(self) -> None:
        self.activity.leave()
