"""The home screen: the companion, the path, today's plan and the week."""

from functools import partial

from exercises.errors import Illegal, Refused
from tutor.activities.core.note import Note
from tutor.activities.practice import bookmark
from tutor.activities.practice.overview import Overview
from tutor.family.household import Household
from tutor.learner.names import Learner
from tutor.store.format import StoreError
from tutor.ui.controls.menu import Item
from tutor.ui.drawing import path
from tutor.ui.drawing.box import draw_button, draw_goal
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import (
    Block,
    Line,
    Span,
    gap,
    shortened,
    side_by_side,
    stacked,
    width_of,
)
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.inputs import Press
from tutor.ui.routes import Route

_SIDEWAYS = {"left": "up", "right": "down"}


class Home(MenuScreen):
    enter_label = "start"
    needs_mastery = True

    def __init__(self, tutor: Host) -> None:
        super().__init__(tutor)
        if notices := self.household.store.take_notices():
            self.notice = Note(" ".join(notices))

    def on_mount(self) -> None:
        if self.tutor.reads_aloud:
            first = self.menu.items[0].label.lower()
            self.tutor.narrator.say(
                [self._overview.greeting, f"Press 1 for {first}, or 3 to play."]
            )

    def items(self) -> list[Item]:
        tutor = self.tutor
        self._overview = Overview(self.household, tutor.learner)
        items = [
            self._practice_item(),
            Item("My map", "your stops, facts and prizes", tutor.to(Route.MAP)),
            Item(
                "Play", "a game picked for you. Press c for them all", tutor.to(Route.SUITED_GAME)
            ),
            Item("Drill", "beat the clock, and your best", tutor.to(Route.DRILLS)),
            Item("Progress", "for you and your grown-ups", tutor.to(Route.PROGRESS)),
            Item("Puzzle", "today's puzzle, and more", tutor.to(Route.PUZZLES)),
            *self._continue_item(),
        ]
        if (task := self._overview.assignment) and task.challenge:
            drill = Item("Your task", task.for_a_child, tutor.to(Route.DRILL, task.challenge))
            return [drill, *items[1:], items[0]._replace(key="p")]
        return items

    def follow(self) -> None:
        was_on_first = not self.menu.place
        super().follow()
        if was_on_first:
            self.menu.cursor.place = 0

    def _practice_item(self) -> Item:
        tutor, waiting = self.tutor, self.tutor.practice_set
        if waiting and waiting.left_at:
            go_on = tutor.to(Route.PRACTICE_SET, waiting)
            return Item("Practice", f"go on with {waiting.left_at}", go_on)
        left = bookmark.find(self.household, tutor.learner)
        go_on_with = left and f"go on with question {len(left.responses) + 1} of {left.size}"
        return Item("Practice", go_on_with or self._overview.plan, tutor.to(Route.PRACTICE))

    def _continue_item(self) -> list[Item]:
        if not self.household.store.unfinished_games(self.tutor.learner):
            return []
        from tutor.activities.saved_games import describe, unfinished_games

        if not (games := unfinished_games(self.household, self.tutor.learner)):
            return []
        more = f"{len(games)} games are waiting" if games[1:] else ""
        detail = more or describe(self.household, games[0], self.tutor.learner)
        return [Item("Continue", detail, self.tutor.to(Route.CONTINUE))]

    def corner(self) -> Line:
        name = Span(shortened(self.tutor.learner.name, 36), "muted", self.tutor.to(Route.LEARNERS))
        return [name, Span(f"   ★ {self._overview.earned.stars}", "bold hint")]

    def draw(self, width: int, height: int) -> Block:
        overview, menu = self._overview, self.menu
        scale = path.scale_for(width, height)
        pip, lowered = path.draw_pip(overview, scale), [[gap(0)]] * (3 * scale - 2)
        bubble = path.draw_bubble(overview.greeting, min(width - 24 - 14 * scale, 52))
        top = side_by_side([pip, [*lowered, *bubble], [*lowered, [], *path.draw_week(overview)]], 2)
        trail = path.draw_trail(overview, width, scale, lambda it: self.tutor.go(Route.MAP, it))
        chips = path.draw_chips(overview, overview.stop.facts, width - 4)
        first = menu.items[0]
        label = f"{'▶' if not menu.place else ' '} 1  {first.label}"
        button = draw_button(
            label, first.detail, 46 + 14 * scale, partial(menu.choose, 0), lit=not menu.place
        )
        blocks = [
            top,
            trail,
            chips if any(chips) else [],
            button,
            [self._row(width)],
            self._below(width),
        ]
        return stacked(blocks, height - 1, settle=True, first_gap_last=True)

    def _row(self, width: int) -> Line:
        """Every choice but the first, side by side."""
        for padding in (2, 1, 0):
            row: Line = []
            for place, item in list(enumerate(self.menu.items))[1:]:
                paper = "on-color on accent" if place == self.menu.place else "on cell"
                pointer = "▶" if place == self.menu.place else " "
                click, space = partial(self.menu.choose, place), " " * padding
                key = Span(f"{space}{pointer}{self.menu.key(place)} ", f"bold hint {paper}", click)
                row += [key, Span(f"{item.label} {space}", f"bold {paper}", click), gap(1)]
            if width_of(row) <= width:
                break
        return row[:-1]

    def _below(self, width: int) -> Block:
        if self.notice:
            return self.notice_block(width)
        if self.menu.place:
            return [[Span(shortened(self.menu.items[self.menu.place].detail, width), "muted")]]
        if self.tutor.learner.is_guest:
            return [[Span("You are the guest, so nothing is saved.", "muted")]]
        return draw_goal(self._overview.goal)

    def keys(self) -> list[Key]:
        move, start, explain, _ = super().keys()
        switch = Key("l", "learners", self.tutor.to(Route.LEARNERS))
        settings = Key("s", "settings", self.tutor.to(Route.SETTINGS))
        grown_ups = Key("g", "grown-ups", self.tutor.to(Route.GROWN_UPS))
        leaving = Key("q", "quit", self.tutor.quit), Key("escape", "", self.back)
        games = Key("c", "games", self.tutor.to(Route.GAMES))
        return [
            move._replace(label=""),
            start._replace(label=""),
            games,
            switch,
            settings,
            grown_ups,
            explain,
            *leaving,
        ]

    def other_key(self, press: Press) -> None:
        self.menu.press(_SIDEWAYS.get(press.key, press.key))

    def back(self) -> None:
        raise Illegal("This is home. Press q to quit.")


def open_home(tutor: Host) -> None:
    def show() -> None:
        tutor.household.pin_given = None
        tutor.wear_theme()
        tutor.show(Home(tutor))

    tutor.after_loading([tutor.learner], show)
    for learner in tutor.household.stale_reports():
        tutor.run_worker(partial(_refresh_report, tutor.household, learner), thread=True)


def _refresh_report(household: Household, learner: Learner) -> None:
    from tutor.reports.formats import refresh_report

    try:
        refresh_report(household.store, learner, household.clock.today(), household.documents())
    except (Refused, StoreError):
        # It is tried again when the app ends, where a failure is reported.
        household.changed.add(learner.id)
