"""The Variation 3 match: the timed game against the computer, kept as a run."""

from dataclasses import replace
from functools import cached_property
from random import Random

from exercises import wording
from exercises.actions import Action, Done, Reroll, Roll
from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.thirteen_up.game import Game
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.activities.drills.recorder import RunRecorder
from tutor.activities.drills.results import Results, misses
from tutor.activities.drills.settings import MATCH_PACE
from tutor.activities.games.ending import winners_line
from tutor.activities.games.thirteen_up import ThirteenUpSession
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.learner.attempt import Response
from tutor.learner.records import Lap
from tutor.store.games import SavedGame


class Match(ThirteenUpSession):
    """The learner has the first seat."""

    def _do(self, action: Action, response: Response | None = None, **extra: object) -> None:
        super()._do(action, response, **extra)
        self._hurry()

    def go_on(self) -> None:
        super().go_on()
        self._hurry()

    def _hurry(self) -> None:
        """At the quick pace, the computer's moves are made at once."""
        if self._is_quick and self.prompt.ask is Ask.WATCH:
            self.go_on()

    def _load(self, saved: SavedGame | None) -> None:
        challenge = read_code(self.setup.code)
        assert isinstance(challenge, Challenge)
        self.challenge = challenge
        self.responses: list[Response] = []
        vars(self).pop("recorder", None)
        self._is_quick = MATCH_PACE.of(self.setup.seats[0].learner) == "quick"
        super()._load(saved)

    @cached_property
    def recorder(self) -> RunRecorder:
        return RunRecorder(
            self.household, self.setup.seats[0].learner, self.challenge, self.sitting
        )

    @property
    def results(self) -> Results:
        game = self.game
        scores = ", ".join(f"{name} {game.score(seat)}" for seat, name in enumerate(self.names))
        outcome = f"{super()._result().text} {scores}. {self.sheet.praise[0]}"
        results = Results.of(self.household.store, self.recorder.run, misses(self.responses))
        return replace(results, outcome=outcome)

    @property
    def title(self) -> str:
        return f"Drill · Match · {self.progress}"

    @property
    def countdown(self) -> Countdown | None:
        countdown = super().countdown
        if countdown is None or not isinstance(self.task, CrossOffTask):
            return countdown
        return replace(
            countdown, pace=self.recorder.pace(len(self.task.numbers), countdown.used_seconds)
        )

    def _dice(self) -> Random:
        """One player's rerolls do not change anyone's later rolls."""
        this_turn = 0
        for action in self._log:
            this_turn = (
                0 if isinstance(action, Done) else this_turn + isinstance(action, Roll | Reroll)
            )
        return self.challenge.dice_for(f"{self.game.turns_done}.{this_turn}")

    def _asking(self) -> Prompt:
        prompt = super()._asking()
        if not self.countdown or self._log.entries[-1]["do"] != "roll":
            return prompt
        line = wording.line(replace(self.game.current.question, crossed=frozenset()))
        return replace(prompt, line=line, number=self.game.round)

    def _accepted(self, action: Action, response: Response | None) -> None:
        if isinstance(action, Done) and response:
            self.responses.append(response)
            self.recorder.add(Lap.of(response))

    def _narrate(self, before: Game, action: Action) -> None:
        super()._narrate(before, action)
        if self.game.over or len(self._log) == 1:
            self.recorder.update(finished=self.game.over)

    def interrupt(self) -> None:
        if self.countdown:
            self.recorder.update(paused=True)
        super().interrupt()

    def _result(self) -> Prompt:
        lines = *self.results.lines, winners_line(self.names, self.game.winners)
        return replace(super()._result(), line="\n".join(lines))
