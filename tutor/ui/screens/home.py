"""The home screen."""

from functools import partial

from exercises.errors import Illegal, Refused
from tutor.activities.core.prompt import Note
from tutor.family.goal import todays_goal
from tutor.family.household import Household
from tutor.learner.names import Learner
from tutor.store.format import StoreError
from tutor.ui.controls.menu import Item, Menu
from tutor.ui.drawing.box import draw_goal
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.text import Block, Line, Span, shortened
from tutor.ui.frames.frame import Key
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route


class Home(MenuScreen):
    enter_label = "start"

    def __init__(self, tutor: Host) -> None:
        super().__init__(tutor)
        self._mastery = self.household.mastery(tutor.learner)
        self.menu = Menu(
            [
                self._practice_item(),
                Item("Skills", "your map: pick one, or a lesson", tutor.to(Route.SKILLS)),
                Item("Play", "13 Up, 21 Up, 35 Up, Color Up", tutor.to(Route.GAMES)),
                Item("Drill", "beat the clock, and your best", tutor.to(Route.DRILLS)),
                Item("Progress", "for you and your grown-ups", tutor.to(Route.PROGRESS)),
                *self._continue_item(),
            ]
        )
        if notices := self.household.store.take_notices():
            self.notice = Note(" ".join(notices))

    def _practice_item(self) -> Item:
        waiting = self.tutor.practice_set
        if waiting and waiting.left_at:
            detail = f"go on with {waiting.left_at}"
            return Item("Practice", detail, self.tutor.to(Route.PRACTICE_SET, waiting))
        detail = f"{self._mastery.set_size} questions picked for you"
        return Item("Practice", detail, self.tutor.to(Route.PRACTICE))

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
        days = self._mastery.days_in_a_row(self.household.clock.today())
        run = f" · {days} days in a row" if days > 1 else ""
        return [
            Span(
                shortened(self.tutor.learner.name, 36) + run, "muted", self.tutor.to(Route.LEARNERS)
            )
        ]

    def above(self, width: int, height: int) -> list[Block]:
        return [draw_logo(width, height)]

    def below(self, width: int) -> Block:
        if self.tutor.learner.is_guest:
            return [[Span("You are the guest, so nothing is saved.", "muted")]]
        return draw_goal(todays_goal(self.household, self.tutor.learner))

    def keys(self) -> list[Key]:
        move, start, explain, _ = super().keys()
        switch = Key("l", "learners", self.tutor.to(Route.LEARNERS))
        settings = Key("s", "settings", self.tutor.to(Route.SETTINGS))
        leaving = Key("q", "quit", self.tutor.quit), Key("escape", "", self.back)
        return [move, start, switch, settings, explain, *leaving]

    def back(self) -> None:
        raise Illegal("This is home. Press q to quit.")


def open_home(tutor: Host) -> None:
    tutor.when_known([tutor.learner], lambda: tutor.show(Home(tutor)))
    for learner in tutor.household.stale_reports():
        tutor.run_worker(partial(_refresh_report, tutor.household, learner), thread=True)


def _refresh_report(household: Household, learner: Learner) -> None:
    from tutor.reports.formats import refresh_report

    try:
        refresh_report(household.store, learner, household.clock.today(), household.documents())
    except (Refused, StoreError):
        # It is tried again when the app ends, where a failure is reported.
        household.changed.add(learner.id)
