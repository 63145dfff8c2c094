"""Practice for England's year 4 tables check: 25 products, 6 s each, and no word until the end."""

from dataclasses import replace

from exercises import wording
from exercises.challenges import CHECK_PRACTICE, CHECK_QUESTIONS, Challenge
from exercises.phrases import listed
from exercises.questions import Question
from exercises.skills import fact_of
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.activities.drills.drill import Drill
from tutor.activities.drills.results import Results
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.household.household import Household
from tutor.learner.attempt import Outcome
from tutor.learner.names import Learner
from tutor.learner.records import Lap

NOT_OFFICIAL = "This is practice, not the official check."
_PAUSE_SECONDS = 3.0
_MOST_NAMED = 8


class TablesCheck(Drill):
    """A drill of products, each with its own clock."""

    task: TotalTask | None

    def __init__(self, household: Household, learner: Learner, challenge: Challenge) -> None:
        super().__init__(household, learner, challenge)
        products = challenge.tables_check_questions()
        self._practice_left = [] if household.is_piped else products[:CHECK_PRACTICE]
        """The practice questions still to come. They count for nothing."""
        self._questions = products[CHECK_PRACTICE:]

    @property
    def title(self) -> str:
        return "Drill · Tables check, for practice"

    @property
    def prompt(self) -> Prompt:
        """The count-in also says that this is not the official check."""
        prompt = super().prompt
        if not prompt.banner:
            return prompt
        line = f"{NOT_OFFICIAL}\n{prompt.line}" if prompt.line else ""
        return replace(prompt, tip=NOT_OFFICIAL, line=line)

    @property
    def _missed(self) -> list[Question]:
        return [response.question for response in self.responses if not response.correct]

    @property
    def results(self) -> Results:
        missed = self._missed
        named = list(map(wording.answer, missed[:_MOST_NAMED]))
        rest = len(missed) - _MOST_NAMED
        if rest > 0:
            named.append(f"{rest} more")
        notes = [f"To learn: {listed(named)}."] if missed else []
        return self._results(missed, [*notes, NOT_OFFICIAL])

    @property
    def countdown(self) -> Countdown | None:
        if not self.task or self._on_hold:
            return None
        place = (
            "a try" if self._practice_left else f"{len(self.responses) + 1} of {CHECK_QUESTIONS}"
        )
        return Countdown(self.task.watch.seconds, self.challenge.seconds, self.hide_clock, place)

    def _running(self) -> Prompt:
        if not self.task:
            text = f"Number {len(self.responses) + 1} is coming…"
            if not self.responses:
                text = "Another try is coming…" if self._practice_left else "Now the check begins…"
            return Prompt(ask=Ask.WATCH, text=text, enter="go on", wait_seconds=_PAUSE_SECONDS)
        prompt = self.task.prompt()
        number = len(self.responses) + 1
        text = ""
        if self._practice_left:
            number = 0
            text = "Just a try. It does not count."
            prompt = replace(prompt, line=f"{text} {prompt.line}")
        return replace(
            prompt, text=text, tip="", number=number, enter="next", can_hint=False, can_pause=True
        )

    def _next(self) -> None:
        question = (
            self._practice_left[0] if self._practice_left else self._questions[len(self.responses)]
        )
        self.task = task_for(self.household, self.learner, question)

    def answer(self, text: str) -> None:
        assert self.task is not None
        self.task.check(text)
        self._finish(self.task, Outcome.ANSWERED)

    def skip(self) -> None:
        assert self.task is not None
        self._finish(self.task, Outcome.SKIPPED)

    def time_up(self, text: str = "") -> None:
        """What is in the box counts if it is right. Half an answer is not a wrong one."""
        task = self.task
        assert task is not None
        task.watch.pause(at_most=self.challenge.seconds)
        task.check_if_right(text)
        self._finish(task, Outcome.ANSWERED if task.correct else Outcome.TIMED_OUT)

    def _finish(self, task: TotalTask, outcome: Outcome) -> None:
        self.task = None
        self.moves += 1
        if self._practice_left:
            del self._practice_left[0]
            return
        self._record(task.response(outcome))
        if len(self.responses) == CHECK_QUESTIONS:
            self.recorder.update(laps=(self._lap(),), finished=True)
            self.leave()

    def _lap(self) -> Lap:
        """Sum up the whole check as one lap."""
        missed_facts = [str(fact_of(question)) for question in self._missed]
        missed = len(missed_facts)
        seconds = sum(response.seconds for response in self.responses)
        right = CHECK_QUESTIONS - missed
        return Lap(found=right, missed=missed, false=0, seconds=seconds, missed_facts=missed_facts)
