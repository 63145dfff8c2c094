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
from tutor.activities.games.ending import scores_in_words, winners_line
from tutor.activities.games.thirteen_up import ThirteenUpSession
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.learner.attempt import Response
from tutor.learner.records import Lap
from tutor.store.games import SavedGame


class Match(ThirteenUpSession):
    """A timed game of 13 Up whose dice come from a challenge. The learner has the first seat."""

    def _play(self, action: Action, response: Response | None = None, **details: object) -> None:
        super()._play(action, response, **details)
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
        vars(self).pop("recorder", None)  # Drop the cached one, so that the run is read again.
        self._is_quick = MATCH_PACE.of(self.setup.seats[0].learner) == "quick"
        super()._load(saved)

    @cached_property
    def recorder(self) -> RunRecorder:
        learner = self.setup.seats[0].learner
        return RunRecorder(self.household, learner, self.challenge, self.sitting)

    @property
    def results(self) -> Results:
        who_won = super()._result().text
        scores = scores_in_words(self.game, self.names)
        outcome = f"{who_won} {scores}. {self.sheet.praise[0]}"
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
        pace = self.recorder.pace(len(self.task.numbers), countdown.used_seconds)
        return replace(countdown, pace=pace)

    def _rng_for_roll(self) -> Random:
        """Seed each roll by its turn, so that a player's rerolls change nobody's later dice."""
        rolls_this_turn = 0
        for action in self._log:
            if isinstance(action, Done):
                rolls_this_turn = 0
            elif isinstance(action, Roll | Reroll):
                rolls_this_turn += 1
        return self.challenge.dice_for(f"{self.game.turns_done}.{rolls_this_turn}")

    def _position_prompt(self) -> Prompt:
        """Word a fresh roll as a drill's numbered question, for line mode."""
        prompt = super()._position_prompt()
        if not self.countdown or self._log.entries[-1]["do"] != "roll":
            return prompt
        line = wording.line(replace(self.game.current.question, crossed=frozenset()))
        return replace(prompt, line=line, number=self.game.round)

    def _on_move_accepted(self, action: Action, response: Response | None) -> None:
        if isinstance(action, Done) and response:
            self.responses.append(response)
            self.recorder.add(Lap.of(response))

    def _narrate(self, before: Game, action: Action) -> None:
        super()._narrate(before, action)
        is_first_roll = len(self._log) == 1
        if is_first_roll or self.game.over:
            self.recorder.update(finished=self.game.over)

    def interrupt(self) -> None:
        if self.countdown:
            self.recorder.update(paused=True)
        super().interrupt()

    def _result(self) -> Prompt:
        lines = *self.results.lines, winners_line(self.names, self.game.winners)
        return replace(super()._result(), line="\n".join(lines))
