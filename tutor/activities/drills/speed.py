"""Speed rolls: fresh boards against the clock, and on the big boards a spot check for a best."""

from dataclasses import replace

from exercises.computers import NAMES
from exercises.errors import Refused
from exercises.phrases import counted, listed
from exercises.thirteen_up.review import Standing, lay_out, standings
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.results import Results, misses
from tutor.activities.drills.spot_check import SpotCheck
from tutor.activities.tasks.cross_off import CrossOffTask, false_notes, ways_in_words
from tutor.learner import records
from tutor.learner.attempt import Outcome
from tutor.learner.records import Lap

_MOST_NAMED = 6


class SpeedRolls(Drill):
    """A drill of rolls, each on a fresh board."""

    task: CrossOffTask | None
    _review: Prompt | None = None
    _check: SpotCheck | None = None

    @property
    def results(self) -> Results:
        return self._results(misses(self.responses))

    @property
    def title(self) -> str:
        if self._check and not self._over:
            return f"Drill · {self.challenge.top} Up · spot check"
        if self._count_in or self._over:
            return super().title
        number = len(self.responses)
        if self._review is None:
            number += 1  # The roll under way has no response yet.
        return f"Drill · {self.challenge.top} Up · roll {number} of {self.challenge.rolls}"

    @property
    def countdown(self) -> Countdown | None:
        if self._on_hold or self._review or self._over:
            return None
        if self._check:
            return self._check.countdown
        if not self.task:
            return None
        seconds = self.task.watch.seconds
        pace = self.recorder.pace(len(self.task.numbers), seconds)
        return Countdown(seconds, self.challenge.seconds, self.hide_clock, pace)

    def _running(self) -> Prompt:
        if self._review:
            return self._review
        if self._check:
            return self._check.prompt
        assert self.task is not None
        prompt = self.task.prompt()
        number = len(self.responses) + 1
        return replace(
            prompt, text="", number=number, can_hint=False, can_skip=False, can_pause=True
        )

    def _next(self) -> None:
        self._review = None
        clock = self.household.clock
        if len(self.responses) < self.challenge.rolls:
            self.task = CrossOffTask(self.challenge.roll(len(self.responses)), clock)
            self.rolls += 1
        elif self._check and self._check.left:
            self._check.start_next()
        elif not self._check and self._earns_check:
            self._check = SpotCheck(self.responses, clock, self.household.new_rng())
            self._review = self._check.invitation
        else:
            self._over = True

    @property
    def _earns_check(self) -> bool:
        run = self.recorder.run
        return run.needs_check and records.beats(replace(run, checked=True), self.recorder.earlier)

    def answer(self, text: str) -> None:
        if self._check:
            self._answer_check(self._check, text)
        else:
            self.mark(text)
            self._finish(Outcome.ANSWERED)

    def skip(self) -> None:
        if self._check:
            self._end_check(self._check, passed=False)
        else:
            self._finish(Outcome.SKIPPED)

    def time_up(self, text: str = "") -> None:
        if self._check:
            try:
                self._answer_check(self._check, text)
            except Refused:
                self._end_check(self._check, passed=False)
            return
        assert self.task
        self.task.watch.pause(at_most=self.challenge.seconds)
        self.task.mark_if_right(text)
        self._finish(Outcome.TIMED_OUT)

    def pause(self) -> None:
        super().pause()
        if self._check:
            self._check.watch.pause()

    def resume(self) -> None:
        super().resume()
        if self._check and not self._on_hold:
            self._check.watch.resume()

    def leave(self) -> None:
        if self.task and self.task.numbers:
            self._record(self.task.response(Outcome.LEFT))
        super().leave()

    def _finish(self, outcome: Outcome) -> None:
        assert self.task
        response = self.task.response(outcome)
        question = self.task.question
        judged = response.judged
        self._record(response)
        self.recorder.add(Lap.of(response))
        more = len(self.responses) < self.challenge.rolls
        if not more:
            self.recorder.update(finished=True)
        text = f"You found all {judged.possible} in {response.seconds:.1f} s!"
        if judged.missed:
            stolen = listed(judged.missed) if len(judged.missed) <= _MOST_NAMED else "the rest"
            text = (
                f"You found {len(judged.found)} of {judged.possible}. {NAMES[0]} steals {stolen}."
            )
        elif judged.false:
            false = counted(len(judged.false), "false mark")
            text = f"You found all {judged.possible}, but made {false}."
        if outcome is Outcome.TIMED_OUT:
            text = f"Time! {text}"
        self.task = None
        self.moves += 1
        if judged.perfect and outcome is Outcome.ANSWERED:  # There is nothing to look over.
            self.say(text, Tone.GOOD)
            self._next()
            return
        self.say(text, drawn=True)
        if best := self.recorder.best:
            lap = best.laps[len(self.responses) - 1]
            its = f"{lap.found} of {lap.found + lap.missed}"
            self.say(f"Your best run found {its} here, in {lap.seconds:.1f} s.", drawn=True)
        self.tell([*ways_in_words(question, judged), *false_notes(question, judged)])
        if judged.cancelled:
            self.say(f"That cancels {listed(judged.cancelled)}.", Tone.OOPS)
        cells = standings(question, judged) | dict.fromkeys(judged.cancelled, Standing.CANCELLED)
        self._review = Prompt(
            ask=Ask.READY if more else Ask.READ,
            text=text,
            tone=Tone.GOOD if judged.perfect else Tone.PLAIN,
            enter="next roll" if more else "see results",
            dice=question.dice,
            top=question.top,
            cells=cells,
            ways=tuple(lay_out(question, judged, cells)),
        )

    def _answer_check(self, check: SpotCheck, text: str) -> None:
        if not check.accepts(text):
            self._end_check(check, passed=False)
        elif check.left:
            self.say("That one was right. Here is the next.", Tone.GOOD)
            check.start_next()
            self.moves += 1
        else:
            self._end_check(check, passed=True)

    def _end_check(self, check: SpotCheck, *, passed: bool) -> None:
        self.recorder.update(checked=passed)
        self._review = check.ending(passed=passed)
        self.moves += 1
