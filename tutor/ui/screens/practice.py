"""A practice set, the end of a set or a day, and the question asked before a first set."""

from collections.abc import Callable, Sequence
from functools import partial

from exercises.path import Stop
from exercises.questions import Question
from tutor.activities.core.prompt import Ask
from tutor.activities.practice import puzzles
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.summary import SetSummary
from tutor.family import settings
from tutor.learner.model.mastery import went_well
from tutor.ui.controls.menu import Item
from tutor.ui.drawing import path
from tutor.ui.drawing.box import draw_goal
from tutor.ui.drawing.dice import draw_logo
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import (
    Block,
    Line,
    Span,
    aligned,
    paragraph,
    shortened,
    side_by_side,
    stacked,
    width_of,
    wrapped,
)
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.frames.frame import Frame
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route

_MOST_MARKS = 20


class PracticeScreen(ActivityScreen):
    activity: Practice

    def __init__(self, tutor: Host, practice: Practice) -> None:
        super().__init__(tutor, practice)
        if tutor.practice_set is not practice:
            tutor.end_practice_set()
        tutor.practice_set = practice

    def closing_words(self) -> list[str]:
        summary = self.activity.summary
        if summary.ends_the_day:
            return [summary.overview.goal.text, *summary.news, summary.overview.tomorrow]
        return [summary.headline, *summary.news, "Press Enter to go again."]

    def corner(self) -> Line:
        practice = self.activity
        name, done = Span(shortened(self.tutor.learner.name, 20), "muted"), practice.responses
        if self.prompt.ask is Ask.OVER:
            return [name, Span(f"   ★ {practice.summary.overview.earned.stars}", "bold hint")]
        if practice.count > _MOST_MARKS:
            return [name, Span(f"   {len(done)} of {practice.count}", "muted")]
        marks = [Span("★", "hint") if went_well(it) else Span("●", "muted") for it in done]
        return [name, Span("   "), *marks, Span("○" * (practice.count - len(done)), "muted")]

    def draw_over(self, width: int, height: int) -> Block:
        summary = self.activity.summary
        draw = _draw_day if summary.ends_the_day else _draw_set
        return stacked(draw(summary, width, height), height, settle=True, first_gap_last=True)

    def over_keys(self) -> list[Key]:
        tutor, summary = self.tutor, self.activity.summary
        again = tutor.to(Route.PRACTICE, *self.activity.request)
        if not summary.ends_the_day:
            return [Key("enter", "go again", again)]
        game = summary.overview.game
        onward = (
            Key("enter", f"play {game.rival.capitalize()}", tutor.to(Route.STOP, game))
            if game
            else Key("enter", "home", self.back)
        )
        return [onward, Key("m", "more practice", again)]


