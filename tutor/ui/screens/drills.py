"""The drill menu with its history, a drill's settings and code, and drills in play."""

from functools import partial

from exercises.challenges import MATCH, Challenge
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices
from tutor.activities.drills.choices import SPEED_ROLLS, SPRINT, AnyDrill, DrillRequest
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.match import Match
from tutor.activities.drills.results import Results
from tutor.family import settings
from tutor.family.field import Field
from tutor.learner import records
from tutor.learner.records import describe, score
from tutor.ui.controls.menu import Item, Menu
from tutor.ui.drawing.charts import draw_results, draw_runs
from tutor.ui.drawing.text import Block, Line, Span, paragraph, shortened
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.frames.form import FormScreen
from tutor.ui.frames.frame import Key
from tutor.ui.frames.game import GameScreen
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.frames.text import TextScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route

_CHARTED = 10
_KINDS = ((MATCH,), SPEED_ROLLS, SPRINT)


def open_drill(tutor: Host, challenge: Challenge, clock: str | None = None) -> None:
    drill = choices.start(tutor.household, tutor.learner, challenge, clock)
    (MatchScreen if isinstance(drill, Match) else DrillScreen).begin(tutor, drill)


class Drills(MenuScreen):
    help_page = "help/drills"
    enter_label = "start"

    def __init__(self, tutor: Host, last: Challenge | None = None) -> None:
        """The pointer starts on the kind of drill that was played `last`."""
        super().__init__(tutor)
        learner = tutor.learner
        self._runs = self.household.store.runs(learner)
        self._challenges = match, speed, sprint = [
            choices.challenge_for(self.household, learner, DrillRequest(kinds)) for kinds in _KINDS
        ]
        totals = settings.SPRINT.words[sprint.mode]
        self.menu = Menu(
            [
                Item(
                    "Match",
                    f"Variation 3 with the computer, {match.seconds} s",
                    tutor.to(Route.DRILL, match),
                ),
                Item("Speed rolls", describe(speed), tutor.to(Route.DRILL, speed)),
                Item("Sprint", f"{totals}, {sprint.seconds} s", tutor.to(Route.DRILL, sprint)),
                Item(
                    "Code", "race a friend on the same dice", lambda: tutor.show(EnterCode(tutor))
                ),
                Item(
                    "Change", "board, time limit, clock", lambda: tutor.show(DrillSettings(tutor))
                ),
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


class DrillSettings(FormScreen):
    help_page = "help/drills"

    def heading(self) -> str:
        return f"Drill · {self.tutor.learner.name}'s settings"

    def fields(self) -> list[Field]:
        return [it.field(self.household.store, self.tutor.learner) for it in settings.FOR_DRILLS]

    def back(self) -> None:
        self.tutor.show(Drills(self.tutor))


class EnterCode(TextScreen):
    question = "Type a friend's code, or any word."
    tip = "The same code gives the same dice on every computer."
    help_page = "help/drills"

    def heading(self) -> str:
        return "Drill · Code"

    def keys(self) -> list[Key]:
        return [Key("enter", "start", self._start), *super().keys()]

    def _start(self) -> None:
        self.tutor.go(
            Route.DRILL,
            choices.challenge_for(
                self.household, self.tutor.learner, DrillRequest(code=self.box.text)
            ),
        )

    def back(self) -> None:
        self.tutor.show(Drills(self.tutor))


class _WithResults(ActivityScreen):
    activity: AnyDrill

    def draw_over(self, width: int, height: int) -> Block:
        return draw_results(self.activity.results, width, height)

    def over_keys(self) -> list[Key]:
        results, tutor = self.activity.results, self.tutor
        keys = [Key("enter", "go again", self._again)]
        if results.to_practice:
            keys.append(
                Key("m", "practice misses", tutor.to(Route.PRACTICE_THESE, results.to_practice))
            )
        if results.limit:
            keys.append(Key("t", f"try {results.limit} s", partial(self._try_limit, results)))
        return keys

    def _again(self, seconds: int | None = None) -> None:
        challenge = choices.again(self.household, self.activity.challenge, seconds)
        if seconds:
            choices.remember(self.household, self.tutor.learner, challenge)
        self.tutor.go(Route.DRILL, challenge, "hidden" if self.activity.hide_clock else "shown")

    def _try_limit(self, results: Results) -> None:
        self._again(results.limit)

    def back(self) -> None:
        self.tutor.show(Drills(self.tutor, self.activity.challenge))

    def leave(self) -> None:
        self.activity.leave()


class DrillScreen(_WithResults):
    activity: Drill

    def corner(self) -> Line:
        best = self.activity.recorder.best
        shown = f"   best {score(best)}" if best and self.prompt.ask is not Ask.OVER else ""
        return [Span(shortened(self.tutor.learner.name, 20) + shown, "muted")]


class MatchScreen(_WithResults, GameScreen):
    activity: Match
