"""A practice set, its summary, and the one question asked before a learner's first set."""

from collections.abc import Callable, Sequence
from functools import partial

from exercises.questions import Question
from exercises.skills import SKILLS
from tutor.activities.practice.practice import Practice
from tutor.learner.mastery import went_well
from tutor.learner.mix import STARTING_POINTS
from tutor.ui.controls.menu import Item, Menu
from tutor.ui.drawing.box import draw_goal
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.pixels import stars
from tutor.ui.drawing.text import Block, Line, Span, paragraph, shortened, stacked
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.frames.frame import Frame, Key
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route

_MOST_DOTS = 20


class PracticeScreen(ActivityScreen):
    activity: Practice

    def __init__(self, tutor: Host, practice: Practice) -> None:
        super().__init__(tutor, practice)
        if tutor.practice_set is not practice:
            tutor.end_practice_set()
        tutor.practice_set = practice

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
        again = self.tutor.to(Route.PRACTICE, self.activity.skills, self.activity.asked_count)
        return [Key("enter", "go again", again)]


class StartingPoint(MenuScreen):
    question = "What are you working on?"
    help_page = "help/learners"

    def __init__(self, tutor: Host, then: Callable[[], None]) -> None:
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


def open_practice(tutor: Host, skills: Sequence[str] = (), count: int | None = None) -> Frame:
    """Start a new set. A learner with no history is first asked where to start."""
    household, learner = tutor.household, tutor.learner
    if learner.grade is None and not skills and not household.mastery(learner).total.asked:
        return StartingPoint(tutor, tutor.to(Route.PRACTICE, skills, count))
    return PracticeScreen(tutor, Practice(household, learner, skills, count))


def open_these(tutor: Host, questions: Sequence[Question]) -> Frame:
    return PracticeScreen(tutor, Practice(tutor.household, tutor.learner, questions=questions))