def _beside_pip(
    summary: SetSummary, said: Sequence[tuple[str, str]], width: int, scale: int
) -> Block:
    """Each sentence in its ink. As many are said as there is room for."""
    pip = path.draw_pip(summary.overview, scale)
    room = min(width - width_of(pip[0]) - 6, 60)
    lines = [[Span(row, ink)] for text, ink in said for row in wrapped(text, room)]
    return side_by_side([pip, [[]] * ((len(pip) - len(lines) + 1) // 2) + lines], 4)


def _draw_set(summary: SetSummary, width: int, height: int) -> list[Block]:
    overview, scale = summary.overview, 1 + (height >= 34)
    said = [(summary.headline, "bold"), *((it, "bold hint") for it in summary.news)]
    stars = " ".join("★" * summary.stars) if summary.stars <= _MOST_MARKS else f"★ {summary.stars}"
    results = [line for text in summary.results for line in paragraph(text, width)]
    return [
        _beside_pip(summary, said, width, scale),
        paragraph(stars, width, "bold hint"),
        results + paragraph(summary.coming_back, width, "muted"),
        path.draw_trail(overview, width, scale, lambda _: None),
        draw_goal(overview.goal),
    ]


def _draw_day(summary: SetSummary, width: int, height: int) -> list[Block]:
    overview, earned = summary.overview, summary.overview.earned
    said = [
        (overview.goal.text, "bold good"),
        *([(it, "bold hint") for it in summary.news] or [(summary.all_day, "")]),
        (overview.tomorrow, "bold"),
    ]
    top = _beside_pip(summary, said, width, 1 + (height >= 34))
    grid = path.draw_grid(overview, overview.grid_skill, width - 35)
    prizes = [it for it in (*earned.prizes[-1:], earned.next_prize) if it]
    room = (width - width_of(grid[0]) - 2) // 16
    cards = [path.draw_prize(prize, overview) for prize in prizes[-room:] if room]
    shelf = (
        aligned(
            [
                [
                    Span(
                        "Your prizes" if cards[1:] or not earned.next_prize else "Your next prize",
                        "bold",
                    )
                ],
                *side_by_side(cards, 2),
            ]
        )
        if cards
        else []
    )
    return [top[: max(height - len(grid), 0)], side_by_side([grid, shelf], 3)]


class StartingPoint(MenuScreen):
    question = "What are you working on?"
    help_page = "help/learners"

    def __init__(self, tutor: Host, then: Callable[[], None]) -> None:
        super().__init__(tutor)
        self._then = then

    def items(self) -> list[Item]:
        points = settings.STARTING_POINTS.items()
        return [Item(*words, partial(self._start, grade)) for grade, words in points]

    def above(self, width: int, height: int) -> list[Block]:
        return [draw_logo(width, height), *super().above(width, height)]

    def below(self, width: int) -> Block:
        said = "This is just where we start. The questions will grow with you."
        return paragraph(said, width, "muted")

    def _start(self, grade: int) -> None:
        self.household.store.set_grade(self.tutor.learner, grade)
        self._then()


class VoiceOffer(MenuScreen):
    question = "Shall I read the questions out loud?"
    help_page = "help/settings"

    def __init__(self, tutor: Host, then: Callable[[], None]) -> None:
        super().__init__(tutor)
        self._then = then

    def items(self) -> list[Item]:
        yes, no = partial(self._choose, True), partial(self._choose, False)
        return [Item("Yes", "read to me", yes), Item("No", "I can read", no)]

    def on_mount(self) -> None:
        self.tutor.narrator.say([self.question, "Pick 1 for yes, or 2 for no."])

    def above(self, width: int, height: int) -> list[Block]:
        return [draw_logo(width, height), *super().above(width, height)]

    def _choose(self, wanted: bool) -> None:
        self.household.store.set_setting(self.tutor.learner, settings.READ_ALOUD.key, wanted)
        self._then()


def open_practice(
    tutor: Host,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
    stop: Stop | None = None,
) -> Frame:
    """Start a set. A learner with no history is first asked where to start, and about a voice."""
    household, learner = tutor.household, tutor.learner
    if not (skills or tables or stop or household.mastery(learner).total.asked):
        go_on = tutor.to(Route.PRACTICE, skills, count)
        if learner.grade is None:
            return StartingPoint(tutor, go_on)
        if settings.may_want_a_voice(learner) and tutor.narrator.voice.exists:
            return VoiceOffer(tutor, go_on)
    tutor.end_practice_set()
    return PracticeScreen(
        tutor, Practice(household, learner, skills, count, tables=tables, stop=stop)
    )


def open_these(tutor: Host, questions: Sequence[Question]) -> Frame:
    return PracticeScreen(tutor, Practice(tutor.household, tutor.learner, questions=questions))


def open_puzzles(tutor: Host, request: puzzles.PuzzleRequest | None = None) -> Frame:
    request = request or puzzles.suggested(tutor.household, tutor.learner)
    return PracticeScreen(tutor, puzzles.start(tutor.household, tutor.learner, request))


def open_stop(tutor: Host, stop: Stop) -> None:
    """Practice just this stop, or play its game."""
    if stop.game:
        from tutor.activities.games import suited

        tutor.go(Route.GAME, suited.for_stop(tutor.household, tutor.learner, stop))
    else:
        tutor.go(Route.PRACTICE, (), None, (), stop)
