"""The drill menu with its history, a drill's settings and code, and drills in play."""

from functools import partial

from exercises.challenges import TABLES_CHECK, Challenge
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices, settings
from tutor.activities.drills.choices import KINDS, SPRINT, AnyDrill, DrillRequest
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.match import Match
from tutor.family.field import Field
from tutor.learner import records
from tutor.learner.pace import Pace
from tutor.learner.records import describe, score
from tutor.ui.controls.menu import Item
from tutor.ui.drawing.charts import draw_pace, draw_results, draw_runs
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, Line, Span, paragraph, shortened
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.frames.form import FormScreen
from tutor.ui.frames.game import GameScreen
from tutor.ui.frames.menu import MenuScreen
from tutor.ui.frames.text import TextScreen
from tutor.ui.host import Host
from tutor.ui.routes import Route

_CHARTED = 10


def open_drill(tutor: Host, challenge: Challenge, clock: str | None = None) -> None:
    _show(tutor, choices.start(tutor.household, tutor.learner, challenge, clock))


def _show(tutor: Host, drill: AnyDrill) -> None:
    (MatchScreen if isinstance(drill, Match) else DrillScreen).begin(tutor, drill)


class Drills(MenuScreen):
    help_page = "help/drills"
    enter_label = "start"

    def __init__(self, tutor: Host, last: Challenge | None = None) -> None:
        """The pointer starts on the kind of drill that was played `last`."""
        places = (at for at, modes in enumerate(KINDS) if not last or last.mode in modes)
        super().__init__(tutor, next(places, KINDS.index(SPRINT)))

    def items(self) -> list[Item]:
        tutor, learner = self.tutor, self.tutor.learner
        self._runs = self.household.store.runs(learner)
        self._challenges = match, speed, sprint, check = [
            choices.challenge_for(self.household, learner, DrillRequest(kinds)) for kinds in KINDS
        ]
        start, change = partial(tutor.to, Route.DRILL), lambda: tutor.show(DrillSettings(tutor))
        return [
            Item("Match", f"Variation 3 with the computer, {match.seconds} s", start(match)),
            Item("Speed rolls", describe(speed), start(speed)),
            Item("Sprint", describe(sprint).removeprefix("Sprint, "), start(sprint)),
            Item("Tables check", "25 products, 6 s each, for practice", start(check), "t"),
            Item(
                "Code", "race a friend on the same dice", lambda: tutor.show(EnterCode(tutor)), "4"
            ),
            Item("Change", "board, limits, tables, clock", tutor.for_grown_ups(change), "5"),
        ]

    def heading(self) -> str:
        return "Drill"

    def corner(self) -> Line:
        return [Span(shortened(self.tutor.learner.name, 40), "muted")]

    def more_keys(self) -> list[Key]:
        challenge = self._challenges[min(self.menu.place, len(KINDS) - 1)]
        return [Key("b", "family bests", partial(self.cover, Route.BESTS, challenge))]

    def below(self, width: int) -> Block:
        """The history of the drill that the pointer is on."""
        block: Block = []
        for challenge in self._challenges[self.menu.place : self.menu.place + 1]:
            runs = records.like(challenge, self._runs)
            text = f"No best yet for {describe(challenge)}. Set one!"
            if best := records.best(runs):
                when = f"{best.day:%b} {best.day.day}"
                text = f"★ Best: {score(best)} at {best.per_minute:.1f} a minute, on {when}"
            chart = draw_runs(runs[-_CHARTED:], 3) if runs else []
            if (pace := Pace.of(runs)).runs[1:] and challenge.mode != TABLES_CHECK:
                chart = draw_pace(pace, 3, width)
            block = [*paragraph(text, width, "hint"), [], *chart]
        return block + [[]] * (7 - len(block))


class DrillSettings(FormScreen):
    is_for_grown_ups = True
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
            keys.append(Key("m", "practice", tutor.to(Route.PRACTICE_THESE, results.to_practice)))
        if results.limit:
            keys.append(
                Key(
                    "t",
                    f"try {results.limit} s",
                    tutor.for_grown_ups(partial(self._again, results.limit)),
                )
            )
        return [*keys, Key("b", "bests", partial(self.cover, Route.BESTS, results.run.challenge))]

    def keys(self) -> list[Key]:
        *keys, explain, back = super().keys()
        label = "restart" * (self.prompt.ask is not Ask.OVER)
        return [*keys, Key("r", label, self._again), explain, back]

    def _again(self, seconds: int | None = None) -> None:
        _show(self.tutor, choices.repeat(self.activity, self.tutor.learner, seconds))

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
