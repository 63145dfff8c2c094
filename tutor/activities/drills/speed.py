"""Speed rolls: fresh boards against the clock, and on the big boards a spot check for a best."""

from dataclasses import replace

from exercises.computers import NAMES
from exercises.errors import Refused
from exercises.phrases import counted, listed
from exercises.questions import CrossOff
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.review import Standing, lay_out, standings
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.results import Results, misses
from tutor.activities.drills.spot_check import SpotCheck
from tutor.activities.tasks.cross_off import CrossOffTask, false_notes, ways_in_words
from tutor.learner import records
from tutor.learner.attempt import Outcome, Response
from tutor.learner.records import Lap

_MOST_NAMED = 6


class SpeedRolls(Drill):
    """A drill of rolls, each on a fresh board."""

    task: CrossOffTask | None
    _review: Prompt | None = None
    """What is shown while no clock runs: a roll's review, or the spot check's start or end."""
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
        """Show the next roll. After the last, give the spot check if it is earned, and then end."""
        self._review = None
        clock = self.household.clock
        if self._has_more_rolls:
            question = self.challenge.roll(len(self.responses))
            self.task = CrossOffTask(question, clock)
            self.rolls += 1
        elif self._check and self._check.left:
            self._check.start_next()
        elif not self._check and self._earns_check:
            self._check = SpotCheck(self.responses, clock, self.household.new_rng())
            self._review = self._check.invitation
        else:
            self._over = True

    @property
    def _has_more_rolls(self) -> bool:
        return len(self.responses) < self.challenge.rolls

    @property
    def _earns_check(self) -> bool:
        """Whether this run needs a spot check, and would be a best if it passed."""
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
        """Save the roll in hand. A perfect one moves straight on, and any other is reviewed."""
        assert self.task
        response = self.task.response(outcome)
        question = self.task.question
        self._record(response)
        self.recorder.add(Lap.of(response))
        if not self._has_more_rolls:
            self.recorder.update(finished=True)
        self.task = None
        self.moves += 1
        verdict = _verdict(response)
        if response.judged.perfect and outcome is Outcome.ANSWERED:
            self.say(verdict, Tone.GOOD)
            self._next()
        else:
            self.say(verdict, drawn=True)
            self._compare_with_best()
            self._start_review(question, response.judged, verdict)

    def _compare_with_best(self) -> None:
        """Say how the best run did on its roll of the same number as the one just finished."""
        if best := self.recorder.best:
            lap = best.laps[len(self.responses) - 1]
            found = f"{lap.found} of {lap.found + lap.missed}"
            self.say(f"Your best run found {found} here, in {lap.seconds:.1f} s.", drawn=True)

    def _start_review(self, question: CrossOff, judged: Judged, verdict: str) -> None:
        """Show the roll's ways and explain its false marks, until the learner goes on."""
        self.tell(ways_in_words(question, judged))
        self.tell(false_notes(question, judged))
        if judged.cancelled:
            self.say(f"That cancels {listed(judged.cancelled)}.", Tone.OOPS)
        cells = standings(question, judged) | dict.fromkeys(judged.cancelled, Standing.CANCELLED)
        self._review = Prompt(
            ask=Ask.READ,
            text=verdict,
            tone=Tone.GOOD if judged.perfect else Tone.PLAIN,
            enter="see results",
            dice=question.dice,
            top=question.top,
            cells=cells,
            ways=tuple(lay_out(question, judged, cells)),
        )
        if self._has_more_rolls:
            self._review = replace(self._review, ask=Ask.READY, enter="next roll")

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


def _verdict(response: Response) -> str:
    """Say how one roll went."""
    judged = response.judged
    if judged.missed:
        stolen = listed(judged.missed) if len(judged.missed) <= _MOST_NAMED else "the rest"
        text = f"You found {len(judged.found)} of {judged.possible}. {NAMES[0]} steals {stolen}."
    elif judged.false:
        false_marks = counted(len(judged.false), "false mark")
        text = f"You found all {judged.possible}, but made {false_marks}."
    else:
        text = f"You found all {judged.possible} in {response.seconds:.1f} s!"
    return f"Time! {text}" if response.outcome is Outcome.TIMED_OUT else text
