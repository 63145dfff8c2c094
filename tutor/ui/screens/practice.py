"""A practice set, its summary, and the one question asked before a learner's first set."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from exercises.skills import SKILLS
from tutor.activities.practice import Practice
from tutor.learner.mastery import went_well
from tutor.learner.mix import STARTING_POINTS
from tutor.ui.drawing.box import draw_goal
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.pixels import stars
from tutor.ui.drawing.text import Block, Line, Span, paragraph, shortened, stacked
from tutor.ui.screens.activity import ActivityScreen
from tutor.ui.screens.choosing import Choosing
from tutor.ui.screens.frame import Key
from tutor.ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor

_MOST_DOTS = 20


class PracticeScreen(ActivityScreen):
    activity: Practice

    def corner(self) -> Line:
        practice = self.activity
        name, done = shortened(self.tutor.learner.name, 20), practice.responses
        if practice.count > _MOST_DOTS:
            return [Span(f"{name}   {len(done)} of {practice.count}", "muted")]
        dots = [Span("●", "good" if went_well(it) else "muted") for it in done]
        return [
            Span(f"{name}   ", "muted"),
            *dots,
            Span("○" * (practice.count - len(done)), "muted"),
        ]

    def draw_over(self, width: int, height: int) -> Block:
        summary = self.activity.summary
        results = [line for text in summary.results for line in paragraph(text, width)]
        news = [
            line for text in summary.news for line in paragraph(f"★ {text}", width, "bold hint")
        ]
        headline = paragraph(summary.headline, width, "bold good")
        coming_back = paragraph(summary.coming_back, width, "muted")
        goal = draw_goal(summary.goal) if summary.goal else []
        blocks = [stars(summary.stars), headline, results, news, coming_back, goal]
        return stacked(blocks, height, settle=True)

    def over_keys(self) -> list[Key]:
        practice = self.activity
        return [
            Key(
                "enter",
                "go again",
                partial(self.tutor.practice, practice.skills, practice.asked_count),
            )
        ]


class StartingPoint(Choosing):
    question = "What are you working on?"
    help_page = "help/learners"

    def __init__(self, tutor: "DiceTutor", then: Callable[[], None]) -> None:
        super().__init__(tutor)
        self._then = then
        self.menu = Menu(
            [
                Item(SKILLS[skill].title, SKILLS[skill].example, partial(self._start, grade))
                for grade, skill in STARTING_POINTS.items()
            ]
        )

    def above(self, width: int, height: int) -> list[Block]:
        return [draw_logo(width, height), *super().above(width, height)]

    def below(self, width: int) -> Block:
        return paragraph(
            "This is just where we start. The questions will grow with you.", width, "muted"
        )

    def _start(self, grade: int) -> None:
        self.household.store.set_grade(self.tutor.learner, grade)
        self._then()
