"""The home screen."""

from typing import TYPE_CHECKING

from exercises.errors import Illegal
from tutor.activities.goal import todays_goal
from tutor.activities.prompt import Note
from tutor.ui.drawing.box import draw_goal
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.text import Block, Line, Span, shortened
from tutor.ui.screens.choosing import Choosing
from tutor.ui.screens.frame import Key
from tutor.ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor


class Home(Choosing):
    enter_label = "start"

    def __init__(self, tutor: "DiceTutor") -> None:
        super().__init__(tutor)
        self._mastery = self.household.mastery(tutor.learner)
        self.menu = Menu(
            [
                self._practice_item(),
                Item("Skills", "your map: pick one, or a lesson", self._pick_skills),
                Item("Play", "13 Up, 21 Up, 35 Up, Color Up", self._play),
                Item("Drill", "beat the clock, and your best", self._drill),
                Item("Progress", "for you and your grown-ups", self._progress),
                *self._continue_item(),
            ]
        )
        if notices := self.household.store.take_notices():
            self.notice = Note(" ".join(notices))

    def _practice_item(self) -> Item:
        waiting = self.tutor.practice_set
        if waiting and len(waiting.responses) < waiting.count:
            detail = f"go on with question {len(waiting.responses) + 1} of {waiting.count}"
            return Item("Practice", detail, lambda: self.tutor.show_practice(waiting))
        detail = f"{self._mastery.set_size} questions picked for you"
        return Item("Practice", detail, self.tutor.practice)

    def _continue_item(self) -> list[Item]:
        if not self.household.store.unfinished_games(self.tutor.learner):
            return []
        from tutor.activities.play.lobby import describe, unfinished_games

        if not (games := unfinished_games(self.household, self.tutor.learner)):
            return []
        more = f"{len(games)} games are waiting" if games[1:] else ""
        detail = more or describe(self.household, games[0], self.tutor.learner)
        return [Item("Continue", detail, self._continue)]

    def _continue(self) -> None:
        from tutor.ui.screens.games import SavedGames

        games = self.household.store.unfinished_games(self.tutor.learner)
        if games[1:]:
            self.tutor.go(SavedGames(self.tutor))
        else:
            self.tutor.continue_game(games[0])

    def _pick_skills(self) -> None:
        from tutor.ui.screens.skills import Skills

        self.tutor.go(Skills(self.tutor))

    def _drill(self) -> None:
        from tutor.ui.screens.drills import Drills

        self.tutor.go(Drills(self.tutor))

    def _progress(self) -> None:
        from tutor.ui.screens.progress import Progress

        self.tutor.go(Progress(self.tutor))

    def _settings(self) -> None:
        from tutor.ui.screens.settings import Settings

        self.tutor.go(Settings(self.tutor))

    def _play(self) -> None:
        from tutor.ui.screens.games import Games

        self.tutor.go(Games(self.tutor))

    def corner(self) -> Line:
        days = self._mastery.days_in_a_row(self.household.clock.today())
        run = f" · {days} days in a row" if days > 1 else ""
        return [
            Span(shortened(self.tutor.learner.name, 36) + run, "muted", self.tutor.pick_learner)
        ]

    def above(self, width: int, height: int) -> list[Block]:
        return [draw_logo(width, height)]

    def below(self, width: int) -> Block:
        if self.tutor.learner.is_guest:
            return [[Span("You are the guest, so nothing is saved.", "muted")]]
        return draw_goal(todays_goal(self.household, self.tutor.learner))

    def keys(self) -> list[Key]:
        move, start, explain, _ = super().keys()
        switch = Key("l", "learners", self.tutor.pick_learner)
        return [
            move,
            start,
            switch,
            Key("s", "settings", self._settings),
            explain,
            Key("q", "quit", self.tutor.quit),
            Key("escape", "", self.back),
        ]

    def back(self) -> None:
        raise Illegal("This is home. Press q to quit.")
