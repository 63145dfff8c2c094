"""The totals sprint: as many answers as possible before the time runs out."""

from dataclasses import replace

from exercises import wording
from exercises.answers import goes_on, read_number
from exercises.challenges import Challenge
from exercises.phrases import listed
from exercises.skills import fact_of
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Countdown, Prompt
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.results import Results
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.household.household import Household
from tutor.learner.attempt import Outcome
from tutor.learner.names import Learner
from tutor.learner.records import Lap
from tutor.timing.stopwatch import Stopwatch

_MOST_NAMED = 5


class Sprint(Drill):
    """A drill of totals, against one clock."""

    task: TotalTask | None

    def __init__(self, household: Household, learner: Learner, challenge: Challenge) -> None:
        super().__init__(household, learner, challenge)
        self._questions = challenge.totals()
        self._watch: Stopwatch | None = None
        """The sprint's own clock, which runs on through the moments between questions."""
        self._moments: list[float] = []

    @property
    def results(self) -> Results:
        wrong = list(
            dict.fromkeys(response.question for response in self.responses if not response.unaided)
        )
        notes = [f"To learn: {listed(map(wording.answer, wrong[:_MOST_NAMED]))}."] if wrong else []
        return self._results(wrong, notes)

    @property
    def countdown(self) -> Countdown | None:
        if not (self._watch and self.task) or self._on_hold:
            return None
        seconds = self._watch.seconds
        pace = self.recorder.pace(len(self._moments), seconds)
        return Countdown(seconds, self.challenge.seconds, self.hide_clock, pace)

    def _running(self) -> Prompt:
        assert self.task is not None
        prompt = self.task.prompt()
        return replace(
            prompt,
            text="",
            number=len(self.responses) + 1,
            can_hint=False,
            can_pause=True,
            enter=prompt.enter * self.challenge.needs_enter,
        )

    def _next(self) -> None:
        self._watch = self._watch or Stopwatch(self.household.clock)
        self.task = task_for(self.household, self.learner, next(self._questions))
        self.moves += 1

    def answer(self, text: str) -> None:
        assert self.task is not None
        if text.strip() or self.challenge.needs_enter:  # Else it is just a habit of Enter.
            self.task.check(text)
            self._finish(self.task, Outcome.ANSWERED)
            self._next()

    def typing(self, text: str) -> bool:
        """A whole wrong number costs only time, but it is kept as a try, for the model's sake."""
        task = self.task
        if self.challenge.needs_enter or not task:
            return False
        if not text.isdecimal():
            if task.typed and text.startswith(task.typed[0]) and goes_on(text[-1]):
                task.forget_tries()  # That number was only the start of some working.
            return False
        if read_number(text) == task.question.answer:
            self.answer(text)
            return True
        if len(text) == len(str(task.question.answer)) and not task.typed:
            task.check(text)
        return False

    def skip(self) -> None:
        assert self.task is not None
        self._finish(self.task, Outcome.SKIPPED)
        self._next()

    def _finish(self, task: TotalTask, outcome: Outcome) -> None:
        assert self._watch is not None
        self._record(task.response(outcome))
        if task.correct:
            self._moments.append(self._watch.seconds)
        solved = wording.answer(task.question)
        self.say(
            solved if task.correct else f"That one was {solved}.",
            Tone.GOOD if task.correct else Tone.OOPS,
        )

    def time_up(self, text: str = "") -> None:
        """The question that the clock cut off counts only if its answer is in the box."""
        assert self.task is not None and self._watch is not None
        self._watch.pause(at_most=self.challenge.seconds)
        if self.task.check_if_right(text):
            self._finish(self.task, Outcome.ANSWERED)
        right = len(self._moments)
        fixed = sum(response.correct and not response.unaided for response in self.responses)
        lap = Lap(
            right, fixed, len(self.responses) - right, self.challenge.seconds, True, self._moments
        )
        facts = [(str(fact_of(response.question) or ""), response) for response in self.responses]
        # The time between two right answers is no one fact's, if a miss came between them.
        is_timed = [True, *(response.correct for response in self.responses)]
        lap = replace(
            lap,
            kinds=[
                fact if is_timed[at] else ""
                for at, (fact, given) in enumerate(facts)
                if given.correct
            ],
            missed_facts=[fact for fact, given in facts if fact and not given.unaided],
        )
        self.recorder.update(laps=(lap,), finished=True)
        self.leave()

    def interrupt(self) -> None:
        super().interrupt()
        if self._watch:
            self._watch.pause()

    def resume(self) -> None:
        super().resume()
        if self._watch and not self._on_hold:
            self._watch.resume()
