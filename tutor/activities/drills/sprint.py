"""The totals sprint: as many answers as possible before the time runs out."""

from dataclasses import replace

from exercises import wording
from exercises.answers import read_number, starts_working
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
        """What that clock showed at each right answer."""

    @property
    def results(self) -> Results:
        missed = [response.question for response in self.responses if not response.unaided]
        to_learn = list(dict.fromkeys(missed))
        answers = listed(map(wording.answer, to_learn[:_MOST_NAMED]))
        notes = [f"To learn: {answers}."] if to_learn else []
        return self._results(to_learn, notes)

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
        number = len(self.responses) + 1
        enter = prompt.enter if self.challenge.needs_enter else ""
        return replace(prompt, text="", number=number, can_hint=False, can_pause=True, enter=enter)

    def _next(self) -> None:
        self._watch = self._watch or Stopwatch(self.household.clock)
        self.task = task_for(self.household, self.learner, next(self._questions))
        self.moves += 1

    def answer(self, text: str) -> None:
        assert self.task is not None
        # In a sprint that needs no Enter, an Enter by itself is just a habit, and is ignored.
        if text.strip() or self.challenge.needs_enter:
            self.task.check(text)
            self._finish(self.task, Outcome.ANSWERED)
            self._next()

    def typing(self, text: str) -> bool:
        """In a sprint that needs no Enter, take the answer as soon as it is right.

        A wrong number as long as the answer costs only time. The first one is still logged as a
        try, so that the learner's model hears of it.
        """
        task = self.task
        if self.challenge.needs_enter or not task:
            return False
        if not text.isdecimal():
            starts_with_the_try = task.typed and text.startswith(task.typed[0])
            if starts_with_the_try and starts_working(text[-1]):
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
        solved = wording.answer(task.question)
        if task.correct:
            self._moments.append(self._watch.seconds)
            self.say(solved, Tone.GOOD)
        else:
            self.say(f"That one was {solved}.", Tone.OOPS)

    def time_up(self, text: str = "") -> None:
        """The question that the clock cut off counts only if its answer is in the box."""
        assert self.task is not None and self._watch is not None
        self._watch.pause(at_most=self.challenge.seconds)
        if self.task.check_if_right(text):
            self._finish(self.task, Outcome.ANSWERED)
        self.recorder.update(laps=(self._lap(),), finished=True)
        self.leave()

    def _lap(self) -> Lap:
        """Sum up the whole sprint as one lap. An answer that was fixed is both found and missed."""
        timed_facts = []
        missed_facts = []
        follows_a_miss = False
        for response in self.responses:
            fact = str(fact_of(response.question) or "")
            if response.correct:
                # If a miss came between two right answers, the time between them is no one fact's.
                timed_facts.append("" if follows_a_miss else fact)
            if fact and not response.unaided:
                missed_facts.append(fact)
            follows_a_miss = not response.correct
        right = len(self._moments)
        fixed = sum(response.correct and not response.unaided for response in self.responses)
        return Lap(
            found=right,
            missed=fixed,
            false=len(self.responses) - right,
            seconds=self.challenge.seconds,
            timed_out=True,
            moments=self._moments,
            kinds=timed_facts,
            missed_facts=missed_facts,
        )

    def interrupt(self) -> None:
        super().interrupt()
        if self._watch:
            self._watch.pause()

    def resume(self) -> None:
        super().resume()
        if self._watch and not self._on_hold:
            self._watch.resume()
