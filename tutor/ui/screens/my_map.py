"""The child's own map: every stop on the path, their fact grids, and their prizes."""

from functools import partial

from exercises.errors import Illegal
from exercises.path import LANDS, PRIZES, STOPS, Prize, Stop
from tutor.activities.practice.overview import Overview, StopState
from tutor.activities.tasks.lesson import Lesson
from tutor.ui.controls.moving import Cursor
from tutor.ui.drawing import path
from tutor.ui.drawing.box import draw_tabs
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import (
    Block,
    Line,
    Span,
    aligned,
    clickable,
    paragraph,
    side_by_side,
    spaced,
    stacked,
)
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.routes import Route

_GRIDS = {"Adding": "add", "Taking away": "subtract", "Times": "multiply"}
_TABS = ["Path", *_GRIDS, "Prizes"]
_STOPS = list(STOPS.values())
_SAYS = {
    StopState.GOLD: "Gold!",
    StopState.PASSED: "Passed.",
    StopState.HERE: "You are here.",
    StopState.OPEN: "Open.",
    StopState.LATER: "Still to come. You can try it now.",
}
_SIDEWAYS = {"left": "up", "right": "down"}


class MyMap(Frame):
    help_page = "help/map"
    needs_mastery = True

    def __init__(self, tutor: Host, stop: Stop | None = None) -> None:
        super().__init__(tutor)
        self.follow()
        self._tab, self._prize = Cursor(), Cursor()
        self._stop = Cursor(_STOPS.index(stop or self._overview.stop))

    def follow(self) -> None:
        self._overview = Overview(self.household, self.tutor.learner)

    def heading(self) -> str:
        return "My map"

    def corner(self) -> Line:
        earned = self._overview.earned
        passed = Span(f"{len(earned.passed)} of {len(STOPS)} stops", "muted")
        return [passed, Span(f"   ★ {earned.stars}", "bold hint")]

    @property
    def _shown(self) -> str:
        return _TABS[self._tab.place]

    def draw(self, width: int, height: int) -> Block:
        tabs = [draw_tabs(_TABS, self._shown, self._show)]
        scale = path.scale_for(width, height)
        if self._shown == "Path":
            blocks = self._path(width, scale, roomy=height >= 19)
        elif self._shown == "Prizes":
            blocks = self._prizes(width)
        else:
            skill = _GRIDS[self._shown]
            reading = "The top number, take away the side one." if skill == "subtract" else ""
            grid = path.draw_grid(self._overview, skill, width - 2, scale)
            blocks = [grid, paragraph(reading, width, "muted"), path.draw_fact_key()]
        return stacked([tabs, *blocks, self.notice_block(width)], height)

    def _path(self, width: int, scale: int, *, roomy: bool) -> list[Block]:
        chosen, overview = _STOPS[self._stop.place], self._overview
        lands = (path.draw_land(overview, it, chosen, scale, self._point_at) for it in LANDS)
        state = overview.about(chosen) or _SAYS[overview.stop_state(chosen)]
        said = [Span(chosen.title, "bold"), Span(f"   {state}", "muted")]
        about = [[Span(chosen.example or "Win or lose!", "muted")]]
        detail = path.draw_chips(overview, chosen.facts, width - 2) if chosen.facts else about
        return [aligned(spaced(lands, apart=roomy)), [said], detail]

    def _prizes(self, width: int) -> list[Block]:
        overview, chosen = self._overview, PRIZES[self._prize.place]
        shown = [PRIZES[place] for place in self._prize.window(len(PRIZES), width // 17)]
        cards = [
            clickable(
                [
                    *path.draw_prize(it, overview),
                    [Span(self._label(it, chosen).center(14), "bold hint")],
                ],
                partial(self._wear, it),
            )
            for it in shown
        ]
        won = (
            f"You have won {len(overview.earned.prizes)} of {len(PRIZES)}. Pass stops to win more."
        )
        return [side_by_side(cards, 3), paragraph(won, width, "muted")]

    def _label(self, prize: Prize, chosen: Prize) -> str:
        is_worn = prize is self._overview.earned.worn(self.tutor.learner.settings, prize.kind)
        return f"{'▲ ' * (prize is chosen)}{'in use' * is_worn}".strip()

    def keys(self) -> list[Key]:
        stop, tutor = _STOPS[self._stop.place], self.tutor
        keys = [Key("tab", "next", Repeatable(partial(self._tab.press, "tab", len(_TABS))))]
        move = Key("right", "move", Repeatable(partial(self._move, "right")))
        if self._shown == "Path":
            keys += [
                move,
                Key("enter", "play" if stop.game else "try it", tutor.to(Route.STOP, stop)),
            ]
            keys += [Key("l", "lesson", partial(self._teach, stop))] * bool(stop.skill)
            keys += [Key("s", "skills", tutor.to(Route.SKILLS))]
        elif self._shown == "Prizes":
            keys += [move, Key("enter", "use it", partial(self._wear, PRIZES[self._prize.place]))]
        return [*keys, *super().keys()]

    def other_key(self, press: Press) -> None:
        if press.key == "shift+tab":
            self._tab.press(press.key, len(_TABS))
        else:
            self._move(press.key)

    def _move(self, key: str) -> None:
        if self._shown == "Prizes":
            self._prize.press(_SIDEWAYS.get(key, key), len(PRIZES))
        elif self._shown != "Path":
            self._tab.press(_SIDEWAYS.get(key, ""), len(_TABS))
        elif key in ("up", "down"):
            lands = Cursor(list(LANDS).index(_STOPS[self._stop.place].land))
            lands.press(key, len(LANDS))
            self._point_at(next(it for it in _STOPS if it.land == list(LANDS)[lands.place]))
        else:
            self._stop.press(_SIDEWAYS.get(key, key), len(_STOPS))

    def _show(self, tab: str) -> None:
        self._tab.place = _TABS.index(tab)

    def _point_at(self, stop: Stop) -> None:
        self._stop.place = _STOPS.index(stop)

    def _teach(self, stop: Stop) -> None:
        lesson = Lesson(self.household, self.tutor.learner, stop.lesson)
        self.tutor.go(Route.LESSON, lesson, self.tutor.to(Route.STOP, stop))

    def _wear(self, prize: Prize) -> None:
        """Put a prize to use, or take it off if it is in use already."""
        self._prize.place, learner, earned = (
            PRIZES.index(prize),
            self.tutor.learner,
            self._overview.earned,
        )
        if prize not in earned.prizes:
            raise Illegal("That one is still to win.")
        is_worn = prize is earned.worn(learner.settings, prize.kind)
        self.household.store.set_setting(learner, prize.kind, "none" if is_worn else prize.key)
