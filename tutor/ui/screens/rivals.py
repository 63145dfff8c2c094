"""The ladder of rivals: how each plays, and how the learner has done against them."""

from functools import partial

from exercises.rivals import RIVALS
from tutor.activities.games import suited
from tutor.activities.games.setup import GAMES
from tutor.activities.games.tally import against_computers
from tutor.ui.controls.menu import Item
from tutor.ui.drawing.rivals import draw_rival
from tutor.ui.drawing.text import Block, Span, side_by_side, wrapped
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.routes import Route

_KEYS = list(RIVALS)


class Rivals(MenuScreen):
    enter_label = "play"

    def items(self) -> list[Item]:
        record, items = against_computers(self.household.store, self.tutor.learner), []
        for key, rival in RIVALS.items():
            so_far = "you won {} of {}".format(*record[key]) if key in record else "not played yet"
            detail = f"{GAMES[rival.game].title:<20}{so_far}"
            items.append(Item(rival.name, detail, partial(self._play, key)))
        return items

    def heading(self) -> str:
        return "Play · Rivals"

    def above(self, width: int, height: int) -> list[Block]:
        key = _KEYS[self.menu.place]
        rival = RIVALS[key]
        plays = [[Span(row.ljust(40))] for row in wrapped(rival.plays, 40)]
        said = [
            [Span(rival.name, "bold"), Span(f"  “{rival.says['hello']}”", "accent")],
            [],
            *plays,
        ]
        return [side_by_side([draw_rival(key, 1 + (height >= 30)), said], 3)]

    def _play(self, key: str) -> None:
        self.tutor.go(Route.GAME, suited.against(self.household, self.tutor.learner, key))

    def back(self) -> None:
        self.tutor.go(Route.GAMES)
