"""The drill menu with its history, a drill's settings and code, and drills in play."""

from functools import partial
from typing import TYPE_CHECKING

from exercises.challenges import MATCH, Challenge
from tutor.activities import settings
from tutor.activities.drills import choices
from tutor.activities.drills.choices import SPEED_ROLLS, SPRINT, AnyDrill, Wish
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.match import Match
from tutor.activities.drills.results import Results
from tutor.activities.form import Field
from tutor.activities.prompt import Ask
from tutor.learner import records
from tutor.learner.records import describe, score
from tutor.ui.drawing.charts import draw_results, draw_runs
from tutor.ui.drawing.text import Block, Line, Span, paragraph, shortened
from tutor.ui.screens.activity import ActivityScreen
from tutor.ui.screens.asking import Asking
from tutor.ui.screens.choosing import Choosing
from tutor.ui.screens.form import Form
from tutor.ui.screens.frame import Key
from tutor.ui.screens.game import GameScreen
from tutor.ui.screens.lesson import with_board_taught
from tutor.ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor

_CHARTED = 10
_KINDS = ((MATCH,), SPEED_ROLLS, SPRINT)


def drill_screen(tutor: "DiceTutor", drill: AnyDrill) -> ActivityScreen:
    return MatchScreen(tutor, drill) if isinstance(drill, Match) else DrillScreen(tutor, drill)


class Drills(Choosing):
    help_page = "help/drills"
    enter_label = "start"

    def __init__(self, tutor: "DiceTutor", last: Challenge | None = None) -> None:
        """The pointer starts on the kind of drill that was played `last`."""
        super().__init__(tutor)
        learner = tutor.learner
        self._runs = self.household.store.runs(learner)
        self._challenges = match, speed, sprint = [
            choices.challenge_for(self.household, learner, Wish(kinds)) for kinds in _KINDS
        ]
        totals = settings.SPRINT.words[sprint.mode]
        self.menu = Menu(
            [
                Item(
                    "Match",
                    f"Variation 3 with the computer, {match.seconds} s",
                    partial(with_board_taught, tutor, partial(tutor.drill, match)),
                ),
                Item(
                    "Speed rolls",
                    describe(speed),
                    partial(with_board_taught, tutor, partial(tutor.drill, speed)),
                ),
                Item("Sprint", f"{totals}, {sprint.seconds} s", partial(tutor.drill, sprint)),
                Item("Code", "race a friend on the same dice", lambda: tutor.go(EnterCode(tutor))),
                Item("Change", "board, time limit, clock", lambda: tutor.go(DrillSettings(tutor))),
            ],
            next(at for at, modes in enumerate(_KINDS) if last is None or last.mode in modes),
        )

    def heading(self) -> str:
        return "Drill"

    def corner(self) -> Line:
        return [Span(shortened(self.tutor.learner.name, 40), "muted")]

    def below(self, width: int) -> Block:
        """The history of the drill that the pointer is on."""
        block: Block = []
        for challenge in self._challenges[self.menu.place : self.menu.place + 1]:
            runs = records.like(challenge, self._runs)
            text = f"No best yet for {describe(challenge)}. Set one!"
            if best := records.best(runs):
                when = f"{best.day:%b} {best.day.day}"
                text = f"★ Best: {score(best)} at {best.per_minute:.1f} a minute, on {when}"
            block = [
                *paragraph(text, width, "hint"),
                [],
                *(draw_runs(runs[-_CHARTED:], 3) if runs else []),
            ]
        return block + [[]] * (7 - len(block))


class DrillSettings(Form):
    help_page = "help/drills"

    def heading(self) -> str:
        return f"Drill · {self.tutor.learner.name}'s settings"

    def fields(self) -> list[Field]:
        return [it.field(self.household.store, self.tutor.learner) for it in settings.FOR_DRILLS]

    def back(self) -> None:
        self.tutor.go(Drills(self.tutor))


class EnterCode(Asking):
    question = "Type a friend's code, or any word."
    tip = "The same code gives the same dice on every computer."
    help_page = "help/drills"

    def heading(self) -> str:
        return "Drill · Code"

    def keys(self) -> list[Key]:
        return [Key("enter", "start", self._start), *super().keys()]

    def _start(self) -> None:
        self.tutor.drill(
            choices.challenge_for(self.household, self.tutor.learner, Wish(code=self.box.text))
        )

    def back(self) -> None:
        self.tutor.go(Drills(self.tutor))


class _WithResults(ActivityScreen):
    activity: AnyDrill

    def draw_over(self, width: int, height: int) -> Block:
        return draw_results(self.activity.results, width, height)

    def over_keys(self) -> list[Key]:
        results, tutor = self.activity.results, self.tutor
        keys = [Key("enter", "go again", self._again)]
        if results.to_practice:
            keys.append(
                Key("m", "practice misses", partial(tutor.practice_these, results.to_practice))
            )
        if results.limit:
            keys.append(Key("t", f"try {results.limit} s", partial(self._try_limit, results)))
        return keys

    def _again(self, seconds: int | None = None) -> None:
        challenge = choices.again(self.household, self.activity.challenge, seconds)
        if seconds:
            choices.remember(self.household, self.tutor.learner, challenge)
        self.tutor.drill(challenge, "hidden" if self.activity.hide_clock else "shown")

    def _try_limit(self, results: Results) -> None:
        self._again(results.limit)

    def back(self) -> None:
        self.tutor.go(Drills(self.tutor, self.activity.challenge))

    def leave(self) -> None:
        self.activity.leave()


class DrillScreen(_WithResults):
    activity: Drill

    def corner(self) -> Line:
        best = self.activity.keeper.best
        shown = f"   best {score(best)}" if best and self.prompt.ask is not Ask.OVER else ""
        return [Span(shortened(self.tutor.learner.name, 20) + shown, "muted")]


class MatchScreen(_WithResults, GameScreen):
    activity: Match
